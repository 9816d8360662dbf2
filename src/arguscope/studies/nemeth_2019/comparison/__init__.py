"""The tool, its baselines and the shipped model on the test essays, under one scorer."""
