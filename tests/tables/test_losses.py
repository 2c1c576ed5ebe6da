"""Losses by side, and the warnings that use them."""

import json
from fractions import Fraction

import pytest

from gcwsim import InputError, exact_odds
from tests.cli.test_tables import run
from tests.tables.fixtures import grid_of

PAIRS = grid_of(
    """
    Die | 1:2 | 1:1 | 2:1  | 3:1
    1   | 3/- | 2/0 | 2/1  | 1/1
    2   | 2/- | 2/1 | 1/1  | 1/2
    3   | 2/1 | 1/1 | 1/2  | 0/2
    4   | 1/1 | 1/1 | 1/2  | 0/3
    5   | 1/1 | 1/2 | 0/1R | 0/3
    6   | 1/2 | 0/2 | 0/3  | 0/4
    """
)
HITS = grid_of("d6|1|2|3|4\n1|0|0|1|1\n2|0|1|1|2\n3|1|1|2|3\n4|1|2|3|4\n5|2|3|4|5\n6|2|4|5|7")


def losses(cells, above="", **options):
    rows = zip(("1-2", "3-4", "5-6"), cells.split("|"), strict=True)
    text = above + "d6\tFire\n" + "".join(f"{roll}\t{cell}\n" for roll, cell in rows)
    (table,) = exact_odds(text, **options).tables.values()
    assert table.columns[0].mean is None
    return [None if mean is None else 3 * mean for both in table.losses for mean in both]


def kinds(grid):
    return [warning.identity for warning in exact_odds(grid.to_text()).warnings["table"]]


@pytest.mark.parametrize(
    ("cells", "totals"),
    [
        ("2/1|1/2|0/3", [3, 6]),
        ("2 / -|-|1/2R", [3, 2]),
        ("2-0|1-1|0-3", [3, 4]),
        ("1R/•|NE|1*/2", [2, 2]),
        ("A2|A1/D1|D3", [3, 4]),
        ("2A|1A 1D|DR", [3, 1]),
        ("AL1|A1, D2R|Def 2", [2, 4]),
        ("2/1|1/2|-/E", [3, None]),
        ("A2|EX|D1", [None, None]),
        ("1/2|1/3|1/4", []),
        ("1-4|1-6|2-8", []),
        ("1d6|2d6|3d6", []),
        ("AE|AR|DR", []),
    ],
)
def test_losses_by_side(cells, totals):
    assert losses(cells) == totals


def test_which_side_is_which():
    assert losses("2/1|1/2|0/3", swap_sides=True) == [6, 3]
    assert losses("A2|A1/D1|D3", swap_sides=True) == [4, 3]
    assert losses("2/1|1/2|0/3", "Losses are defender/attacker.\n") == [6, 3]
    assert losses("2/1|1/2|0/3", "The left figure is the defender's loss.\n") == [6, 3]
    assert losses("1/2|1/3|1/4", "Attacker / Defender\n") == [3, 9]
    summary = exact_odds(PAIRS.to_text(), swap_sides=True).summary
    assert "first figure was taken as the defender's" in summary and "other way round" in summary


def test_the_user_gives_numbers_to_other_results():
    assert losses("2/1|EX|-/E", losses="EX=1/1, E=4") == [3, 6]
    assert losses("AE|EX|DE", losses="AE=3/0;EX=1/1;DE=0/2") == [4, 3]
    with pytest.raises(InputError, match="EX=1/1"):
        losses("AE|EX|DE", losses="AE=all")


def test_a_half_is_a_half_only_beside_whole_numbers():
    odds = exact_odds("d6,Hits\n1-2,1/2\n3-4,1\n5-6,1 1/2\n")
    assert odds.tables["table"].columns[0].mean == 1 and "read as fractions" in odds.notes[0]
    assert (
        exact_odds("d6,x\n1-3,1/2\n4-6,E\n", legend="E=2").tables["table"].columns[0].mean is None
    )
    assert exact_odds("d6,x\n1-3,1/2R\n4-6,E\n").tables["table"].results == ["1/2R", "E"]


def test_the_json_and_the_chart(capsys, tmp_path):
    (path := tmp_path / "crt.txt").write_text(PAIRS.to_text())
    columns = json.loads(run(capsys, "tables", path, "--json")[1])["tables"]["crt"]["columns"]
    assert columns[1]["losses"] == {"attacker": "7/6", "defender": "7/6"}
    assert (columns[3]["exchange_ratio"], columns[3]["expected"]) == ("15/2", None)
    attacker, defender = exact_odds(path).plot().axes[1].containers
    assert list(attacker.datavalues) == pytest.approx([10 / 6, 7 / 6, 5 / 6, 2 / 6])
    assert defender.datavalues[-1] == Fraction(5, 2)


def test_sound_tables_draw_no_warning():
    shuffled = (
        "Die|1-1|2-1|3-1\n1|DE|DE|DE\n2|EX|EX|DR\n3|AR|DR|DE\n4|DR|AE|DR\n5|AE|DE|AR\n6|AE|AE|DE"
    )
    peaked = "2d6|Yield\n2|0\n3-4|2\n5-6|5\n7|9\n8-9|5\n10-11|2\n12|0"
    for grid in (PAIRS, HITS, grid_of(shuffled), grid_of(peaked)):
        assert kinds(grid) == []


def test_better_odds_or_a_better_roll_that_lose_more():
    worse = PAIRS.with_cell(2, 3, "2/0").with_cell(2, 2, "2/0").with_cell(2, 1, "2/0")
    assert kinds(worse) == [
        ("worse-at-better-odds", "attacker's losses, defender's losses", "1:1", "2:1"),
        ("worse-at-better-roll", "2:1", "1", "2"),
    ]
    assert kinds(PAIRS.with_cell(3, 4, "0/2")) == [("worse-at-better-roll", "3:1", "4", "5")]


@pytest.mark.parametrize(
    ("grid", "column", "row", "slip"),
    [
        (HITS, 1, 2, "7"),
        (HITS, 3, 4, "0"),
        (HITS, 0, 0, "9"),
        (HITS, 2, 5, "50"),
        (PAIRS, 2, 2, "1/8"),
    ],
)
def test_a_cell_far_out_of_line(grid, column, row, slip):
    found = [each for each in kinds(grid.with_cell(column, row, slip)) if each[0] == "likely-slip"]
    assert found == [("likely-slip", grid.columns[column], grid.rows[row])]
