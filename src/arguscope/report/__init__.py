"""An `Analysis`, shown to people: in the terminal, as a page, as a map and in a class table."""
