"""Plant a 20-point handicap in a policy, and see how much of it `exploit` recovers.

    python benchmarks/handicap.py [RULES] [--side SIDE] [--policy SIDE=NAME_OR_FILE]...

Exits with 1 if the lower end of the gain's interval is under 80% of the handicap.
"""

from dataclasses import replace

import numpy as np
import typer

import gcwsim
from gcwsim.cli import options as opt
from gcwsim.experiments.shared.matches import mean_score, score
from gcwsim.players.policy import Policy
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool, open_pool
from gcwsim.stats.paired import lead

HANDICAP, RECOVERY = 0.20, 0.80
PLANTING_GAMES, MEASURING_GAMES = 5_000, 20_000
DIRECTIONS, HALVINGS = 10, 8


def scores(pool: Pool, job: Job, policy: Policy, games: int) -> np.ndarray:
    pair = tuple(policy if own.side == policy.side else own for own in job.policies)
    return score(pool.outcomes([replace(job, policies=pair)], range(games))[0], policy.side)


def blend(policy: Policy, other: dict[str, float], share: float) -> Policy:
    weights = {name: own + share * (other[name] - own) for name, own in policy.weights.items()}
    return replace(policy, name="handicapped", weights=weights)


def plant(pool: Pool, job: Job, index: int) -> Policy:
    """The side's policy, its weights all moved towards random ones until it is 20 points worse."""
    sound, ranges = job.policies[index], job.game.players[index].weights
    target = scores(pool, job, sound, PLANTING_GAMES).mean() - HANDICAP
    rng = np.random.default_rng(job.seed)

    def is_worse(policy: Policy) -> bool:
        return bool(scores(pool, job, policy, PLANTING_GAMES).mean() < target)

    for _ in range(DIRECTIONS):
        other = {name: rng.uniform(weight.low, weight.high) for name, weight in ranges.items()}
        if is_worse(blend(sound, other, 1)):
            low, high = 0.0, 1.0
            for _ in range(HALVINGS):
                middle = (low + high) / 2
                low, high = (
                    (low, middle) if is_worse(blend(sound, other, middle)) else (middle, high)
                )
            return blend(sound, other, high)
    raise SystemExit(
        f"{sound.side} scores {target + HANDICAP:.0%}, and cannot be made 20 points worse"
    )


def main(
    rules: opt.RulesArgument = opt.DEFAULT_RULES,
    side: opt.Side = None,
    policy: opt.PolicyChoices = None,
    games: opt.Games = 200_000,
    seed: opt.Seed = opt.DEFAULT_SEED,
) -> None:
    job = Job.of(rules, opt.policies(policy), seed)
    index = job.game.side_index(side)
    with open_pool() as pool:
        weak, fresh = plant(pool, job, index), replace(job, seed=seed + 1)
        sound = scores(pool, fresh, job.policies[index], MEASURING_GAMES)
        handicap = lead(sound, scores(pool, fresh, weak, MEASURING_GAMES))
        print(f"{job.policies[index].name} scores {mean_score(sound).percent()}.")
        print(f"The handicap is {handicap.points()}, in {MEASURING_GAMES:,} games.", flush=True)
        players = {own.side: own for own in job.policies} | {weak.side: weak}
        found = gcwsim.exploit(job.rules, side, games, seed, players, keep_bans=True, workers=pool)
    print(found.summary)
    print(f"Recovered: {found.gain.value / handicap.value:.0%} of the handicap.")
    raise typer.Exit(int(found.gain.low < RECOVERY * handicap.value))


if __name__ == "__main__":
    typer.run(main)
