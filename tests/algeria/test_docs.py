"""The pages on Algeria name what exists, and leave out no assumption or weight."""

import re
from importlib import import_module
from pathlib import Path

from gcwsim.games import load
from gcwsim.games.algeria.spec.weights import PLAYERS

DOCS = Path(__file__).parents[2] / "docs"
GUIDE, READINGS, STYLES = (
    (DOCS / name).read_text(encoding="utf-8")
    for name in ("algeria.md", "algeria-rules.md", "players.md")
)
RULES = load("algeria")


def test_each_name_in_the_tables_is_a_key_or_a_function():
    rows = "".join(line for line in READINGS.splitlines() if line.startswith("|"))
    for name in re.findall("`(.+?)`", rows):
        if not any(f"{key}.".startswith(f"{name}.") for key in RULES.flat):
            module, function = name.split(".")
            assert callable(getattr(import_module(f"gcwsim.games.algeria.play.{module}"), function))


def test_each_assumption_is_listed():
    for key, mark in RULES.marks.items():
        assert f"`{key}`" in READINGS or not (mark.range or mark.alternatives), key


def test_each_style_is_listed():
    for player in PLAYERS:
        for name in player.built_in:
            assert f"`{name}`" in STYLES, name


def test_the_example_of_a_new_type_loads(tmp_path):
    (path := tmp_path / "variant.toml").write_text(re.findall(r"```toml\n(.*?)```", GUIDE, re.S)[1])
    assert load(path)["units.mountain.like"] == "brigade"


def test_the_example_variant_loads(tmp_path):
    (path := tmp_path / "variant.toml").write_text(re.findall(r"```toml\n(.*?)```", GUIDE, re.S)[0])
    assert load(path)["tables.events.event.65-66"] == "camus"
