"""How policies choose. They read the position, write only `game.notes`, and see no dice."""
