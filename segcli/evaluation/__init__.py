"""How well a model agrees with examples."""
