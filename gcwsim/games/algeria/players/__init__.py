"""How each side chooses. A player reads the position, writes only its notes, and sees no dice."""
