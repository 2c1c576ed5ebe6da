"""Training learned players. Nothing here knows a game: only its features belong to one."""
