"""Standard output and error that a reader who leaves, or a narrow encoding, cannot spoil."""

import codecs
import errno
import os
import sys
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any, TextIO, cast

PLAIN_SPELLINGS = {
    **{"→": "->", "←": "<-", "≤": "<=", "≥": ">=", "≈": "~", "±": "+/-", "×": "x", "÷": "/"},
    **{"−": "-", "–": "-", "—": "-", "─": "-", "·": ".", "⁄": "/", "∞": "infinity"},
    **{"“": '"', "”": '"', "‘": "'", "’": "'", "§": "section ", "†": "+", "•": "*"},
}
# Windows reports a closed pipe as an invalid argument.
READER_LEFT = (errno.EPIPE, errno.EINVAL)


class _Stream:
    """Once the reader has left, as `head` does, the command finishes with nobody listening."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self.reader_has_left = stream, False

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)

    def write(self, text: str) -> int:
        self._unless_left(self._stream.write, text)
        return len(text)

    def flush(self) -> None:
        self._unless_left(self._stream.flush)

    def _unless_left(self, action: Callable[..., Any], *arguments: str) -> None:
        try:
            action(*arguments)
        except OSError as error:
            if error.errno not in READER_LEFT:
                raise
            self.reader_has_left = True
            with open(os.devnull, "wb") as nowhere:
                os.dup2(nowhere.fileno(), self._stream.fileno())


def _spell_plainly(error: UnicodeError) -> tuple[str, int]:
    assert isinstance(error, UnicodeEncodeError)
    parts = unicodedata.normalize("NFKD", error.object[error.start])
    text = "".join(PLAIN_SPELLINGS.get(p, p) for p in parts if not unicodedata.combining(p))
    return text.encode("ascii", "backslashreplace").decode(), error.start + 1


def _guarded(stream: TextIO) -> TextIO:
    if hasattr(stream, "reconfigure"):
        # Windows would write a redirected file in its local code page, and lose Greek names.
        is_ours_to_choose = sys.platform == "win32" and not os.environ.get("PYTHONIOENCODING")
        stream.reconfigure(encoding="utf-8" if is_ours_to_choose else None, errors=__name__)
    return cast(TextIO, _Stream(stream))


@contextmanager
def guarded_streams() -> Iterator[None]:
    codecs.register_error(__name__, _spell_plainly)
    with open(os.devnull, "w", encoding="utf-8") as nowhere:
        out, errors = _guarded(sys.stdout or nowhere), _guarded(sys.stderr or nowhere)
        with redirect_stdout(out), redirect_stderr(errors):
            try:
                yield
            finally:
                out.flush()
