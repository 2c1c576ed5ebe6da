"""What games share. Only `kernel`, `cache`, `bits`, `dice`, `log`, `score` and `record` need numba."""
