"""Which table cells decide games?"""
