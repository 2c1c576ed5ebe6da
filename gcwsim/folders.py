"""Checking where output will go, before the long work that fills it."""

import tempfile
from pathlib import Path

from gcwsim.errors import InputError


def prepare_folder(folder: str | Path) -> Path:
    """Make the folder if need be, and prove that it takes files."""
    folder = Path(folder)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except FileExistsError:
        raise InputError(f"cannot write to {folder}: it is a file, not a folder") from None
    except OSError as error:
        raise InputError(f"cannot write to {folder}: {error.strerror}") from None
    return folder
