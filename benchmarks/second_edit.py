"""The time for one edit's effect to ±0.5 percentage points, start-up included.

    python benchmarks/second_edit.py [--release FOLDER] [--repeats 3]

It is timed with the baseline's games in the cache, as for a second edit, and with none there.
FOLDER is a checkout of the first release, which needed 48,000 games each for that precision.
"""

import argparse
import json
import os
import subprocess
import sys
import time
from pathlib import Path
from random import randrange
from statistics import median

EDIT = ["--change", "tables.kinetic.1-1.5=MD+"]
EARLIER_EDIT = ["--change", "tables.kinetic.1-1.4=MD+"]
PRECISE = ["--precision", "0.005", "--quick"]
HERE = Path(__file__).parents[1]


def timed(folder: Path, *words: str, cache: bool = True) -> tuple[float, float, int]:
    """Wall seconds, CPU seconds, and the games that the variant played."""
    command = [sys.executable, "-m", "gcwsim", "compare", "greece", *words, "--json"]
    variables = os.environ | {
        "PYTHONPATH": str(folder),
        "GCWSIM_GAME_CACHE_MB": "100" if cache else "0",
    }
    wall, cpu = time.perf_counter(), sum(os.times()[2:4])
    printed = subprocess.run(command, cwd=folder, env=variables, capture_output=True, check=True)
    games = json.loads(printed.stdout)["comparisons"][0]["games"]
    return time.perf_counter() - wall, sum(os.times()[2:4]) - cpu, games


def main(release: Path | None, repeats: int) -> None:
    if release:  # it must have compiled already
        timed(release, *EDIT, "--games", "1")
    cases = {
        "second edit": lambda dice: timed(HERE, *EDIT, *PRECISE, *dice),
        "cold cache": lambda dice: timed(HERE, *EDIT, *PRECISE, *dice, cache=False),
    }
    if release:
        cases["release"] = lambda dice: timed(release, *EDIT, "--games", "48000", *dice)
    rounds = []
    for _ in range(repeats):
        # On a new seed, the cache holds only what the earlier edit leaves behind.
        dice = "--seed", str(randrange(10**9))
        timed(HERE, *EARLIER_EDIT, *PRECISE, *dice)
        rounds.append([case(dice) for case in cases.values()])
    for name, own in zip(cases, zip(*rounds, strict=True), strict=True):
        wall, cpu, games = map(median, zip(*own, strict=True))
        print(f"{name}: {wall:.1f} s, {cpu:.1f} CPU s, {games:,.0f} games each")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--release", type=lambda text: Path(text).resolve())
    parser.add_argument("--repeats", type=int, default=3)
    main(**vars(parser.parse_args()))
