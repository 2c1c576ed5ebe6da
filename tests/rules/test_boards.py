"""The key `board` changes what lies under a user's edits, and never the edits."""

from pathlib import Path

import pytest

from gcwsim import InputError, load, read_run
from gcwsim.experiments.shared.command_line import rules_arguments
from gcwsim.games import GAMES, restore
from gcwsim.rules.variant import write_variant
from gcwsim.runs.rules_file import write_changes
from tests.rules.books import Editor

BOARDS = GAMES["greece"].boards
RELEASED = Path(__file__).parents[1] / "runs" / "format-1" / "greece"
EDITS = {"start.government": 61, "map.regions.Athens.dse": 7, "tables.kinetic.4-1.3": "VE*"}


def board(number):
    return load("greece", {"board": number})


def test_each_board_has_its_file():
    files = (GAMES["greece"].schema.folder / "boards").iterdir()
    assert (0, *sorted(int(file.stem) for file in files)) == BOARDS
    assert len({str(board(number).values.map) for number in BOARDS}) == len(BOARDS) >= 9
    assert GAMES["algeria"].boards == ()


@pytest.mark.parametrize("number", BOARDS[1:])
def test_a_board_is_one_change_and_holds_only_assumed_values(number):
    rules, default = board(number), load()
    assert rules.edits == {"board": number} and rules.name_suffix == f" (board {number})"
    assert [change.key for change in rules.changes(default)] == ["board"]
    assert rules.flat.keys() == default.flat.keys()
    for key in (key for key in rules.flat if rules[key] != default[key]):
        assert rules.mark(key).kind == default.mark(key).kind == "assumed", key
        assert not key.endswith((".name", ".neighbours", ".terrain"))
        low, high = default.mark(key).range or (rules[key],) * 2
        assert low <= rules[key] <= high, key
        if default.mark(key).alternatives:
            assert rules.mark(key).alternatives == (default[key],), key


@pytest.mark.parametrize("number", BOARDS)
def test_edits_lie_over_the_board_wherever_it_is_chosen(write, number):
    lines = "".join(f'"{key}" = {value!r}\n' for key, value in EDITS.items())
    edited = write(f'extends = "greece"\n{lines}', "edited.toml")
    write(f'extends = "greece"\nboard = {number}', "chosen.toml")
    ways = [
        load("greece", {**EDITS, "board": number}),
        load(edited, {"board": str(number)}),
        load(load(load(edited), {"board": 5}), {"board": number}),
        load(write(f'extends = "edited.toml"\nboard = {number}', "over.toml")),
        load(write(f'extends = "chosen.toml"\n{lines}', "under.toml")),
        load(restore(load(edited, {"board": 2}).to_data()), {"board": number}),
    ]
    for rules in ways:
        assert rules.flat == {**board(number).flat, **EDITS}
        assert {key for key in rules.flat if rules.mark(key).kind == "edited"} == set(EDITS)
        assert restore(rules.to_data()).edits == rules.edits


def test_a_value_given_stays_even_if_it_was_the_default_s(write):
    default, other = load()["start.government"], board(1)
    assert other["start.government"] != default
    file = write(f'extends = "greece"\nstart.government = {default}')
    for given in (load(file), load("greece", {"start": {"government": default}})):
        moved = load(given, {"board": 1})
        assert moved.flat == {**other.flat, "start.government": default}


def test_a_map_written_whole_stays_whole():
    regions = load().values.model_dump(exclude_defaults=True)["map"]["regions"]
    own = load("greece", {"map.regions": regions})
    assert all(load(own, {"board": n}).values.map == own.values.map for n in BOARDS)


@pytest.mark.parametrize("number", BOARDS)
def test_any_board_s_set_up_fits_every_board(number):
    own = load("greece", {"setup": board(number).values.setup.model_dump()})
    assert all(load(own, {"board": n}).values.setup == own.values.setup for n in BOARDS)


def test_whatever_fitted_the_first_board_fits_the_default():
    first, default = board(1), load()
    for key, value in first.flat.items():
        if key.startswith("counters.") or key.endswith(".boxes"):
            assert default[key] >= value, key
        elif key.startswith("start."):
            assert default[key] <= value, key
        elif key.endswith(".factors"):
            assert len(default[key]) == len(value), key
    for now, then in zip(default["setup.units"], first["setup.units"], strict=True):
        assert now["level"] <= then["level"] and now | {"level": then["level"]} == then


def test_rules_stored_before_there_were_boards_are_on_board_1():
    stored = read_run(RELEASED).rules
    assert stored.edits == {"turn_limit": 8}
    for rules in (restore(stored.to_data()), load(stored, {"turn_limit": 8})):
        assert rules.edits == {"board": 1, "turn_limit": 8}
    assert load(stored, {"board": 0}) == load("greece", {"turn_limit": 8})


def test_files_and_commands_name_the_board_and_not_its_values(tmp_path):
    rules = load("greece", {"board": 3, "costs.brigade": 3})
    new, tuned = tmp_path / "new.toml", tmp_path / "tuned.toml"
    write_variant(new, rules, load(), "greece", workbook=False, overwrite=False)
    write_changes(tuned, rules, "greece", "")
    for file in (new, tuned):
        assert load(file) == rules
        assert load(file, {"board": 4}).edits == {"board": 4, "costs.brigade": 3}
    words = rules_arguments(restore(rules.to_data()))
    assert words == ["greece", "--set", "board=3", "--set", "costs.brigade=3"]


@pytest.mark.parametrize("chosen_in", ["new", "a file that it extends", "its cell"])
def test_a_workbook_s_edits_lie_over_its_board(tmp_path, write, chosen_in):
    arguments = {
        "new": ["--set", "board=3"],
        "a file that it extends": ["--extends", str(write('extends = "greece"\nboard = 3'))],
        "its cell": [],
    }[chosen_in]
    editor = Editor(tmp_path / "mine.xlsx", *arguments)
    editor.cell("settings", "board", "value").value = 3
    # On a sheet that shows board 3, the default board's value is an edit like any other.
    value = load()["start.dse"] if arguments else 61
    editor.cell("settings", "start.dse", "value").value = value
    rules = load(editor.save())
    assert rules.edits == {"board": 3, "start.dse": value}
    assert load(rules, {"board": 4}).edits == {"board": 4, "start.dse": value}


@pytest.mark.parametrize("value", [-1, len(BOARDS), 1.5, True, "../greece", [1], {"a": 1}])
def test_an_unknown_board_is_refused(value):
    with pytest.raises(InputError, match="board") as refusal:
        load("greece", {"board": value})
    assert len(refusal.value.problems) == 1


def test_algeria_has_no_boards():
    with pytest.raises(InputError, match="unknown key 'board'"):
        load("algeria", {"board": 1})
