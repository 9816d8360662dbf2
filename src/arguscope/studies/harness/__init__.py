"""What the studies share: units of work with saved results, and the reports made from them."""
