"""A dataset for each kind of model: it splits examples into train and dev, and batches them."""
