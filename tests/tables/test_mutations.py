"""Whatever is done to a table file, it is read as a sound grid or refused with an InputError."""

import random

import pytest

from gcwsim import exact_odds
from gcwsim.errors import InputError
from gcwsim.tables.exact import analyse
from gcwsim.tables.reader import read_table, read_tables
from gcwsim.tables.warnings import find_warnings
from tests.tables.fixtures import ALL, KINETIC, save_ods, save_xlsx
from tests.tables.test_reader import CHART_SHEET, FORMS
from tests.tables.test_round_trip import (
    FORMATS,
    LAYOUTS,
    aligned,
    delimited,
    one_cell_a_line,
    wrapped_header,
)
from tests.tables.test_workbook import repacked

SCRAPS = [
    *(bytes([byte]) for byte in b'\n\n\t,;|"\\-+:<0179 \x00\xff'),
    *(b"1-Feb", b"2:01", b"99/99/2026", b"9" * 30, b"die roll", b"2d6", b"\n\n", b"1/0", b"---"),
    "½²٣".encode(),
]
ROUNDS = 400


def mutated(data, rng):
    for _ in range(rng.randint(1, 4)):
        at, length = rng.randrange(len(data) + 1), rng.choice([0, 1, 1, 3, 40])
        source = rng.randrange(len(data) + 1)
        insert = rng.choice(
            [b"", rng.choice(SCRAPS), rng.choice(SCRAPS), data[source : source + 40]]
        )
        data = data[:at] + insert + data[at + length :]
    return data


def is_read(path, like):
    try:
        for grid in read_tables(path) if like is None else [read_table(path, like=like)]:
            assert len(grid.cells) == len(grid.rows) > 0
            assert {len(row) for row in grid.cells} == {len(grid.columns)}
            assert all(sum(column.outcomes.values()) == 1 for column in analyse(grid, modifier=1))
            assert all(warning.message for warning in find_warnings(grid, modifiers=(-1, 1)))
    except InputError:
        return False
    return True


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("seed", range(2))
def test_mutated_text(tmp_path, seed):
    rng, path, read = random.Random(seed), tmp_path / "table", 0
    for _ in range(ROUNDS):
        grid = rng.choice(ALL)
        text = rng.choice([*FORMS.values(), lambda _: CHART_SHEET])(grid.lines())
        path.write_bytes(mutated(text.encode(), rng))
        read += is_read(path, rng.choice([None, grid, KINETIC]))
    assert ROUNDS / 10 < read < ROUNDS


def test_mutated_layouts_and_markup():
    rng, outcomes = random.Random(0), set()
    for _ in range(ROUNDS):
        write = rng.choice([*FORMATS, one_cell_a_line, wrapped_header, aligned, delimited(" ")])
        data = mutated(write("Trial", rng.choice(LAYOUTS)(rng)[1]).encode(), rng)
        try:
            outcomes.add(bool(exact_odds(data, plain=True).summary))
        except InputError:
            outcomes.add(False)
    assert outcomes == {True, False}


@pytest.mark.parametrize("save", [save_xlsx, save_ods])
def test_mutated_workbooks(tmp_path, save):
    rng, path = random.Random(1), save(tmp_path / "book", {"crt": KINETIC.lines()})
    whole, outcomes = path.read_bytes(), set()
    for _ in range(100):
        path.write_bytes(mutated(whole, rng))
        outcomes.add(is_read(path, None))
        path.write_bytes(whole)
        repacked(path, lambda xml: mutated(xml, rng) if b"MD+" in xml else xml)
        outcomes.add(is_read(path, None))
    assert outcomes == {True, False}
