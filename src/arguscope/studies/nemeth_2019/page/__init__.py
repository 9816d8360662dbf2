"""The study's figures and its page, made from saved results alone."""
