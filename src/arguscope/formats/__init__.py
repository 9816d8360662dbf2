"""Formats that carry annotations, with reading beside writing."""
