"""The one size that vector instructions and players' files must agree on."""

WIDTH = 16
"""The hidden units of a network."""
