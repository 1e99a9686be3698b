"""Labelled examples: reading them, exporting them, and scoring a model against them."""
