"""What one run, or the tables alone, can tell."""
