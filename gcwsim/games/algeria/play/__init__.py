"""The rules of play: the turn, and a file for each phase. Nothing here imports a player."""
