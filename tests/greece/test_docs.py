"""The two pages on the Greek rules name only what exists."""

import re
from importlib import import_module
from pathlib import Path

import pytest

import gcwsim
from tests.greece.referee import referee

DOCS = Path(__file__).parents[2] / "docs"
SHEET = (DOCS / "greece-sheet.md").read_text(encoding="utf-8")
ASSUMPTIONS = (DOCS / "assumptions.md").read_text(encoding="utf-8")
RULES = gcwsim.load("greece")


def quoted_in_column(page, heading):
    """What stands in backticks under this heading, in every table that has it."""
    found = []
    for table in re.findall(r"(?:^\|.*\n)+", page, re.MULTILINE):
        head, _, *rows = ([c.strip() for c in line.split("|")] for line in table.splitlines())
        if heading in head:
            found += re.findall("`(.+?)`", " ".join(row[head.index(heading)] for row in rows))
    assert found
    return found


def test_each_function_named_exists():
    for name in quoted_in_column(SHEET, "Function"):
        module, _, function = name.rpartition(".")
        package = "gcwsim" if module.startswith("engine.") else "gcwsim.games.greece"
        defined = getattr(import_module(f"{package}.{module}"), function)
        assert defined.__module__ == f"{package}.{module}", name


@pytest.mark.parametrize("page", [SHEET, ASSUMPTIONS], ids=["sheet", "assumptions"])
def test_each_key_named_exists(page):
    for key in quoted_in_column(page, "Keys"):
        assert any(f"{known}.".startswith(f"{key}.") for known in RULES.flat), key


def test_each_switch_named_departs_from_the_default():
    for switch in quoted_in_column(ASSUMPTIONS, "Switch"):
        key, value = switch.split("=")
        assert value in [str(other).lower() for other in RULES.mark(key).alternatives], switch


def test_each_assumed_value_and_alternative_is_on_the_page():
    for key, mark in RULES.marks.items():
        if mark.kind == "assumed" or mark.alternatives:
            section = key.split(".")[0]
            assert re.search(rf"`({re.escape(key)}|{section})[`=]", ASSUMPTIONS), key


def test_the_example_of_a_typed_in_map_plays(tmp_path):
    path = tmp_path / "real.toml"
    page = (DOCS / "rules-files.md").read_text(encoding="utf-8")
    example = re.search(r"## Your own map.*?```toml\n(.*?)```", page, re.DOTALL)[1]
    path.write_text(example, encoding="utf-8")
    rules = gcwsim.load(path)
    position = referee(rules.to_data(), gcwsim.replay(rules).events)
    assert list(position.regions) == ["Port", "Plain", "Peak", "Abroad"]
