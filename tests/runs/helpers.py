"""Short games, and real processes."""

import os
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from gcwsim import load
from gcwsim.runs.job import Job

ROOT = Path(__file__).parents[2]
PATIENCE = 600
"""Seconds before a wait counts as a hang. It allows for a first compilation on a busy machine."""


def short(game="greece", **changes):
    return load(game, {"turn_limit": 6, **changes})


def contents(folder):
    files = (path for path in Path(folder).rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@contextmanager
def python(*arguments, environment=None, **options):
    """A process that sees this checkout, and that does not outlive the block."""
    variables = os.environ | {"PYTHONPATH": str(ROOT)} | (environment or {})
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
    command = [sys.executable, *map(str, arguments)]
    with subprocess.Popen(command, env=variables, encoding="utf-8", **options) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, process):
    deadline = time.monotonic() + PATIENCE
    while not condition():
        assert process.poll() is None, process.communicate()
        assert time.monotonic() < deadline
        time.sleep(0.02)


@dataclass(frozen=True)
class Failing:
    job: Job
    error: Exception
    games: int = 0

    def run(self, stop):
        raise self.error


@dataclass(frozen=True)
class Squaring:
    """Work that is no chunk of games."""

    job: Job
    number: int
    games: int = 0

    def run(self, stop):
        return self.job.rules["turn_limit"], self.number**2


@dataclass(frozen=True)
class Sleeping:
    """Work that lasts as long as a piece of games does, without the load."""

    job: Job
    games: int = 0

    def run(self, stop):
        time.sleep(0.5)
