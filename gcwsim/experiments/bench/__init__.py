"""How fast does this machine play?"""
