import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.mixes import Mix, load_mixes, shipped_path
from gcwsim.experiments.shared.matches import play_mixes
from gcwsim.experiments.tournament.play import entrants, joined_by
from gcwsim.games import GAMES
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from tests.trust.arena import favouring_government

GREECE = GAMES["greece"]
FIELD = {"government": ["standard", "passive"], "dse": ["standard", "random"]}


@pytest.fixture(scope="module")
def rules():
    return favouring_government(8, 0.7)


@pytest.fixture(scope="module")
def played(rules):
    return gcwsim.tournament(rules, 1200, 5, FIELD, only=True)


def test_each_cell_is_a_plain_run_with_undecided_games_as_half(rules, played):
    for cell in played.frame.itertuples():
        run = gcwsim.simulate(rules, 300, 5, {"government": cell.government, "dse": cell.dse})
        assert cell.score == pytest.approx((run.wins["government"] + run.undecided / 2) / 300)


def test_doing_nothing_is_dominated(played):
    assert played.dominated["government"] == {"passive": ["standard"]}
    assert played.dominant["government"] == "standard"
    assert played.mixes[0].to_json() == {"standard": 1}


def test_a_late_entrant_fares_as_if_there_from_the_start(rules, played):
    smaller = gcwsim.tournament(rules, 600, 5, FIELD | {"dse": "standard"}, only=True)
    with open_pool() as pool:
        grown = joined_by(pool, smaller, played.field[1][1])
    assert np.array_equal(grown.scores, played.scores)


def test_entrants_join_the_built_in_ones_under_names_of_their_own(tmp_path):
    (tmp_path / "standard.toml").write_text("[weights]\nreserve = 77\n")
    _, field = entrants(GREECE, {"dse": ["standard", tmp_path / "standard.toml"]})
    assert [policy.name for policy in field] == [*GREECE.players[1].built_in, "standard-2"]


def test_a_written_mix_carries_its_own_policies_and_replaces_nothing(rules, tmp_path):
    (tmp_path / "mine.toml").write_text('forbid = ["kinetic"]\n[weights]\nreserve = 77\n')
    played = gcwsim.tournament(rules, 20, 1, FIELD | {"dse": tmp_path / "mine.toml"}, only=True)
    played.write_mix(tmp_path / "out" / "mix.toml")
    (tmp_path / "mine.toml").unlink()
    assert load_mixes(GREECE, tmp_path / "out" / "mix.toml")[1] == played.mixes[1]
    with pytest.raises(gcwsim.InputError, match="already exists"):
        played.write_mix(tmp_path / "out" / "mix.toml")


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_game_ships_a_mix(game):
    assert [sum(mix.shares) for mix in load_mixes(game, shipped_path(game))] == pytest.approx(
        [1, 1]
    )


@pytest.mark.parametrize(
    ("mix", "cause"),
    [
        ({"dse": {"standard": -1}}, "from 0 up"),
        ({"dse": {"standard": float("nan")}}, "from 0 up"),
        ({"dse": {"standard": 0}}, "share above 0"),
        ({"dse": {"standerd": 1}}, "did you mean 'standard'"),
        ({"dse": 1}, "table of shares"),
        ({"fln": {"standard": 1}}, "no side 'fln'"),
    ],
)
def test_a_bad_mix_is_refused(mix, cause):
    with pytest.raises(gcwsim.InputError, match=cause):
        load_mixes(GREECE, mix)


def test_a_mix_plays_each_member_for_its_share_of_the_games(rules):
    mixes = load_mixes(GREECE, {"government": {"standard": 3, "passive": 1}})
    pure = [Job(rules, (policy, *mixes[1].policies), 3) for policy in mixes[0].policies]
    with open_pool() as pool:
        mixed, alone = play_mixes(pool, rules, [mixes, [*map(Mix.pure, pure[0].policies)]], 3, 400)
        standard, passive = pool.outcomes(pure, range(400))
    as_standard, as_passive = ((mixed.outcomes.rows == o.rows).all(1) for o in (standard, passive))
    assert (as_standard | as_passive).all()
    assert as_standard.mean() == pytest.approx(0.75, abs=0.07)
    assert np.array_equal(alone.outcomes.rows, standard.rows)
