"""What several experiments use. Each question has a folder of its own beside this one."""
