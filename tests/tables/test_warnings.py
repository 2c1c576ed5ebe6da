from gcwsim.tables.dice import parse_dice
from gcwsim.tables.meaning import Measure
from gcwsim.tables.warnings import find_warnings
from tests.tables.fixtures import CIVIC, COMBAT, KINETIC, POLITICS, SUCCESS, grid_of

CIVIC_POINTS = Measure("points", {c: 1 if "A" in c else -1 for row in CIVIC.cells for c in row})
KINETIC_POINTS = Measure("points", {"MD+": -2, "OK+": -2, "EA": 1, "VE*": 2})


def identities(*arguments, **options):
    return [warning.identity for warning in find_warnings(*arguments, **options)]


def test_civic_action_pays_less_at_better_odds():
    warnings = find_warnings(CIVIC, measures=[CIVIC_POINTS])
    assert [warning.subject[1:] for warning in warnings] == [("1-1", "2-1"), ("3-1", "4-1")]
    assert "from 1/3 at 1-1 to 0 at 2-1" in warnings[0].message


def test_sound_tables_have_no_warnings():
    assert not find_warnings(KINETIC, measures=[KINETIC_POINTS], codes=KINETIC_POINTS.values)
    assert not find_warnings(COMBAT) + find_warnings(POLITICS)


def test_odds_may_run_from_best_to_worst():
    grid = grid_of("roll|2:1|1:1\n1-3|W|L\n4-6|W|W")
    assert not find_warnings(grid, measures=[Measure("wins", {"W": 1, "L": 0})])


def test_a_warning_keeps_its_identity_when_its_figures_change():
    before = find_warnings(CIVIC, measures=[CIVIC_POINTS])
    after = find_warnings(CIVIC.with_cell(4, 4, "D(-1)"), measures=[CIVIC_POINTS])
    assert set(after) == set(before)
    assert after[1].message != before[1].message


def test_a_numeric_table_is_judged_by_its_own_trend():
    assert identities(COMBAT.with_cell(2, 0, "9")) == [
        ("against-the-trend", "5-8", "9-15"),
        ("likely-slip", "5-8", "1"),
    ]
    assert not find_warnings(grid_of("roll|1:1|2:1|3:1\n1-3|3|2|1\n4-6|2|1|-"))


def test_columns():
    assert identities(grid_of("roll|1:1|3:1|2:1\n1-3|a|b|a\n4-6|b|b|b")) == [
        ("columns-out-of-order",),
        ("duplicate-columns", "1:1", "2:1"),
    ]
    assert identities(grid_of("roll|2:1|2-1\n1-6|a|b")) == [("duplicate-heading", "2:1")]


def test_rolls_are_reported_once_whatever_the_modifiers():
    grid = grid_of("d6|x\n1-2|a\n2-3|b\n6|c\n9|d")
    faults = [("several-rows", "2"), ("no-row", "4-5")]
    assert identities(grid) == [*faults, ("unreachable-row", "9")]
    assert identities(grid, modifiers=(-1, 1)) == [
        *faults,
        ("no-row", "7"),
        ("unreachable-row", "9"),
    ]


def test_modifiers_decide_which_rows_are_reached():
    d6 = parse_dice("d6")
    assert identities(SUCCESS, d6, modifiers=(-2, 1)) == [("unreachable-row", "8")]
    assert not identities(SUCCESS, d6, modifiers=(-2, 2))


def test_results_never_defined_or_never_used():
    codes = [*KINETIC_POINTS.values, "XX", "YY"]
    grid = KINETIC.with_cell(1, 2, "EAA")
    undefined, unused = find_warnings(grid, codes=codes, used_elsewhere=["yy"])
    assert undefined.message == "'EAA' in column 1-1, roll 3 is never defined; did you mean 'EA'?"
    assert unused.identity == ("unused-result", "xx")


def test_blank_cells_and_results_that_differ_only_in_case():
    grid = grid_of("roll|x|y\n1-3|Dr|\n4-6|DR|AE")
    assert identities(grid) == [("blank-cells",), ("mixed-case", "dr")]
