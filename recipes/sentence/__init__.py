"""The recipe of the bundled sentence model."""
