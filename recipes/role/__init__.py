"""The recipe of the role model, and what fine-tuning shares with it."""
