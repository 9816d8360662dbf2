"""Published studies that anyone can rerun. Only the command line imports this package."""
