"""What an analyst may hand to `compare`, and what a notebook shows."""

import pytest

import gcwsim
from gcwsim import InputError
from tests.cli.test_tables import run, run_json

SHORT = {"turn_limit": 12}


def wins(run):
    return run.win_rate["government"].value


@pytest.mark.parametrize("other", [{"overrides": {"costs.brigade": 1}}, {"policies": "random"}])
def test_two_runs_are_compared_on_their_own_games(other, tmp_path, capsys):
    first = gcwsim.simulate("greece", 80, 7, out=tmp_path / "a")
    second = gcwsim.simulate("greece", 80, 7, out=tmp_path / "b", **other)
    (pairing,) = gcwsim.compare(first, second).pairings
    assert pairing.games == 80 and wins(first) != wins(second)
    assert pairing.difference.value == pytest.approx(wins(second) - wins(first))
    (stored,) = run_json(capsys, "compare", tmp_path / "a", tmp_path / "b", "--quick")[
        "comparisons"
    ]
    assert stored["difference"] == pairing.difference.to_json()


@pytest.mark.parametrize(
    ("given", "rules", "seated"),
    [
        (["standard", "garrison"], "greece", {"government": "garrison"}),
        (["greece", "standard", "political"], "greece", {"dse": "political"}),
        (["greece", {"dse": "random"}], "greece", {"dse": "random"}),
        ([{"fln": "standard"}, {"fln": "army-abroad"}], "algeria", {"fln": "army-abroad"}),
        (["standard", "mine.toml"], "greece", {"government": "mine.toml"}),
    ],
)
def test_two_policies_take_a_seat_that_both_can(given, rules, seated, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text('forbid = ["brigade"]')
    found = gcwsim.compare(*given, overrides=SHORT, games=40, panel=True)
    (pairing,) = found.pairings
    lengths = (
        gcwsim.simulate(rules, 40, 1, p, overrides=SHORT).mean("length") for p in (None, seated)
    )
    (shift,) = (each for each in pairing.shifts if each.measure.name == "length")
    assert [shift.before.value, shift.after.value] == pytest.approx(
        [each.value for each in lengths]
    )
    assert pairing.changed and not pairing.answer and "same rules" not in found.summary


def test_two_files_of_a_game_s_table_are_played(tmp_path, capsys):
    files = [tmp_path / "old.csv", tmp_path / "new.xlsx"]
    run(capsys, "rules", "--table", "kinetic", "--out", files[0])
    run(
        capsys, "rules", "--table", "kinetic", "--out", files[1], "--set", "tables.kinetic.4-1.1=EA"
    )
    found, usual = (
        gcwsim.compare(*e, games=50) for e in (files, ["greece", {"tables.kinetic.4-1.1": "EA"}])
    )
    assert found.pairings[0].difference == usual.pairings[0].difference
    assert [change.key for change in found.pairings[0].changes] == ["tables.kinetic.4-1.1"]


def test_two_files_of_another_game_s_table_are_compared_exactly(tmp_path):
    for name, last in (("old", 1), ("new", 4)):
        (tmp_path / f"{name}.csv").write_text(f"d6,near,far\n1-3,0,0\n4-6,2,{last}\n")
    found = gcwsim.compare(tmp_path / "old.csv", tmp_path / "new.csv")
    assert found.frame.set_index("measure").at["expected result", "difference"] == 1.5
    with pytest.raises(InputError, match="no table that a built-in game knows"):
        gcwsim.compare("greece", tmp_path / "new.csv")


def test_a_section_is_read_by_its_key_and_can_be_given_back():
    rules = gcwsim.load("greece", {"costs.lok": 1})
    assert gcwsim.load(rules, {"map.regions": rules["map.regions"]}) == rules
    assert rules["map.regions.Athens"] in rules["map.regions"] and rules["costs"]["lok"] == 1
    assert (rules.mark("costs").kind, rules.mark("map").kind) == ("edited", "assumed")
    assert '<td style="text-align:center">EA</td>' in rules["tables.kinetic"]._repr_html_()


def test_a_result_shows_its_chart():
    assert 'src="data:image/png' in gcwsim.trajectories(gcwsim.simulate(games=5))._repr_html_()
