"""The views of one run, checked against plain pandas over its rows."""

import json

import numpy as np
import pandas as pd
import pytest

import gcwsim
from gcwsim.analysis.result import json_text
from gcwsim.analysis.stories import stories
from gcwsim.analysis.table_use import design_effects
from gcwsim.games import GAMES

VIEWS = [gcwsim.outcomes, gcwsim.trajectories, gcwsim.table_use, gcwsim.control_map]


@pytest.fixture(scope="module", params=list(GAMES))
def run(request):
    return gcwsim.simulate(request.param, games=400, seed=3)


@pytest.fixture(scope="module")
def leads(run):
    """The first side's lead by game and turn, from the set-up on, carried past the game's end."""
    first, second = run.game.sides
    turns = run.turns.assign(lead=run.turns[first] - run.turns[second])
    table = turns.pivot(index="game", columns="turn", values="lead").ffill(axis=1)
    start = run.trajectories.query("turn == 0")["median"].to_numpy()
    table.insert(0, 0, start[0] - start[1])
    return table


def winners_leads(run, leads):
    sign = run.games["winner"].astype(str).map(dict(zip(run.game.sides, (1, -1), strict=True)))
    return leads.mul(sign, axis=0).dropna()


def test_lead_changes(run, leads):
    signs = np.sign(leads).replace(0, np.nan).ffill(axis=1)
    changes = (signs.diff(axis=1).abs() == 2).sum(axis=1)
    assert changes.tolist() == run.games["lead_changes"].tolist()
    assert changes.any()


def test_comebacks(run, leads):
    came_back = winners_leads(run, leads).min(axis=1) <= -25
    assert gcwsim.game_feel(run, 0).comebacks.value == pytest.approx(came_back.mean())


def test_the_turn_from_which_the_leader_wins(run, leads):
    ahead = winners_leads(run, leads)
    rates = (ahead > 0).sum() / (ahead != 0).sum()
    feel = gcwsim.game_feel(run, 0)
    assert [rate.value for rate in feel.leader_wins] == pytest.approx(rates.fillna(0).tolist())
    assert (rates[feel.decisive_turn :] >= 0.9).all()
    assert feel.decisive_turn == 0 or not rates[feel.decisive_turn - 1] >= 0.9


def test_a_lead_is_judged_in_running_games_and_by_side(run):
    feel, games = gcwsim.game_feel(run, 0), run.games.set_index("game")
    first, second = run.game.sides
    turns = run.turns.join(games[["winner", "length"]], on="game")
    turns = turns[(turns["turn"] < turns["length"]) & (turns[first] != turns[second])]
    leader = (turns[first] > turns[second]).map({True: first, False: second})
    held = leader == turns["winner"].astype(str)
    for each in feel.running_leads:
        now = turns["turn"] == each.turn
        assert each.games == now.sum()
        for side, rate in each.wins_by_leader.items():
            own = held[now & (leader == side)]
            assert rate.value == pytest.approx(own.sum() / max(1, len(own)))
    rates = held.groupby(turns["turn"]).agg(["mean", "size"]).query("size >= 30")["mean"]
    safe = [turn for turn in rates.index if (rates.loc[turn:] >= 0.9).all()]
    assert feel.decisive_turn_running == min(safe, default=None)
    came_back = (games["deficit"] >= 25).groupby(games["winner"], observed=False).mean()
    for side, rate in feel.comebacks_by_side.items():
        assert rate.value == pytest.approx(came_back.fillna(0)[side])
    assert "still running" in feel.summary and "decided games" not in feel.summary


def test_the_ledger_sums_to_the_change_in_score(run):
    starts = run.trajectories.query("turn == 0").set_index("side")["mean"]
    for side, ledger in gcwsim.game_feel(run, 0).ledger.items():
        change = run.games[side].mean() - starts[side]
        assert sum(mean.value for mean in ledger.values()) == pytest.approx(change)


def test_the_first_player_effect_is_that_of_forcing_the_order():
    feel = gcwsim.game_feel(gcwsim.simulate("greece", games=300))
    first, second = (
        gcwsim.simulate(gcwsim.load("greece", {"initiative.first": side}), games=300)
        for side in ("government", "dse")
    )
    change = first.win_rate["government"].value - second.win_rate["government"].value
    assert feel.first_player.value == pytest.approx(change)
    assert gcwsim.game_feel(gcwsim.simulate("algeria", games=5)).first_player is None


def test_table_use_counts_the_conflicts(run):
    use = gcwsim.table_use(run)
    counted = run.conflicts.groupby(["table", "column", "result"], observed=True).size()
    found = use.frame.set_index(["table", "column", "result"])["count"]
    assert found[found > 0].to_dict() == counted.to_dict()
    assert use.frame.groupby(["table", "column"], observed=True)["exact"].sum().round(9).eq(1).all()
    assert use.columns["rolls"].sum() == len(run.conflicts)


def test_rolls_that_repeat_within_a_game_widen_the_interval():
    columns = np.random.default_rng(1).choice(["a", "b"], 500)
    once = pd.DataFrame({"game": range(500), "table": "t", "column": columns})
    assert design_effects(once, ["table"], "column").tolist() == pytest.approx([1, 1])
    fourfold = design_effects(pd.concat([once] * 4), ["table"], "column")
    assert fourfold.tolist() == pytest.approx([4, 4])


def test_stories_are_what_they_claim(run):
    told, games = {story.kind: story for story in stories(run)}, run.games.set_index("game")
    decided = games[games["winner"] != "undecided"]
    assert games.at[told["A comeback"].number, "deficit"] == decided["deficit"].max()
    assert games.at[told["A rout"].number, "length"] == decided["length"].min()
    for story in told.values():
        ending = run.replay(story.number).events[-1]
        high, low = sorted((ending[side] for side in run.game.sides), reverse=True)
        assert f"by {high} to {low} on turn {ending['turn']}" in story.text


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("view", [*VIEWS, gcwsim.game_feel])
def test_a_single_short_game_still_has_every_view(view):
    result = view(gcwsim.simulate(gcwsim.load("greece", {"turn_limit": 1}), games=1))
    chart = result.plot()
    assert chart.to_png(30).startswith(b"\x89PNG")
    assert chart.alt and "nan" not in result.summary.split()
    assert len(result.frame) and json.loads(json_text(result.to_json()))["schema_version"]


def test_a_table_of_one_column_is_told_without_it():
    use = gcwsim.table_use(gcwsim.simulate("algeria", games=50))
    assert "column" in use.about("combat") and "column" not in use.about("success")


def test_the_gap_at_set_up_is_not_told_as_trailing():
    played = gcwsim.simulate("algeria", games=50, policies={"government": "passive"})
    rout = stories(played)[-1]
    assert played.games.at[rout.number, "deficit"] == 15 and "trailing" not in rout.text
