"""`python -m tests.greece.record` records the playthrough again. Read the diff."""

from pathlib import Path

import gcwsim
from gcwsim.games.greece.replay.narrator import narrate
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job

FROZEN = Path(__file__).parent / "frozen"
PLAYTHROUGH = Path(__file__).parent / "playthrough.txt"
OPTIONAL = {
    f"optional.{rule}": True for rule in ("stalin_score", "aid_for_level_4", "victory_check")
}
GAME = 73  # chosen for showing the most rules


def play(*, compiled):
    rules = gcwsim.load(FROZEN / "small-map.toml", OPTIONAL)
    policies = {"government": FROZEN / "army.toml", "dse": FROZEN / "insurgents.toml"}
    return replay_job(Job.of(rules, policies, seed=1), GAME, compiled=compiled)


def told(replay):
    """Without the replay's heading, which compares the rules with the built-in ones."""
    return list(narrate(replay.job.rules, replay.events))


if __name__ == "__main__":
    lines = told(play(compiled=False))
    PLAYTHROUGH.write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
    print(f"Recorded {PLAYTHROUGH}")
