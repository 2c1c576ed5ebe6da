"""Whether the experts' verdicts can be trusted, by six tests, on fresh dice.

    python benchmarks/expert_targets.py [--test NAME]... [--game NAME]... [--record]

An undecided game counts half. Each gain is in percentage points, with its 95% interval.

In full it takes five hours of CPU, most of it in `replies`. With `--record`, each trial is kept
beside the experts, where the reports find it, and one that is kept already is not run again.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import gcwsim
from gcwsim.experiments.misplay import bans, best_challenge, styles, with_a_chance
from gcwsim.experiments.shared.matches import mean_score, score
from gcwsim.experiments.train.learner import Course, sizes_for
from gcwsim.experiments.train.shipped import copied
from gcwsim.players.policy import EXPERT, Policy
from gcwsim.players.trained import Trained
from gcwsim.players.trials import (
    AIMS,
    BANS,
    REPLIES,
    REPLY_MINUTES,
    SCRIPTS,
    Trial,
    record,
    recorded,
)
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool, open_pool
from gcwsim.runs.replay import replay_job
from gcwsim.stats.intervals import Estimate
from gcwsim.stats.paired import lead

FRESH_SEED, RELEASE = 2027, "ffb43f2"
GAMES: dict[str, tuple[str, dict[str, Any]]] = {
    "greece": ("greece", {}),
    "2000": ("algeria-2000", {}),
    **{str(year): ("algeria-2015", {"scenario": year}) for year in (1954, 1958, 1960)},
}
BOTH = (0, 1)
PRINTED, PRICE_FACTORS = "the printed prices", (0, 2, 6)
PAYMENTS = ("mobilization", "activation", "mission_costs")
PROBE_BATCHES = 1200
SPEED_GAMES, SPEED_REPEATS = 5000, 5

Result = tuple[str, str, Estimate]
"""The side, what was found, and the figure."""
Cases = Iterator[tuple[str, Callable[[], Result]]]


@dataclass
class Bench:
    pool: Pool
    job: Job
    games: int

    def score(self, job: Job, side: str) -> np.ndarray:
        return score(self.pool.outcomes([job], range(self.games))[0], side)


def forbidding(bench: Bench) -> Cases:
    """The most that forbidding one option gains, from a start where both have a chance."""
    yield PRINTED, partial(_best_ban, bench, {})
    for key, cost in bench.job.game.prices_in(bench.job.rules).items():
        for factor in PRICE_FACTORS if cost else ():
            yield f"{key}={cost * factor:g}", partial(_best_ban, bench, {key: cost * factor})


def _best_ban(bench: Bench, edit: dict[str, float]) -> Result:
    job = with_a_chance(bench.pool, bench.job.under(gcwsim.load(bench.job.rules, edit)))
    found = best_challenge(bench.pool, job, [*bans(job, BOTH)], 40)
    if found.gain.high > AIMS[BANS]:
        found = best_challenge(bench.pool, job, [found[:2]], final_games=bench.games)
    return found.policy.side, found.ban, found.gain


def scripts(bench: Bench) -> Cases:
    """What the best scripted player gains in an expert's seat: a style, or `exploit`'s weights."""
    for index, side in enumerate(bench.job.game.sides):
        yield side, partial(_best_script, bench, index)


def _best_script(bench: Bench, index: int) -> Result:
    job, side = bench.job, bench.job.game.sides[index]
    opponent = {job.game.opponent(side): EXPERT}
    reply = gcwsim.exploit(job.rules, side, None, FRESH_SEED, opponent, workers=bench.pool)
    entrants = [*styles(job, [index]), (reply.policy, "")]
    found = best_challenge(bench.pool, job, entrants, 200, bench.games)
    return side, found.policy.name, found.gain


def replies(bench: Bench) -> Cases:
    """What ten CPU minutes of training against an expert gains, from it and from another style."""
    for start in (_the_expert, _copy_of_a_style):
        for index, side in enumerate(bench.job.game.sides):
            origin = "the expert" if start is _the_expert else "a style"
            yield f"{side} from {origin}", partial(_best_reply, bench, index, start)


def _the_expert(bench: Bench, index: int) -> Policy:
    return bench.job.policies[index]


def _copy_of_a_style(bench: Bench, index: int) -> Policy:
    """The best in that seat, of those that the expert did not itself begin by copying."""
    job, player = bench.job, bench.job.game.players[index]
    facts = player.shipped.training
    (own,) = (each["start"] for each in facts["recipe"][0] if each["player"] == facts["player"])
    others = [entrant for entrant in styles(job, [index]) if entrant[0].name != own[index]]
    style = best_challenge(bench.pool, job, others, 200).policy
    course = Course.of(job.game, sizes_for(job.game).default_games, FRESH_SEED)
    weights = copied(bench.pool, [job.with_player(style)], course)
    return player.learned(Trained.of(job.game.players, weights), f"a copy of {style.name}")


def _best_reply(bench: Bench, index: int, start: Callable[[Bench, int], Policy]) -> Result:
    """A short probe says how many games fit into the time."""
    job, side, first = bench.job, bench.job.game.sides[index], start(bench, index)
    players = {side: first, job.game.opponent(side): EXPERT}

    def trained_for(games: int) -> tuple[Policy, float]:
        began = time.process_time()
        reply = gcwsim.exploit(job.rules, side, games, 1, players, workers=bench.pool).policy
        return reply, (time.process_time() - began) / 60

    probe = PROBE_BATCHES * sizes_for(job.game).batch_games
    trained_for(probe // 10)  # Loading the kernels must not pass for slow training.
    games = int(probe * REPLY_MINUTES / trained_for(probe)[1])
    reply, minutes = trained_for(games)
    spent = f"{games:,} games in {minutes:.1f} minutes"
    gain = lead(bench.score(job.with_player(reply), side), bench.score(job, side))
    return side, f"{first.name}, after {spent}", gain


def released(bench: Bench) -> Cases:
    """The score against the experts of an earlier release, over both seats."""
    yield RELEASE, partial(_against_release, bench)


def _against_release(bench: Bench) -> Result:
    job, path = bench.job, f"gcwsim/games/{bench.job.game.name}/data/policies/expert.json"
    shown = subprocess.run(["git", "show", f"{RELEASE}:{path}"], capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "released.json")).write_bytes(shown.stdout)
        old = [player.load(file) for player in job.game.players]
    own = [bench.score(job.with_player(old[1 - n]), side) for n, side in enumerate(job.game.sides)]
    seats = ", ".join(f"{side} {s.mean():.0%}" for side, s in zip(job.game.sides, own, strict=True))
    return "", seats, mean_score(np.concatenate(own))


def paying_down(bench: Bench) -> Cases:
    """The share of games in which the Government pays to a PSL that the OAS and Terror take."""
    if "adjustment.terror" in bench.job.rules.flat:
        yield PRINTED, partial(_share_paying_down, bench.job, bench.games // 4)


def _share_paying_down(job: Job, games: int) -> Result:
    paid = [_pays_down(job, replay_job(job, number).events) for number in range(games)]
    return "government", f"{games} games", mean_score(np.array(paid))


def _pays_down(job: Job, events: list[dict]) -> bool:
    rules, terror, oas = job.rules.values.adjustment, set(), 0
    for event in events:
        if event["event"] == "terror":
            (terror.add if event["placed"] else terror.discard)(event["area"])
        elif event["event"].startswith("oas_") and event["event"] != "oas_control":
            area = event.get("area")
            oas = area and (rules.oas_in_france if area == "France" else rules.oas_in_algeria)
        elif event["event"] == "score" and event["source"] in PAYMENTS:
            due = rules.terror * len(terror) + (oas or 0)
            if event["score"] <= due < event["score"] - event["points"]:
                return events[-1]["side"] != "government" and events[-1]["turn"] == event["turn"]
    return False


def speed(job: Job, yardstick: str | None) -> str:
    """Turns a second on one worker, with both sides expert."""
    rates, ratios = [], []
    for _ in range(SPEED_REPEATS):
        began = time.process_time()
        run = gcwsim.simulate(job.rules, SPEED_GAMES, FRESH_SEED, EXPERT, workers=1, detail=0)
        rates.append(run.games["length"].sum() / (time.process_time() - began))
        if yardstick:
            unit = subprocess.run([sys.executable, yardstick], capture_output=True, check=True)
            ratios.append(rates[-1] / float(unit.stdout))
    told = f", or {np.median(ratios):.3f} of the yardstick" if ratios else ""
    return f"{np.median(rates):,.0f}{told}"


TESTS: dict[str, tuple[Callable[..., Any], str]] = {
    BANS: (forbidding, "5 at most"),
    SCRIPTS: (scripts, "none is better"),
    REPLIES: (replies, "6 at most"),
    "released": (released, "60% or more"),
    "paying": (paying_down, "under 1%"),
    "speed": (speed, "0.05 of the yardstick for Greece, and 0.03 for Algeria"),
}


def trials(bench: Bench, test: str, name: str, asked: argparse.Namespace) -> Iterator[Trial]:
    (rules, changes), player = GAMES[name], bench.job.game.players[0]
    for case, run in TESTS[test][0](bench):
        key = test, rules, str(changes.get("scenario", "")), case
        kept = [trial for trial in recorded(player) if trial[:4] == key and asked.record]
        if not kept and asked.case in case:
            kept = [Trial(*key, *run())]
            if asked.record:
                record(player, [*recorded(player), *kept])
        yield from kept


def told(found: Sequence[Trial]) -> Iterator[str]:
    """Of the many prices, only the printed ones and those that miss the aim, or else the worst."""
    worst = max(found, key=lambda trial: trial.figure.value, default=None)
    for trial in found:
        if trial.test != BANS or trial.case == PRINTED or trial.misses_aim or trial == worst:
            figure = trial.figure.points() if trial.test in AIMS else trial.figure.percent()
            yield f"{figure}: {trial.case}; {trial.side} {trial.found}"
    if worst and worst.test in AIMS:
        yield f"the aim is missed in {sum(trial.misses_aim for trial in found)} of {len(found)}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="append", choices=TESTS)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--case", default="", help="run only the trials whose names have this")
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    parser.add_argument("--record", action="store_true")
    parser.add_argument("--workers", type=int)
    parser.add_argument("--yardstick", help="a script that prints some turns a second")
    asked = parser.parse_args()
    with open_pool(asked.workers) as pool:
        for test in asked.test or TESTS:
            print(f"\n{TESTS[test][0].__doc__} The aim: {TESTS[test][1]}.")
            for name in asked.game or GAMES:
                pool.prepare(job := Job.of(gcwsim.load(*GAMES[name]), EXPERT, FRESH_SEED))
                if test == "speed":
                    lines = [speed(job, asked.yardstick)]
                else:
                    lines = [*told([*trials(Bench(pool, job, asked.games), test, name, asked)])]
                for line in lines:
                    print(f"  {name:<7}{line}", flush=True)


if __name__ == "__main__":
    main()
