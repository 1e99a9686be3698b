"""The recipe of the topic model, and what fine-tuning shares with it."""
