"""Does a comparison hold under other assumptions and players?"""
