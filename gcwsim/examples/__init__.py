"""Small games, each one file on the kit alone. `gcwsim new FILE.py` copies one."""
