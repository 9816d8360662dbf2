"""The conclusion that premises point to, written by BART. The extra [conclusions]."""
