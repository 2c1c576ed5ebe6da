"""One recorded game, in which any change of rule, policy or wording shows as a diff."""

import pytest

from tests.greece.record import PLAYTHROUGH, play, told
from tests.greece.referee import referee


@pytest.mark.parametrize("compiled", [True, False])
def test_the_playthrough_is_as_recorded(compiled):
    replay = play(compiled=compiled)
    referee(replay.job.rules.to_data(), replay.events)
    recorded = PLAYTHROUGH.read_text(encoding="utf-8").splitlines()
    assert told(replay) == recorded, "if intended: python -m tests.greece.record"
