"""Intervals and tests. Nothing here knows a game."""
