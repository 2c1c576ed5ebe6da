"""Runs stored in a folder: writing, resuming and reading them."""
