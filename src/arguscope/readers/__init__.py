"""What people save, read into an `Essay`."""
