"""Each refusal names its cause."""

import pytest

from gcwsim import InputError, load

GREECE = 'extends = "greece"\n'
ATHENS = "map.regions.Athens"


def problems(source, overrides=None):
    with pytest.raises(InputError) as caught:
        load(source, overrides)
    return caught.value.problems


def set_up(*entries):
    return {"setup.units": [{"region": "Athens", "type": "brigade"} | e for e in entries]}


def kinetic(header, *rows):
    lines = [f"{row}," + ",".join(["EA"] * len(header)) for row in rows or ("1-3", "4-6")]
    return {"tables.kinetic": "\n".join(["roll," + ",".join(header), *lines])}


def islands(count):
    plain = {"terrain": "rural", "boxes": 1, "neighbours": []}
    return {"map.regions": [{"name": f"R{i}"} | plain for i in range(count)], "setup.units": []}


REFUSED = [
    ({"costs.brigde": 3}, "unknown key 'costs.brigde'; did you mean 'costs.brigade'?"),
    ({"cost.brigade": 3}, "did you mean 'costs.brigade'?"),
    ({"costs.turn_limit": 3}, "did you mean 'turn_limit'?"),
    ({"": 1}, "unknown key ''"),
    ({"costs": 3}, "costs should be a table of keys, not 3"),
    ({"costs.brigade.x": 1}, "has no part named 'x'"),
    ({"costs.brigade": "three"}, "costs.brigade should be a whole number, not 'three'"),
    ({"costs.brigade": 2.5}, "should be a whole number, not 2.5"),
    ({"costs.brigade": True}, "should be a whole number, not True"),
    ({"costs.brigade": "25%"}, "should be a whole number"),
    ({"costs.brigade": -1}, "should be at least 0"),
    ({"costs.brigade": 2**64}, "should be at most 999"),
    ({"turn_limit": 1001}, "turn_limit should be at most 1000"),
    ({"politics.doctrine": "agressive"}, "did you mean 'aggressive'?"),
    ({"politics.duration": 0}, "be 'rolled' or be at least 1"),
    ({"optional.stalin_score": "maybe"}, "should be true or false"),
    ({f"{ATHENS}.x": float("nan")}, "finite"),
    ({"start.dse": 99, "pi.maximum": 98}, "start.dse: is above pi.maximum"),
    ({"units.lok.factors": [1]}, "lok and commando"),
    ({"units.division.factors": [1]}, "divisions break into brigades"),
    ({"counters.brigade": 500}, "the limit is 512"),
    (islands(65), "at most 64 items"),
    ({"percentages.columns": [2, 1]}, "must rise"),
    ({"percentages.rows.10": [1]}, "has 1 of 19 columns"),
    ({"percentages.rows.ten": [1] * 19}, "name a row by its percentage"),
    ({"results.XX.times": 2}, "results.XX: 'points' is missing"),
    ({"results.md.points": "attacker"}, "reads the same as the result 'MD'"),
    ({"results.X+.points": "attacker"}, "does not end in + or *"),
    ({"results.MD.attackers.levels": 1}, "either levels or eliminated"),
    ({"results.MD.defenders.share": "all"}, "goes with levels or eliminated"),
    ({"map.regions.Athen.boxes": 2}, "did you mean 'Athens'?"),
    ({f"{ATHENS}.name": "Patras"}, "2 Regions are named 'Patras'"),
    ({f"{ATHENS}.boxes": 0}, "any other at least one"),
    ({f"{ATHENS}.closes": True}, "only a Foreign Region can close"),
    ({f"{ATHENS}.neighbours": ["Athens"]}, "cannot border itself"),
    ({f"{ATHENS}.neighbours": ["Boetia"]}, "no Region is named 'Boetia'; did you mean 'Boeotia'?"),
    ({f"{ATHENS}.neighbours": ["Albania"]}, "one-way border: Albania does not list Athens"),
    (set_up({"region": "Athena"}), "did you mean 'Athens'?"),
    (set_up({"type": "brigde"}), "did you mean 'brigade'?"),
    (set_up({"count": 99}), "counters.brigade: the set-up uses 99"),
    (set_up({"level": 8}), "level 8 is above its highest"),
    (set_up({"box": 8}), "there is no box 8"),
    (set_up({"region": "Albania"}), "never go abroad"),
    (set_up({"box": 1}, {"type": "cadre", "box": 1}), "would hold both sides"),
    (set_up({"type": "front", "count": 2}), "only one Front"),
    (set_up({"type": "front", "region": "Albania"}), "only in Urban and Rural"),
    ({"tables.kinetc": "k.csv"}, "did you mean 'kinetic'?"),
    ({"tables.kinetic": "absent.csv"}, "absent.csv: no such file"),
    ({"tables.kinetic": 3}, "give a file name or a text grid"),
    ({"tables.kinetic.4-1": "EA"}, "name a cell by its table, column and roll"),
    ({"tables.kinetic.5-1.3": "EA"}, "has no column '5-1'"),
    ({"tables.kinetic.4-1.7": "EA"}, "has no row '7'"),
    ({"costs.commando": 3}, "the built-in type commando has no value of its own under costs"),
    ({"tables.kinetic.4-1.3": "VEE"}, "tables.kinetic.4-1.3: unknown result code 'VEE'"),
    ({"tables.politics.doctrine.7": "Loose"}, "unknown doctrine 'Loose'"),
    ({"tables.politics.limit.7": "101%"}, "not a whole percentage"),
    ({"tables.politics.duration.7": "0"}, "not a number of turns"),
    ({"tables.politics": "2d6,doctrine\n2-7,area\n8-12,area"}, "doctrine, limit and duration"),
    ({"dice.kinetic": "2d6"}, "a roll of 7-12 on 2d6 has no row"),
    ({"dice.kinetic": "d66"}, "must be a sum of dice"),
    ({"dice.kinetic": "coin"}, "'coin' names no dice"),
    (kinetic(["1-1", "2-1"], "1-4", "4-6"), "a roll of 4 on d6 has 2 rows"),
    (kinetic(["2-1", "1-1", "3-1"]), "odds must rise"),
    (kinetic(["weak", "strong"]), "'weak' is not odds"),
    (kinetic([f"{n}:1" for n in range(1, 66)]), "limit of 64 columns by 400 rows"),
]


@pytest.mark.parametrize(("overrides", "message"), REFUSED, ids=[row[1] for row in REFUSED])
def test_a_bad_value(overrides, message):
    assert message in "\n".join(problems("greece", overrides))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "with the rules that it changes"),
        ("[costs]\n" + GREECE, "above any [section]"),
        ('extends = "grece"', "did you mean 'greece'?"),
        ('extends = "variant.toml"', "runs in a cycle"),
        ("extends = greece", "line 1, column 11): extends = greece; put text in quotes"),
        ("extends = “greece”", "straight quotes"),
        (GREECE + "optional.stalin_score = True", "lower case"),
        (GREECE + 'tables.civic = "C:\\Users\\civic.csv"', "in place of each backslash"),
        (GREECE + '[cells]\ncivic.<1-1.3 = "EA"', "put the key in quotes"),
        (GREECE + "[costs]\n[costs]", "further up"),
        (GREECE + "tables = 3", "'tables' must be a table"),
        (GREECE + "a = " + "[" * 2000 + "]" * 2000, "nested too deeply"),
        (GREECE + "#" * 2**20, "limit of 1 MB"),
        (b"\x89PNG\r\n\x1a\n\x00\x01", "not a text file"),
    ],
    ids=lambda value: ascii(value[:24]),
)
def test_a_bad_file(write, text, message):
    (problem,) = problems(write(text))
    assert message in problem
    assert "variant.toml" in problem


def test_every_problem_is_told_at_once_with_the_file_that_caused_it(write):
    write(GREECE + "costs.brigde = 3\nstart.dse = 0", "first.toml")
    text = f'extends = "first.toml"\ncounters.brigade = 0\n{ATHENS}.dse = -1\n'
    found = problems(write(text + 'cells."kinetic.1-1.1" = "XX"'), {"turn_limit": 0})
    files = {
        "costs.brigde": "first.toml",
        "start.dse": "first.toml",
        "counters.brigade": "variant.toml",
        f"{ATHENS}.dse": "variant.toml",
        "kinetic.1-1.1": "variant.toml",
        "turn_limit": "",
    }
    assert len(found) == len(files)
    for key, file in files.items():
        (problem,) = (problem for problem in found if key in problem)
        assert f"{file}: " in problem if file else ".toml" not in problem


def test_one_fault_brings_no_false_complaints():
    own = {"results.NE.points": "attacker", "tables.kinetic.1-1.1": "NE"} | islands(2)
    own["map.regions"][0] |= {"boxes": -1}
    assert len(problems("greece", own)) == 1
    own["map.regions"][0] |= {"boxes": 1, "terrain": "sea"}
    assert len(problems("greece", own)) == 1


def test_a_cycle_names_its_files(write):
    write('extends = "b.toml"', "a.toml")
    (problem,) = problems(write('extends = "a.toml"', "b.toml"))
    assert [step[-6:] for step in problem.split(" → ")] == ["b.toml", "a.toml", "b.toml"]


def test_the_limits_themselves_are_allowed(write):
    paths = [write(GREECE, "1.toml")]
    paths += [write(f'extends = "{n}.toml"', f"{n + 1}.toml") for n in range(1, 17)]
    assert len(load(paths[15], islands(64) | {"turn_limit": 1000}).values.map.regions) == 64
    assert "more than 16 deep" in problems(paths[16])[0]


def test_a_flood_of_problems_is_cut_short():
    found = problems("greece", {f"key{n}": 1 for n in range(80)})
    assert (len(found), found[-1]) == (51, "and 30 more")
