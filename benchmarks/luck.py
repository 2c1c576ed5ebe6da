"""How well the chance of winning is calibrated, how much luck explains, and what it costs."""

from time import process_time

import numpy as np

import gcwsim
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.luck.fitting import fit_judge
from gcwsim.runs.pool import open_pool

CASES = [
    ("greece", {}, 25_000),
    ("greece", {"costs.brigade": 2, "tables.kinetic.1-1.5": "MD+"}, 25_000),
    ("algeria", {}, 100_000),
    ("algeria", {"scenario": 1958}, 50_000),
    ("algeria", {"scenario": 1960}, 100_000),
]


def seconds(play, *arguments):
    start = process_time()
    play(*arguments)
    return process_time() - start


for name, edits, games in CASES:
    run = gcwsim.simulate(gcwsim.load(name, edits), games, detail=0)
    found = gcwsim.luck(run, games)
    tenths = found.calibration
    misses = (tenths["real"] - tenths["predicted"]).abs()
    with open_pool() as pool:
        judge = fit_judge(pool, run.job)
    batch = Task(run.job, range(300)), np.zeros(1, np.int64)
    cost = np.median([seconds(judge.play, *batch) / seconds(play_chunk, *batch) for _ in range(5)])
    print(
        f"{name} {edits}: worst tenth off by "
        f"{100 * misses.max():.1f} points (margin {100 * tenths['margin'][misses.idxmax()]:.1f}); "
        f"luck explains {found.dice_share and found.dice_share.percent()}; "
        f"{cost - 1:.0%} more CPU a game"
    )
