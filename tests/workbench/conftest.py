"""A workbench that plays few games, and a history of its own for each test."""

import asyncio
import queue
import threading
from contextlib import closing, suppress

import pytest

from gcwsim.experiments.history import History
from gcwsim.pages.workbench import server
from gcwsim.pages.workbench.desk import Desk


@pytest.fixture(autouse=True)
def small(monkeypatch, tmp_path):
    (folder := tmp_path / "work").mkdir()
    monkeypatch.chdir(folder)
    monkeypatch.setenv("GCWSIM_HISTORY", str(tmp_path / "history"))
    for name, value in {"PRECISION": 0.2, "STYLE_GAMES": 60, "BLOCK_GAMES": 30}.items():
        monkeypatch.setattr(f"gcwsim.experiments.panel.play.{name}", value)
    for name, value in {"PIECE_GAMES": 25, "FIRST_GAMES": 50, "BOARD_GAMES": 100}.items():
        monkeypatch.setattr(f"gcwsim.pages.workbench.playing.{name}", value)
    monkeypatch.setattr("gcwsim.pages.workbench.playing.SWAY_GAMES", 300)
    monkeypatch.setattr("gcwsim.pages.workbench.playing.PRECISION", 0.2)
    monkeypatch.setattr("gcwsim.experiments.panel.play.Narrowing.checked", lambda _, answer: answer)
    monkeypatch.setattr("gcwsim.runs.playing_on.chances.MOST_GAMES", 50)


@pytest.fixture
def open_desk():
    desks = []

    def opened(source="greece", policies=None, **overrides):
        desks.append(Desk(source, overrides, policies, 1, None, History.open()))
        return desks[-1]

    yield opened
    for desk in desks:
        playing = desk._playing
        desk.stop()
        if playing:
            playing.thread.join()
        desk.history.close()


class Served:
    def __init__(self, desk):
        self.desk, ready, self._loop = desk, queue.Queue(), asyncio.new_event_loop()
        self._task = self._loop.create_task(server.serve(desk, 0, ready.put))
        self._thread = threading.Thread(target=self._run)
        self._thread.start()
        self.address = ready.get(timeout=60)

    def _run(self):
        with closing(self._loop), suppress(asyncio.CancelledError):
            self._loop.run_until_complete(self._task)

    def stop(self):
        if self._thread.is_alive():
            self._loop.call_soon_threadsafe(self._task.cancel)
            self._thread.join()


@pytest.fixture
def serve(open_desk):
    servers = []

    def started(*arguments, **overrides):
        servers.append(Served(open_desk(*arguments, **overrides)))
        return servers[-1]

    yield started
    for each in servers:
        each.stop()
