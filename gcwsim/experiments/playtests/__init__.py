"""Real games against simulated ones: which players are they most like?"""
