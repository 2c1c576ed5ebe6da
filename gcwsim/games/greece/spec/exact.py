"""What the Greek tables give on average, in fractions. Points are for a Region worth 1/1."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from gcwsim.errors import InputError
from gcwsim.games.greece.codes import CRTS, Table, Terror
from gcwsim.games.greece.spec.exact_politics import politics_meaning, politics_studies
from gcwsim.games.greece.spec.schema import Effect, Values
from gcwsim.games.greece.spec.sheet import Cell, crt_cell, least_odds
from gcwsim.rules.modifiers import die_range, standing_effect
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Exact
from gcwsim.tables.dice import parse_dice, rows_by_roll
from gcwsim.tables.grid import Grid
from gcwsim.tables.meaning import Figure, Meaning, Measure, Study

Worth = Callable[[Cell], Fraction | int]
Column = list[tuple[Cell, Fraction]]

SHARES = {"none": Fraction(0), "half": Fraction(1, 2), "all": Fraction(1)}
SHORT_NAMES = {"civic": "Civic Action", "guerrilla": "Guerrilla", "kinetic": "Kinetic"}
NOTE = (
    "Net is the attacker's less the defender's. Points are for a Region worth 1/1. Levels are for "
    "each conventional counter, before its highest or lowest level stops it. Halves are exact, as "
    "in a force of even size; a lone counter takes a half result in full."
)


def points(cell: Cell, role: str) -> int:
    return cell.result.times if cell.result.points == role else 0


def net_points(cell: Cell) -> int:
    return points(cell, "attacker") - points(cell, "defender")


def levels(effect: Effect) -> Fraction:
    return SHARES[effect.share] * effect.levels


def net_levels(cell: Cell) -> Fraction:
    return levels(cell.result.attackers) - levels(cell.result.defenders)


def eliminated(effect: Effect) -> Fraction:
    return SHARES[effect.share] * effect.eliminated


def net_kills(cell: Cell) -> Fraction:
    return eliminated(cell.result.defenders) - eliminated(cell.result.attackers)


FIGURES: dict[str, Worth] = {
    "points to the attacker": lambda cell: points(cell, "attacker"),
    "points to the defender": lambda cell: points(cell, "defender"),
    "levels gained by each attacker": lambda cell: levels(cell.result.attackers),
    "levels gained by each defender": lambda cell: levels(cell.result.defenders),
    "share of attackers eliminated": lambda cell: eliminated(cell.result.attackers),
    "share of defenders eliminated": lambda cell: eliminated(cell.result.defenders),
    "chance that attackers retreat": lambda cell: cell.result.attackers.retreat,
    "chance that defenders retreat": lambda cell: cell.result.defenders.retreat,
    "chance of placing Terror": lambda cell: cell.terror == Terror.PLACE,
    "chance of removing Terror": lambda cell: cell.terror == Terror.REMOVE,
}
STAKES = (
    ("share of attackers eliminated", True, "share"),
    ("share of defenders eliminated", False, "share"),
    ("levels gained by each attacker", False, "levels"),
    ("levels gained by each defender", True, "levels"),
)
"""The figures that count beside points: whether each is a cost to the attacker, and its unit."""


def meaning(rules: Rules, name: str, grid: Grid) -> Meaning:
    if name == Table.POLITICS.label:
        return politics_meaning(grid)
    cells = _cells(rules.values, grid)

    def measure(name: str, worth: Worth, in_return: Measure | None = None) -> Measure:
        return Measure(name, {text: worth(cell) for text, cell in cells.items()}, in_return)

    trade = measure("net levels for the attacker", net_levels)
    figures = {name: measure(name, worth) for name, worth in FIGURES.items()}
    return Meaning(
        better=measure("net points for the attacker", net_points, trade),
        figures=[figure for figure in figures.values() if any(figure.values.values())],
        codes=[*cells, *_unused(rules, name, {cell.code for cell in cells.values()})],
        modifiers=die_range(rules.values, name),
        note=NOTE,
        stakes=[replace(figures[name], is_cost=cost, unit=unit) for name, cost, unit in STAKES],
        is_graded=True,
    )


def _cells(values: Values, grid: Grid) -> dict[str, Cell]:
    cells = {}
    for text in dict.fromkeys(text for line in grid.cells for text in line):
        with suppress(InputError):
            cells[text] = crt_cell(values, text)
    return cells


def _codes(rules: Rules, name: str) -> set[str]:
    return {cell.code for cell in _cells(rules.values, rules.tables[name]).values()}


def _unused(rules: Rules, name: str, used: set[str]) -> list[str]:
    """The results in no CRT. Each is told once: for the table that printed it, or the last."""
    used = used.union(*(_codes(rules, crt.label) for crt in CRTS if crt.label != name))

    def home(code: str) -> str:
        return next((crt for crt in CRTS if code in _codes(rules.base, crt.label)), CRTS[-1]).label

    return [code for code in rules.values.results if code not in used and home(code) == name]


def _columns(rules: Rules, name: str) -> list[Column]:
    """For each column of a CRT, the cell and the chance of every roll."""
    grid, dice = rules.tables[name], parse_dice(getattr(rules.values.dice, name))
    cells, chances = _cells(rules.values, grid), dice.chances()
    rows = rows_by_roll(grid, dice, standing_effect(rules.values, name).die)
    return [
        [(cells[grid.cells[row][column]], chances[roll]) for roll, row in rows.items()]
        for column in range(len(grid.columns))
    ]


def _places(rules: Rules, name: str) -> list[int]:
    """The column read at each column's odds, after any shift that always applies."""
    count, shift = len(rules.tables[name].columns), standing_effect(rules.values, name).shift
    return [min(max(index + shift, 0), count - 1) for index in range(count)]


def _mean(column: Column, worth: Worth) -> Fraction:
    return sum((worth(cell) * chance for cell, chance in column), Fraction(0))


def best_crt(rules: Rules) -> Study:
    """The CRTs may have different columns, so each is read at every ratio that any prints."""
    names = [crt.label for crt in CRTS]
    least = {name: least_odds(rules.tables[name]) for name in names}
    printed = {name: _columns(rules, name) for name in names}
    columns = {name: [printed[name][place] for place in _places(rules, name)] for name in names}
    labels: dict[Fraction, str] = {}
    for name in names:
        labels = dict(zip(least[name], rules.tables[name].columns, strict=True)) | labels
    rows: list[list[Figure]] = []
    for ratio in sorted(labels):
        read = {name: columns[name][sum(low <= ratio for low in least[name]) - 1] for name in names}
        worths: tuple[Worth, ...] = (net_points, net_levels, net_kills)
        means = [{name: _mean(read[name], worth) for name in names} for worth in worths]
        rows.append([labels[ratio], *means[0].values(), *map(_best, means)])
    return Study(
        "best-crt",
        "Which CRT is best for the attacker",
        ["odds", *SHORT_NAMES.values(), "best for points", "for levels", "for eliminations"],
        rows,
        "The figures are net points. Each best is the attacker's gain less the defender's, so a "
        "table that moves no levels beats one that costs the attacker some. Terror is not priced.",
        names,
    )


def _best(means: dict[str, Fraction]) -> str:
    best = [SHORT_NAMES[name] for name, mean in means.items() if mean == max(means.values())]
    return "any" if len(best) == len(means) else " or ".join(best)


def airstrike(rules: Rules, name: str) -> Study:
    rule, grid = rules.values.airstrike, rules.tables[name]
    columns = _columns(rules, name)
    rows: list[list[Figure]] = []
    for label, government, dse, forward in (
        ("attacks", "attacker", "defender", rule.shift),
        ("defends", "defender", "attacker", -rule.shift),
    ):
        plain = _government_points(rules.values, government, dse, strike=False)
        struck = _government_points(rules.values, government, dse, strike=True)
        rows.append([label, "net points with no strike", *(_mean(c, plain) for c in columns)])
        for way, shift in (("up", rule.shift), ("down", -rule.shift)):
            gains = _gains(columns, shift, plain, struck)
            rows.append([label, f"points gained by shifting {way}", *gains])
        way, sign = ("up", 1) if government == "attacker" else ("down", -1)
        for what, worth in (("levels", net_levels), ("eliminations", net_kills)):
            if any(gains := _gains(columns, forward, worth, worth)):
                rows.append([label, f"net {what} gained, {way}", *(sign * g for g in gains)])
    places = _places(rules, name)
    return Study(
        f"airstrike-{name}",
        f"What an airstrike is worth to the Government on the {grid.title}",
        ["Government", "figure", *grid.columns],
        [[*row[:2], *(row[2 + place] for place in places)] for row in rows],
        f"In a Region worth 1/1, with any award to the DSE multiplied by {rule.dse_multiplier}. "
        f"The strike's price of {rules.values.costs.airstrike} PP is not taken off. Assumed: it "
        "may be used in defence, and its shift stops at the end columns.",
        [name],
    )


def _government_points(values: Values, government: str, dse: str, strike: bool) -> Worth:
    rule = values.airstrike

    def worth(cell: Cell) -> int:
        award = points(cell, dse)
        if strike:
            doubled = award * rule.dse_multiplier
            # The cap limits what a strike adds, never the result's own award.
            award = doubled if rule.cap == "none" else min(doubled, max(award, rule.cap))
        return points(cell, government) - award

    return worth


def _gains(columns: list[Column], shift: int, before: Worth, after: Worth) -> list[Fraction]:
    return [
        _mean(columns[min(max(index + shift, 0), len(columns) - 1)], after) - _mean(column, before)
        for index, column in enumerate(columns)
    ]


def studies(rules: Rules) -> Iterator[Study]:
    yield best_crt(rules)
    # 16.2: airstrikes are not used in Civic Action.
    yield airstrike(rules, Table.GUERRILLA.label)
    yield airstrike(rules, Table.KINETIC.label)
    yield from politics_studies(rules)


EXACT = Exact(meaning, studies)
