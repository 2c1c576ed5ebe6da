"""What the weighted policies know of the tables in force, worked out once for a run."""

import numpy as np

from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.algeria.codes import LOWEST_ROLL, Kind, Table
from gcwsim.games.algeria.notes import MOST_COUNT, MOST_MODIFIER
from gcwsim.games.algeria.play.modifiers import (
    column_for,
    die_and_shift,
    is_outright,
    row_for,
    runs,
)
from gcwsim.games.algeria.state import State

Shot = tuple[int, int]
"""A column of the Combat Results Table, and what is added to its die."""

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
    hits = tables.hits[tables.row[Table.COMBAT, np.arange(1, 7) - LOWEST_ROLL]].T
    odds.hits[:] = np.minimum.outer(hits, np.arange(MOST_COUNT + 1)).mean(axis=1)
    odds.outshoots[:] = np.greater.outer(hits, hits).mean(axis=(1, 3))

    game["government_notes"]["posts"]["appeal"][:] = -np.inf  # Outside Algeria it stays so.

    made = game.rules["like"][game.rules["makes"]]
    odds.dearest_order = game.rules["order_cost"][
        0, (made >= Kind.CADRE) & (made <= Kind.FRONT)
    ].max()

    # Where control is rolled for, both sides need the same number, so neither has an edge.
    own, enemy = np.ogrid[: MOST_COUNT + 1 + LOOKAHEAD, : MOST_COUNT + 1]
    outright = is_outright(game, np.maximum(own, enemy), np.minimum(own, enemy))  # type: ignore[arg-type]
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


@inlined
def mission_odds(game: State, mission: int, area: int, team: int, modifier: int) -> int:
    """`at`, with a designer's modifiers added to the game's own."""
    return at(modifier + die_and_shift(game, Table.SUCCESS, runs(mission), mission, area, team)[0])


@inlined
def aim(
    game: State, side: int, mission: int, area: int, fighting: int, firepower: int, air: int
) -> Shot:
    """How a side would fire, if any dice of its Air points roll average."""
    rules = game.rules.combat
    die, shift = die_and_shift(game, Table.COMBAT, side, mission, area, fighting)
    firepower += int(air * rules.air_dice * MEAN_D6)
    return column_for(game, firepower, shift + air * rules.air_shift), die


@kernel
def hits_on(game: State, shot: Shot, die: int) -> int:
    return game.rules.tables.hits[row_for(game, Table.COMBAT, die + shot[1]), shot[0]]


@inlined
def mean_hits(game: State, shot: Shot, most: int) -> float:
    """Counting no more than `most` of them."""
    if seldom(shot[1]):
        return _modified_hits(game, shot, most)
    return game.odds.hits[shot[0], min(most, MOST_COUNT)]


@apart
def _modified_hits(game: State, shot: Shot, most: int) -> float:
    hits = 0
    for die in range(1, 7):
        hits += min(hits_on(game, shot, die), most)
    return hits / 6


@inlined
def outshoots(game: State, shot: Shot, other: Shot) -> float:
    """The chance that the first scores more hits."""
    if seldom(shot[1] | other[1]):
        return _modified_outshoots(game, shot, other)
    return game.odds.outshoots[shot[0], other[0]]


@apart
def _modified_outshoots(game: State, shot: Shot, other: Shot) -> float:
    ways = 0
    for dice in range(36):
        ways += hits_on(game, shot, 1 + dice // 6) > hits_on(game, other, 1 + dice % 6)
    return ways / 36
