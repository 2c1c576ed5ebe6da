"""The chance of winning after each turn, and how much of its change came from the dice."""
