"""The stand-in is a live game, and `standard` plays it with purpose."""

import pytest

import gcwsim
from gcwsim.engine.codes import labels
from gcwsim.games.greece.codes import SIDES, Metric, Source


@pytest.fixture(scope="module")
def run():
    # So many because the standard DSE very seldom loses its last conventional unit.
    return gcwsim.simulate("greece", games=40_000, detail=2000)


def test_it_is_a_live_game(run):
    assert 15 <= run.median_length <= 45
    assert run.undecided / len(run) <= 0.15
    assert min(rate.low for rate in run.win_rate.values()) >= 0.2


def test_every_printed_mechanism_occurs(run):
    assert [name for name in labels(Metric) if not run.games[name].any()] == []
    for source in Source:
        assert run.games.filter(like=f"_from_{source.label}").to_numpy().any(), source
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
