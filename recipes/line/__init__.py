"""The recipe of the bundled line model."""
