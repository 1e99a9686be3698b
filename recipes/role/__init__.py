"""The recipe of the bundled role model."""
