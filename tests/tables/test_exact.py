from fractions import Fraction

import icepool
import pytest
from icepool import d6, d10, d20

from gcwsim.errors import InputError
from gcwsim.tables.dice import dice_for, infer_dice, parse_dice, rows_by_roll
from gcwsim.tables.exact import NO_ROW, SEVERAL_ROWS, analyse, parse_legend
from tests.tables.fixtures import CIVIC, COMBAT, SIEGE, SUCCESS, grid_of

ORACLES = {
    "d6": d6,
    "2d6": 2 @ d6,
    "3d6": 3 @ d6,
    "d10": d10,
    "d10 (0-9)": d10 - 1,
    "d20": d20,
    "d66": 10 * d6 + d6,
    "d100": icepool.d100,
}


def chances_of(die):
    return {outcome: Fraction(ways, die.denominator()) for outcome, ways in die.items()}


@pytest.mark.parametrize("name", ORACLES)
def test_dice_match_icepool_and_are_inferred_from_their_rolls(name):
    dice = parse_dice(name)
    assert dice.name == name
    assert dice.chances() == chances_of(ORACLES[name])
    assert dice.is_sum == (name not in ("d66", "d10 (0-9)"))
    assert infer_dice([str(roll) for roll in ORACLES[name].outcomes()]) == dice


@pytest.mark.parametrize(
    "text", ["", "six", "0d6", "d1", "999d6", "d10 (0-5)", "2d6+", "d6!", "d6x2"]
)
def test_bad_dice(text):
    with pytest.raises(InputError):
        parse_dice(text)


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        ("2-4 5-9 10+", "2d6"),
        ("01-50 51-00", "d100"),
        ("00 01-50 51-99", "d100 (0-99)"),
        ("1-4 5-8 9-0", "d10"),
        ("11-26 31-66", "d66"),
    ],
)
def test_inferred_dice(rows, name):
    assert infer_dice(rows.split()).name == name


@pytest.mark.parametrize("rows", ["<=3 4-5 6+", "1-3 4-7", "0 1-6 7", "1-5 6-8 9+"])
def test_rows_that_do_not_settle_the_dice(rows):
    with pytest.raises(InputError, match="--dice"):
        infer_dice(rows.split())


def test_the_corner_names_the_dice():
    assert dice_for(grid_of("Roll (3d6)|x\n<=9|a\n10+|b")).name == "3d6"
    assert dice_for(grid_of("d10|x\n0-4|a\n5-9|b")).name == "d10 (0-9)"


@pytest.mark.parametrize("modifier", range(-7, 8))
@pytest.mark.parametrize("shift", [-9, -1, 0, 2])
def test_modifiers_and_shifts_match_icepool(modifier, shift):
    for index, column in enumerate(analyse(COMBAT, modifier=modifier, shift=shift)):
        source = sorted([0, index + shift, 7])[1]
        cells = {roll: COMBAT.cells[roll - 1][source] for roll in range(1, 7)}
        results = (d6 + modifier).clip(1, 6).map(cells)
        hits = results.map(lambda cell: int(cell.replace("-", "0")))
        assert column.outcomes == chances_of(results)
        assert (column.mean, column.variance) == (hits.mean(), hits.variance())
        assert column.read_on == COMBAT.columns[source]


@pytest.mark.parametrize("modifier", [-3, 0, 4])
def test_a_legend_on_ranges_and_an_open_row(modifier):
    legend = parse_legend("rout=-1, Hold=0; Breach = 1,5\nSack=3")
    values = (2 @ d6 + modifier).map(lambda r: 0 if r <= 5 else Fraction(3, 2) if r <= 8 else 3)
    column = analyse(SIEGE, modifier=modifier, legend=legend)[2]
    assert (column.mean, column.variance) == (values.mean(), values.variance())
    assert column.spread == pytest.approx(float(values.variance()) ** 0.5)
    assert analyse(SIEGE)[2].mean is None


@pytest.mark.parametrize("text", ["AE", "AE=x", "=1", "AE=1,ae=2"])
def test_bad_legends(text):
    with pytest.raises(InputError, match="legend"):
        parse_legend(text)


def test_rows_beyond_the_die_are_reached_by_modifiers():
    outcomes = analyse(SUCCESS, parse_dice("d6"), modifier=3)[0].outcomes
    assert {result: 6 * p for result, p in outcomes.items()} == {"2": 2, "3@": 1, "4@": 1, "5@": 2}


def test_a_d66_modifier_steps_along_the_rolls():
    grid = grid_of("d66|x\n11-16|low\n21-66|high")
    assert analyse(grid, modifier=1)[0].outcomes["low"] == Fraction(5, 36)


def test_gaps_and_overlaps_are_outcomes_of_their_own():
    grid = grid_of("roll|hits\n1-2|1\n2-3|2\n6|3")
    (column,) = analyse(grid)
    sixths = {result: 6 * chance for result, chance in column.outcomes.items()}
    assert sixths == {"1": 1, SEVERAL_ROWS: 1, "2": 1, NO_ROW: 2, "3": 1}
    assert column.mean is None
    with pytest.raises(InputError, match=r"(?s)roll of 2 .* 2 rows.*roll of 4-5 .* no row"):
        rows_by_roll(grid, parse_dice("d6"))


def test_spelling_does_not_change_the_outcomes():
    typed = grid_of(CIVIC.to_text().lower().replace("½", "1/2"))
    assert analyse(typed) == analyse(CIVIC)
