"""What the weighted policies know of the tables in force, worked out once for a run."""

import numpy as np

from gcwsim.engine.kernel import inlined
from gcwsim.games.algeria.codes import LOWEST_ROLL, Table
from gcwsim.games.algeria.notes import MOST_COUNT, MOST_MODIFIER
from gcwsim.games.algeria.state import State

MEAN_D6 = 3.5
LOOKAHEAD = 3
"""A unit that tips nothing alone is credited with its share of what this many would."""


def pack_odds(game: State) -> None:
    odds, tables = game["odds"], game.rules["tables"]  # as numpy sees them
    totals = np.add.outer(np.arange(-MOST_MODIFIER, MOST_MODIFIER + 1), np.arange(1, 7))
    rows = tables.row[Table.SUCCESS, totals - LOWEST_ROLL]
    for name in ("number", "setback", "triumph"):
        odds[name][:] = tables[name][rows].mean(axis=1)
    units, missions = range(MOST_COUNT + 2), game.rules.missions
    patrolled = [at(number * missions.patrol) for number in units]
    odds.patrol_cuts[:] = -np.diff(odds.number[patrolled])
    odds.patrol_kills[:] = np.diff(odds.setback[patrolled])
    odds.elite_helps[:] = np.diff(odds.triumph[[at(n * missions.assistance) for n in units]])
    odds.hits[:] = np.minimum.outer(tables.hits, np.arange(MOST_COUNT + 1)).mean(axis=1)
    odds.outshoots[:] = np.greater.outer(tables.hits, tables.hits).mean(axis=(1, 3))

    # Where control is rolled for, both sides need the same number, so neither has an edge.
    own, enemy = np.ogrid[: MOST_COUNT + 1 + LOOKAHEAD, : MOST_COUNT + 1]
    outright = np.maximum(own, enemy) >= game.rules.control.ratio * np.minimum(own, enemy)
    edge = np.sign(own - enemy) * outright
    odds.edge[:] = edge[: MOST_COUNT + 1]
    shares = [(edge[n : n + MOST_COUNT + 1] - odds.edge) / n for n in range(1, LOOKAHEAD + 1)]
    odds.step[:] = np.max(shares, axis=0)


@inlined
def at(modifier: int) -> int:
    """The index of a modifier in the odds of the Mission Success Table."""
    return min(max(modifier, -MOST_MODIFIER), MOST_MODIFIER) + MOST_MODIFIER


@inlined
def control_gain(game: State, own: int, enemy: int, added: int) -> float:
    """How far adding to a side's count moves an area its way: 2 takes it from the enemy."""
    enemy, before = min(enemy, MOST_COUNT), min(own, MOST_COUNT)
    if added == 1:
        return game.odds.step[before, enemy]
    after = min(max(own + added, 0), MOST_COUNT)
    return game.odds.edge[after, enemy] - game.odds.edge[before, enemy]
