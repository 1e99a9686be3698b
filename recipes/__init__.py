"""The recipes of the bundled models. See README.md in this folder."""
