"""Dice notation against brute force, and where a table's dice come from."""

from collections import Counter
from dataclasses import replace
from fractions import Fraction
from itertools import product

import pytest

from gcwsim.errors import InputError
from gcwsim.tables.dice import find_dice, parse_dice
from gcwsim.tables.grid import Grid, Reading

ROLLS = {
    "d4+d8": ("d4+d8", (4, 8), sum),
    "1D6 + 2": ("d6+2", (6,), lambda r: r[0] + 2),
    "d6−d6": ("d6-d6", (6, 6), lambda r: r[0] - r[1]),
    "d6+d6": ("2d6", (6, 6), sum),
    "2D": ("2d6", (6, 6), sum),
    "2D-1": ("2d6-1", (6, 6), lambda r: sum(r) - 1),
    "d10-1": ("d10-1", (10,), lambda r: r[0] - 1),
    "two ten-sided dice": ("2d10", (10, 10), sum),
    "2d6kh1": ("2d6kh1", (6, 6), max),
    "lower of 2d6": ("2d6kl1", (6, 6), min),
    "2d6 (highest)": ("2d6kh1", (6, 6), max),
    "d20 with advantage": ("2d20kh1", (20, 20), max),
    "3d6 drop lowest": ("3d6kh2", (6, 6, 6), lambda r: sum(r) - min(r)),
    "3d6, keep the two lowest": ("3d6kl2", (6, 6, 6), lambda r: sum(r) - max(r)),
    "3d4dh1+d6-3": ("3d4kl2+d6-3", (4, 4, 4, 6), lambda r: sum(r) - max(r[:3]) - 3),
}


def table(corner, rows, title="", text=()):
    rows = tuple(rows.split())
    grid = Grid(("x",), rows, (("a",),) * len(rows), corner, title)
    return replace(grid, reading=Reading(text=tuple(text)))


@pytest.mark.parametrize("text", ROLLS)
def test_notation_matches_brute_force(text):
    name, sides, total = ROLLS[text]
    ways = Counter(map(total, product(*(range(1, each + 1) for each in sides))))
    dice = parse_dice(text)
    assert dice.chances() == {roll: Fraction(n, ways.total()) for roll, n in ways.items()}
    assert (dice.name, parse_dice(name), dice.is_sum) == (name, dice, name in ("2d6", "2d10"))
    assert find_dice(table(f"Roll {text}", "1 2")).dice == dice


@pytest.mark.parametrize("text", ["2d6kh2", "20d100kh10", "15d6+15d6", "d66+1", "3", "1-d6"])
def test_dice_past_the_notation_or_its_limits(text):
    with pytest.raises(InputError):
        parse_dice(text)


@pytest.mark.parametrize(
    "corner", ["d6!", "d6 x 10", "d6/2", "4dF", "2d6r1", "d6 exploding", "3d6 keep middle", "d8/d4"]
)
def test_dice_that_are_not_understood_are_asked_for(corner):
    with pytest.raises(InputError, match="--dice"):
        find_dice(table(corner, "1-3 4-6"))


@pytest.mark.parametrize(
    ("grid", "name", "source"),
    [
        (table("d6/Odds", "1-3 4-6"), "d6", "heading"),
        (table("Roll", "2-6 7-12", "Mood (d4+d8)"), "d4+d8", "title"),
        (table("Roll", "1-4 5-8", text=["Roll 1d6 and add the modifiers."]), "d6", "text"),
        (table("Roll", "0 1-6 7", text=["Roll one die."]), "d6", "six-sided"),
        (table("Roll", "1-4 5-8", text=["* Lose 1d6 boats"]), "d8", "rows"),
        (table("Roll", "<1-3 4-6+"), "d6", "rows"),
        (table("d10", "-1 0-4 5-9"), "d10 (0-9)", "heading"),
    ],
)
def test_where_the_dice_come_from(grid, name, source):
    found = find_dice(grid)
    assert found.dice.name == name and source in found.source


@pytest.mark.parametrize(
    ("corner", "rows"), [("Roll", "0-3 4-9 10+"), ("Modified roll", "1-4 5-8")]
)
def test_rows_for_modified_rolls_do_not_make_a_larger_die(corner, rows):
    with pytest.raises(InputError, match="--dice"):
        find_dice(table(corner, rows))


@pytest.mark.parametrize("corner", ["d6 + leader", "d6 +1 if elite"])
def test_what_is_added_to_some_rolls_is_noted(corner):
    found = find_dice(table(corner, "1-3 4-6"))
    assert found.dice.name == "d6" and "--modifier" in found.notes[0]
