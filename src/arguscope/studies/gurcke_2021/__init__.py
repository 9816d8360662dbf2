"""Gurcke (2021): assessing the local sufficiency of arguments, and generating their conclusions."""
