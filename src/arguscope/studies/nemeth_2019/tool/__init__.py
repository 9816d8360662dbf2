"""The tool of section 6.6: a trainer, and a predictor from raw text."""
