import subprocess
import sys

import pytest

from gcwsim.errors import InputError
from gcwsim.tables.reader import read_table, read_tables
from tests.tables.fixtures import (
    ALL,
    CIVIC,
    COMBAT,
    KINETIC,
    POLITICS,
    SIEGE,
    grid_of,
    joined,
    with_headings,
)


def spaced_out(lines):
    return [each for line in lines for each in ([], ["", *(c for x in line for c in (x, ""))])]


FORMS = {
    "bars": lambda lines: joined(lines, " | "),
    "indented bars": lambda lines: "".join(f"   | {' | '.join(line)} |\n" for line in lines),
    "commas": joined,
    "semicolons": lambda lines: "sep=;\n" + joined(lines, ";"),
    "tabs": lambda lines: joined(lines, "\t"),
    "quoted": lambda lines: joined([[f' "{cell}"' for cell in line] for line in lines]),
    "aligned": lambda lines: joined([[cell.ljust(14) for cell in line] for line in lines], "  "),
    "markdown": lambda lines: (
        "# Draft\n\n"
        + joined([[f"**{cell}**" for cell in lines[0]], [":-:"] * len(lines[0]), *lines[1:]], " | ")
    ),
    "boxes": lambda lines: "".join(f"│{'│'.join(line)}│\n├───┼───┤\n" for line in lines),
    "title and notes": lambda lines: f"Draft 3, May\n\n{joined(lines)}\n* = note, see 12.3\n7\n",
    "empty rows and columns": lambda lines: joined(spaced_out(lines)),
    "odd spaces": lambda lines: joined(lines, "\u00a0;\u2009").replace(" ", "\u00a0 "),
    "dashes": lambda lines: joined(lines).replace("-", "–"),
    "sideways": lambda lines: joined(zip(*lines, strict=True), "\t"),
    "rolls on the right": lambda lines: joined([[*line[1:], line[0]] for line in lines]),
    "rolls on both sides": lambda lines: joined([[*line, line[0]] for line in lines]),
    "units": lambda lines: joined([lines[0], ["(one)"] * len(lines[0]), *lines[1:]]),
    "subheading": lambda lines: joined([lines[0], ["Attacker"], *lines[1:]]),
    "header repeated": lambda lines: joined([*lines[:3], lines[0], *lines[3:]]),
    "remark beside": lambda lines: joined([lines[0], [*lines[1], "", "check"], *lines[2:]]),
}


@pytest.mark.parametrize("grid", ALL, ids=lambda grid: grid.columns[-1])
@pytest.mark.parametrize("form", FORMS)
def test_every_form_gives_the_clean_table(form, grid):
    text = FORMS[form](grid.lines())
    assert read_tables(text) == [grid]
    assert read_table(text, like=grid) == grid


@pytest.mark.parametrize("grid", ALL, ids=lambda grid: grid.columns[-1])
def test_a_clean_grid_reads_back_without_notes(grid):
    read = read_table(grid.to_text())
    assert (read, read.notes) == (grid, ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_files_and_standard_input(tmp_path, encoding):
    data = joined(CIVIC.lines(), ";").replace("\n", "\r\n").encode(encoding)
    (tmp_path / "t.csv").write_bytes(data)
    assert [read_table(tmp_path / "t.csv")] == read_tables(data) == [CIVIC]


@pytest.mark.parametrize("grid", [CIVIC, COMBAT, SIEGE])
def test_text_pasted_with_single_spaces(grid):
    assert read_table(joined(grid.lines(), " ").replace("<", "< ")) == grid


@pytest.mark.parametrize("grid", [CIVIC, COMBAT])
@pytest.mark.parametrize("corner", [[], [""]])
def test_a_header_without_a_corner(grid, corner):
    assert read_table(joined([[*corner, *grid.columns], *grid.lines()[1:]])) == grid


def test_the_replaced_table_settles_spelling():
    lines = with_headings(CIVIC, "< 1:1", "1:1", "2 : 1", "3 to 1", "4:1+")
    text = joined(lines).lower().replace("½", "1/2").replace("(-", "(−").replace("die r", "R")
    assert read_table(text, like=CIVIC) == CIVIC


def test_the_new_table_may_have_other_columns_and_rows():
    grid = read_table("roll,1:2,1:1,6:1\n2-7,ea,ea,XX\n8-12,ve*,ea,ea", like=KINETIC)
    assert grid == grid_of("roll|1-2|1-1|6-1\n2-7|EA|EA|XX\n8-12|VE*|EA|EA")


def test_numbers_that_a_spreadsheet_changed():
    text = joined(POLITICS.lines()).replace("20%,6", "0.2,6.0").replace("25%", "0.25")
    assert read_table(text, like=POLITICS) == POLITICS


def test_turning_a_table_is_noted():
    assert "on its side" in read_table(FORMS["sideways"](COMBAT.lines())).notes[0]
    assert "could run" in read_table("x,1-3,4-6\n1-2,a,b\n3-6,c,d").notes[0]


def test_tables_side_by_side():
    lines = [[*a, "", *b] for a, b in zip(KINETIC.lines(), COMBAT.lines(), strict=True)]
    grids = read_tables(joined([["Left", *[""] * 6, "Right"], *lines]))
    assert grids == [KINETIC, COMBAT]
    assert [grid.title for grid in grids] == ["Left", "Right"]


CHART_SHEET = "\n".join(
    [
        "CHARTS (2012, 2022)\n\nTurn order\tMove, fight; then rest\n",
        "Politics Table (three 2d6 rolls)\n",
        "Roll (2d6)\tDoctrine (see 1.2)\tPhase PP limit\tDuration (in...)",
        "2-4\tTight Defence\t(100 – Govt PI) x 20%\t6 turns",
        "5-8\tArea Defence\t(100 – Govt PI) x 25%\t4 turns",
        "9-12\tAggressive\t(100 – Govt PI) x 30%\t2 turns\n",
        "Item\tCost\nBrigade\t4\nPolice\t2\n",
        "CIVIC ACTION CRT (usually)\t\t\n" + joined(CIVIC.lines(), "\t"),
        "* = a footnote\n\nKINETIC CRT (see [3])\n" + joined(KINETIC.lines(), "\t"),
        "EVENTS [roll 1d6 twice]\n\n11-36\tCalm, mostly.\n41-66\tStorm; lose 2d6 boats\n",
        "PERCENTAGES\n\n\t5\t10\t15\n10%\t1\t1\t2\n20%\t1\t2\t3\n",
        "RECORD TRACK\n\n\t2-4\t5-8\t9-12\nLIMIT\t20%\t25%\t30%",
    ]
)


def test_a_whole_chart_sheet():
    grids = read_tables(CHART_SHEET)
    assert [g.title for g in grids] == [
        "Politics Table",
        "CIVIC ACTION CRT",
        "KINETIC CRT",
        "EVENTS",
    ]
    assert grids[3].cells == (("Calm, mostly.",), ("Storm; lose 2d6 boats",))
    for name, like in {"civic": CIVIC, "kinetic": KINETIC, "politics": POLITICS}.items():
        assert read_table(CHART_SHEET, like=like, name=name).cells == like.cells
    assert read_tables(CHART_SHEET, sheet="kinetic") == [KINETIC]
    with pytest.raises(InputError, match=r"holds 4 tables.*'KINETIC CRT' at cell A"):
        read_table(CHART_SHEET)


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\n1,", "\nl,", "cell A2: 'l' is not a roll"),
        ("\n3,", "\n3x,", "cell A4: '3x' is not a roll"),
        ("\n6,", "\nsix,", "cell A7: 'six' is not a roll"),
        ("\n1,", "\n,", "cell A2: this row has no roll"),
        ("\n4,", "\n,", "cell A5: this row has no roll"),
        ("\n2,", "\n2,EA,", "cell G3: .* under no column heading"),
        (",2-1,", ",,", "cell D2: .* under no column heading"),
        ("\n6,EA", "\n6,#NAME?", "cell B7: #NAME"),
    ],
)
def test_a_slip_is_named_and_never_cuts_the_table_short(old, new, message):
    with pytest.raises(InputError, match=message):
        read_table(joined(KINETIC.lines()).replace(old, new))


@pytest.mark.parametrize("text", ["", "\n\n", "Dear Brian,\nhello", "roll,1-1,2-1\n", "[a]\nb = 1"])
def test_no_table(text):
    with pytest.raises(InputError, match="no dice table"):
        read_tables(text)


def sized(columns, rows):
    header = ["roll", *(f"c{i}" for i in range(columns))]
    return joined([header, *([str(row + 1), *"x" * columns] for row in range(rows))])


def test_the_size_limit():
    assert len(read_table(sized(64, 400)).rows) == 400
    for text in (sized(65, 6), sized(2, 401), sized(65, 65)):
        with pytest.raises(InputError, match="64 columns by 400 rows"):
            read_table(text)


def test_no_heavy_library_is_imported():
    code = (
        "import sys, gcwsim.tables.reader, gcwsim.tables.warnings, gcwsim.tables.writer;"
        "sys.exit(' '.join({'numba', 'pandas', 'scipy', 'openpyxl'} & set(sys.modules)) or 0)"
    )
    assert subprocess.run([sys.executable, "-c", code], capture_output=True).stderr == b""


def test_numbered_footnotes_are_not_rows():
    assert read_tables(joined(SIEGE.lines()) + "\n1,At night\n2,In winter\n") == [SIEGE]


def test_rows_in_any_order_with_empty_lines_between():
    header, *rows = KINETIC.lines()
    lines = [header, rows[5], [], rows[2], rows[0], [], rows[4], [], rows[1], rows[3]]
    assert read_table(joined(lines), like=KINETIC) == KINETIC


def test_an_index_column_is_left_out():
    lines = [[str(i - 1) if i else "", *line] for i, line in enumerate(KINETIC.lines())]
    assert read_tables(joined(lines)) == [KINETIC]


def test_a_column_of_remarks_is_left_out():
    header, *rows = KINETIC.lines()
    grid = read_table(joined([[*header, "Notes"], [*rows[0], "too harsh?"], *rows[1:]]))
    assert (grid, grid.notes) == (KINETIC, ("the column 'Notes' was left out",))
