"""What a person types at a terminal of 80 columns, and what they see."""

import sys

import pytest

from gcwsim.analysis.result import Listing
from gcwsim.cli.output import print_listing, say
from tests.cli.test_tables import run, run_json


@pytest.fixture
def on_a_terminal(capsys, monkeypatch):
    def lines(show, what):
        monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
        monkeypatch.setenv("COLUMNS", "80")
        monkeypatch.setenv("TERM", "xterm")
        show(what)
        return capsys.readouterr().out.splitlines()

    return lines


def test_sentences_wrap_but_a_command_can_be_pasted(on_a_terminal):
    command = "  gcwsim replay greece" + " --set costs.brigade=3" * 5
    *sentence, last = on_a_terminal(say, f"{'word ' * 30}\n{command}")
    assert (len(sentence), last) == (2, command)


def test_a_wide_table_keeps_each_interval_whole(on_a_terminal):
    row = ["Government PI from garrison", *["-86.69 (-94.82 to -78.56)"] * 3]
    lines = on_a_terminal(print_listing, Listing("", ["measure", "a", "b", "c"], [row]))
    assert "".join(lines).count("-94.82 to -78.56") == 3


def test_numbers_may_be_typed_as_they_are_printed(capsys):
    def compared(games, margin):
        change = ["--set", "turn_limit=1", "--change", "costs.cadre=3"]
        return run_json(capsys, "compare", *change, "--quick", "--games", games, "--margin", margin)

    assert compared("1,000", "2%") == compared("1000", "0.02")
    code, _, error = run(capsys, "run", "--games", "1,5")
    assert code == 2 and "not a whole number" in error


def test_help_offers_no_value_for_a_flag(capsys):
    _, out, _ = run(capsys, "new", "--help")
    assert "workbook" in out and "bool" not in out.lower()


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        (["rules", "mine"], "did you mean 'mine.toml'?"),
        (["rules", "kinetic.txt"], "--set tables.NAME=kinetic.txt"),
        (["report", "mine.toml", "--baseline", "HEAD"], "write git:HEAD"),
    ],
)
def test_a_slip_is_answered_with_what_was_meant(capsys, tmp_path, monkeypatch, arguments, hint):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('extends = "greece"')
    (tmp_path / "kinetic.txt").write_text("die roll\t1-1\n1\tEA\n")
    code, _, error = run(capsys, *arguments)
    assert code == 2 and hint in error


def test_a_table_of_many_columns_breaks_no_figure(on_a_terminal):
    listing = Listing("", ["Government", *"abcdefgh"], [["2-4", *["11:14:11"] * 8]])
    lines = on_a_terminal(print_listing, listing)
    assert "".join(lines).count("11:14:11") == 8
    assert sum("2-4" in line for line in lines) == 2
