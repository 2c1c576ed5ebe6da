"""What is played if nothing is said. `--help` shows these, and must not wait for the games."""

DEFAULT_RULES = "greece"
DEFAULT_SEED = 1
