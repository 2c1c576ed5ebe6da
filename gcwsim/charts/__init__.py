"""A frame in, a matplotlib Figure out."""
