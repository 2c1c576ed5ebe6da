"""The rules files against the chart sheet and the 2015 rules, typed again here."""

from collections import Counter

import pytest

from gcwsim.errors import InputError
from gcwsim.games import game_of, load, restore
from gcwsim.games.algeria.codes import LOWEST_ROLL, Table
from gcwsim.runs.job import Job

EDITIONS = ("algeria", "algeria-2015")
SHEET = {
    (1, 1): "0 0 0 0 1 1", (2, 4): "0 0 0 1 1 2", (5, 8): "0 0 1 1 2 2", (9, 15): "0 1 1 2 2 2",
    (16, 24): "1 1 2 2 2 3", (25, 36): "1 1 2 2 3 4", (37, 50): "1 2 2 3 4 4",
    (51, 1000): "2 2 3 4 4 5",
}  # fmt: skip
OF_2015 = {
    (1, 1): "0 0 0 0 0 1", (2, 4): "0 0 0 1 1 2", (5, 8): "1 1 2 2 2 3", (9, 15): "1 2 3 3 4 5",
    (16, 24): "2 4 5 5 6 8", (25, 1000): "3 5 7 8 10 12",
}  # fmt: skip
EVENTS = {
    "algeria": "arms_shipment " * 6 + "elections " * 2 + "un_debate " * 2 + "purge " * 2
    + "morocco " * 2 + "tunisia " * 2,
    "algeria-2015": "arms_shipment " * 3 + "rivalry " * 3 + "elections " * 2 + "un_debate " * 2
    + "purge " * 2 + "independence " * 4,
}  # fmt: skip


def tables(edition):
    return Job.of(edition).packed[0].rules.tables


@pytest.mark.parametrize(("edition", "printed"), [("algeria", SHEET), ("algeria-2015", OF_2015)])
def test_every_combat_cell_reaches_the_kernel(edition, printed):
    packed = tables(edition)
    for firepowers, hits in printed.items():
        for firepower in firepowers:
            assert " ".join(map(str, packed.hits[:6, packed.column[firepower]])) == hits


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_event_roll(edition):
    packed, known = tables(edition), list(load(edition).values.events)
    rolls = [10 * tens + units for tens in range(1, 7) for units in range(1, 7)]
    found = [known[packed.event[packed.row[Table.EVENTS, roll - LOWEST_ROLL]]] for roll in rolls]
    rest = "nato nato suez suez amnesty amnesty sartre sartre"
    assert found == ("no_event " * 12 + EVENTS[edition] + rest).split()


def test_every_success_cell_and_beyond_both_ends():
    packed = tables("algeria")
    rows = packed.row[Table.SUCCESS, -2 - LOWEST_ROLL : 10 - LOWEST_ROLL]
    cells = [f"{packed.number[r]}{'+' * packed.setback[r]}{'@' * packed.triumph[r]}" for r in rows]
    assert " ".join(cells) == "0+ 0+ 0+ 1+ 1 1 2 2 3@ 4@ 5@ 5@"


@pytest.mark.parametrize(
    ("kind", "counters", "firepower", "rating"),
    [
        ("division", 13, 25, 1),
        ("dispersed", None, 12, 2),
        ("brigade", 4, 6, 1),
        ("elite", 7, 9, 2),
        ("algerian", 6, 5, 1),
        ("police", 10, 2, 2),
        ("cadre", 30, 1, 4),
        ("band", 24, 2, 3),
        ("failek", 10, 4, 2),
        ("front", 16, 3, 3),
    ],
)
def test_units(kind, counters, firepower, rating):
    flat = load("algeria").flat
    found = flat.get(f"units.{kind}.contact") or flat[f"units.{kind}.evasion"]
    assert (flat.get(f"counters.{kind}"), flat[f"units.{kind}.firepower"], found) == (
        (counters, firepower, rating)
    )


@pytest.mark.parametrize(
    ("scenario", "psl", "points", "forces"),
    [
        (1954, [65, 50], [0, 0, 0, 0], [0, 3, 1, 3, 3, 7, 0, 0, 4]),
        ("1958", [50, 60], [6, 4, 2, 3], [11, 3, 7, 5, 8, 10, 15, 1, 7]),
        (1960, [45, 45], [7, 5, 3, 4], [13, 1, 7, 6, 6, 8, 16, 3, 4]),
    ],
)
def test_scenarios(scenario, psl, points, forces):
    job = Job.of(load("algeria", {"scenario": scenario}))
    packed = job.packed[0].rules.scenario
    placed = sum(
        (Counter(e.model_dump(exclude={"area"})) for e in job.rules.values.set_up.forces), Counter()
    )
    assert (packed.psl.tolist(), packed.stock[:4].tolist()) == (psl, points)
    assert [placed[kind] for kind in job.rules.values.counters.model_dump()] == forces
    assert restore(job.rules.to_data()) == job.rules


def test_the_map():
    places = game_of(rules := load("algeria")).places(rules)
    terrain = Counter(place.terrain for place in places)
    assert terrain == {"urban": 3, "rural": 14, "remote": 8, "foreign": 3}
    assert sum(len(area.borders) for area in rules.values.map.areas) == 2 * 28


@pytest.mark.parametrize("edition", EDITIONS)
def test_every_value_is_marked_and_every_assumption_can_be_varied(edition):
    rules = load(edition)
    for key in rules.flat:
        mark = rules.mark(key)
        assert mark.kind in ("printed", "reported", "assumed") and mark.why, key
        assert mark.kind != "assumed" or mark.range or mark.alternatives, key
        for value in (*mark.range, *mark.alternatives):
            assert load(rules, {key: value})[key] == value


def test_start_overrides_the_scenario():
    rules = load("algeria", {"scenario": 1960, "start.fln": 20})
    assert Job.of(rules).packed[0].rules.scenario.psl.tolist() == [45, 20]


def forces(**entry):
    return {"scenarios.1954.forces": [entry]}


@pytest.mark.parametrize(
    ("edits", "message"),
    [
        ({"scenario": 1955}, "choose from 1954, 1958, 1960"),
        ({"counters.cadre": 64}, "at most 63"),
        ({"counters.front": 3}, "sets up 4, of a mix of 3"),
        (
            {f"counters.{k}": 63 for k in load("algeria").values.counters.model_dump()},
            "limit of 512",
        ),
        ({"psl.maximum": 60}, "above psl.maximum"),
        ({"psl.low": 70}, "below psl.high"),
        ({"depreciation.steps": [5, 1]}, "higher than the last"),
        ({"events.purge.amount": "2d8"}, "such as 2d6"),
        ({"tables.events.event.11": "sartr"}, "did you mean 'sartre'"),
        ({"tables.success.result.4": "2!"}, "followed by \\+ or @"),
        ({"tables.coup.result.7": "lots"}, "not a coup result"),
        ({"tables.combat.1.1": "100"}, "hits from 0 to 99"),
        ({"tables.combat": "die | 1-4 | 6+\n1-3 | 0 | 1\n4-6 | 1 | 2"}, "no gap"),
        ({"tables.success": "die | result\n1-3 | 1\n4-6 | 2\n8 | 3"}, "roll of 7 has no rows"),
        ({"map.areas.Setif.borders": []}, "one-way"),
        ({"map.areas.Setif.wilaya": ""}, "in a wilaya"),
        ({"map.areas.Morocco.terrain": "france"}, "only one area can be France"),
        ({"independence.countries.morocco": ["Oran"]}, "not a foreign area"),
        ({"scenario": 1960, "border_zone.modifiers": [0]}, "only 1 steps"),
        (forces(area="Orann", cadre=1), "did you mean 'Oran'"),
        (forces(area="Batna", front=1), "a Remote area none"),
        (forces(area="France", band=1), "one Cadre at most"),
        (forces(area="Tunisia", band=1), "until it is independent"),
        (forces(area="Tunisia", elite=1), "closed to Government"),
    ],
)
def test_unsafe_rules_are_refused_with_the_cause(edits, message):
    with pytest.raises(InputError, match=message):
        load("algeria", edits)
