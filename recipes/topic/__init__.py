"""The recipe of the bundled topic model."""
