"""What is each of a side's options worth?"""
