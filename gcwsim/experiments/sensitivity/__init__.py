"""Which assumptions does the win rate depend on?"""
