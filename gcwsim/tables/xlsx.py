"""An openpyxl workbook as bytes."""

import gc
import sys
from contextlib import suppress
from io import BytesIO
from typing import Any
from zipfile import ZipFile

from lxml.etree import SerialisationError

from gcwsim.errors import WriteError


def to_xlsx(book: Any) -> bytes:
    """openpyxl passes each sheet through a temporary file, which a full disk may cut short."""
    with suppress(OSError, SerialisationError):
        book.save(out := BytesIO())
        # lxml does not tell if only the end of a sheet was lost.
        package = ZipFile(out)
        if all(package.read(sheet.path[1:]).endswith(b"</worksheet>") for sheet in book):
            return out.getvalue()
    # The sheet that was left open would print a traceback whenever it was collected.
    hook, sys.unraisablehook = sys.unraisablehook, lambda _: None
    gc.collect()
    sys.unraisablehook = hook
    raise WriteError(
        "cannot make the workbook, as there is no room for its temporary files; free some space, "
        "or set TMPDIR to a folder on another disk"
    )
