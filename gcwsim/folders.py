"""Output folders: checked before the long work, and never at the cost of a user's own file."""

import codecs
import hashlib
import os
import re
import tempfile
from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path

from gcwsim.errors import InputError
from gcwsim.inputs import refuse_inputs
from gcwsim.writing import write_whole

SIGNS = {
    ".json": rb'\A\{\s*"schema_version"',
    ".html": rb'<meta name="generator" content="gcwsim',
    ".md": rb"Made by gcwsim|\A## The gate ",
    ".xml": rb"\A<\?xml version='1.0' encoding='[\w-]+'\?>\s+<testsuites name=",
    # A chart has a palette, and none of the notes that cameras and drawing programs add.
    ".png": rb"(?s)\A\x89PNG.{8}IHDR.{9}\x03.{11}PLTE.{7,772}?.{4}IDAT",
}
"""What shows that gcwsim wrote a file of each kind."""
RECEIPT = ".{}.sha256"
"""A CSV file has no room for a sign, and people add to it, so its checksum is kept beside it."""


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


def check_free(paths: Collection[Path], overwrite: bool, inputs: Collection[str] = ()) -> None:
    """Refuse files that the user has named, if they cannot or must not be written."""
    # First, so that no message advises a --force that would cost an input.
    refuse_inputs(paths, inputs)
    for path in paths:
        if path.is_dir():
            raise InputError(f"{path} is a folder; name a file to write")
        if os.path.lexists(path) and not overwrite:
            raise InputError(f"{path} already exists; choose another name, or add --force")
        prepare_folder(path.parent)


def claim(folder: str | Path, names: Iterable[str], inputs: Collection[str] = ()) -> Path:
    """Prepare the folder, and refuse it if a file of one of these names is the user's own."""
    folder = prepare_folder(folder)
    for path in (folder / name for name in names):
        refuse_inputs([path], inputs)
        if path.exists() and not is_own(path):
            raise _not_own(path)
    return folder


def write_own(
    folder: str | Path, files: Mapping[str, bytes], inputs: Collection[str] = ()
) -> list[Path]:
    """Write all of these files, or none if that would replace one that gcwsim did not write."""
    folder = claim(folder, files, inputs)
    paths = {folder / name: content for name, content in files.items()}
    receipts = {
        _receipt(path): _checksums(path, content)
        for path, content in paths.items()
        if path.suffix == ".csv"
    }
    write_whole(receipts | paths)
    return list(paths)


def write_page(
    path: Path, make: Callable[[], str], overwrite: bool, inputs: Collection[str]
) -> Path:
    """Only an earlier page of gcwsim's is replaced, unless `overwrite`. It is checked first."""
    check_free([path], overwrite=True, inputs=inputs)
    claim(path.parent, [] if overwrite else [path.name])
    write_whole({path: make().encode(errors="replace")})
    return path


def is_own(path: Path) -> bool:
    """Whether this file is earlier output of gcwsim's, which may be replaced."""
    if not path.is_file():
        return False
    content = path.read_bytes()
    if path.suffix != ".csv":
        return bool(re.search(SIGNS[path.suffix.lower()], content))
    if _receipt(path).is_file():
        return _checksum(content) in _receipt(path).read_bytes().split()
    # The first release left no receipt, but always the result's JSON.
    return content.startswith(codecs.BOM_UTF8) and is_own(path.with_suffix(".json"))


def _not_own(path: Path) -> InputError:
    return InputError(
        f"{path} is not gcwsim's own output, or has been edited since, so it is left as it is; "
        "move it, or write somewhere else"
    )


def _receipt(path: Path) -> Path:
    return path.with_name(RECEIPT.format(path.name))


def _checksums(path: Path, content: bytes) -> bytes:
    """A receipt covers the old file too, which stays if writing stops between the two."""
    old = path.read_bytes() if path.exists() else content
    is_alike = len(_headings(old) & _headings(content)) >= len(_headings(old)) / 2
    if not is_alike and not _receipt(path).exists():
        raise _not_own(path)
    return b"\n".join(dict.fromkeys(map(_checksum, (content, old))))


def _checksum(content: bytes) -> bytes:
    """git may change the line endings."""
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest().encode()


def _headings(csv: bytes) -> set[bytes]:
    return set(csv.partition(b"\n")[0].strip().split(b","))


def cache_root() -> Path:
    """Where gcwsim keeps what it can always make again."""
    from platformdirs import user_cache_path

    chosen = os.environ.get("GCWSIM_CACHE_DIR") or os.environ.get("NUMBA_CACHE_DIR")
    return Path(chosen) if chosen else user_cache_path("gcwsim")
