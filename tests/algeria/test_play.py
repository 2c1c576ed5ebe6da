"""Whole games on the compiled engine."""

from dataclasses import replace

import pytest

import gcwsim
from gcwsim.games.algeria.codes import SIDES, Mission
from gcwsim.games.algeria.spec.weights import PLAYERS

PASSIVE = dict.fromkeys(SIDES, "passive")
# From the Rally the Troops module: PSL at the end of a turn, as mean and deviation by side.
INDEPENDENT = {
    1: ((50.55, 1.95), (61.10, 0.66)),
    3: ((51.67, 3.29), (63.30, 1.11)),
    6: ((53.26, 4.88), (66.61, 1.60)),
    10: ((55.09, 6.67), (71.05, 2.09)),
}


def play(edits=None, games=1000, rules="algeria", **policies):
    return gcwsim.simulate(gcwsim.load(rules, edits), games, policies=policies, detail=0, workers=1)


def test_passive_play_matches_the_independent_engine():
    rules = gcwsim.load("algeria-2015", {"scenario": 1958})
    run = gcwsim.simulate(rules, 3000, policies=PASSIVE, detail=3000, workers=1)
    assert run.wins == {"government": 0, "fln": 3000}
    assert run.games["length"].mean() == pytest.approx(70.2, rel=0.05)
    assert run.games["length"].std() == pytest.approx(21.7, rel=0.1)
    for turn, figures in INDEPENDENT.items():
        scores = run.turns[run.turns["turn"] == turn]
        for side, (mean, deviation) in zip(SIDES, figures, strict=True):
            assert scores[side].mean() == pytest.approx(mean, abs=0.4)
            assert scores[side].std() == pytest.approx(deviation, rel=0.15)


def only(player, *options, **weights):
    policy = player.load("standard")
    forbid = tuple(option for option in player.options if option not in options)
    return replace(policy, weights={**policy.weights, **weights}, forbid=forbid)


def test_civil_affairs_against_propaganda_matches_the_independent_engine():
    """Each side runs its one mission wherever it can, and adds every award to its own PSL."""
    idle_army = dict.fromkeys(("control", "patrol", "hunt", "airborne", "urgency"), 0)
    government = only(PLAYERS[0], "police", "civil_affairs", floor=1, thrift=1, **idle_army)
    fearless = dict.fromkeys(("ap", "cadre", "front", "caution"), 0)
    fln = only(PLAYERS[1], "propaganda", safe_psl=99, **fearless)
    games = play({"placement": "fixed"}, 4000, "algeria-2015", government=government, fln=fln).games
    assert (games["government_from_mobilization"] == -7).all()
    assert (games["winner"] == "government").mean() == pytest.approx(0.928, abs=0.012)
    assert games["length"].mean() == pytest.approx(6.35, abs=0.12)


@pytest.mark.parametrize("scenario", [1954, 1958, 1960])
def test_passive_players_spend_nothing_and_run_no_mission(scenario):
    games = play({"scenario": scenario}, 100, **PASSIVE).games
    idle = games.filter(regex="^missions_(?!oas)|mobilization|activation|mission_costs")
    assert not idle.to_numpy().any()


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("opponent", ["random", "passive"])
def test_standard_beats_those_who_do_not_think(side, opponent):
    run = play(games=4000, **{other: opponent for other in SIDES if other != side})
    assert run.win_rate[side].low >= 0.9


def test_random_play_reaches_every_mission():
    games = play({"scenario": 1958}, government="random", fln="random").games
    assert all(games[f"missions_{mission.label}"].any() for mission in Mission)


@pytest.mark.parametrize(
    "mission", [mission.label for mission in Mission if mission != Mission.OAS]
)
def test_standard_runs_each_mission_where_it_pays_unless_forbidden(mission, tmp_path):
    edits = {"scenario": 1958, "start.government": 90, f"costs.{mission}": 0}
    edits |= {"missions.resettlement_dice": 0, "adjustment.terror": 0}
    (side,) = (player.side for player in PLAYERS if mission in player.options)
    assert play(edits, 200).games[f"missions_{mission}"].any()
    (path := tmp_path / "policy.toml").write_text(f'forbid = ["{mission}"]')
    assert not play(edits, 200, **{side: path}).games[f"missions_{mission}"].any()


def test_standard_reads_the_table_in_force():
    barren = {f"tables.success.result.{roll}": "0" for roll in range(-1, 9)}
    usual, games = play(games=200).games, play(barren | {"turn_limit": 3}, 200).games
    for mission in ("missions_propaganda", "missions_civil_affairs"):
        assert usual[mission].any() and not games[mission].any()


@pytest.mark.parametrize("player", PLAYERS, ids=SIDES)
def test_each_sides_styles_play_differently(player):
    digests = {play(games=20, **{player.side: name}).digest for name in player.built_in}
    assert len(digests) == len(player.built_in) >= 7


def test_every_table_roll_is_noted():
    run = gcwsim.simulate("algeria", 200, policies=dict.fromkeys(SIDES, "random"), workers=1)
    noted, totals = run.rolls["table"].value_counts(), run.games.sum(numeric_only=True)
    rolling = ("propaganda", "strike", "move", "raid", "civil_affairs", "suppression", "oas")
    assert (noted["events"], noted["combat"]) == (totals["length"], 2 * totals["combats"])
    assert noted["success"] == sum(totals[f"missions_{mission}"] for mission in rolling)
    assert noted["coup"] == totals["coups"] + (run.rolls["result"] == "elections").sum()
