"""A price tells a player what a thing costs, and never what it is worth."""

from dataclasses import replace

import pytest

import gcwsim
from gcwsim.games.algeria.spec.weights import PLAYERS
from tests.algeria.test_play import play

COSTS = gcwsim.load("algeria").values.costs.model_dump()


@pytest.mark.parametrize("player", PLAYERS, ids=lambda player: player.side)
def test_the_price_of_what_is_forbidden_changes_nothing(player):
    """By the 2015 rules, since on the sheet NATO takes units by their price."""
    for option in sorted(player.options.keys() & COSTS.keys()):
        policy = {player.side: replace(player.load("standard"), forbid=(option,))}
        keys = [f"costs.{key}" for key in COSTS if key == option or key.startswith(f"{option}_")]
        digests = {
            play({"scenario": 1958} | dict.fromkeys(keys, n), 30, "algeria-2015", **policy).digest
            for n in (0, 12)
        }
        assert len(digests) == 1, option


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("scenario", "side", "favour"),
    [
        (1958, "government", {"costs.brigade": 1}),
        (1958, "government", {"costs.helicopter": 1}),
        (1958, "government", {"costs.suppression": 0}),
        (1960, "government", {"activation.border_zone": 0.5}),
        (1958, "fln", {"costs.band": 2}),
        (1960, "fln", {"costs.cadre": 2}),
    ],
)
def test_a_lower_price_does_not_clearly_hurt_its_side(scenario, side, favour):
    before, after = (
        play({"scenario": scenario} | edits, 1500).games["winner"] == side for edits in ({}, favour)
    )
    change = after.astype(int) - before.astype(int)
    assert change.mean() >= -2.5 * change.sem()
