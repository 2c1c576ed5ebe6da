"""Which policies are best against each other?"""
