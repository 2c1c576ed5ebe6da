"""The release, and the layout of the JSON that it prints."""

__version__ = "0.3.0"
SCHEMA_VERSION = 1
