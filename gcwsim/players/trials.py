"""How a game's shipped expert did in `benchmarks/expert_targets.py`, so that reports can say it."""

import csv
import io
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from gcwsim.players.policy import Player
from gcwsim.stats.intervals import Estimate
from gcwsim.writing import write_whole

BANS, SCRIPTS, REPLIES = "bans", "scripts", "replies"
AIMS = {BANS: 0.05, SCRIPTS: 0.0, REPLIES: 0.06}
"""The most that each kind of challenger should gain in an expert's seat."""
REPLY_MINUTES = 10


class Trial(NamedTuple):
    test: str
    rules: str
    scenario: str
    case: str
    """Which of the test's trials it is, such as a change of price."""
    side: str
    found: str
    """What gained most."""
    figure: Estimate

    @property
    def misses_aim(self) -> bool:
        return self.test in AIMS and self.figure.value > AIMS[self.test]


def recorded(player: Player) -> list[Trial]:
    """Those of the expert that ships now. Any other's are passed over."""
    if not player.experts or not _file(player).is_file():
        return []
    _, *rows = csv.reader(_file(player).read_text(encoding="utf-8").splitlines())
    expert = _digest(player)
    return [
        Trial._make([*row[1:-3], Estimate(*map(float, row[-3:]))])
        for row in rows
        if row[0] == expert
    ]


def record(player: Player, trials: Iterable[Trial]) -> None:
    table, expert = csv.writer(text := io.StringIO(), lineterminator="\n"), _digest(player)
    table.writerow(["expert", *Trial._fields[:-1], *Estimate._fields])
    for trial in sorted(trials):
        table.writerow([expert, *trial[:-1], *(f"{number:.4f}" for number in trial.figure)])
    write_whole({_file(player): text.getvalue().encode()})


def _file(player: Player) -> Path:
    return player.expert_file().with_name("trials.csv")


def _digest(player: Player) -> str:
    return player.shipped.checksum[:8]
