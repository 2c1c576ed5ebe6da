"""Does an effect hold with other players, and on other boards?"""
