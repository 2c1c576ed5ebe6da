"""Whether `playtests` is as sure as it says, on simulated records whose players are known.

    python benchmarks/playtests.py [RULES] [--sets N]

Each set of records is by one of the pairs that `playtests` tries. In half of the sets the records
are patchy: a third of the turns are missing, games stop after turn 6 to 14, and no winner is named.
"""

import argparse
from dataclasses import replace

import numpy as np

from gcwsim.experiments.playtests.play import DEFAULT_GAMES, judged, simulated
from gcwsim.experiments.playtests.records import Record
from gcwsim.experiments.playtests.traits import Course
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool

SIZES = (1, 3, 10, 30)


def record(name: str, course: Course, is_patchy: bool, rng: np.random.Generator) -> Record:
    last = min(course.length, int(rng.integers(6, 15))) if is_patchy else course.length
    turns = [t for t in range(1, last + 1) if t == last or not is_patchy or rng.random() > 1 / 3]
    scores = {turn: tuple(course.scores[turn].tolist()) for turn in turns}
    return Record(name, scores, None if is_patchy else course.winner)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="?", default="greece")
    parser.add_argument("--sets", type=int, default=60, help="for each number of games")
    asked, rng = parser.parse_args(), np.random.default_rng(1)
    job = Job.of(asked.rules)
    with open_pool() as pool:
        samples, truths = (simulated(pool, replace(job, seed=s), DEFAULT_GAMES) for s in (1, 2))
    print("games  chance claimed  right  said to be sure  of those, wrong  like none")
    for size in SIZES:
        found = []
        for number in range(asked.sets):
            name = list(truths)[number % len(truths)]
            courses = truths[name][rng.integers(len(truths[name]))].courses
            picked = enumerate(rng.choice(len(courses), size, replace=False))
            records = [record(str(n), courses[at], number % 2 == 1, rng) for n, at in picked]
            found.append((judged(job, records, samples), name))
        named = [(result, result.resembles == name) for result, name in found if result.resembles]
        sure = [is_right for result, is_right in named if result.is_sure]
        print(
            f"{size:5}  {np.mean([result.chance for result, _ in named]):14.0%}  "
            f"{np.mean([is_right for _, is_right in named]):5.0%}  {len(sure):15}  "
            f"{sure.count(False):15}  {len(found) - len(named):9}",
            flush=True,
        )


if __name__ == "__main__":
    main()
