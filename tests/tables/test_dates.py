import pytest

from gcwsim.errors import InputError
from gcwsim.tables.reader import read_table
from tests.tables.fixtures import COMBAT, KINETIC, POLITICS, joined, with_headings

ODDS = [
    "1-Jan|1-Feb|1-Mar|1-Apr",
    "01-Jan|02-Jan|03-Jan|04-Jan",
    "Jan 1|Feb 1|March 1|April 1",
    "01. Jan|01. Feb|01. Mär|01. Apr",
    "1-janv.|1-févr.|1-mars|1-avr.",
    "01-ene|02-ene|03-ene|04-ene",
    "1-Ιαν|1-Φεβ|1-Μαρ|1-Απρ",
    "1月1日|2月1日|3月1日|4月1日",
    "1/1/2026|2/1/2026|3/1/2026|4/1/2026",
    "01.01.26|01.02.26|01.03.26|01.04.26",
    "2026-01-01 00:00:00|2026-02-01 00:00:00|2026-03-01 00:00:00|2026-04-01 00:00:00",
    "46023|46054|46082|46113",
    "1:01|2:01|3:01|4:01",
    "1:01:00 AM|2:01:00 AM|03:01:00|04:01",
]


@pytest.mark.parametrize("headings", ODDS)
def test_odds_are_turned_back(headings):
    text = joined(with_headings(KINETIC, "<1-1", *headings.split("|")), ";")
    assert read_table(text, like=KINETIC) == KINETIC
    alone = read_table(text)
    assert tuple(label.replace(":", "-") for label in alone.columns) == KINETIC.columns
    assert "dates or times" in alone.notes[0]


@pytest.mark.parametrize(
    "headings", ["4-Feb|8-May|15-Sep", "02-Apr|05-Aug|Sep-15", "2026-04-02|2026-08-05|2015-09-01"]
)
def test_ranges_are_turned_back_because_they_must_follow_each_other(headings):
    lines = with_headings(COMBAT, "1", *headings.split("|"), *COMBAT.columns[4:])
    assert read_table(joined(lines)) == COMBAT
    assert read_table(joined(zip(*lines, strict=True))) == COMBAT


@pytest.mark.parametrize("rows", ["4-Feb|8-May|12-Sep", "2-Apr|5-Aug|9-Dec", "2:04|5:08|9:12:00"])
def test_rolls_are_turned_back(rows):
    body = [(row, *cells) for row, cells in zip(rows.split("|"), POLITICS.cells, strict=True)]
    assert read_table(joined([POLITICS.lines()[0], *body])) == POLITICS


def test_dates_that_nothing_settles_are_refused():
    text = "roll,2-Jan,1-Jan,1-Feb\n1-3,EA,EA,EA\n4-6,EA,EA,VE*"
    with pytest.raises(InputError, match=r"cell B1: .* date '2-Jan'.* 1-2 or 2-1"):
        read_table(text)
    assert read_table(text, like=KINETIC).columns == ("1-2", "1-1", "2-1")


def test_words_and_round_numbers_are_not_dates():
    for headings in [("2 marines", "3 decoys"), ("40000", "45000")]:
        grid = read_table(joined([("roll", *headings), ("1-3", "a", "b"), ("4-6", "c", "d")]))
        assert (grid.columns, grid.notes) == (headings, ())
