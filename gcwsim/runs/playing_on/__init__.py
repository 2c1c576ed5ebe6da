"""What one game's positions were worth, found by playing many games on from each."""
