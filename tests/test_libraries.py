"""One quick use of each library. `.ci/check-lowest` runs these on the oldest that are allowed."""

import pandas as pd
import pytest

import gcwsim
from gcwsim.games import GAMES
from tests.cli.test_tables import run


def short():
    return gcwsim.load("greece", {"turn_limit": 3})


@pytest.mark.parametrize("game", GAMES)
def test_a_game_compiles_plays_and_is_stored(game, tmp_path):
    held, stored = (gcwsim.simulate(game, 3, detail=0, out=out) for out in (None, tmp_path))
    assert held.digest == stored.digest
    pd.testing.assert_frame_equal(held.regions, stored.regions)
    assert held.regions["turn"].dtype == "int64"
    assert held.replay(1).to_json()["events"][-1]["turn"] == held.games["length"][1]


def test_a_variant_is_written_read_and_drawn(capsys, tmp_path):
    file = tmp_path / "mine.toml"
    assert run(capsys, "new", file, "--workbook", "--set", "costs.brigade=3")[0] == 0
    assert gcwsim.load(file).edits == {"costs.brigade": 3}
    assert run(capsys, "tables", file, "--table", "civic", "--out", tmp_path)[0] == 0
    assert (tmp_path / "table-civic.png").read_bytes().startswith(b"\x89PNG")
    assert "--games" in run(capsys, "run", "--help")[1]
    assert run(capsys, "run", "--games", "many")[0] == 2


@pytest.mark.slow
def test_the_assumptions_are_screened():
    vary = {"costs.brigade": (2, 6), "costs.cadre": (1, 3), "turn_limit": (2, 4)}
    found = gcwsim.sensitivity(short(), 2000, vary=vary, only=True, sobol=2)
    assert set(vary) <= {factor["factor"] for factor in found.to_json()["factors"]}


@pytest.mark.slow
def test_a_reply_is_searched_for_and_written(tmp_path):
    found = gcwsim.exploit(short(), "dse", 2000)
    assert "[weights]" in found.write_policy(tmp_path / "reply.toml").read_text(encoding="utf-8")
