"""The one cell whose change does most to clear a table's warnings. Nothing is played."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice

from gcwsim.analysis.exact_match import dice_of
from gcwsim.experiments.shared.experiment import cell_key
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.grid import Grid
from gcwsim.tables.odds import warnings_of
from gcwsim.tables.warnings import TableWarning

MOST_TRIED = 300


@dataclass(frozen=True)
class Mend:
    table: str
    column: str
    row: str
    before: str
    after: str
    cleared: frozenset[TableWarning]
    """The warnings that it removes. It adds none."""

    @property
    def key(self) -> str:
        return cell_key(self.table, self.column, self.row)


def find_mend(rules: Rules, table: str) -> Mend | None:
    grid, dice = rules.tables[table], dice_of(rules, table)

    def warnings(edited: Grid) -> set[TableWarning]:
        return set(warnings_of(edited, dice, rules.schema.exact.meaning(rules, table, edited)))

    known, best = warnings(grid), None
    for column, row, result in islice(_edits(rules, table, known), MOST_TRIED):
        left = warnings(grid.with_cell(column, row, result))
        if left < known and (best is None or len(known - left) > len(best.cleared)):
            labels = grid.columns[column], grid.rows[row]
            best = Mend(table, *labels, grid.cells[row][column], result, frozenset(known - left))
    return best


def _edits(rules: Rules, table: str, warnings: set[TableWarning]) -> Iterator[tuple[int, int, str]]:
    """The least surprising first: the built-in result, then a neighbour's, then any other."""
    grid, base = rules.tables[table], rules.base.flat
    named = {label for warning in warnings for label in warning.subject}
    columns = [index for index, label in enumerate(grid.columns) if label in named]
    edits: dict[tuple[int, int, str], int] = {}
    for column in reversed(columns):
        choices = list(rules.schema.tables[table].choices(rules.values, grid, column))
        for row, line in enumerate(grid.cells):
            built_in = base.get(cell_key(table, grid.columns[column], grid.rows[row]))
            beside = line[max(0, column - 1) : column + 2]
            for result in (each for each in choices if each != line[column]):
                edits[column, row, result] = 0 if result == built_in else 1 + (result not in beside)
    yield from sorted(edits, key=edits.__getitem__)
