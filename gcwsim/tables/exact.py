"""Each column's chances, mean and spread, in fractions and without simulation."""

import math
import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from gcwsim.errors import InputError
from gcwsim.tables.dice import Dice, dice_for, rows_for_rolls
from gcwsim.tables.grid import Grid
from gcwsim.tables.labels import code_key, parse_number, strengths

BLANK = "(blank)"
NO_ROW = "(no row)"
SEVERAL_ROWS = "(several rows)"
_SLASHED = re.compile(r"[0-9]+ ?/ ?[0-9]+")
_HALF = re.compile(r"^1/2(?= [^\W\d_]|[^\W\d_]\()")

Values = Mapping[str, Fraction | int]


@dataclass(frozen=True)
class ColumnChances:
    """What a roll on one column gives. `read_on` is the column that a shift leads to.

    `mean` and `variance` are None unless every outcome has a value.
    """

    label: str
    read_on: str
    outcomes: dict[str, Fraction]
    mean: Fraction | None
    variance: Fraction | None

    @property
    def spread(self) -> float | None:
        """The standard deviation."""
        return None if self.variance is None else math.sqrt(self.variance)


def analyse(
    grid: Grid,
    dice: Dice | None = None,
    *,
    modifier: int = 0,
    shift: int = 0,
    legend: Values | None = None,
    codes: Iterable[str] = (),
) -> list[ColumnChances]:
    """The chances of every column, with `modifier` on the roll and `shift` columns to the right.

    Modifiers and shifts stop at the table's edges. A roll with no row, or several, counts as an
    outcome of its own, so that the chances always add up to 1. `legend` gives results their
    values; numbers are their own. Results are spelt as in `codes` or the legend.
    """
    names = result_names(grid, [*codes, *(legend or ())])
    by_row = row_chances(grid, dice or dice_for(grid), modifier)
    values = table_values(names.values(), legend)
    columns = []
    for index, label in enumerate(grid.columns):
        source = min(max(index + shift, 0), len(grid.columns) - 1)
        results = [names[cell] for cell in grid.column(source)]
        outcomes: dict[str, Fraction] = {}
        for row, chance in by_row.items():
            result = results[row] if isinstance(row, int) else row
            outcomes[result] = outcomes.get(result, 0) + chance
        own = {result: values[result] for result in outcomes if result in values}
        mean, variance = moments(outcomes, own) or (None, None)
        columns.append(ColumnChances(label, grid.columns[source], outcomes, mean, variance))
    return columns


def weakest_first(columns: Sequence[ColumnChances]) -> list[ColumnChances]:
    """The columns by odds or strength; none if their headings are words."""
    order = strengths([column.label for column in columns]) or []
    return [columns[i] for i in sorted(range(len(order)), key=order.__getitem__)]


def moved_chances(
    first: Mapping[str, Fraction], then: Mapping[str, Fraction]
) -> dict[str, Fraction]:
    """How much likelier each result is in the second set of outcomes than in the first."""
    never = Fraction(0)
    return {r: then.get(r, never) - first.get(r, never) for r in (*first, *then)}


def row_chances(grid: Grid, dice: Dice, modifier: int = 0) -> dict[int | str, Fraction]:
    """The chance of each row that can be rolled, and of NO_ROW and SEVERAL_ROWS if they can."""
    chances, by_row = dice.chances(), dict[int | str, Fraction]()
    for roll, rows in rows_for_rolls(grid, dice, modifier).items():
        row = rows[0] if len(rows) == 1 else SEVERAL_ROWS if rows else NO_ROW
        by_row[row] = by_row.get(row, 0) + chances[roll]
    return by_row


def moments(outcomes: Mapping[str, Fraction], values: Values) -> tuple[Fraction, Fraction] | None:
    """The mean and variance of the outcomes' values; None if an outcome has no value."""
    by_key = {code_key(result): value for result, value in values.items()}
    if any(code_key(result) not in by_key for result in outcomes):
        return None
    pairs = [(by_key[code_key(result)], chance) for result, chance in outcomes.items()]
    mean = sum((value * chance for value, chance in pairs), Fraction(0))
    return mean, sum(((value - mean) ** 2 * chance for value, chance in pairs), Fraction(0))


def table_values(results: Collection[str], legend: Values | None = None) -> dict[str, Fraction]:
    """The values of a whole table's results; none if it has neither a number nor a legend."""
    # `1/2` is a half only beside whole numbers; elsewhere it may be each side's losses.
    slashes = are_fractions(results) and any(map(_is_amount, results))
    has_values = legend or any(_number(result, slashes) is not None for result in results)
    return values_of(results, legend, slashes) if has_values else {}


def values_of(
    results: Iterable[str], legend: Values | None = None, slashes: bool = True
) -> dict[str, Fraction]:
    """The value of each result that has one: from the legend, or else as a number.

    Beside numbers or a legend, `-` and a blank are 0. `slashes` lets `1/2` be a half.
    """
    given = {code_key(result): Fraction(value) for result, value in (legend or {}).items()}
    values: dict[str, Fraction] = {}
    for result in results:
        nothing = Fraction(0) if is_nothing(result) else None
        for value in (given.get(code_key(result)), _number(result, slashes), nothing):
            if value is not None:
                values.setdefault(result, value)
    return values


def _number(result: str, slashes: bool) -> Fraction | None:
    return parse_number(result) if slashes or "/" not in result else None


def _is_amount(result: str) -> bool:
    """Whether a result is a number that no one would read as a pair: `2` or `1 1/2`, but not 0."""
    return bool(parse_number(result)) and not _SLASHED.fullmatch(result)


def has_slashes(results: Iterable[str]) -> bool:
    """Whether any result is two numbers with a slash between."""
    return any(map(_SLASHED.fullmatch, results))


def are_fractions(results: Iterable[str]) -> bool:
    """Whether some results have a slash, and all could be fractions: not `2/1` or `-/1`."""
    slashed = [result for result in results if "/" in result and any(map(str.isdigit, result))]
    for result in slashed:
        terms = re.fullmatch(r"(?:[0-9]+ |-)?([1-9][0-9]?) ?/ ?([0-9]{1,3})", result)
        if not terms or int(terms[1]) >= int(terms[2]) or math.gcd(*map(int, terms.groups())) > 1:
            return False
    return bool(slashed)


def is_nothing(result: str) -> bool:
    """Whether the cell is the usual mark for no effect: a dash, a dot or a blank."""
    return result == BLANK or not code_key(result).strip("-•·")


def result_names(grid: Grid, codes: Iterable[str] = ()) -> dict[str, str]:
    """For each text in the cells, the one name that all spellings of that result go by."""
    names = {"": BLANK} | {code_key(code): code for code in codes if code}
    counts = Counter(cell for row in grid.cells for cell in row)
    # Where any other result has a slash, `1/2 R` is a pair of losses and not a half.
    has_halves = all(_HALF.match(cell) for cell in counts if "/" in cell)
    printed = {cell: _printed(cell, has_halves) for cell in counts}
    for cell, _ in counts.most_common():
        names.setdefault(code_key(printed[cell]), printed[cell])
    return {cell: names.get(code_key(cell)) or names[code_key(printed[cell])] for cell in counts}


def _printed(cell: str, has_halves: bool) -> str:
    """A result as a chart sheet would print it: `1/2 d(-1)` is `½ D(-1)`, and 2.0 is 2."""
    if whole := re.fullmatch(r"([+-]?[0-9]+)[.,]0{1,2}", cell):
        return whole[1]
    if cell.islower() and not re.search(r"[^ -~½]|[a-z]{3}|[0-9]d[0-9]|[a-z] [a-z]", cell):
        cell = cell.upper()
    return _HALF.sub("½", cell) if has_halves else cell


def parse_legend(text: str) -> dict[str, Fraction]:
    """Values from `AE=-2, EX=0, DE=1.5`, with commas, semicolons or new lines between."""
    legend, problems = dict[str, Fraction](), []
    for entry in filter(str.strip, re.split(r"[;\n]|,(?![0-9]+\s*(?:[,;\n]|$))", text)):
        result, _, number = (part.strip() for part in entry.rpartition("="))
        value = parse_number(number)
        if not result or value is None:
            problems.append(f"legend entry '{entry.strip()}' is not RESULT=NUMBER, such as DE=2")
        elif code_key(result) in map(code_key, legend):
            problems.append(f"the legend gives '{result}' twice")
        else:
            legend[result] = value
    if problems:
        raise InputError(*problems)
    return legend
