"""Conclusion generation: tables 5.5 to 5.8, and the conclusions that table 5.11 reads."""
