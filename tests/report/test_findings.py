"""What a report concludes, on planted cases."""

from types import SimpleNamespace

import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.baselines import unedited
from gcwsim.experiments.tune.moves import Move
from gcwsim.pages.report.studies.evening import find_remedy
from gcwsim.pages.report.studies.guesses import play_guesses
from gcwsim.pages.report.studies.skill import LEVELS, Skill
from gcwsim.runs.job import Job
from tests.experiments.toy import Toy


@pytest.mark.parametrize(
    ("edge", "better_wins", "share"), [(0, 0.5, 0), (0.25, 0.75, 0.125), (0.5, 1, 0.5)]
)
def test_skill_is_told_from_dice(edge, better_wins, share):
    """Equal players are even, and a better one gains `edge`."""
    levels = np.arange(3)
    wins = (1000 * (0.5 + edge * np.sign(levels[:, None] - levels))).astype(int)
    skill = Skill(
        Job.of("greece", None, 1), "government", LEVELS, np.dstack([wins, 1000 - wins, 0 * wins])
    )
    assert skill.better_player_wins["expert", "standard"].value == better_wins
    assert skill.share.value == pytest.approx(share)
    assert skill.share.low <= share <= skill.share.high < share + 0.05


class Lagging(SimpleNamespace):
    """A run in which the Government wins 30%."""

    def __len__(self):
        return 1000


def remedy(monkeypatch, effects, guesses=None):
    def truth(rules):
        return (
            0.3 + sum(size for (key, value), size in effects.items() if rules[key] == value),
            0,
            9,
        )

    monkeypatch.setattr("gcwsim.pages.report.studies.evening.sway_guesses", lambda _: guesses or {})
    run = Lagging(job=Job.of("greece"), wins={"government": 300, "dse": 700})
    found = find_remedy(Toy(truth).pool, run, SimpleNamespace(frame=None), 1)
    return found and found.move


def test_the_edit_advised_is_the_one_that_ends_nearest_to_even(monkeypatch):
    effects = {("costs.band", 3): 0.44, ("costs.lok", 4): 0.17, ("costs.police", 3): -0.2}
    assert remedy(monkeypatch, effects) == ("costs.lok", 4)


@pytest.mark.parametrize("size", [0, -0.1, 0.44])
def test_no_edit_is_advised_that_leaves_the_game_no_more_even(monkeypatch, size):
    assert remedy(monkeypatch, {("costs.band", 3): size}) is None


def test_no_cell_is_advised_that_draws_a_warning(monkeypatch):
    slip = Move("tables.kinetic.4-1.6", "MD+")
    assert remedy(monkeypatch, {slip: 0.2}, {slip: 0.2}) is None


def test_the_weightiest_guess_is_found_among_all():
    def truth(rules):
        return (
            0.5 + 0.3 * rules["control.counts_twice"] - 0.05 * rules["control.pays_at_once"],
            0,
            9,
        )

    first, *_ = play_guesses(Toy(truth).pool, Job.of("greece"), 1)
    change = first.flips.difference()
    assert first.assumption.name == "control.counts_twice" and change.low < 0.3 < change.high


@pytest.mark.parametrize(
    ("game", "place"), [("greece", {}), ("greece", {"board": 3}), ("algeria", {"scenario": 1960})]
)
def test_a_variant_is_set_against_the_built_in_rules_in_the_same_place(game, place):
    assert unedited(gcwsim.load(game, place)) is None
    assert unedited(gcwsim.load(game, place | {"costs.police": 4})) == gcwsim.load(game, place)
