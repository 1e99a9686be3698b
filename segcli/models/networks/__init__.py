"""The networks in torch: all that needs the `train` extra to load, convert or save a model."""
