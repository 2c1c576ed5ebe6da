"""`--watch`: running a command again whenever a file that it reads is saved."""

import os
import stat
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any

from typer import Option

from gcwsim.cli.options import with_options
from gcwsim.cli.output import warn
from gcwsim.errors import InputError

PAUSE_SECONDS = 0.25
MOST_FILES = 200
NOT_INPUTS = ("out", "scheduler", "side", "table", "sheet", "dice", "legend")
Watch = Annotated[
    bool, Option("--watch", help="Run again whenever the rules, or a file they name, are saved.")
]
Stamp = tuple[int, int, int] | None


def watchable(command: Callable[..., None]) -> Any:
    """Give a command the flag. It stays in one process, so the engine is loaded only once."""

    def watching(*, watch: Watch = False, **arguments: Any) -> None:
        if watch:
            _watch(lambda: command(**arguments), _named_in(arguments))
        else:
            command(**arguments)

    return with_options(watching, command, watching)


def _named_in(arguments: Mapping[str, Any]) -> set[Path]:
    """Whatever was typed that may be a file: rules, a policy, or the table of a `--set`."""
    from gcwsim.rules.revisions import GIT
    from gcwsim.rules.sources import file_names

    values = (value for name, value in arguments.items() if name not in NOT_INPUTS)
    given = (each for value in values for each in (value if isinstance(value, list) else [value]))
    texts = [str(each) for each in given if isinstance(each, str | Path)]
    texts = [text for text in texts if not text.startswith(GIT)]
    texts += [text.partition("=")[2].strip(" \"'") for text in texts]
    return {Path(name) for text in texts for name in file_names(text)}


def _watch(run: Callable[[], None], named: set[Path]) -> None:
    if not any(map(_stamp, named)):
        raise InputError(
            "--watch needs a file to watch, such as mine.xlsx, and none of these is one"
        )
    while True:
        # Stamped before the run, so that a save during it is not missed.
        stamps = _stamps(named)
        try:
            run()
        except InputError as error:
            warn(f"error: {error}")
        except OSError as error:
            warn(f"error: {error.filename or 'a file'}: {error.strerror}")
        sys.stdout.flush()
        if getattr(sys.stdout, "reader_has_left", False):
            return
        files = sorted(str(path) for path, stamp in stamps.items() if stamp or path in named)
        warn(f"watching {', '.join(filter(os.path.isfile, files)) or 'for the file'}; Ctrl-C stops")
        saved = _wait_for_save(stamps)
        warn(f"{time.strftime('%H:%M:%S')} {saved} changed\n")


def _stamps(named: Iterable[Path]) -> dict[Path, Stamp]:
    """Of these and of all that they name, and so on. A file that is missing may yet appear."""
    from gcwsim.rules.sources import names_in

    stamps: dict[Path, Stamp] = {}
    waiting, opened = list(named), set[str]()
    while waiting:
        path = waiting.pop()
        stamps.setdefault(path, _stamp(path))
        if stamps[path] and len(opened) < MOST_FILES and os.path.realpath(path) not in opened:
            opened.add(os.path.realpath(path))
            waiting += (path.parent / name for name in names_in(path))
    return stamps


def _stamp(path: Path) -> Stamp:
    """Editors save by writing in place, or by moving a new file over the old."""
    try:
        found = path.stat()
    except (OSError, ValueError):
        return None
    return (found.st_mtime_ns, found.st_size, found.st_ino) if stat.S_ISREG(found.st_mode) else None


def _wait_for_save(stamps: Mapping[Path, Stamp]) -> Path:
    """Return a file that has changed, once all have been still for a moment."""
    last = stamps
    while True:
        time.sleep(PAUSE_SECONDS)
        now = {path: _stamp(path) for path in stamps}
        if now == last != stamps:
            return next(path for path in now if now[path] != stamps[path])
        last = now
