"""Every cell, cost and percentage of the chart sheet, typed in again and played through."""

import pytest

import gcwsim
from tests.greece.scene import Scene

COLUMNS = ("<1-1", "1-1", "2-1", "3-1", "4-1")
CRTS = {
    "civic": [
        ["½ D(-1)", "½ D(-1)", "D(-1)", "½ D(-2)*", "½ D(-2)*"],
        ["½ D(-1)", "½ D(-1)", "D(-1)", "D(-1)", "½ D(-2)*"],
        ["A(-1)", "½ A(+1)", "½ D(-1)", "½ D(-1)", "D(-1)"],
        ["A(-1)", "½ A(-1)", "½ A(+1)", "½ A(+1)", "½ D(+1)"],
        ["½ A(-2)", "A(-1)", "A(-1)", "A(-1)", "½ A(+1)"],
        ["½ A(-2)", "½ A(-2)", "½ A(-2)", "½ A(-2)", "A(-1)"],
    ],
    "guerrilla": [
        ["½ D(+2)", "½ D(+2)", "½ D(+2)", "D(+1)", "½ D(+1)"],
        ["½ D(+2)", "½ D(+2)", "D(+1)", "½ D(+1)", "½ D(-2)"],
        ["D(+1)", "D(+1)", "½ D(-2)", "½ D(-2)", "½ A(-1)"],
        ["½ D(+1)", "D(-1)", "A(-1)", "½ A(-1)", "½ A(+1)"],
        ["½ D(-1)", "½ A(-2)", "½ A(+1)", "A(+1)", "A(+1)"],
        ["½ A(-2)", "½ A(+1)", "A(+1)", "A(+1)", "½ A(+2)"],
    ],
    "kinetic": [
        ["MD+", "MD+", "MD+", "OK+", "OK+"],
        ["MD+", "MD+", "OK+", "OK+", "OK+"],
        ["MD+", "EA", "EA", "EA", "EA"],
        ["MD+", "EA", "EA", "EA", "VE*"],
        ["MD+", "EA", "EA", "VE*", "VE*"],
        ["EA", "EA", "VE*", "VE*", "VE*"],
    ],
}

# Three level 3 units a side meet in Thessaly, worth 2 to the attacking Government and 3 to the DSE.
# Each result gives: the points won by each, then the levels of each force. R has retreated.
RESULTS = {
    "½ A(-1)": (2, 0, "2 2 3", "3 3 3"),
    "A(-1)": (2, 0, "2 2 2", "3 3 3"),
    "½ A(-2)": (2, 0, "1 1 3", "3 3 3"),
    "½ A(+1)": (2, 0, "3 4 4", "3 3 3"),
    "A(+1)": (2, 0, "4 4 4", "3 3 3"),
    "½ A(+2)": (2, 0, "3 5 5", "3 3 3"),
    "½ D(-1)": (0, 3, "3 3 3", "2 2 3"),
    "D(-1)": (0, 3, "3 3 3", "2 2 2"),
    "½ D(-2)": (0, 3, "3 3 3", "1 1 3"),
    "½ D(+1)": (0, 3, "3 3 3", "3 4 4"),
    "D(+1)": (0, 3, "3 3 3", "4 4 4"),
    "½ D(+2)": (0, 3, "3 3 3", "3 5 5"),
    "MD": (0, 6, "3R", "3 3 3"),
    "OK": (0, 6, "3 3 3", ""),
    "EA": (2, 0, "3 3 3", "3R"),
    "VE": (4, 0, "3 3 3", ""),
}

APPROXIMATIONS = {
    10: [1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9, 10],
    20: [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16, 17, 18, 19],
    25: [2, 3, 4, 5, 7, 8, 9, 10, 12, 13, 14, 15, 17, 18, 19, 20, 22, 23, 24],
    30: [2, 3, 5, 6, 8, 9, 11, 12, 14, 15, 17, 18, 20, 21, 23, 24, 26, 27, 29],
}
BY_TABLE = {"percentages.method": "table"}


@pytest.mark.parametrize("table", CRTS)
def test_every_cell_is_as_printed_and_marked_so(table):
    rules = gcwsim.load("greece")
    assert tuple(rules.tables[table].columns) == COLUMNS
    assert [list(row) for row in rules.tables[table].cells] == CRTS[table]
    assert rules.mark(f"tables.{table}.1-1.1").kind == "printed"


def force(scene, side):
    units = [unit for unit in scene.units.values() if unit["side"] == side]
    return " ".join(sorted(f"{u['level']}{'R' * (u['region'] != 'Thessaly')}" for u in units))


@pytest.mark.parametrize("column", range(5), ids=COLUMNS)
def test_every_cell_does_what_the_results_tables_say(column):
    units = ["brigade-3 Thessaly"] * 3 + ["partisan-3 Thessaly"] * 3
    factors = {"brigade": max(1, 2 * column), "division": 6, "partisan": 2}
    rules = {f"units.{kind}.factors": (factor,) * 5 for kind, factor in factors.items()}
    for table, rows in CRTS.items():
        for roll, row in enumerate(rows, 1):
            cell = row[column]
            # Terror starts in the state that the cell's mark would change.
            starts = {"+": [[]], "*": [["Thessaly"]]}.get(cell[-1], [[], ["Thessaly"]])
            for terror in starts:
                scene = Scene(*units, rules=rules, terror=terror)
                scene.choose(remove_terror=True)
                scene.roll(roll).attack("government", (table, 0, [0, 1, 2]))
                won = scene.pi[0] - 50, scene.pi[1] - 40
                forces = force(scene, "government"), force(scene, "dse")
                assert (*won, *forces) == RESULTS[cell.rstrip("+*")], (table, roll)
                assert (scene.terror != set(terror)) == (cell[-1] in "+*"), (table, roll)


@pytest.mark.parametrize(
    ("totals", "row"),
    [
        (range(2, 5), ("tight", 20, 6)),
        (range(5, 9), ("area", 25, 4)),
        (range(9, 13), ("aggressive", 30, 2)),
    ],
)
def test_politics_table(totals, row):
    for total in totals:
        scene = Scene().roll(*[total // 2, total - total // 2] * 3).initiative(turn=1)
        assert scene.logged("politics", "doctrine", "limit", "duration") == [row]


@pytest.mark.parametrize(
    ("side", "kind", "cost"),
    [
        ("government", "division", 12),
        ("government", "brigade", 4),
        ("government", "lok", 5),
        ("government", "police", 2),
        ("government", "airstrike", 2),
        ("dse", "cadre", 2),
        ("dse", "front", 3),
        ("dse", "band", 2),
        ("dse", "partisan", 4),
    ],
)
def test_mobilization_costs(side, kind, cost):
    units = ("brigade Thessaly", "front Thessaly", "cadre Macedonia")
    region = "Macedonia" if kind == "front" else "Thessaly"
    item = kind if kind == "airstrike" else f"{kind} {region}"
    scene = Scene(*units, pi=(50, 10), declared=True).mobilize(side, item)
    assert scene.pi == ((51 - cost, 10) if side == "government" else (50, 10 - cost))  # 1 of Aid


def budget(government, dse, limit, rules=None):
    scene = Scene(rules=rules, pi=(government, dse), limit=limit).mobilize("government")
    return scene.logged("budget", "limit", "aid")[0]


@pytest.mark.parametrize("percent", [20, 25, 30])
def test_every_cell_of_the_approximation_table(percent):
    for index, column in enumerate(range(5, 100, 5)):
        cells = APPROXIMATIONS[percent][index], APPROXIMATIONS[10][index]
        for number in (max(1, column - 5), column - 1):
            assert budget(100 - number, number, percent, BY_TABLE) == cells


def test_numbers_past_the_approximation_table_use_its_last_column():
    assert budget(1, 95, 30, BY_TABLE) == (29, 10)


@pytest.mark.parametrize("rules", [None, BY_TABLE])
def test_the_sheets_worked_example(rules):
    assert budget(43, 40, 25, rules)[0] == 15


@pytest.mark.parametrize(
    ("government", "dse", "percent", "expected"),
    [(50, 40, 20, (10, 4)), (49, 41, 20, (11, 5)), (60, 1, 25, (10, 1)), (30, 99, 30, (21, 10))],
)
def test_exact_percentages_round_up(government, dse, percent, expected):
    assert budget(government, dse, percent) == expected
