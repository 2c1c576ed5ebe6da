"""Random tables, written in every layout and every format, are read back the same."""

import html
import random
from collections import Counter
from fractions import Fraction
from itertools import groupby, pairwise, product

import pytest

from gcwsim.tables.dice import dice_for
from gcwsim.tables.exact import analyse
from gcwsim.tables.reader import read_tables

DICE = {"d6": (6,), "2d6": (6, 6), "d10": (10,), "d20": (20,), "d4+d8": (4, 8), "3d6": (6, 6, 6)}
WORDS = ["Rout", "Hold", "Breach", "Sack", "Siege lifted", "No change"]
CODES = [["AE", "AR", "EX", "DR", "DE"], ["2/1", "1/1R", "1/2", "-/2"], ["0", "1", "2", "4"], WORDS]
HEADINGS = [
    ["1:2", "1:1", "2:1", "3:1"],
    ["1-1", "2-1", "3-1", "4-1"],
    ["Open", "Wood", "Town", "Hill"],
]
ROUNDS = 6


def label(rolls):
    return f"{rolls[0]}-{rolls[-1]}" if len(rolls) > 1 else str(rolls[0])


class Table:
    """A random table, and its right odds by counting every throw of the dice."""

    def __init__(self, rng, width=None, codes=None, single=False):
        self.rng, self.dice = rng, rng.choice(list(DICE))
        self.throws = Counter(map(sum, product(*(range(1, n + 1) for n in DICE[self.dice]))))
        rolls = sorted(self.throws)
        inner = range(1, len(rolls))
        cuts = list(inner) if single else sorted(rng.sample(inner, rng.randint(3, 4)))
        self.runs = [rolls[a:b] for a, b in pairwise([0, *cuts, len(rolls)])]
        self.columns = rng.choice(HEADINGS)[: width or rng.randint(2, 4)]
        self.codes = codes or rng.choice(CODES)
        self.cells = [[rng.choice(self.codes) for _ in self.columns] for _ in self.runs]

    @property
    def lines(self):
        rows = zip(self.runs, self.cells, strict=True)
        return [[self.dice, *self.columns], *([label(run), *cells] for run, cells in rows)]

    @property
    def odds(self):
        columns = [Counter() for _ in self.columns]
        for run, cells in zip(self.runs, self.cells, strict=True):
            for column, cell in zip(columns, cells, strict=True):
                column[cell] += Fraction(sum(map(self.throws.get, run)), self.throws.total())
        return columns


def turned(lines):
    return [list(line) for line in zip(*lines, strict=True)]


def plain(rng):
    table = Table(rng)
    return table, table.lines


def sideways(rng):
    table = Table(rng)
    return table, turned(table.lines)


def rolls_on_the_right(rng):
    table = Table(rng, codes=WORDS)
    return table, [[*line[1:], line[0]] for line in table.lines]


def rows_for_modifiers(rng):
    table = Table(rng)
    header, *rows = table.lines
    below, above = f"{min(table.throws) - 1} or less", f"{max(table.throws) + 1}+"
    return table, [header, [below, *rows[-1][1:]], *rows, [above, *rows[0][1:]]]


def dittos_and_otherwise(rng):
    table = Table(rng)
    header, *rows = table.lines
    marked = [
        [('"' if a == b else b) for a, b in zip(*pair, strict=True)] for pair in pairwise(rows)
    ]
    marked[-1][0] = "Otherwise"
    return table, [header, rows[0], *marked]


def low_and_high(rng):
    table = Table(rng)
    rows = zip(table.runs, table.cells, strict=True)
    header = [*rng.choice([("Low", "High"), ("From", "To"), ("Min roll", "Max roll")])]
    return table, [header + table.columns, *([str(r[0]), str(r[-1]), *cells] for r, cells in rows)]


def a_header_for_each_terrain(rng):
    table = Table(rng)
    table.columns = [f"{n}:1" for n in range(1, len(table.columns) + 1)]
    odds = [[f"{n + i}:1" for n in range(1, len(table.columns) + 1)] for i in range(3)]
    headers = [[name, *row] for name, row in zip(("Clear", "Rough", "City"), odds, strict=True)]
    return table, headers + table.lines[1:]


def folded(rng):
    table = Table(rng, width=rng.randint(1, 2), single=True)
    header, *rows = table.lines
    half = (len(rows) + 1) // 2
    right = [*rows[half:], [""] * len(header)]
    return table, [header * 2, *(a + b for a, b in zip(rows[:half], right, strict=False))]


def ranges_in_cells(rng):
    table = Table(rng, codes=rng.choice([WORDS[:3], ["0", "1", "2"]]), single=True)
    columns = []
    for index in range(len(table.columns)):
        cut, later = sorted(rng.sample(range(2, len(table.runs) + 1), 2))
        for at, cells in enumerate(table.cells):
            cells[index] = table.codes[(at >= cut) + (at >= later)]
        pairs = zip(table.runs, table.cells, strict=True)
        runs = groupby(pairs, lambda pair, index=index: pair[1][index])
        ranges = {code: label([run[0] for run, _ in group]) for code, group in runs}
        columns.append([ranges.get(code, "-") for code in table.codes])
    return table, [["Result", *table.columns], *turned([table.codes, *columns])]


def ranges_then_results(rng):
    table, lines = ranges_in_cells(rng)
    return table, [[*line[1:], line[0]] for line in lines]


def results_along_the_top(rng):
    table, lines = ranges_in_cells(rng)
    return table, turned(lines)


def two_dice_grid(rng):
    table = Table(rng, width=1)
    table.dice, table.columns = "d66", ["Trial"]
    table.throws = Counter(10 * a + b for a, b in product(range(1, 7), repeat=2))
    table.runs = [[roll] for roll in table.throws]
    table.cells = [[rng.choice(table.codes)] for _ in table.runs]
    rows = [[str(n + 1), *(cell for (cell,) in table.cells[6 * n : 6 * n + 6])] for n in range(6)]
    return table, [["", *"123456"], *rows]


LAYOUTS = [
    *(plain, sideways, rolls_on_the_right, rows_for_modifiers, dittos_and_otherwise, low_and_high),
    *(a_header_for_each_terrain, folded, ranges_in_cells, ranges_then_results),
    *(results_along_the_top, two_dice_grid),
]


def delimited(delimiter):
    return lambda title, lines: "\n".join([title, *map(delimiter.join, lines)])


def markdown(title, lines):
    rows = [lines[0], ["---"] * len(lines[0]), *lines[1:]]
    return f"## {title}\n\nLook, then roll.\n\n" + "".join(f"| {' | '.join(r)} |\n" for r in rows)


def web_page(title, lines):
    rows = ("<tr>" + "".join(f"<td><b>{html.escape(c)}</b></td>" for c in line) for line in lines)
    return f"<h2>{title}</h2><p>See <a href=x>the rules</a>.</p><table>{''.join(rows)}</table>"


def wiki(title, lines):
    rows = "".join("|-\n| " + " || ".join(line) + "\n" for line in lines[1:])
    return f'{{| class="wikitable"\n|+ {title}\n! {" !! ".join(lines[0])}\n{rows}|}}'


def one_cell_a_line(title, lines):
    return "\n".join([title, "", *(cell for line in lines for cell in line)])


def wrapped_header(title, lines):
    return delimited("\t")(title, [lines[0][:2], lines[0][2:], *lines[1:]])


def aligned(title, lines):
    return delimited("  ")(title, [[cell.ljust(12) for cell in line] for line in lines])


FORMATS = [delimited(","), delimited(";"), delimited("\t"), markdown, web_page, wiki]


def assert_read_back(table, text, columns=None):
    (grid,) = read_tables(text)
    dice = dice_for(grid)
    assert dice.name == table.dice, text
    assert grid.title.startswith("Trial"), text
    assert list(grid.columns) == (columns or table.columns), text
    assert [column.outcomes for column in analyse(grid, dice)] == table.odds, text


@pytest.mark.slow(after=3)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_in_every_format(layout):
    rng = random.Random(layout.__name__)
    for _, write in product(range(ROUNDS), FORMATS):
        table, lines = layout(rng)
        assert_read_back(table, write(f"Trial ({table.dice})", lines))


@pytest.mark.parametrize("write", [one_cell_a_line, wrapped_header, aligned])
def test_tables_pasted_from_a_pdf(write):
    rng = random.Random(write.__name__)
    for _ in range(3 * ROUNDS):
        table, lines = plain(rng)
        assert_read_back(table, write("Trial", lines))


def test_lists_pasted_from_a_pdf():
    rng = random.Random(1)
    for _ in range(ROUNDS):
        table = Table(rng, width=1, codes=WORDS)
        text = delimited(" ")("Trial", [[table.dice, "Event"], *table.lines[1:]])
        assert_read_back(table, text, ["Event"])
        table = Table(rng, width=1, codes=WORDS, single=True)
        mark = rng.choice([". ", ") "])
        assert_read_back(
            table, delimited(mark)(f"Trial ({table.dice})", table.lines[1:]), ["Trial"]
        )


def test_several_tables_of_different_layouts_in_one_file():
    rng = random.Random(2)
    for _, write in product(range(ROUNDS // 2), FORMATS):
        made = [rng.choice(LAYOUTS)(rng) for _ in range(3)]
        text = "\n\n".join(write(f"Trial ({table.dice})", lines) for table, lines in made)
        read = [[column.outcomes for column in analyse(grid)] for grid in read_tables(text)]
        assert read == [table.odds for table, _ in made], text
