"""Essay to model input, and scores to an `Analysis`. NumPy only; shared with training."""
