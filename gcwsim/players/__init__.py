"""What the players of every game share."""
