"""The features of table 6.2."""
