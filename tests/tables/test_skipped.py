"""A check that could not be made says so, and one that could be made is."""

import json
from types import SimpleNamespace

import pytest

from gcwsim import exact_odds, load
from gcwsim.pages.report.topics.tables import warnings
from tests.cli.test_tables import run

WORSE_AT_THE_END = "1-2;2/0;1/0;0/2;1/1\n3-4;2/1;1/1;0/2;1/1\n5-6;1/1;0/1;0/3;0/2\n"


def table(text, **options):
    (only,) = exact_odds(text, **options).tables.values()
    return only


@pytest.mark.parametrize(
    "headings",
    [
        "1:2;1:1;2:1;3+:1",
        "1-2;1-1;2-1;3+ to 1",
        "1/2;1/1;2/1;3/1",
        "1:2;1:1;2:1;3:1*",
        "1:1;2:1;3:1;>3:1",
        "-3 or less;-2/-1;0;+1/+2",
        "-3,-2;-1,0;+1,+2;+3",
        "0-49%;50-99%;100-199%;200%+",
    ],
)
def test_columns_are_compared_under_any_figures(headings):
    odds = table(f"d6;{headings}\n{WORSE_AT_THE_END}")
    (warning,) = odds.warnings
    assert warning.subject[1:] == tuple(headings.split(";")[2:])
    assert list(odds.grid.columns) == headings.split(";") and not odds.skipped


def test_a_skipped_check_is_told_and_is_no_warning(capsys, tmp_path):
    (path := tmp_path / "crt.csv").write_text(f"d6;1:2;1:1;2:1;Overrun\n{WORSE_AT_THE_END}")
    told = "Columns not compared, because of the heading 'Overrun'."
    text = run(capsys, "tables", path)[1]
    assert "no warnings; 1 check not made in full" in text and told in text
    found = json.loads(run(capsys, "tables", path, "--json")[1])["tables"]["crt"]
    assert found["warnings"] == [] and found["skipped_checks"][0].startswith(told)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (
            "d6,1:1,2:1\n1-3,AE,EX\n4-6,EX,DE\n",
            "no means given, because there is no number for 'AE'",
        ),
        ("d6,1:1,2:1\n1-3,2/1,1/1\n4-6,1/1,0/E\n", "in full, because there is no number for '0/E'"),
        ("d6,1:1,2:1\n1-3,1,0\n4-6,2,1\n", "Columns not compared, because two means"),
        ("d6,Hits\n1-3,1\n4-6,2\n", "nothing says whether a high number is good"),
        ("d6,Fire\n1-2,2/0\n3-4,0/3\n5-6,1/1\n", "not named, because 1 of the 2 changes"),
        ("d6,Hits\n1,1\n2,9\n3,2\n4,3\n5,2\n6,3\n", "too irregular"),
    ],
)
def test_each_cause_is_named(text, told):
    assert told in exact_odds(text).summary


def test_numbers_for_every_result_leave_nothing_skipped():
    assert not table("d6,1:1,2:1\n1-3,2/1,1/1\n4-6,1/1,0/E\n", losses="E=4").skipped
    assert not table("d6,1:1,2:1\n1-3,AE,EX\n4-6,EX,DE\n", legend="AE=-1,EX=0,DE=1").skipped


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("d6,1,2\n1-3,0,1\n4-6,1,K\n", "no mean where 'K' can be rolled"),
        ("d6,Near,Far\n1-3,2/1,E/1\n4-6,1/2,1/1\n", "no mean where 'E/1' can be rolled"),
        ("d6,1:1,2:1\n1-3,2/1,0/1\n4-6,1/1,0/2\n", "no exchange ratio where the attacker loses"),
    ],
)
def test_a_blank_mean_says_why(text, why):
    odds = table(text)
    assert why in odds.to_json()["why_no_mean"] and why in list(odds.listings())[-1].note


def test_a_loss_without_a_number_draws_no_false_warning_or_advice():
    odds = exact_odds(
        "d6,1:2,1:1,2:1,3:1\n1-2,E/2,E/1,1/1,2/1\n3-4,E/2,1/1,0/2,0/E\n5-6,1/2,0/1,0/E,0/E\n"
    )
    assert odds.warnings == {"table": []} and odds.notes == []


def test_a_drop_that_no_such_loss_can_pay_for_is_told():
    odds = table("d6,1:2,1:1,2:1\n1-2,3/0,0/1,1/1\n3-4,2/0,0/2,1/1\n5-6,2/1,0/E,0/2\n")
    assert [each.subject for each in odds.warnings] == [("attacker's losses", "1:1", "2:1")]


def test_one_result_spelt_with_and_without_a_mark():
    (warning,) = table("d6,Fire\n1,A1\n2,A1D1\n3-4,A1/D1\n5,A1/D1\n6,D1\n").warnings
    assert warning.message == "'A1D1' in column Fire, roll 2 is counted apart from 'A1/D1'."
    assert not table("d6,Fire\n1-2,11\n3-4,1/1\n5,OK\n6,OK+\n").warnings


def test_the_report_claims_only_what_was_checked():
    rules = load("greece")
    played = SimpleNamespace(rules=rules)
    tables = {name: exact_odds(rules).tables[name] for name in ("kinetic", "politics")}
    exact = SimpleNamespace(tables=tables | {"own": table("d6,1:1,Overrun\n1-3,1,2\n4-6,2,3\n")})
    (finding,) = warnings(SimpleNamespace(run=played, exact=exact, baseline=None))
    assert finding.seen.startswith("Every roll has one result.") and "Kinetic" not in finding.seen
    assert "Columns not compared, because of the heading 'Overrun'." in finding.seen


@pytest.mark.parametrize("game", ["greece", "algeria"])
def test_doctrines_and_events_have_no_order_to_check(game):
    tables = exact_odds(game).tables.values()
    assert [(odds.skipped, odds.why_no_mean) for odds in tables] == [([], "")] * len(tables)
