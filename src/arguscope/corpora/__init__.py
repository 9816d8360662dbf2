"""Published corpora, read from a folder that the user names."""
