"""What must agree for two batches of games to belong to one run."""

import hashlib
from functools import cache
from pathlib import Path

from gcwsim.version import __version__

ENGINE_VERSION = 2
"""Rises whenever a recorded playthrough changes: the same seed then tells another game."""

FORMAT_VERSION = 1
"""The layout of a stored run's folder. Every earlier one must stay readable."""

COMMITS = {("0.1.0", 1): "c7d5e29", ("0.1.0", 2): "ffb43f2"}
"""By version and engine, the two releases that a version alone does not tell apart."""


@cache
def build() -> str:
    """The release and all of its code and data. Two checkouts may share a version and differ."""
    package, digest = Path(__file__).parent.parent, hashlib.sha256()
    # An editor's own files begin with a dot.
    files = (path for path in package.rglob("[!.]*") if path.suffix in (".py", ".toml", ".json"))
    for file in sorted(files, key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return f"{__version__} (engine {ENGINE_VERSION}, code {digest.hexdigest()[:8]})"


def how_to_play(version: str, engine: int) -> str:
    """What to tell the owner of a stored run that this gcwsim cannot play."""
    if commit := COMMITS.get((version, engine)):
        release = f"the release at commit {commit}"
    else:
        commit, release = "COMMIT", f"the commit that stored it ({version}, with engine {engine})"
    return (
        f"The run can still be read and reported. To replay or resume it, install {release} in "
        f"another environment: in a clone of gcwsim, run `git checkout {commit}` and then "
        "`pip install .`"
    )
