"""Commands and paths as the reader's own system wants them."""

import os
import re
import shlex
import sys
from pathlib import Path


def command(*words: object) -> str:
    """A gcwsim command that can be pasted into this system's shell."""
    return " ".join(map(quoted, ("gcwsim", *words)))


def quoted(word: object) -> str:
    """One word of a command. On Windows, both cmd and PowerShell take only double quotes alike."""
    text = str(word)
    if sys.platform != "win32":
        return shlex.quote(text)
    if re.fullmatch(r"[\w+=:./\\-]+", text):
        return text
    # A backslash counts twice before a quote, and a quote within quotes is doubled.
    return '"' + re.sub(r'(\\*)("|\Z)', r"\1\1\2\2", text) + '"'


def as_argument(path: object) -> str:
    """A file's name that cannot be taken for a flag."""
    return f"./{path}" if str(path).startswith("-") else str(path)


def path_from(folder: Path, file: Path) -> str:
    """How a rules file in `folder` names `file`: by a relative path, unless on another drive."""
    try:
        return Path(os.path.relpath(file.resolve(), folder.resolve())).as_posix()
    except ValueError:
        return file.resolve().as_posix()
