"""Limits on input. Kernels size their records by them and check no bounds."""

MAX_REGIONS = 64
MAX_COUNTERS = 512
MAX_TURNS = 1000
MAX_SCORE = 99
MAX_TRACK = 999
"""The highest score in a game that is written on the kit alone."""
MAX_EXTENDS = 16
MAX_GAMES = 1_000_000_000
MAX_SEED = 2**63 - 1
MAX_NEW_TYPES = 16
MAX_MODIFIERS = 60
MAX_MODIFIED = 100
"""The most that modifiers may add to one roll, or take from it."""
MAX_HOUSE_RULES = 60
MAX_HOUSE_ROWS = 32
"""Of the units that one house rule brings on, and of those that it takes off: a row a type."""
MAX_HOUSE_UNITS = 2000
"""That all the house rules name together, so that a turn's log can hold them."""
MAX_THROWS = 128
"""The different totals of the dice for a house rule, or for a table on the kit."""


CLEARANCE = 0.1
"""The share of the track that a head start leaves at each end. Nearer, one turn ends the game."""
