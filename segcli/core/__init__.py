"""The numerical steps, in numpy and with no I/O: tokens, windows, batches, pooling, decoders."""
