"""The scripted players: weighted, random and passive."""
