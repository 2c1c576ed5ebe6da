"""No rounding turns a rare thing into never, or a common one into always."""

import ast
import re
from pathlib import Path

import pytest

import gcwsim
from gcwsim.gate.bounds import WinRate
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.tables.meaning import Chance, figure_text


@pytest.mark.parametrize(
    ("wins", "games", "text"),
    [
        (7775, 7776, "99.99% (99.9 to 99.998)"),
        (1, 7776, "0.01% (0.002 to 0.1)"),
        (0, 100_000, "0.0% (0.000 to 0.004)"),
        (50, 50, "100.0% (92.9 to 100.0)"),
        (521, 1000, "52.1% (49.0 to 55.2)"),
    ],
)
def test_a_rate_prints_as_all_or_none_only_if_it_is(wins, games, text):
    assert wilson(wins, games).percent() == text


def test_so_does_an_exact_chance():
    assert "99.99%" in figure_text(Chance(7775, 7776))
    assert figure_text(Chance(6**30 - 1, 6**30)) == "over 99.999999%"


def test_so_does_the_gate():
    assert WinRate("", None, 1).shown(wilson(7775, 7776)) == "99.99% (99.9% to 99.998%)"


def test_an_interval_that_leaves_out_zero_does_not_print_it():
    assert Estimate(0.004, 0.0002, 0.008).points() == "+0.4 percentage points (+0.02 to +0.8)"


def test_no_share_is_formatted_in_any_other_way():
    found = []
    for path in Path(gcwsim.__file__).parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Constant) and re.search(r"\.\d%(}|$)", str(node.value)):
                found.append(f"{path.name}:{node.lineno}")
    assert found == []
