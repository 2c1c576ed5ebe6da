"""What an Algerian rules file may hold, and what its tables mean. Nothing here imports numba."""
