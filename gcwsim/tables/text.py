"""Text files as people really save them."""

import codecs
import re
from pathlib import Path

from gcwsim.errors import InputError, suggest
from gcwsim.inputs import note_read

MEGABYTE = 1024 * 1024
MOST_TEXT_BYTES = MEGABYTE

# UTF-32's little-endian mark begins with UTF-16's, so it comes first.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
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
    encoding = _evident_encoding(data)
    for candidate in [encoding] if encoding else ["utf-8", "cp1252"]:
        try:
            # Old DOS programs end a file with Ctrl-Z.
            text = data.decode(candidate).rstrip("\x1a")
        except UnicodeDecodeError:
            continue
        if not _CONTROL.search(text):
            return plain_newlines(text.lstrip("\ufeff"))
    raise InputError(f"{name} is not a text file, or it is damaged; save it as UTF-8 text")


def plain_newlines(text: str) -> str:
    """The text with Windows and old Mac line ends made into `\\n`."""
    return re.sub("\r\r?\n|\r", "\n", text)


def _evident_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # UTF-16 without a mark: in Latin text, nearly every second byte is zero.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if max(even, odd) > len(data) / 4:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _similar_file(path: Path) -> str:
    try:
        hint = suggest(path.name, [each.name for each in path.parent.glob(f"*{path.suffix}")])
    except (OSError, ValueError):
        return ""
    return hint if "did you mean" in hint else ""
