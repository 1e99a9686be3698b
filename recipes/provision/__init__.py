"""The recipe of the bundled provision models."""
