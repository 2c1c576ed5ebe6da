"""Every policy against every opposing one, on the same dice."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import product
from typing import Any

import numpy as np

from gcwsim.experiments.mixes import named_apart
from gcwsim.experiments.shared.matches import score, share_of
from gcwsim.experiments.tournament.result import Tournament
from gcwsim.games import DEFAULT_RULES
from gcwsim.inputs import recording
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import EXPERT, Policy, PolicySource
from gcwsim.rules.loader import RulesSource
from gcwsim.runs.job import DEFAULT_SEED, Job, by_side
from gcwsim.runs.pool import Pool, Workers, open_pool

DEFAULT_GAMES = 100_000
Entrants = Mapping[str, PolicySource | Sequence[PolicySource]] | str | None


@recording()
def tournament(
    rules: RulesSource = DEFAULT_RULES,
    games: int = DEFAULT_GAMES,
    seed: int = DEFAULT_SEED,
    policies: Entrants = None,
    *,
    only: bool = False,
    experts: bool = True,
    workers: Workers = None,
    scheduler: Any = None,
) -> Tournament:
    """Play every policy against every opposing one, and find each side's best mix of them.

    Parameters
    ----------
    games
        The budget, which the pairings share equally.
    policies
        By side, one more entrant or a list of them, besides the built-in ones.
    only
        If true, a side with entrants named leaves out the built-in ones.
    experts
        If false, the built-in experts stay out. Their games are much slower.
    rules, seed, workers, scheduler
        As for `simulate`.

    Returns
    -------
    Tournament
        `.frame` has each pairing, `.mixes` the best mixes, and `.value` the first side's score when
        both sides play theirs.

    Examples
    --------
    >>> tournament("greece", games=200, policies={"dse": "passive"}, only=True).names[1]
    ['passive']
    """
    job = Job.of(rules, None, seed)
    field = entrants(job.game, policies, only, experts)
    each = share_of(games, len(field[0]) * len(field[1]), "pairings")
    with open_pool(workers, scheduler) as pool:
        return Tournament(job, field, _play(pool, job, field, each))


def entrants(
    game: Game, policies: Entrants, only: bool = False, experts: bool = True
) -> list[list[Policy]]:
    named: list[list[PolicySource]] = [[], []]
    for side, given in by_side(game, policies).items():  # type: ignore[arg-type]
        named[game.side_index(side)] += given if isinstance(given, list | tuple) else [given]
    field = []
    for player, sources in zip(game.players, named, strict=True):
        built_in = (
            [] if only and sources else [n for n in player.built_in if experts or n != EXPERT]
        )
        loaded = [player.load(source) for source in (*built_in, *sources)]
        field.append(named_apart([p for i, p in enumerate(loaded) if p not in loaded[:i]]))
    return field


def joined_by(pool: Pool, played: Tournament, newcomer: Policy) -> Tournament:
    """The tournament with one more entrant, who alone has to play."""
    side = played.job.game.side_index(newcomer.side)
    grown = [list(policies) for policies in played.field]
    grown[side] = named_apart([*grown[side], newcomer])
    new = [policies[-1:] if index == side else policies for index, policies in enumerate(grown)]
    scores = _play(pool, played.job, new, played.games_each)
    return replace(played, field=grown, scores=np.concatenate([played.scores, scores], axis=side))


def _play(pool: Pool, job: Job, field: Sequence[Sequence[Policy]], games: int) -> np.ndarray:
    pool.progress.describe("Tournament")
    jobs = [replace(job, policies=pair) for pair in product(*field)]
    played = pool.in_turn(jobs, range(games), len(jobs))
    scores = [score(cell, job.game.sides[0]).astype(np.float32) for cell in played]
    return np.reshape(scores, (*map(len, field), games))
