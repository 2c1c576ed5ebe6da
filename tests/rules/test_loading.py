"""Extending, overriding and marking rules."""

import json

import numpy as np
import pytest

from gcwsim import InputError, load
from gcwsim.games import LOADER, restore
from gcwsim.rules.files import parse_value
from gcwsim.tables.writer import to_workbook
from tests.tables.fixtures import KINETIC, joined

GREECE = 'extends = "greece"\n'
ALL_EA = "roll,<1-1,1-1\n1-3,EA,EA\n4-6,EA,EA\n"


def changed(rules):
    return {change.key: change.after for change in rules.changes()}


def test_a_chain_of_files_with_paths_relative_to_each(write):
    write(ALL_EA, "old/k.csv")
    write(GREECE + 'costs = {brigade = 3, lok = 6}\ntables.kinetic = "k.csv"', "old/first.toml")
    rules = load(write('extends = "old/first.toml"\ncosts.brigade = 2'))
    assert [rules[f"costs.{unit}"] for unit in ("brigade", "lok", "police")] == [2, 6, 2]
    assert rules.tables["kinetic"].columns == ("<1-1", "1-1")
    assert (rules.name, rules.base.name) == ("variant", "greece")


def test_the_order_is_tables_then_cells_then_overrides(write):
    write(ALL_EA, "k.csv")
    cells = '[cells]\n"kinetic.1-1.2" = "MD+"\n"kinetic.1-1.5" = "MD+"\n'
    path = write(GREECE + cells + '[tables]\nkinetic = "k.csv"')
    rules = load(path, {"tables.kinetic.1-1.6": "VE*"})
    assert rules.tables["kinetic"].cells == (("EA", "MD+"), ("EA", "VE*"))


def test_an_overridden_cell_is_set_after_its_table():
    rules = load("greece", {"tables.kinetic.1-1.1": "OK", "tables.kinetic": ALL_EA})
    assert rules.tables["kinetic"].cells == (("EA", "OK"), ("EA", "EA"))


def test_maps_merge_and_lists_replace(write):
    rules = load(write(GREECE + "[units.band]\nfactors = [2, 5]"))
    assert changed(rules) == {"units.band.factors": [2, 5]}


@pytest.mark.parametrize(
    "text",
    ["[map.regions.Athens]\ndse = 9", '"map.regions.Athens.dse" = 9', "map.regions.Athens.dse = 9"],
)
def test_a_region_is_reached_by_name(write, text):
    assert changed(load(write(GREECE + text))) == {"map.regions.Athens.dse": 9}


def test_a_region_is_added_by_name(write):
    rules = load(write(GREECE + '[map.regions.Crete]\nterrain="rural"\nboxes=1\nneighbours=[]'))
    assert [r.name for r in rules.values.map.regions[-2:]] == ["Bulgaria", "Crete"]


def test_loading_leaves_the_base_alone():
    before = dict(load().flat)
    load("greece", {"map.regions.Athens.dse": 9, "tables.civic.1-1.1": "A(+1)"})
    assert load("greece", {"turn_limit": before["turn_limit"]}).flat == before


@pytest.mark.parametrize("name", LOADER.schemas)
def test_every_built_in_value_is_marked_and_every_assumption_explained(name):
    rules = load(name)
    marks = [rules.mark(key) for key in rules.flat]
    assert {mark.kind for mark in marks} == {"printed", "reported", "assumed"}
    assert all(mark.why for mark in marks if mark.kind == "assumed")


@pytest.mark.parametrize("name", LOADER.schemas)
def test_every_range_and_alternative_is_valid(name):
    for key, mark in load(name).marks.items():
        for value in (*mark.range, *mark.alternatives):
            assert load(name, {key: value})[key] == value


def test_a_changed_value_is_edited_whatever_the_file_claims(write):
    path = write(GREECE + '[costs]\nbrigade = {value = 3, mark = "printed"}\nlok = 5')
    rules = load(path, {"tables.kinetic.4-1.3": "VE*"})
    keys = ["costs.brigade", "costs.lok", "tables.kinetic.4-1.3", "tables.kinetic.4-1.4"]
    assert [rules.mark(key).kind for key in keys] == ["edited", "printed"] * 2


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: text.replace(" ", "\u00a0"),
        lambda text: f"```toml\n{text}```\n",
        lambda text: text.replace("greece", "Greece").replace("= 3", '= "3"'),
    ],
)
def test_files_as_people_save_them(write, save):
    text = GREECE + '[costs]\nbrigade = 3\n[cells]\n"civic.2-1.1" = "½ A(+2)"\n'
    assert changed(load(write(save(text)))) == {"costs.brigade": 3, "tables.civic.2-1.1": "½ A(+2)"}


@pytest.mark.parametrize(
    ("key", "given", "meant"),
    [
        ("costs.brigade", np.int64(3), 3),
        ("costs.brigade", np.float64(3), 3),
        ("politics.limit", "25%", 25),
        ("politics.doctrine", "Tight", "tight"),
        ("optional.stalin_score", "yes", True),
        ("units.band.factors", (2, "3"), [2, 3]),
        ("tables.civic.2-1.1", "1/2 a(−1) *", "½ A(-1)*"),
    ],
)
def test_values_whose_meaning_is_plain(key, given, meant):
    assert changed(load("greece", {key: given})) == {key: meant}


@pytest.mark.parametrize("source", ["sub/k.csv", "sub\\k.csv", "book.xlsx", "book.xlsx#kinetic"])
def test_ways_to_name_a_table_file(write, source):
    edited = KINETIC.with_cell(0, 0, "EA")
    write(joined(edited.lines()), "sub/k.csv")
    write(to_workbook({"old": KINETIC, "kinetic": edited}), "book.xlsx")
    rules = load(write(GREECE + f"tables.kinetic = '{source}'"))
    assert changed(rules) == {"tables.kinetic.<1-1.1": "EA"}


def test_a_table_for_larger_dice_is_never_quietly_cut_short():
    table = "d10,1-1,2-1\n1-6,MD,EA\n7-10,EA,VE"
    assert load("greece", {"tables.kinetic": table})["dice.kinetic"] == "d10"
    unheaded = load("greece", {"tables.kinetic": table.replace("d10", "roll")})
    assert unheaded.notes == ("tables.kinetic: d6 never rolls 7-10",)
    with pytest.raises(InputError, match="headed d10, but is rolled on d6"):
        load("greece", {"tables.kinetic": table, "dice.kinetic": "d6"})
    with pytest.raises(InputError, match="headed d10, but is rolled on d6"):
        load("algeria", {"tables.combat": "d10,1,2+\n1-6,0,1\n7-10,1,2"})


def test_what_was_interpreted_is_noted():
    dated = joined([("roll", "<1-1", "1-Jan", "1-Feb", "1-Mar", "1-Apr"), *KINETIC.lines()[1:]])
    rules = load("greece", {"tables.kinetic": dated})
    assert rules == load()
    assert "'1-Feb' as 2-1" in rules.notes[0]


@pytest.mark.parametrize("name", LOADER.schemas)
def test_stored_rules_come_back(name):
    rules = load(name, {"turn_limit": 7})
    assert restore(json.loads(json.dumps(rules.to_data()))) == rules != load(name)


def test_names_stay_text_in_a_notebook():
    rules = load("greece", {"results.<script>.points": "attacker", "cells.civic.1-1.1": "<script>"})
    assert "<script>" not in rules._repr_html_()
    assert "&lt;script&gt;" in rules._repr_html_()


def test_values_typed_on_the_command_line():
    texts = ["3", "True", "tight", "[1, 2]", "2026-01-01"]
    assert list(map(parse_value, texts)) == [3, True, "tight", [1, 2], "2026-01-01"]


def test_an_unknown_key_cannot_be_read():
    with pytest.raises(InputError, match=r"did you mean 'costs\.brigade'"):
        load()["costs.brigde"]
