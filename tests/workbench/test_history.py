"""The history of trials, and the handout."""

import shutil
import threading
from contextlib import closing
from pathlib import Path

import pytest

import gcwsim
from gcwsim.experiments import history
from gcwsim.runs.job import Job
from tests.cli.test_tables import run, run_json
from tests.runs.test_page import MARKUP


def compare(capsys, change, rules="greece"):
    return run(capsys, "compare", rules, "--change", change, "--quick", "--games", 20)


def numbers(capsys):
    return [each["number"] for each in run_json(capsys, "history")["trials"]]


@pytest.mark.parametrize("file", ["back.toml", "back.xlsx"])
def test_a_trial_of_compare_is_written_out_after_its_file_has_gone(capsys, open_desk, file):
    Path("mine.toml").write_text('extends = "greece"\nturn_limit = 9\n')
    compare(capsys, "tables.kinetic.2-1.3=VE*", "mine.toml")
    Path("mine.toml").unlink()
    assert not list(Path().iterdir())
    assert "EA → VE*" in run(capsys, "history")[1]
    assert run(capsys, "history", 1, "--out", file)[0] == 0
    assert gcwsim.load(file).edits == {"turn_limit": 9, "tables.kinetic.2-1.3": "VE*"}
    assert "already exists" in run(capsys, "history", 1, "--out", file)[2]
    assert "no trial 2" in run(capsys, "history", 2)[2]
    (desk := open_desk()).restore(1)
    assert desk.rules == gcwsim.load(file)


def test_a_smaller_comparison_leaves_the_better_answer(capsys):
    run(capsys, "compare", "--change", "costs.lok=1", "--quick", "--games", 50)
    compare(capsys, "costs.lok=1")
    assert [each["answer"]["games"] for each in run_json(capsys, "history")["trials"]] == [50]


def test_it_can_be_switched_off_and_cleared(capsys, monkeypatch):
    for cost, switch in ((1, "--on"), (2, "--off"), (3, "--on"), (3, "--on")):
        run(capsys, "history", switch)
        compare(capsys, f"costs.lok={cost}")
    assert numbers(capsys) == [2, 1]
    run(capsys, "history", "--clear")
    assert numbers(capsys) == []


def test_it_is_bounded_and_drops_named_trials_last(monkeypatch):
    monkeypatch.setattr(history, "MOST_TRIALS", 3)
    with closing(history.History.open()) as kept:
        for cost in range(6, 12):
            kept.add(Job.of("greece"), gcwsim.load("greece", {"costs.lok": cost}), "serve")
            kept.rename(1, "keep me")
        assert [each.number for each in kept.trials()] == [6, 5, 1]
        monkeypatch.setattr(history, "MOST_BYTES", 1)
        kept.add(Job.of("greece"), gcwsim.load("greece", {"costs.lok": 1}), "serve")
        assert [each.number for each in kept.trials()] == [7]


def test_a_damaged_history_costs_no_comparison(capsys):
    history.history_folder().mkdir()
    (history.history_folder() / history.FILE).write_text("no database " * 100)
    code, out, error = compare(capsys, "costs.lok=1")
    assert code == 0 and "win rate" in out and "delete it" in error
    shutil.rmtree(history.history_folder())


def test_a_handout_marks_and_tells_each_change_and_names_assumptions():
    rule = {"name": MARKUP, "every": 2, "points": {"dse": 1}}
    edits = {"start.dse": 30, "results.EA.times": 2, "tables.kinetic.2-1.3": "VE*"}
    made = gcwsim.handout("greece", edits | {"costs.lok": 4, "house_rules": [rule]})
    start, cost, result, _, cell = made.errata
    assert start == "Start: dse is 30. gcwsim had assumed 37."
    assert cost == "Costs: lok is now 4, in place of 5."
    assert result.startswith("The result EA now means: double points to the attacker")
    assert cell == "Roll 3 in the 2-1 column of the Kinetic CRT is now VE*, in place of EA."
    html = made.to_html()
    assert '<span class="changed">VE*</span><sup>[5]</sup>' in html and MARKUP not in html


def test_closing_waits_for_a_thread_that_is_using_the_history():
    kept = history.History(None)
    closer = threading.Thread(target=kept.close)
    with kept._writing():
        closer.start()
        closer.join(0.1)
        assert kept.trials() == []
    closer.join()
    with pytest.raises(gcwsim.InputError, match="closed"):
        kept.trials()


def test_a_handout_lists_only_the_prices_of_its_edition():
    early, late = (gcwsim.handout(f"algeria-{year}").to_html() for year in (2000, 2015))
    assert "Upkeep" in early and "Intimidation" in early and "<dt>Raid" not in early
    assert "Activation" in late and "<dt>Raid" in late and "Upkeep" not in late


def test_a_handout_never_replaces_another_page(capsys):
    Path("mine.html").write_text("mine")
    assert "left as it is" in run(capsys, "handout", "--out", "mine.html")[2]
    assert [run(capsys, "handout")[0] for _ in range(2)] == [0, 0]
