"""Record the playthroughs' hashes for the current engine version.

python -m tests.runs.record               after raising ENGINE_VERSION
python -m tests.runs.record --unreleased  while no release has this version: replace its hashes

A new format of stored runs gets its samples here too. A format's samples are written only once.
"""

import argparse
import hashlib
import json
import sys
from pathlib import Path

import numpy as np

from gcwsim import load, read_run, simulate
from gcwsim.analysis.result import plain
from gcwsim.games import GAMES
from gcwsim.locks import LOCK
from gcwsim.rules.limits import MAX_SCORE
from gcwsim.runs.versions import ENGINE_VERSION, FORMAT_VERSION
from gcwsim.stats.intervals import Z95
from tests.algeria import test_playthrough
from tests.greece import record as greek_record

HERE = Path(__file__).parent
RELEASED_EXPERTS = HERE / "release-ffb43f2" / "algeria-experts.json"
HASHES = HERE / "playthroughs.json"
FRAMES = ("games", "turns", "rolls", "conflicts", "regions", "cell_counts", "trajectories")


def playthrough_hashes():
    """Of the events and not their telling, since new words need no new engine version."""
    games = {"algeria": test_playthrough.play, "greece": greek_record.play}
    logs = {name: json.dumps(play(compiled=True).events) for name, play in games.items()}
    return {name: hashlib.sha256(log.encode()).hexdigest() for name, log in logs.items()}


def as_first_released(run):
    """The trajectories with plain normal intervals, as the samples' hashes have them.

    Those could fall below a score of 0, and have been corrected. Made again from the stored
    counts, they still prove that the counts are read whole.
    """
    frame = run.trajectories
    scores = np.arange(MAX_SCORE + 1)
    counts = run.totals.carried_scores.reshape(-1, len(scores))[: len(frame)]
    spread = counts @ scores**2 - counts @ scores * frame["mean"]
    half = Z95 * np.sqrt(spread.clip(lower=0) / (len(run) - 1) / len(run))
    return frame.assign(low=frame["mean"] - half, high=frame["mean"] + half)


def facts(run):
    """What a stored run must still show in every later release."""
    told = run.to_json()
    keys = ("rules", "changes", "policies", "seed", "games", "wins", "turns_played", "digest")
    frames = {}
    for name in FRAMES:
        frame = as_first_released(run) if name == "trajectories" else getattr(run, name)
        text = frame.to_csv(index=False, float_format="%.6f", lineterminator="\n")
        frames[name] = hashlib.sha256(text.encode()).hexdigest()[:16]
    return plain({**{key: told[key] for key in keys}, "frames": frames})


def record_hashes(replace):
    recorded = json.loads(HASHES.read_text()) if HASHES.exists() else {}
    version, hashes = str(ENGINE_VERSION), playthrough_hashes()
    if not replace and not recorded.get(version, {}).items() <= hashes.items():
        sys.exit("A playthrough has changed: raise ENGINE_VERSION in gcwsim/runs/versions.py.")
    HASHES.write_text(json.dumps(recorded | {version: hashes}, indent=2) + "\n")


def record_samples():
    samples = HERE / f"format-{FORMAT_VERSION}"
    for game in GAMES:
        rules = load(game, {"turn_limit": 8})
        for games in (6, 12):
            simulate(rules, games, seed=7, detail=2, out=samples / game)
        (samples / game / LOCK).unlink(missing_ok=True)
        expected = json.dumps(facts(read_run(samples / game)), indent=2)
        (samples / f"{game}.json").write_text(expected + "\n")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--unreleased", action="store_true")
    record_hashes(replace=parser.parse_args().unreleased)
    if not (HERE / f"format-{FORMAT_VERSION}").exists():
        record_samples()
