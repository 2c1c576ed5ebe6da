"""One finding, and the wording that findings share."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from gcwsim.experiments.panel.result import Panel
from gcwsim.experiments.shared.agreement import YES
from gcwsim.experiments.shared.command_line import rules_arguments
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job
from gcwsim.shell import command
from gcwsim.stats.intervals import Estimate

LONGEST_COMMAND = 200


class Sureness(Enum):
    """Its name on a label, its heading, and what it means."""

    CERTAIN = ("certain", "What is certain", "Worked out from the tables. No game was played.")
    HOLDS = (
        "holds",
        "What holds for all the players and boards tried",
        "Found in play, and then found again on fresh dice with other players.",
    )
    DEPENDS = (
        "depends",
        "What depends on the players, the board or our guesses",
        "True of the games that were played. It may not be true of yours.",
    )

    def __init__(self, label: str, heading: str, meaning: str) -> None:
        self.label, self.heading, self.meaning = label, heading, meaning

    @property
    def verdict(self) -> str:
        return {
            "certain": "This is certain.",
            "holds": "This holds for all the players tried.",
            "depends": "This may not hold for other players or boards.",
        }[self.label]

    @classmethod
    def of(cls, panel: Panel | None) -> "Sureness":
        """A panel of one setting has tried nothing else."""
        is_wide = panel and panel.holds == YES and len({r.pair for r in panel.readings}) > 1
        return cls.HOLDS if is_wide else cls.DEPENDS


@dataclass(frozen=True)
class Finding:
    sureness: Sureness
    weight: float
    """Roughly the win rate at stake. What cannot be put that way has a fixed, modest weight."""
    title: str
    seen: str
    why: str
    to_try: str
    anchor: str
    """The section that has the figures."""
    basis: str = ""
    """How many games it rests on, and how far its figures may be off."""
    command: str = ""
    is_news: bool = True
    """False for a finding that all is well."""

    def __str__(self) -> str:
        return " ".join(filter(None, (self.title, self.seen, self.why, self.to_try)))

    def to_json(self) -> dict[str, str]:
        parts = ("title", "seen", "why", "to_try", "basis", "command")
        return {"sureness": self.sureness.label} | {name: getattr(self, name) for name in parts}


def players(job: Job) -> str:
    """Such as "standard players", to follow "with"."""
    names = [policy.name for policy in job.policies]
    if len(set(names)) == 1:
        return f"{names[0]} players"
    return " against ".join(f"a {n} {s}" for n, s in zip(names, job.game.side_names, strict=True))


def basis(games: int, *estimates: Estimate, each: bool = True) -> str:
    off = 100 * max(max(e.high - e.value, e.value - e.low) for e in estimates)
    return (
        f"From {games:,} games{' each' * each}. Chance could move these figures by about "
        f"{off:.{int(off < 3)}f} percentage points."
    )


def panel_basis(panel: Panel) -> str:
    games = sum(reading.flips.games for reading in panel.readings)
    pairs, boards = (len({getattr(r, part) for r in panel.readings}) for part in ("pair", "board"))
    places = counted(boards, "scenario" if panel.game.scenarios else "board")
    return (
        f"Tried with {counted(pairs, 'pair')} of players on {places}, in {games:,} games each way."
    )


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'s' * (count != 1)}"


def listed(parts: Sequence[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def command_on(rules: Rules, name: str, *flags: str) -> str:
    """A command to paste, unless naming these rules would take too long a one."""
    arguments = rules_arguments(rules)
    text = command(name, *arguments, *flags) if arguments else ""
    return text if len(text) <= LONGEST_COMMAND else ""
