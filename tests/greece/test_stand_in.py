"""The stand-in is a live game, and `standard` plays it with purpose."""

from functools import cache

import pytest

import gcwsim
from gcwsim.engine.codes import labels
from gcwsim.games.greece.codes import SIDES, Metric, Source
from gcwsim.games.greece.game import GREECE


def styles_of(side):
    """The scripted ones that play with purpose. The expert is meant to beat `standard`."""
    names = GREECE.players[SIDES.index(side)].built_in
    return [name for name in names if name not in ("random", "passive", "expert")]


@pytest.fixture(scope="module")
def run():
    return gcwsim.simulate("greece", games=4000, detail=2000)


def assert_live(run):
    assert 15 <= run.median_length <= 45
    assert run.undecided / len(run) <= 0.15
    assert min(rate.low for rate in run.win_rate.values()) >= 0.2


def test_it_is_a_live_game(run):
    assert_live(run)


@pytest.mark.slow
def test_every_other_board_is_live_and_three_lean_to_the_dse():
    boards = (gcwsim.load("greece", {"board": number}) for number in GREECE.boards[1:])
    runs = [gcwsim.simulate(rules, games=600, detail=0) for rules in boards]
    for run in runs:
        assert_live(run)
    assert sum(run.win_rate["government"].value <= 0.35 for run in runs) >= 3


@pytest.mark.slow
@pytest.mark.parametrize("board", [0, 4, 8])
def test_three_boards_are_live_between_experts(board):
    rules, experts = gcwsim.load("greece", {"board": board}), dict.fromkeys(SIDES, "expert")
    assert_live(gcwsim.simulate(rules, games=1000, policies=experts, detail=0))


def test_the_government_is_seldom_at_the_top_of_the_track(run):
    assert (run.turns["government"] >= 95).mean() <= 0.15


def test_each_side_wins_a_fifth_of_the_long_games(run):
    winners = run.games.loc[run.games["length"] > run.median_length, "winner"]
    wins = [(winners == side).sum() for side in SIDES]
    assert min(wins) >= sum(wins) / 5 > 0


def test_resettlement_is_really_used(run):
    assert (run.games["resettlements"] > 0).mean() >= 0.25


@pytest.mark.parametrize("side", SIDES)
def test_opening_net_income_is_small(side):
    games = gcwsim.simulate(gcwsim.load("greece", {"turn_limit": 1}), games=300).games
    sources = ("control", "terror", "garrison", "no_conventional")
    assert abs(sum(games[f"{side}_from_{source}"].mean() for source in sources)) <= 4


@pytest.mark.slow
@pytest.mark.parametrize("side", SIDES)
def test_no_style_dominates_standard(side):
    """Against some opponent, `standard` clearly does better than each other style."""
    (enemy,) = set(SIDES) - {side}

    @cache
    def wins(style, opponent):
        policies = {side: style, enemy: opponent}
        return gcwsim.simulate(games=300, policies=policies, detail=0).win_rate[side]

    for style in styles_of(side)[1:]:
        assert any(wins("standard", o).low > wins(style, o).high for o in styles_of(enemy)), style


def test_every_printed_mechanism_occurs(run):
    assert [name for name in labels(Metric) if not run.games[name].any()] == []
    # The standard DSE takes care to keep a conventional unit in Greece. A random one does not.
    careless = gcwsim.simulate("greece", games=200, policies={"dse": "random"})
    for source in Source:
        games = (careless if source == Source.NO_CONVENTIONAL else run).games
        assert games.filter(like=f"_from_{source.label}").to_numpy().any(), source
    assert set(run.turns["doctrine"]) == {"tight", "area", "aggressive"}
    assert run.cell_counts.groupby("table", observed=True)["count"].sum().all()


@pytest.mark.parametrize("side", SIDES)
@pytest.mark.parametrize("opponent", ["random", "passive"])
def test_standard_beats_weak_play(side, opponent):
    policies = dict.fromkeys(SIDES, opponent) | {side: "standard"}
    assert gcwsim.simulate("greece", 1000, policies=policies).win_rate[side].low >= 0.9


def test_standard_follows_an_edited_table(run):
    grid = run.rules.tables["guerrilla"]
    cells = {f"tables.guerrilla.{c}.{r}": "VE*" for c in grid.columns for r in grid.rows}
    edited = gcwsim.simulate(gcwsim.load("greece", cells), games=200)
    before, after = ((each.conflicts["table"] == "guerrilla").mean() for each in (run, edited))
    assert before < 0.4 and after > 0.8


@pytest.mark.parametrize("side", SIDES)
def test_the_styles_play_differently(side):
    styles = set(gcwsim.simulate(games=1).game.players[SIDES.index(side)].built_in)
    digests = {gcwsim.simulate(games=20, policies={side: style}).digest for style in styles}
    assert len(digests) == len(styles) >= 6
