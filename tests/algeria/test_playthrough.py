"""One recorded game. `python -m tests.algeria.test_playthrough` records it again."""

from pathlib import Path

import pytest

from gcwsim.games import load
from gcwsim.games.algeria.codes import Event
from gcwsim.games.algeria.replay.narrator import narrate
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job
from tests.algeria.random_rules import random_job

RECORD = Path(__file__).with_name("playthrough.txt")
GAME = 78  # short, and shows most kinds of event


def play(*, compiled):
    job = Job.of(load("algeria", {"scenario": 1958}), {"fln": "random"})
    return replay_job(job, GAME, compiled=compiled)


def playthrough(compiled):
    replay = play(compiled=compiled)
    return list(narrate(replay.job.rules, replay.events))


@pytest.mark.parametrize("compiled", [True, False])
def test_the_game_is_as_recorded(compiled):
    assert playthrough(compiled) == RECORD.read_text(encoding="utf-8").splitlines()


def test_every_kind_of_event_can_be_told():
    optional = {"optional.slow_reaction": True, "optional.timed_independence": True}
    quiet = Job.of(load("algeria", optional), {"government": "passive", "fln": "passive"})
    cheap = {"costs.border_zone": 0, "start.government": 99, "tables.events.event.11-26": "tunisia"}
    zones = Job.of(load("algeria-2000", cheap), {"government": "random", "fln": "passive"})
    untold = {event.label for event in Event}
    for job in (quiet, zones, *map(random_job, range(30))):
        for number in range(5):
            replay = replay_job(job, number)
            assert "None" not in replay.text
            untold -= {event["event"] for event in replay.events}
    assert not untold


if __name__ == "__main__":
    RECORD.write_text("\n".join(playthrough(False)) + "\n", encoding="utf-8", newline="\n")
