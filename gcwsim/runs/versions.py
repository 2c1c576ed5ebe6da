"""What must agree for two batches of games to belong to one run."""

import hashlib
from functools import cache
from pathlib import Path

from gcwsim.version import __version__

ENGINE_VERSION = 2
"""Rises whenever a recorded playthrough changes: the same seed then tells another game."""

FORMAT_VERSION = 1
"""The layout of a stored run's folder. Every earlier one must stay readable."""

PLAYING_CODE = ("engine", "games", "players", "rules", "runs", "tables")


@cache
def build() -> str:
    """The release and its playing code. Two checkouts may share a version and play differently."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    sources = (path for folder in PLAYING_CODE for path in (package / folder).rglob("*.py"))
    for source in sorted(sources, key=Path.as_posix):
        digest.update(source.read_text(encoding="utf-8").encode())
    return f"{__version__} (engine {ENGINE_VERSION}, code {digest.hexdigest()[:8]})"
