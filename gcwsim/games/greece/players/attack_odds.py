"""What a policy expects of an attack. It reads the tables in force, so it follows any edit."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from gcwsim.engine.bits import bit, has
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.greece.codes import ATTACKER, CRTS, DEFENDER, OPEN, Terror
from gcwsim.games.greece.play.modifiers import column_and_die
from gcwsim.games.greece.spec.schema import Effect
from gcwsim.games.greece.spec.sheet import crt_cell, landings
from gcwsim.games.greece.state import ColumnOdds, State, UnitType
from gcwsim.rules.limits import MAX_MODIFIED
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.dice import parse_dice

# "Half, rounded up" takes all of a lone unit, and rather more than half of a small stack.
HALF_OF_SEVERAL = 0.55
WORTH_OF_A_FACTOR = (3, 2)
"""For each side. It only sets the scale of the weights `own_forces` and `enemy_forces`."""


def pack_odds(game: State, rules: Rules) -> None:
    """Work out each column of each CRT once for every way in which a modified roll can fall."""
    used = 0
    for table in CRTS:
        grid, dice = rules.tables[table.label], getattr(rules.values.dice, table.label)
        chances, firsts = parse_dice(dice).chances(), {}
        for die, rows in landings(rules, table.label).items():
            if rows not in firsts:
                firsts[rows] = used
                by_row: Counter[int] = Counter()
                for roll, row in rows:
                    by_row[row] += chances[roll]  # type: ignore[assignment]
                for column in range(len(grid.columns)):
                    cells = [(grid.cells[row][column], float(p)) for row, p in by_row.items()]
                    _pack_column(game.odds[used], rules, cells)
                    used += 1
            game.rules.crts[table].first_odds[die + MAX_MODIFIED] = firsts[rows]


def _pack_column(odds: ColumnOdds, rules: Rules, cells: list[tuple[str, float]]) -> None:
    """The average fate of each role's force: of several units, and of one."""
    shares: dict[str, float] = {}
    for text, chance in cells:
        shares[text] = shares.get(text, 0) + chance
    fates, terror = np.zeros((2, 2, 6)), np.zeros(len(Terror))
    for text, share in shares.items():
        _, result, mark = crt_cell(rules.values, text)
        terror[mark] += share
        for role, effect in enumerate((result.attackers, result.defenders)):
            points = result.times * (result.points == ("attacker", "defender")[role])
            fates[role] += share * np.array([_fate(effect, points, n) for n in (0, 1)])
    odds.places_terror, odds.removes_terror = terror[[Terror.PLACE, Terror.REMOVE]]
    odds["fates"].view(np.float64)[:] = fates.reshape(2, -1)


@inlined
def column_odds(game: State, table: int, column: int, die: int) -> ColumnOdds:
    """The average outcome of a column, with `die` added to the roll."""
    return game.odds[game.rules.crts[table].first_odds[die + MAX_MODIFIED] + column]


@inlined
def attack_odds(
    game: State, table: int, side: int, region: int, attack: int, defence: int, kinds: int
) -> ColumnOdds:
    """The average outcome if `side` attacks now, with every modifier that would apply.

    `kinds` is the set of all kinds that take part, on both sides.
    """
    column, die = column_and_die(game, table, side, region, attack, defence, kinds)
    return column_odds(game, table, column, die)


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
    kinds: int
    """The set of their kinds."""


NOBODY = Force(0, 0, 0, 0, 0, 0, 0)


@apart
def study_counters(game: State, role: int) -> None:
    for code in range(game.rules.kind_count):
        kind = game.rules.kinds[code]
        is_reached = kind.conventional | game.rules.at_risk[role]
        for level in range(1, kind.levels + 1):
            counter, worth = game.counters[role, code, level], unit_worth(kind, level)
            counter.worth = worth
            counter.rise = is_reached * (unit_worth(kind, level + 1) - worth)
            counter.fall = is_reached * (worth - unit_worth(kind, level - 1))
            counter.sturdy = 1 - (is_reached & kind.fragile & (level == 1))


@inlined
def force_of(game: State, role: int, kind: int, level: int) -> Force:
    one, factor = game.counters[role, kind, level], game.rules.kinds[kind].factor[level]
    return Force(1, factor, one.worth, one.rise, one.fall, one.sturdy, bit(kind))


@kernel
def unit_worth(kind: UnitType, level: int) -> int:
    """In PP, from what the unit does on the board. What it cost is spent, and tells nothing."""
    factor = kind.factor[min(max(level, 1 - kind.fragile), kind.levels)]
    return factor * WORTH_OF_A_FACTOR[kind.side]


@kernel
def joined(a: Force, b: Force) -> Force:
    sums = a[0] + b[0], a[1] + b[1], a[2] + b[2], a[3] + b[3], a[4] + b[4], a[5] + b[5]
    return Force(*sums, a.kinds | b.kinds)


@kernel
def force_in(game: State, side: int, region: int, box: int) -> Force:
    """Those that would defend a box."""
    force, number = NOBODY, game.position.stacks[region, side].first
    while number >= 0:
        unit = game.position.units[number]
        if unit.box == box:
            force = joined(force, force_of(game, DEFENDER, unit.kind, unit.level))
        number = unit.next
    return force


@kernel
def force_engaged(game: State, role: int) -> Force:
    """The attackers or the defenders of the conflict in hand."""
    force, conflict = NOBODY, game.position.conflict
    for index in range(conflict.count[role]):
        unit = game.position.units[conflict.units[role, index]]
        force = joined(force, force_of(game, role, unit.kind, unit.level))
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
