"""Which edits bring the win rate to a target?"""
