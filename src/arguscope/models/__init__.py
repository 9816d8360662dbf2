"""Model bundles, and running them."""
