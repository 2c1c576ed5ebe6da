import pytest

import gcwsim
from gcwsim.games import GAMES
from tests.cli.test_tables import run, run_json


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_printed_policy_plays_as_the_built_in_one(capsys, tmp_path, game):
    listed = run_json(capsys, "policies", game.name)["policies"]
    assert len(listed) == sum(len(player.built_in) for player in game.players)
    assert all(policy["description"] and "networks" not in policy for policy in listed)
    for side, name in ((policy["side"], policy["name"]) for policy in listed):
        code, text, _ = run(capsys, "policies", game.name, "--policy", f"{side}={name}")
        (tmp_path / "mine.toml").write_text(text, encoding="utf-8")
        mine, built_in = (
            gcwsim.simulate(game.name, 5, policies={side: source}).digest
            for source in (tmp_path / "mine.toml", name)
        )
        assert code == 0 and mine == built_in


def test_the_list_and_a_misspelt_name(capsys):
    assert "hearts-and-minds" in run(capsys, "policies")[1]
    code, _, error = run(capsys, "policies", "--policy", "dse=guerilla")
    assert code == 2 and "did you mean 'guerrilla'" in error
