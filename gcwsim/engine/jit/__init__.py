"""All that leans on the internals of numba."""
