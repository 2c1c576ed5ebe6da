"""The progress bar and the notice of compiling, on standard error and only on a terminal."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

COMPILING = "Compiling {game}. This happens once, and takes up to a minute."


class Progress:
    """One bar for all that a pool plays. Its total grows as more games are asked for."""

    def __init__(self, shown: bool | None = None) -> None:
        self.shown = sys.stderr.isatty() if shown is None else shown
        self._bar: Any = None
        self._task: Any = None
        self._label = "Playing"
        self._total = 0

    @contextmanager
    def compiling(self, game: str) -> Iterator[None]:
        self.waiting(COMPILING.format(game=game))
        if not self.shown or self._bar:
            yield
            return
        from rich import progress

        columns = progress.SpinnerColumn(), progress.TimeElapsedColumn()
        self._bar = _display(*columns)
        self._bar.add_task("", total=None)
        self._bar.start()
        try:
            yield
        finally:
            self.close()

    def waiting(self, reason: str) -> None:
        if self.shown or "ipykernel" in sys.modules:
            print(reason, file=sys.stderr, flush=True)

    def describe(self, label: str) -> None:
        self._label = label
        if self._bar:
            self._bar.update(self._task, description=label)

    def expect(self, games: int) -> None:
        self._total += games
        if self.shown:
            self._start()
            self._bar.update(self._task, total=self._total)

    def advance(self, games: int) -> None:
        if self._bar:
            self._bar.advance(self._task, games)

    def close(self) -> None:
        if self._bar:
            self._bar.stop()
            self._bar = None

    def _start(self) -> None:
        if self._bar:
            return
        from rich import progress

        self._bar = _display(
            progress.TextColumn("{task.description}", markup=False),
            progress.BarColumn(),
            progress.TextColumn("{task.completed:,} of {task.total:,} games"),
            progress.TimeRemainingColumn(),
        )
        self._task = self._bar.add_task(self._label, total=self._total)
        self._bar.start()


def _display(*columns: Any) -> Any:
    from rich.console import Console
    from rich.progress import Progress as Display

    return Display(*columns, console=Console(stderr=True), transient=True, redirect_stdout=False)
