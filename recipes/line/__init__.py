"""The recipe of the bundled line model, and what fine-tuning one needs."""
