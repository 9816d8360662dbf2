"""Training, the extra [train]. The only part of the product that imports torch."""
