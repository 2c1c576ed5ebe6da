"""`tune --gate`, mostly on made-up games whose best edits are known."""

from pathlib import Path

import pytest

import gcwsim
from tests.cli.test_tables import run, run_json
from tests.experiments.toy import Toy, logistic
from tests.report.test_gate import gate, in_an_empty_folder  # noqa: F401

COSTS = ["costs.brigade", "costs.lok", "costs.division"]
EVEN = "[[check]]\nwin_rate.government = { min = 0.45, max = 0.55 }\n"


def tuned(text, truth, **options):
    """`truth` takes the rules, and how far each of the three costs has been moved."""
    toy = Toy(lambda rules: truth(rules, *(rules[key] - rules.base[key] for key in COSTS)))
    options = {"vary": COSTS, "games": 400_000} | options
    result = gcwsim.tune_to_gate(gate(text), workers=toy.pool, **options)
    assert toy.games == result.games <= result.budget
    return result, [edit.key for edit in result.edits]


@pytest.mark.parametrize(
    "bound",
    [
        "mean_length.max = 22",
        "median_length = { min = 15, max = 22 }",
        "undecided.max = 0.05",
        'baseline = "greece"\ndrift.length = 2',
    ],
)
def test_the_edit_that_breaks_no_other_bound_is_chosen(bound):
    def truth(_, brigade, lok, division):
        harm = abs(brigade) + abs(lok)
        return (
            logistic(-1 + (brigade + lok) / 2 + division / 7) * 0.9,
            0.1 * bool(harm),
            20 + 5 * harm,
        )

    result, keys = tuned(EVEN + bound, truth)
    assert (result.before.status, result.reached, keys) == ("fail", True, ["costs.division"])


def test_every_check_is_met_under_its_own_settings():
    def truth(rules, brigade, lok, _):
        return logistic(-1 + brigade / 2 if rules["turn_limit"] == 50 else 1 + lok / 2), 0, 20

    result, keys = tuned(f"{EVEN}set.turn_limit = 50\n{EVEN.replace('government', 'dse')}", truth)
    assert result.reached and keys == ["costs.brigade", "costs.lok"]


def test_rules_that_pass_are_left_alone_and_a_hopeless_gate_says_so():
    result, keys = tuned(EVEN, lambda *_: (0.5, 0, 20))
    assert result.reached and not keys and "No edit is needed" in result.summary
    result, _ = tuned(EVEN, lambda *_: (0.2, 0, 20), games=50_000)
    assert not result.reached and "must be 45.0% to 55.0%" in result.summary


def test_the_written_rules_pass_the_gate(capsys):
    """A real game. The gate names the file to be written, and forbids the edited cell's warning."""
    Path("mine.toml").write_text(
        'extends = "greece"\nturn_limit = 1\ncells."kinetic.4-1.6" = "MD+"'
    )
    file = gate('[[check]]\nrules = "tuned.xlsx"\nnew_warnings = 0\nmean_length.min = 2.5')
    vary = ["--vary", "turn_limit=1:4", "--vary", "tables.kinetic.4-1.6", "--games", 30_000]
    found = run_json(capsys, "tune", "mine.toml", "--gate", file, *vary, "--out", "tuned.xlsx")
    assert found["reached"] and len(found["edits"]) == 2
    assert run_json(capsys, "check", file)["bounds"] == [
        bound | {"check": "tuned"} for bound in found["gate"]["bounds"]
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([], "several rule sets"),
        (["algeria", "--target", 0.4], "leave out --target"),
        (["greece"], "no check of Greek"),
        (["algeria", "--games", 10], "1,000"),
    ],
)
def test_refusals(capsys, arguments, cause):
    file = gate(f'{EVEN}rules = "algeria"\n{EVEN}rules = "algeria-2015"')
    code, _, error = run(capsys, "tune", "--gate", file, *arguments)
    assert code == 2 and cause in error
