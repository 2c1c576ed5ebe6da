"""What a report concludes, on planted cases."""

import numpy as np
import pytest

import gcwsim
from gcwsim.analysis.exact import table_warnings
from gcwsim.report.studies.mends import find_mend
from gcwsim.report.studies.skill import LEVELS, Skill
from gcwsim.runs.job import Job


def test_a_slip_in_a_table_is_mended_by_putting_it_back():
    mend = find_mend(gcwsim.load("greece", {"tables.kinetic.4-1.6": "MD+"}), "kinetic")
    assert (mend.key, mend.after) == ("tables.kinetic.4-1.6", "VE*")
    assert find_mend(gcwsim.load(), "kinetic") is None


def test_a_mend_of_the_printed_table_clears_what_it_says_and_adds_nothing():
    mend = find_mend(gcwsim.load(), "civic")
    edited = gcwsim.load("greece", {mend.key: mend.after})
    before, after = (set(table_warnings(rules)["civic"]) for rules in (gcwsim.load(), edited))
    assert after < before and before - after == mend.cleared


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
