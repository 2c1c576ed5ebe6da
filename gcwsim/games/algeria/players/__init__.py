"""How each side chooses. A policy reads the board, and writes only `game.plan`."""
