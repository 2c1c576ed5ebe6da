"""What does each doctrine do?"""
