"""Where, over the values of a key, is the game even?"""
