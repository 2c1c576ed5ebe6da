"""The built-in games' exact figures, against published values and icepool."""

from fractions import Fraction

import icepool
import pytest

from gcwsim import InputError, exact_odds, load
from gcwsim.analysis.exact import table_warnings
from tests.tables.fixtures import CIVIC, COMBAT, KINETIC, SIEGE, grid_of, joined
from tests.tables.test_reader import CHART_SHEET

# Points for the attacker, from the sheet's Kinetic Results.
KINETIC_POINTS = {"MD+": -2, "OK+": -2, "EA": 1, "VE*": 2}


def fractions(text):
    return [Fraction(each) for each in text.split()]


def means(odds, table):
    return [column.mean for column in odds.tables[table].columns]


def study(odds, name):
    return next(each for each in odds.studies if each.name == name)


def kinds(warnings):
    return [warning.kind for warning in warnings]


def hit_die(column):
    return icepool.Die([0 if cell == "-" else int(cell) for cell in column])


@pytest.mark.parametrize(
    ("rules", "table", "expected"),
    [
        ("greece", "civic", "1/3 1/3 0 0 -1/3"),
        ("greece", "guerrilla", "-2/3 -1/3 0 0 1/3"),
        ("greece", "kinetic", "-3/2 0 1/6 1/3 1/2"),
        ("algeria", "combat", "1/3 2/3 1 4/3 11/6 13/6 8/3 10/3"),
    ],
)
def test_published_means(rules, table, expected):
    assert means(exact_odds(rules), table) == fractions(expected)


def test_levels_losses_and_terror():
    civic, kinetic = (exact_odds().tables[name].figures for name in ("civic", "kinetic"))
    assert civic["levels gained by each defender"] == fractions("-1/6 -1/6 -5/12 -5/12 -5/12")
    assert civic["chance of removing Terror"] == fractions("0 0 0 1/6 1/3")
    assert kinetic["share of defenders eliminated"] == fractions("1/12 1/3 7/12 5/6 11/12")
    assert kinetic["chance of placing Terror"] == fractions("5/6 1/3 1/3 1/3 1/3")
    assert kinetic["points to the defender"] == fractions("5/3 2/3 2/3 2/3 2/3")


@pytest.mark.parametrize("cap", ["none", 3])
def test_airstrikes_against_icepool(cap):
    rows = study(exact_odds("greece", {"airstrike.cap": cap}), "airstrike-kinetic").rows
    found = {tuple(row[:2]): row[2:] for row in rows}
    for role, sign in (("attacks", 1), ("defends", -1)):
        plain = [
            icepool.Die([sign * KINETIC_POINTS[r] for r in KINETIC.column(c)]) for c in range(5)
        ]
        worst = -99 if cap == "none" else -cap
        struck = [
            die.map(lambda x, worst=worst: x if x > 0 else max(2 * x, worst)) for die in plain
        ]
        for way, shifted in (("up", struck[1:] + struck[-1:]), ("down", struck[:1] + struck[:-1])):
            gains = [b.mean() - a.mean() for a, b in zip(plain, shifted, strict=True)]
            assert found[role, f"points gained by shifting {way}"] == gains


def test_the_best_crt_is_read_at_every_printed_ratio():
    best = [row[4] for row in study(exact_odds(), "best-crt").rows]
    assert best == ["Civic Action"] * 2 + ["Kinetic"] * 3
    table = "roll,<1-1,1-1,3-2\n1-3,MD,MD,VE\n4-6,MD,EA,VE"
    rows = study(exact_odds("greece", {"tables.kinetic": table}), "best-crt").rows
    assert [row[0] for row in rows] == ["<1-1", "1-1", "3-2", "2-1", "3-1", "4-1"]
    assert rows[2][1:4] == fractions("1/3 -1/3 2")


def test_the_politics_table():
    odds = exact_odds()
    shares = {row[0]: row[1:4] for row in study(odds, "politics-shares").rows}
    assert shares == {
        "independent": fractions("1/6 5/9 5/18"),
        "linked": fractions("9/34 10/17 5/34"),
    }
    row = (2 @ icepool.d6).map(lambda roll: (roll > 4) + (roll > 8))
    joint = icepool.map(lambda *rows: rows, row, row, row)
    outcomes = study(odds, "politics-outcomes").rows
    assert [each[3] for each in outcomes] == list(joint.probabilities())
    assert (len(outcomes), sum(each[4] for each in outcomes)) == (27, 1)


@pytest.mark.parametrize(
    ("change", "count"), [({"politics.rolls": "linked"}, 3), ({"politics.doctrine": "area"}, 9)]
)
def test_linked_and_forced_politics(change, count):
    assert len(study(exact_odds("greece", change), "politics-outcomes").rows) == count


def test_the_approximation_overstates_by_two_at_most():
    rows = [row for row in study(exact_odds(), "approximation-error").rows if row[1] == "1 to 94"]
    assert (len(rows), max(row[3] for row in rows), max(row[4] for row in rows)) == (4, 2, 0)


def test_exchanges_of_fire_against_icepool():
    odds, dice = exact_odds("algeria"), [hit_die(COMBAT.column(c)) for c in range(8)]
    for own, row in zip(dice, study(odds, "exchange-by-column").rows, strict=True):
        for other, cell in zip(dice, row[1:], strict=True):
            margin = own - other
            expected = [margin.probability(test, 0) for test in (">", "==", "<")]
            assert [Fraction(int(ways), 36) for ways in cell.split(":")] == expected
    joint = icepool.map(lambda *hits: hits, dice[2], dice[1])
    found = [chance for row in study(odds, "joint-hits").rows for chance in row[1:]]
    assert found == list(joint.probabilities())


def test_an_air_point_in_each_edition():
    rows = study(exact_odds("algeria"), "air-point").rows
    assert [row[2] for row in rows] == fractions("1/3 1/3 1/3 1/2 1/3 1/2 2/3 0")
    grid = load("algeria-2015").tables["combat"]

    def fire(firepower):
        return hit_die(grid.column(sum(firepower >= least for least in (2, 5, 9, 16, 25))))

    rows = {row[0]: row for row in study(exact_odds("algeria-2015"), "air-point").rows}
    assert sum(rows["5-8, at 8"][1:4]) == (8 + 2 @ icepool.d6).map(fire).mean()


def test_waiting_for_an_event():
    rows = {row[0]: row[1:] for row in study(exact_odds("algeria"), "event-waits").rows}
    assert rows["Suez Crisis"] == [Fraction(1, 18), 18, 13, 1 - Fraction(17, 18) ** 10, "once"]
    assert sum(row[0] for row in rows.values()) == 1


def test_success_and_coups_against_icepool():
    odds, d6 = exact_odds("algeria"), icepool.d6
    numbers = dict(zip(range(-1, 9), [0, 0, 1, 1, 1, 2, 2, 3, 4, 5], strict=True))
    for modifier, mean, *_ in study(odds, "success-by-modifier").rows:
        assert mean == (d6 + int(modifier)).clip(-1, 8).map(numbers.get).mean()
    dice = dict(zip(range(2, 13), [3, 2, 2, 1, 1, -1, -2, -2, -3, -3, -3], strict=True))
    assert means(odds, "coup") == [(2 @ d6).map(lambda roll: dice[roll] @ d6).mean()]


def test_only_civic_action_is_warned_of_and_its_trade_is_shown():
    found = table_warnings(load())
    assert [name for name, warnings in found.items() if warnings] == ["civic"]
    assert [w.subject[1:] for w in found["civic"]] == [("1-1", "2-1"), ("3-1", "4-1")]
    assert all("In return, expected net levels" in w.message for w in found["civic"])
    for name in ("algeria", "algeria-2015"):
        assert not any(table_warnings(load(name)).values())


@pytest.mark.parametrize(
    ("rules", "change", "table", "kind"),
    [
        ("greece", {"tables.kinetic.4-1.1": "MD+"}, "kinetic", "worse-at-better-odds"),
        ("greece", {"tables.kinetic.<1-1.1": "OK+"}, "kinetic", "worse-at-better-roll"),
        ("greece", {"tables.guerrilla.<1-1.2": "½ D(-1)"}, "guerrilla", "worse-at-better-roll"),
        ("algeria", {"tables.combat.51+.6": "3"}, "combat", "worse-at-better-roll"),
        ("algeria", {"tables.success.result.5": "2+"}, "success", "worse-at-better-roll"),
        ("algeria", {"tables.coup.result.5": "-2d6 PSP"}, "coup", "worse-at-better-roll"),
        ("greece", {"tables.guerrilla.4-1.6": "A(+1)"}, "guerrilla", "unused-result"),
        ("greece", {"results.NE.points": "attacker"}, "kinetic", "unused-result"),
        ("algeria", {"tables.combat.2-4.6": "9"}, "combat", "worse-at-better-odds"),
        ("algeria", {"tables.events.event.65": "suez"}, "events", "unused-result"),
        ("algeria", {"tables.coup": "2d6,result\n2-13,+1\n14,-1"}, "coup", "unreachable-row"),
    ],
)
def test_an_edit_brings_in_one_new_warning(rules, change, table, kind):
    before, after = table_warnings(load(rules)), table_warnings(load(rules, change))
    new = [(name, w.kind) for name in after for w in set(after[name]) - set(before[name])]
    assert new == [(table, kind)]


def test_better_odds_that_cost_more_losses_are_warned_of_though_the_points_rise():
    edits = {"tables.kinetic.4-1.1": "MD+", "tables.kinetic.4-1.2": "MD+"}
    (warning,) = table_warnings(load("greece", edits))["kinetic"]
    assert "a rise in expected share of attackers eliminated from 0 at 3-1 to 1/6" in str(warning)
    assert "drop in expected share of defenders eliminated from 5/6 at 3-1 to 7/12" in str(warning)


def test_fewer_enemy_losses_that_points_pay_for_are_not_warned_of():
    edits = {f"tables.kinetic.4-1.{roll}": "EA" for roll in (1, 2)}
    assert not table_warnings(load("greece", edits))["kinetic"]


@pytest.mark.parametrize(
    ("rules", "name"),
    [(rules, name) for rules in ("greece", "algeria") for name in load(rules).tables]
    + [("algeria-2015", "combat"), ("algeria-2015", "events")],
)
def test_a_lone_table_is_recognised(rules, name):
    odds = exact_odds(load(rules).tables[name].to_text().lower())
    assert odds.tables[name].columns == exact_odds(rules).tables[name].columns
    assert f"of {rules}," in odds.summary


def test_a_whole_sheet_gets_the_studies_of_its_own_tables():
    odds = exact_odds(CHART_SHEET)
    assert list(odds.tables) == ["politics", "civic", "kinetic", "EVENTS"]
    assert [s.name for s in odds.studies] == [
        "airstrike-kinetic",
        "politics-outcomes",
        "politics-shares",
    ]


def test_a_pasted_table_with_other_dice_or_a_slip():
    odds = exact_odds("2d6,1-1,2-1\n2-6,MD+,OK+\n7-12,EA,VE*")
    assert means(odds, "kinetic") == fractions("-1/4 1/3")
    assert study(odds, "airstrike-kinetic").rows[0][2:] == fractions("-1/4 1/3")
    odds = exact_odds(KINETIC.with_cell(4, 5, "VF*").to_text())
    assert kinds(odds.warnings["kinetic"]) == ["undefined-result"]
    assert means(odds, "kinetic") == [*fractions("-3/2 0 1/6 1/3"), None]
    assert not odds.studies


def test_other_games_tables_are_left_alone():
    numbers = grid_of("d6|1|2-4|5+\n1-3|-|1|2\n4-6|1|2|3")
    for odds in (
        exact_odds(SIEGE.to_text()),
        exact_odds(numbers.to_text()),
        exact_odds(CIVIC.to_text(), plain=True),
    ):
        assert (list(odds.tables), odds.notes, odds.studies) == (["table"], [], [])


def test_a_stray_full_stop_is_warned_of():
    odds = exact_odds(SIEGE.with_cell(0, 0, "Rout.").to_text())
    assert kinds(odds.warnings["table"]) == ["stray-mark"]


def test_frames_and_charts():
    odds = exact_odds(joined(SIEGE.lines()), legend={"Rout": -1, "Hold": 0, "Breach": 1, "Sack": 2})
    totals = odds.frame.groupby("column", observed=True).chance.sum()
    assert list(totals) == pytest.approx([1, 1, 1])
    assert list(odds.expectations.fraction) == ["-13/18", "0", "1"]
    assert list(odds.plot().axes[1].lines[0].get_ydata()) == pytest.approx([-13 / 18, 0, 1])
    assert "Kinetic CRT: Expected net points" in exact_odds().plot().alt
    with pytest.raises(InputError, match="did you mean 'civic'"):
        exact_odds().plot("civics")
