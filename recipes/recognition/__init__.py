"""The recipe of the classifier that tells legislation from other text."""
