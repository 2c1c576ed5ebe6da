"""An exchange of fire, and what an Air point adds to it."""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from itertools import product

from gcwsim.games.algeria.codes import Table
from gcwsim.games.algeria.spec.sheet import DICE, combat_column, hits
from gcwsim.rules.modifiers import standing_effect
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.dice import Dice, parse_dice, rows_by_roll
from gcwsim.tables.labels import parse_span
from gcwsim.tables.meaning import Chance, Figure, Study

COMBAT = Table.COMBAT.label
GOVERNMENT_UNITS = {
    "police": "Police",
    "brigade": "French brigade",
    "elite": "elite brigade",
    "division": "division",
}
FLN_UNITS = ("cadre", "band", "front", "failek")

Hits = tuple[int, ...]
"""The hits on each face of the die."""


def _hits_by_column(rules: Rules, air_shift: int = 0) -> list[Hits]:
    """At each column's firepower, after the modifiers that always apply."""
    grid, (die, shift) = rules.tables[COMBAT], standing_effect(rules.values, COMBAT)
    rows, last = (
        rows_by_roll(grid, parse_dice(DICE[Table.COMBAT]), die).values(),
        len(grid.columns) - 1,
    )
    columns = (min(max(column + shift + air_shift, 0), last) for column in range(last + 1))
    return [tuple(hits(grid.cells[row][column]) for row in rows) for column in columns]


def _hits_of(rules: Rules, unit: str) -> Hits:
    grid = rules.tables[COMBAT]
    return _hits_by_column(rules)[combat_column(grid, getattr(rules.values.units, unit).firepower)]


def _mean(scored: Hits) -> Fraction:
    return Fraction(sum(scored), len(scored))


def _neutralized(on_fln: Hits, on_government: Hits) -> tuple[int, int, int]:
    """In how many pairs of rolls the FLN suffers more hits, neither does, and the Government."""
    signs = Counter((a > b) - (a < b) for a, b in product(on_fln, on_government))
    return signs[1], signs[0], signs[-1]


def air_point(rules: Rules) -> Study:
    grid, combat = rules.tables[COMBAT], rules.values.combat
    by_column = cache(lambda shift: _hits_by_column(rules, shift))
    column_of = cache(lambda firepower: combat_column(grid, firepower))

    def mean_hits(firepower: int, points: int) -> Fraction:
        dice = Dice(points * combat.air_dice, 6).chances()
        scored = by_column(points * combat.air_shift)
        return sum((_mean(scored[column_of(firepower + e)]) * dice[e] for e in dice), Fraction(0))

    rows: list[list[Figure]] = []
    for label, span in zip(grid.columns, map(parse_span, grid.columns), strict=True):
        # Added dice are worth more at the top of a column than at its foot.
        ends = dict.fromkeys(max(end, 1) for end in span.ends) if span else {}
        for firepower in list(ends)[: 2 if combat.air_dice else 1]:
            totals = [mean_hits(firepower, points) for points in range(4)]
            gains = [totals[points + 1] - totals[points] for points in range(3)]
            is_apart = combat.air_dice and len(ends) > 1
            rows.append([f"{label}, at {firepower}" if is_apart else label, totals[0], *gains])
    effects = [f"shifts the column by {combat.air_shift}"] if combat.air_shift else []
    if combat.air_dice:
        effects.append(f"adds {combat.air_dice}d6 firepower")
    return Study(
        "air-point",
        "What an Air point is worth, in hits",
        ["firepower", "mean hits", "first point adds", "second", "third"],
        rows,
        f"Each point {' and '.join(effects) or 'does nothing'}. None can be used in Urban areas.",
        [COMBAT],
    )


def exchange_by_column(rules: Rules) -> Study:
    grid = rules.tables[COMBAT]
    columns = _hits_by_column(rules)
    return Study(
        "exchange-by-column",
        "An exchange of fire: chances in 36 that the FLN, neither or the Government is neutralized",
        ["Government", *grid.columns],
        [
            [label, *(":".join(map(str, _neutralized(own, other))) for other in columns)]
            for label, own in zip(grid.columns, columns, strict=True)
        ],
        "The Government's firepower is down the side, and the FLN's along the top. Both fire, "
        "and the side that suffers more hits is neutralized.",
        [COMBAT],
    )


def exchange_by_unit(rules: Rules) -> Study:
    rows: list[list[Figure]] = []
    enemies: dict[Hits, list[str]] = {}
    for enemy in (each for each in FLN_UNITS if rules[f"counters.{each}"]):
        enemies.setdefault(_hits_of(rules, enemy), []).append(enemy.title())
    for (unit, name), on_government in product(GOVERNMENT_UNITS.items(), enemies):
        on_fln, enemy = _hits_of(rules, unit), ", ".join(enemies[on_government])
        ways = _neutralized(on_fln, on_government)
        chances = [Chance(count, sum(ways)) for count in (ways[0], ways[2])]
        rows.append([name, enemy, _mean(on_fln), _mean(on_government), *chances])
    return Study(
        "exchange-by-unit",
        "An exchange of fire between two single units",
        ["Government", "FLN", "hits on FLN", "on Government", "FLN neutralized", "Government"],
        rows,
        "At full firepower with no Air points. An FLN unit that is hit may be removed instead.",
        [COMBAT],
    )


def joint_hits(rules: Rules) -> Study:
    on_fln, on_government = _hits_of(rules, "brigade"), _hits_of(rules, "band")
    ways = Counter(product(on_fln, on_government))
    taken = sorted(set(on_government))
    return Study(
        "joint-hits",
        "A French brigade and a Band exchange fire: every joint result",
        ["hits on the FLN", *(f"{count} on the Government" for count in taken)],
        [
            [scored, *(Chance(ways[scored, count], ways.total()) for count in taken)]
            for scored in sorted(set(on_fln))
        ],
        "The rolls are independent, so for any other forces multiply their columns' chances.",
        [COMBAT],
    )


def combat_studies(rules: Rules) -> Iterator[Study]:
    for study in (air_point, exchange_by_column, exchange_by_unit, joint_hits):
        yield study(rules)
