"""Fine-tuning and quantizing: datasets, data augmentation, and the one training loop."""
