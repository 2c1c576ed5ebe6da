"""Whether the experts' verdicts can be trusted, by six tests, on fresh dice.

    python benchmarks/expert_targets.py [--test NAME]... [--game NAME]... [--prices N]

An undecided game counts half. Each gain is in percentage points, with its 95% interval.
In full it takes hours of CPU, nearly all in `bans` and `replies`.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from random import Random

import numpy as np

import gcwsim
from gcwsim.experiments.misplay import Challenge, bans, best_challenge, styles
from gcwsim.experiments.panel.head_start import find_head_start
from gcwsim.experiments.shared.matches import mean_score, score
from gcwsim.experiments.train.learner import sizes_for
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool, open_pool
from gcwsim.runs.replay import replay_job
from gcwsim.stats.paired import lead

FRESH_SEED, RELEASE = 2027, "ffb43f2"
GAMES = {
    "greece": ("greece", {}),
    "2000": ("algeria-2000", {}),
    **{str(year): ("algeria-2015", {"scenario": year}) for year in (1954, 1958, 1960)},
}
BOTH = (0, 1)
PRICE_FACTORS = (0, 2, 6)
A_CHANCE = 0.15
REPLY_SECONDS = 600
PAYMENTS = ("mobilization", "activation", "mission_costs")


@dataclass
class Trial:
    pool: Pool
    job: Job
    asked: argparse.Namespace

    def score(self, job: Job, side: str) -> np.ndarray:
        return score(self.pool.outcomes([job], range(self.asked.games))[0], side)

    def told(self, found: Challenge) -> str:
        what = f"without {found.ban}" if found.ban else found.policy.name
        return f"{found.gain.points()}: {found.policy.side}, {what}"


def forbidding(trial: Trial) -> Iterator[str]:
    """The most that forbidding one option gains, from a start where both have a chance."""
    job, worst = trial.job, list[tuple[Challenge, str]]()
    prices = [(key, cost) for key, cost in job.game.prices_in(job.rules).items() if cost]
    edits = [{key: cost * factor} for key, cost in prices for factor in PRICE_FACTORS]
    if trial.asked.prices is not None:
        edits = Random(FRESH_SEED).sample(edits, trial.asked.prices)
    for edit in [{}, *edits]:
        even = _evened(trial.pool, job.under(gcwsim.load(job.rules, edit)))
        found = best_challenge(trial.pool, even, [*bans(even, BOTH)], 40, trial.asked.games)
        worst.append((found, ", ".join(f"{k}={v}" for k, v in edit.items()) or "printed prices"))
    for found, prices_then in [worst[0], *sorted(worst[1:], key=lambda w: -w[0].gain.value)[:1]]:
        yield f"{trial.told(found)}, at {prices_then}"
    yield f"over 5 in {sum(found.gain.value > 0.05 for found, _ in worst)} of {len(worst)} settings"


def _evened(pool: Pool, job: Job) -> Job:
    first = score(pool.outcomes([job], range(100))[0], job.game.sides[0]).mean()
    if A_CHANCE < first < 1 - A_CHANCE:
        return job
    start = find_head_start(pool, [job], job.game.sides[int(first < 0.5)], 60)
    return job.under((start and start.given(job.rules)) or job.rules)


def scripts(trial: Trial) -> Iterator[str]:
    """The best scripted player in an expert's seat: a style, or the weights of `exploit`."""
    job = trial.job
    for side, name in enumerate(job.game.sides):
        entrants, other = [*styles(job, [side])], job.policies[1 - side]
        if trial.asked.search != 0:
            search = (job.rules, name, trial.asked.search, FRESH_SEED, {other.side: other})
            reply = gcwsim.exploit(*search, search="weights", workers=trial.pool)
            entrants.append((reply.policy, ""))
        yield trial.told(best_challenge(trial.pool, job, entrants, 100, trial.asked.games))


def replies(trial: Trial) -> Iterator[str]:
    """What ten CPU minutes of training against an expert gains, from each of `--starts`."""
    job = trial.job
    for side, name in enumerate(job.game.sides):
        for start in [job.policies[side], *trial.asked.starts]:
            players = {name: start, job.policies[1 - side].side: job.policies[1 - side]}

            def reply(games: int, name: str = name, players: dict = players) -> Job:
                found = gcwsim.exploit(job.rules, name, games, 1, players, workers=trial.pool)
                return job.with_player(found.policy)

            began, probe = time.process_time(), 250 * sizes_for(job.game).batch_games
            reply(probe)
            trained = reply(int(probe * REPLY_SECONDS / (time.process_time() - began)))
            gain = lead(trial.score(trained, name), trial.score(job, name))
            yield f"{gain.points()}: {name}, from {getattr(start, 'name', start)}"


def released(trial: Trial) -> Iterator[str]:
    """The score against the experts of an earlier release, in each seat and over both."""
    job, path = trial.job, f"gcwsim/games/{trial.job.game.name}/data/policies/expert.json"
    shown = subprocess.run(["git", "show", f"{RELEASE}:{path}"], capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder, "released.json")).write_bytes(shown.stdout)
        old = [player.load(file) for player in job.game.players]
    own = [trial.score(job.with_player(old[1 - n]), side) for n, side in enumerate(job.game.sides)]
    seats = ", ".join(f"{side} {s.mean():.0%}" for side, s in zip(job.game.sides, own, strict=True))
    yield f"{mean_score(np.concatenate(own)).percent()}: {seats}"


def paying_down(trial: Trial) -> Iterator[str]:
    """The share of games in which the Government pays to a PSL that the OAS and Terror take."""
    if "adjustment.terror" in trial.job.rules.flat:
        games = [replay_job(trial.job, n).events for n in range(trial.asked.games // 4)]
        yield mean_score(np.array([_pays_down(trial.job, events) for events in games])).percent()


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


def speed(trial: Trial) -> Iterator[str]:
    """Turns a second on one worker, with both sides expert."""
    began = time.process_time()
    run = gcwsim.simulate(
        trial.job.rules, 3000, FRESH_SEED, trial.asked.players, workers=1, detail=0
    )
    rate = run.games["length"].sum() / (time.process_time() - began)
    told = f"{rate:,.0f}"
    if trial.asked.yardstick:
        unit = subprocess.run([sys.executable, trial.asked.yardstick], capture_output=True)
        told += f", or {rate / float(unit.stdout):.3f} of the yardstick"
    yield told


TESTS: dict[str, tuple[Callable[[Trial], Iterator[str]], str]] = {
    "bans": (forbidding, "5 at most"),
    "scripts": (scripts, "none is better"),
    "replies": (replies, "6 at most"),
    "released": (released, "60% or more"),
    "paying": (paying_down, "under 1%"),
    "speed": (speed, "0.05 of the yardstick for Greece, and 0.03 for Algeria"),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--test", action="append", choices=TESTS)
    parser.add_argument("--game", action="append", choices=GAMES)
    parser.add_argument("--players", default="expert")
    parser.add_argument("--games", type=int, default=2000, help="for each figure")
    parser.add_argument("--prices", type=int, help="try only so many of the other prices")
    parser.add_argument("--search", type=int, help="the budget of `exploit`; with 0, styles alone")
    parser.add_argument("--starts", nargs="*", default=[], help="trained players of other styles")
    parser.add_argument("--yardstick", help="a script that prints some turns a second")
    asked = parser.parse_args()
    with open_pool() as pool:
        for test, aim in map(TESTS.get, asked.test or TESTS):
            print(f"\n{test.__doc__} The aim: {aim}.")
            for name in asked.game or GAMES:
                job = Job.of(gcwsim.load(*GAMES[name]), asked.players, FRESH_SEED)
                pool.prepare(job)
                for line in test(Trial(pool, job, asked)):
                    print(f"  {name:<7}{line}", flush=True)


if __name__ == "__main__":
    main()
