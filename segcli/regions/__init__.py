"""The ways that a model reads a document: as running text, or as the prose in its markup."""
