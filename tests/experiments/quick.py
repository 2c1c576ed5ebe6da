"""A short Greek game that no calibration touches: whoever leads after four turns wins."""

from pathlib import Path

import gcwsim

FROZEN = Path(__file__).parents[1] / "greece" / "frozen"
FILE = FROZEN / "small-map.toml"
POLICIES = {"government": FROZEN / "army.toml", "dse": FROZEN / "insurgents.toml"}
SHORT = {
    "optional.victory_check": True,
    "victory_check.lead": 1,
    "victory_check.checks": 1,
    "victory_check.every": 4,
}
FLAGS = [
    *(word for key, value in SHORT.items() for word in ("--set", f"{key}={value}")),
    *(word for side, path in POLICIES.items() for word in ("--policy", f"{side}={path}")),
]
JACKPOT = {
    "results.JACKPOT": {"points": "attacker", "times": 9},
    "tables.kinetic.1-1.6": "JACKPOT",
}


def quick(changes=None):
    return gcwsim.load(FILE, SHORT | (changes or {}))


def assert_presentable(result, folder):
    """It has a sentence, tables, a frame, JSON and charts, and can save them."""
    assert result.summary.endswith(".")
    assert all(len(row) == len(each.columns) for each in result.listings() for row in each.rows)
    assert len(result.frame)
    assert result.plot().alt
    written = result.save(folder)
    assert {path.suffix for path in written} == {".csv", ".json", ".png"}
    assert "NaN" not in written[1].read_text()
