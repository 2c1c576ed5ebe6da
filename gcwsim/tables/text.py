"""Text files as people really save them."""

import re
from contextlib import suppress
from pathlib import Path

from gcwsim.errors import InputError, suggest
from gcwsim.inputs import note_read

MEGABYTE = 1024 * 1024
MOST_TEXT_BYTES = MEGABYTE

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f]")


def read_text(path: Path | str) -> str:
    """A file's text with plain newlines, whatever encoding it was saved in."""
    return decode(read_bytes(Path(path), MOST_TEXT_BYTES), str(path))


def read_bytes(path: Path, limit: int) -> bytes:
    """A file's bytes. It stops one byte past the limit, so that the caller can refuse it."""
    note_read(path)
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder, not a file")
        with path.open("rb") as file:
            return file.read(limit + 1)
    except FileNotFoundError:
        raise InputError(f"{path}: no such file{_similar_file(path)}") from None
    except InputError:
        raise
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        raise InputError(f"{path} cannot be read: {reason}") from None


def decode(data: bytes, name: str) -> str:
    """The text in UTF-8, UTF-16, UTF-32 or Windows-1252 bytes. `name` is for messages."""
    if len(data) > MOST_TEXT_BYTES:
        raise InputError(f"{name} is over the limit of 1 MB for a text file")
    from chardet import detect  # slow to import

    # Old DOS programs end a file with Ctrl-Z, and chardet would forgive a file's last letter.
    sample = 2 * data.replace(b"\x1a", b" ")
    found = detect(sample, include_encodings=ENCODINGS, max_bytes=2 * MOST_TEXT_BYTES)
    with suppress(UnicodeDecodeError):
        text = data.decode(found["encoding"] or "utf-8").rstrip("\x1a").lstrip("\ufeff")
        if not _CONTROL.search(text):
            return plain_newlines(text)
    raise InputError(f"{name} is not a text file, or it is damaged; save it as UTF-8 text")


def plain_newlines(text: str) -> str:
    """The text with Windows and old Mac line ends made into `\\n`."""
    return re.sub("\r\r?\n|\r", "\n", text)


def _similar_file(path: Path) -> str:
    try:
        hint = suggest(path.name, [each.name for each in path.parent.glob(f"*{path.suffix}")])
    except (OSError, ValueError):
        return ""
    return hint if "did you mean" in hint else ""
