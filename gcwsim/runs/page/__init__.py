"""A replay to look at: one game as a page with a map, charts and the log."""
