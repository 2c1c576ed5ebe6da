"""What a policy expects of an attack. It reads the tables in force, so it follows any edit."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from gcwsim.engine.bits import has
from gcwsim.engine.kernel import kernel
from gcwsim.games.greece.codes import ATTACKER, CRTS, DEFENDER, OPEN, Terror
from gcwsim.games.greece.spec.schema import Effect
from gcwsim.games.greece.spec.sheet import crt_cell
from gcwsim.games.greece.state import (
    ColumnOdds,
    State,
    UnitType,
)
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.dice import parse_dice
from gcwsim.tables.exact import row_chances

# "Half, rounded up" takes all of a lone unit, and rather more than half of a small stack.
HALF_OF_SEVERAL = 0.55
WORTH_OF_A_FACTOR = (3, 2)
"""For each side. It only sets the scale of the weights `own_forces` and `enemy_forces`."""


def pack_odds(game: State, rules: Rules) -> None:
    """For each column, the average fate of each role's force: of several units, and of one."""
    for table in CRTS:
        grid, dice = rules.tables[table.label], getattr(rules.values.dice, table.label)
        chances = row_chances(grid, parse_dice(dice))
        for column in range(len(grid.columns)):
            cells: Counter[str] = Counter()
            for row, chance in chances.items():
                cells[grid.cells[int(row)][column]] += float(chance)  # type: ignore[assignment]
            fates, terror = np.zeros((2, 2, 6)), np.zeros(len(Terror))
            for text, share in cells.items():
                _, result, mark = crt_cell(rules.values, text)
                terror[mark] += share
                for role, effect in enumerate((result.attackers, result.defenders)):
                    points = result.times * (result.points == ("attacker", "defender")[role])
                    fates[role] += share * np.array([_fate(effect, points, n) for n in (0, 1)])
            odds = game.odds[table, column]
            odds.places_terror, odds.removes_terror = terror[[Terror.PLACE, Terror.REMOVE]]
            odds["fates"].view(np.float64)[:] = fates.reshape(2, -1)


def _fate(effect: Effect, points: int, lone: int) -> tuple[float, ...]:
    share = {"none": 0, "half": 1 if lone else HALF_OF_SEVERAL, "all": 1}[effect.share]
    rise, fall = share * max(0, effect.levels), share * max(0, -effect.levels)
    routed = effect.retreat or (effect.eliminated and share == 1)
    return points, rise, fall, share * effect.eliminated, routed, share == 1 and fall > 0


class Force(NamedTuple):
    """Some units, summed. `worth`, `rise` and `fall` are of it all, and of a level each way."""

    units: int
    strength: int
    worth: int
    rise: int
    fall: int
    sturdy: int
    """How many would survive the loss of a level."""


NOBODY = Force(0, 0, 0, 0, 0, 0)


@kernel
def force_of(game: State, kind_code: int, level: int) -> Force:
    kind = game.rules.kinds[kind_code]
    worth = unit_worth(kind, level)
    rise = kind.conventional * (unit_worth(kind, level + 1) - worth)
    fall = kind.conventional * (worth - unit_worth(kind, level - 1))
    sturdy = 1 - (kind.conventional & kind.fragile & (level == 1))
    return Force(1, kind.factor[level], worth, rise, fall, sturdy)


@kernel
def unit_worth(kind: UnitType, level: int) -> int:
    """In PP, from what the unit does on the board. What it cost is spent, and tells nothing."""
    factor = kind.factor[min(max(level, 1 - kind.fragile), kind.levels)]
    return factor * WORTH_OF_A_FACTOR[kind.side]


@kernel
def joined(a: Force, b: Force) -> Force:
    return Force(a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5])


@kernel
def force_in(game: State, side: int, region: int, box: int) -> Force:
    force, number = NOBODY, game.position.stacks[region, side].first
    while number >= 0:
        unit = game.position.units[number]
        if unit.box == box:
            force = joined(force, force_of(game, unit.kind, unit.level))
        number = unit.next
    return force


@kernel
def force_engaged(game: State, role: int) -> Force:
    """The attackers or the defenders of the conflict in hand."""
    force, conflict = NOBODY, game.position.conflict
    for index in range(conflict.count[role]):
        unit = game.position.units[conflict.units[role, index]]
        force = joined(force, force_of(game, unit.kind, unit.level))
    return force


class Stakes(NamedTuple):
    """What one side stands to gain in a conflict, for each thing that can come of it."""

    own_points: float
    enemy_points: float
    own_forces: float
    enemy_forces: float
    box: float
    place_terror: float
    remove_terror: float


@kernel
def stakes_in(game: State, side: int, region: int, box: int, terror: int) -> Stakes:
    policy, value = game.policies[side], game.rules.regions[region].value
    return Stakes(
        float(value[side]),
        -policy.enemy_points * value[1 - side],
        policy.own_forces,
        -policy.enemy_forces,
        0.0 if box == OPEN else policy.clear_box * (value[0] + value[1]) / 2,
        0.0 if has(terror, region) else policy.terror,
        -policy.terror if has(terror, region) else 0.0,
    )


@kernel
def expected_gain(odds: ColumnOdds, role: int, stakes: Stakes, own: Force, enemy: Force) -> float:
    """In Political Points, for the side that attacks or defends with `own`."""
    ours = odds.fates[role, int(own.units == 1)]
    theirs = odds.fates[ATTACKER + DEFENDER - role, int(enemy.units == 1)]
    own_change = ours.rise * own.rise - ours.fall * own.fall - ours.lost * own.worth
    enemy_change = theirs.rise * enemy.rise - theirs.fall * enemy.fall - theirs.lost * enemy.worth
    cleared = theirs.routed + (0.0 if enemy.sturdy else theirs.broken)
    points = stakes.own_points * ours.points + stakes.enemy_points * theirs.points
    forces = stakes.own_forces * own_change + stakes.enemy_forces * enemy_change
    terror = stakes.place_terror * odds.places_terror
    terror += stakes.remove_terror * odds.removes_terror
    return (points + forces) + (stakes.box * cleared + terror)
