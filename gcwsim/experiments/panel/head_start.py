"""The starting scores that make a lopsided game even, so that an edit's effect can show."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.games import game_of, load
from gcwsim.rules.limits import CLEARANCE
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.runs.pool import Pool
from gcwsim.runs.reduced import ForRows

PROBE_GAMES, LEAST_PROBE_GAMES = 250, 20
NEARLY_EVEN = 0.4
"""The weaker side's share of the wins, with the largest head start, for that to be enough."""
STILL_DECIDED = 2 / 3
"""Of the games that had a winner. A start that stalls more of them is no cure."""
PROBE_DICE = 3000


@dataclass(frozen=True)
class HeadStart:
    favoured: str
    """The side that wins more often without it."""
    usual: Mapping[str, int]
    scores: Mapping[str, int]
    """By side: those that come nearest to even. If it is not enough, the furthest tried."""
    is_enough: bool

    def changes(self, rules: Rules) -> dict[str, int]:
        return dict(zip(_score_keys(rules), self.scores.values(), strict=True))

    def given(self, rules: Rules) -> Rules | None:
        """None if these rules have no room on their track for such scores."""
        try:
            return load(rules, self.changes(rules))
        except InputError:
            return None

    def in_words(self, rules: Rules) -> str:
        names = game_of(rules).side_names
        return " and ".join(f"{n} {s}" for n, s in zip(names, self.scores.values(), strict=True))

    def to_json(self) -> dict[str, Any]:
        scores = {"scores": self.scores, "usual_scores": self.usual}
        return {"favoured": self.favoured, "enough": self.is_enough} | scores


def find_head_start(
    pool: Pool, jobs: Sequence[Job], favoured: str, most_games: int
) -> HeadStart | None:
    """By halving, on dice of its own. None if no score can be set, or the games are too few.

    `jobs` differ only in their players and dice, and share the games.
    """
    job = jobs[0]
    game, rules, games = job.game, job.rules, min(PROBE_GAMES, most_games)
    if not (keys := _score_keys(rules)) or games < LEAST_PROBE_GAMES:
        return None
    usual = {side: rules[key] for side, key in zip(game.sides, keys, strict=True)}
    weaker = game.opponent(favoured)
    clearance = max(1, round(CLEARANCE * job.top_score))
    least, most = min(clearance, usual[favoured]), max(job.top_score - clearance, usual[weaker])
    shares: dict[int, float] = {}
    decided: dict[int, int] = {}

    def shifted(points: int) -> HeadStart:
        moved = {
            favoured: max(least, usual[favoured] - points),
            weaker: min(most, usual[weaker] + points),
        }
        return HeadStart(favoured, usual, usual | moved, True)

    def share_of_weaker(points: int) -> float:
        moved = load(rules, shifted(points).changes(rules))
        probes = [each.on_fresh_dice(PROBE_DICE).under(moved) for each in jobs]
        each_plays = games // len(probes)
        pool.progress.expect(each_plays * len(probes))
        # Each probe waits for the last, so it is cut in two to keep a second core busy.
        halves = range(each_plays // 2), range(each_plays // 2, each_plays)
        played = list(pool.play_each(ForRows(probe, half) for probe in probes for half in halves))
        decided[points] = sum(np.sum(~each.undecided) for each in played)
        shares[points] = sum(each.won(weaker).sum() for each in played) / max(1, decided[points])
        return shares[points]

    pool.progress.describe("Finding a head start")
    low, high = 0, max(usual[favoured] - least, most - usual[weaker])
    if share_of_weaker(high) < NEARLY_EVEN:
        return HeadStart(favoured, usual, shifted(high).scores, False)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (middle, high) if share_of_weaker(middle) < 0.5 else (low, middle)
    best = min(shares, key=lambda points: abs(shares[points] - 0.5))
    if decided[best] < STILL_DECIDED * games:
        share_of_weaker(0)
    return replace(shifted(best), is_enough=decided[best] >= STILL_DECIDED * decided.get(0, 0))


def starting_scores(rules: Rules) -> list[int]:
    return [rules[key] for key in _score_keys(rules)]


def _score_keys(rules: Rules) -> tuple[str, ...]:
    """A position has the scores that its game reached."""
    game = game_of(rules)
    if rules.is_position or not game.start_key:
        return ()
    return tuple(game.start_key(rules, side) for side in game.sides)
