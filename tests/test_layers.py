"""The order of imports, and that shared code knows no game."""

import ast
import re
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import gcwsim
from gcwsim.games import GAMES

PACKAGE = Path(gcwsim.__file__).parent
LAYERS = [
    *("cli", "gate", "pages", "experiments", "analysis", "charts", "runs"),
    *("examples", "games", "kit", "players", "engine", "rules", "tables", "stats"),
]


GAME_WORDS = re.compile(
    r"(?i:government|greece|greek|algeria|(?<![a-z])terror|resettl|politics|brian|brigade|cadre|placement)"
    r"|\b(DSE|dse|FLN|fln|PI|PSL|PSP|LOK|OAS)\b|^\W(costs|scenario)\W$|^\W(costs|optional)\.|^\Woptional\W$"
)
RELEASED = [("balance.py", '"scenario"')]
"""A key of the report's JSON."""


def nodes(layer):
    for path in sorted((PACKAGE / layer).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            yield path.name, node


def imports(layer):
    for file, node in nodes(layer):
        if isinstance(node, ast.ImportFrom) and node.module.startswith("gcwsim."):
            yield file, node.module.split(".")[1:]


@pytest.mark.parametrize("layer", LAYERS[1:])
def test_imports_run_down(layer):
    above = LAYERS[: LAYERS.index(layer)]
    upwards = [(file, parts) for file, parts in imports(layer) if parts[0] in above]
    # `Replay.to_html` is public, and loads the page only when it is called.
    assert upwards in ([], [("replay.py", ["pages", "replay"])])


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer != "games"])
def test_no_game_is_known_by_name(layer):
    assert [file for file, parts in imports(layer) if set(parts) & set(GAMES)] == []
    tests = (ast.unparse(node) for _, node in nodes(layer) if isinstance(node, ast.Compare))
    assert [test for test in tests if any(f"'{name}" in test for name in GAMES)] == []


@pytest.mark.parametrize("layer", [layer for layer in LAYERS if layer != "games"])
def test_no_game_s_words_are_in_shared_code(layer):
    """Docstrings may take their examples from the games."""
    found = []
    for file, node in nodes(layer):
        told = [getattr(node, name, "") for name in ("id", "attr", "name", "arg")]
        if not isinstance(node, ast.Expr):
            parts = ast.iter_child_nodes(node)
            told += [f'"{each.value}"' for each in parts if type(each) is ast.Constant]
        found += [(file, text) for text in told if GAME_WORDS.search(str(text))]
    assert [each for each in found if each not in RELEASED] == []


def test_no_modules_import_each_other():
    needs = {}
    for path in PACKAGE.rglob("*.py"):
        name = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        found = ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        needs[name] = {node.module for node in found if isinstance(node, ast.ImportFrom)}
    # A cycle raises an error that names its modules.
    assert set(TopologicalSorter(needs).static_order()) >= set(needs)
