"""How long gcwsim keeps its users waiting, beside an earlier commit. Run it on a quiet machine.

The two take turns, and each figure is the best of its repeats: a shared machine can halve its speed
from one second to the next, but never doubles it.
"""

import argparse
import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from random import randrange
from time import perf_counter
from typing import NamedTuple

HERE = Path(__file__).parents[1]
EDIT = ("--change", "tables.kinetic.1-1.5=MD+")
EARLIER_EDIT = ("--change", "tables.kinetic.1-1.4=MD+")
PRECISE = ("--precision", "0.005", "--quick")
YARDSTICK_REPEATS = 3
PLAYED = {
    "Greece": ("greece", "--games", 20_000),
    "Algeria 1954": ("algeria", "--games", 60_000),
    "Algeria 1960": ("algeria", "--set", "scenario=1960", "--games", 40_000),
}


class Row(NamedTuple):
    what: str
    unit: str
    earlier: float
    now: float
    to_yardstick: float | None = None

    def __str__(self) -> str:
        digits = 0 if self.now > 100 else 2
        figures = (f"{figure:,.{digits}f} {self.unit}" for figure in (self.earlier, self.now))
        ratio = f"{self.now / self.earlier:.2f}"
        if self.to_yardstick:
            ratio += f"; {self.to_yardstick:.3f} of the yardstick"
        return "{:<36}{:>18}{:>18}   {}".format(self.what, *figures, ratio)


class Checkout(NamedTuple):
    folder: Path

    def python(self, *words: object, **variables: str) -> tuple[float, str]:
        """The seconds that it took, and what it printed."""
        # pip writes bytecode as it installs, so an installed gcwsim has it.
        usual = {"PYTHONPATH": str(self.folder), "PYTHONDONTWRITEBYTECODE": ""}
        command, start = [sys.executable, *map(str, words)], perf_counter()
        environment = os.environ | usual | variables
        done = subprocess.run(
            command, cwd=self.folder, env=environment, capture_output=True, text=True
        )
        # Some of an earlier commit's tests may fail with today's libraries, and are still timed.
        is_failed_test = "pytest" in words and done.returncode == 1 and self.folder != HERE
        if done.returncode and not is_failed_test:
            sys.exit(
                f"in {self.folder}, {' '.join(command)} failed:\n{done.stdout[-3000:]}{done.stderr}"
            )
        return perf_counter() - start, done.stdout

    def seconds(self, *words: object, **variables: str) -> float:
        return self.python("-m", "gcwsim", *words, **variables)[0]

    def turns_a_second(self, *words: object) -> float:
        run = json.loads(self.python("-m", "gcwsim", "run", *words, "--json")[1])
        return float(run["turns_played"] / run["seconds"])


class Trial(NamedTuple):
    checkouts: tuple[Checkout, Checkout]
    repeats: int
    yardstick: Path | None

    def shortest(self, measure: Callable[[Checkout], float], repeats: int = 0) -> list[float]:
        rounds = [list(map(measure, self.checkouts)) for _ in range(repeats or self.repeats)]
        return [min(own) for own in zip(*rounds, strict=True)]

    def compile(self, rules: str, *more: str) -> None:
        for checkout in self.checkouts:
            checkout.seconds("run", rules, "--games", 1, "--set", "turn_limit=1", *more)


def start_up(trial: Trial) -> Iterator[Row]:
    trial.compile("greece")
    seconds = trial.shortest(lambda each: each.seconds("run", "--games", 100), 2 * trial.repeats)
    yield Row("run --games 100", "s", *seconds)


def first_compare(trial: Trial) -> Iterator[Row]:
    def cold(checkout: Checkout) -> float:
        with tempfile.TemporaryDirectory() as cache:
            return checkout.seconds("compare", "greece", *EDIT, GCWSIM_CACHE_DIR=cache)

    trial.compile("greece")
    yield Row(
        "a first compare, nothing compiled", "s", *trial.shortest(cold, min(2, trial.repeats))
    )


def first_report(trial: Trial) -> Iterator[Row]:
    def cold(rules: str, checkout: Checkout) -> float:
        with tempfile.TemporaryDirectory() as cache, tempfile.TemporaryDirectory() as out:
            return checkout.seconds("report", rules, "--out", out, GCWSIM_CACHE_DIR=cache)

    for rules in ("greece", "algeria"):
        seconds = trial.shortest(partial(cold, rules), min(2, trial.repeats))
        yield Row(f"report {rules}, nothing compiled", "s", *seconds)


def second_edit(trial: Trial) -> Iterator[Row]:
    # On a new seed, the cache holds only what the earlier edit leaves behind.
    seeds = [randrange(10**9) for _ in range(trial.repeats)]
    unused = {checkout: iter(seeds) for checkout in trial.checkouts}

    def after_another(checkout: Checkout) -> float:
        options = *PRECISE, "--seed", next(unused[checkout])
        checkout.seconds("compare", "greece", *EARLIER_EDIT, *options)
        return checkout.seconds("compare", "greece", *EDIT, *options)

    yield Row("a second edit to ±0.5 points", "s", *trial.shortest(after_another))


def scripted_play(trial: Trial) -> Iterator[Row]:
    for name, words in PLAYED.items():
        trial.compile(words[0])
        plays = [(checkout, workers) for workers in (1, 2) for checkout in trial.checkouts]
        rounds, units = [], []
        for _ in range(trial.repeats):
            rounds.append([each.turns_a_second(*words, "--workers", n) for each, n in plays])
            if trial.yardstick and len(units) < YARDSTICK_REPEATS:
                units.append(float(trial.checkouts[1].python(trial.yardstick)[1]))
        earlier, now, earlier_on_two, now_on_two = map(max, zip(*rounds, strict=True))
        yield Row(
            f"{name}, one worker", "turns/s", earlier, now, now / max(units) if units else None
        )
        yield Row(f"{name}, two workers", "times one", earlier_on_two / earlier, now_on_two / now)


def tests(trial: Trial) -> Iterator[Row]:
    for rules, side in (("greece", "dse"), ("algeria", "fln")):
        trial.compile(rules, "--policy", f"{side}=expert", "--verbose")
    pytest = (
        "-m",
        "pytest",
        "-n",
        "auto",
        "--maxprocesses",
        4,
        "--dist",
        "loadfile",
        "-m",
        "not slow",
    )
    yield Row(
        "make test, games compiled", "s", *trial.shortest(lambda each: each.python(*pytest)[0], 1)
    )


ROWS = (start_up, first_compare, first_report, second_edit, scripted_play, tests)


def main() -> None:
    names = [rows.__name__ for rows in ROWS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--against", default="ffb43f2", help="the earlier commit")
    parser.add_argument("--yardstick", type=Path, help="a script that prints some turns a second")
    parser.add_argument("--only", nargs="+", choices=names, default=names)
    parser.add_argument("--repeats", type=int, default=7)
    asked = parser.parse_args()
    archive = subprocess.check_output(["git", "archive", asked.against], cwd=HERE)
    with (
        tempfile.TemporaryDirectory() as folder,
        tarfile.open(fileobj=io.BytesIO(archive)) as files,
    ):
        files.extractall(folder, filter="data")
        checkouts = Checkout(Path(folder)), Checkout(HERE)
        trial = Trial(checkouts, asked.repeats, asked.yardstick and asked.yardstick.resolve())
        print(f"{'':<36}{asked.against:>18}{'now':>18}   ratio")
        for rows in ROWS:
            for row in rows(trial) if rows.__name__ in asked.only else ():
                print(row, flush=True)


if __name__ == "__main__":
    main()
