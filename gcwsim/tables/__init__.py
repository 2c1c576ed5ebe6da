"""Dice tables of any game: reading them as people save them, exact odds, and warnings."""
