"""What every topic is made of, and the wording that they share."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from gcwsim.experiments.shared.command_line import job_arguments
from gcwsim.pages.blocks import Block
from gcwsim.pages.report.studies.found import Studies
from gcwsim.players.policy import STANDARD
from gcwsim.runs.job import Job
from gcwsim.shell import command
from gcwsim.stats.figures import capitalized

LONGEST_COMMAND = 240
THE_EDIT, NEW_FAULT, UNEVEN, STALEMATE = 20.0, 10.0, 5.0, 2.0
"""The weights of the findings that come before any that is weighed by the win rate at stake."""


class Sureness(StrEnum):
    CERTAIN = "certain"
    """Worked out from the tables."""
    HOLDS = "holds"
    """Found in play, on every board."""
    DEPENDS = "depends"
    """Found in play, on this board or scenario."""

    @property
    def label(self) -> str:
        return self.value


@dataclass(frozen=True)
class Finding:
    weight: float
    title: str
    seen: str
    to_try: str = ""
    command: str = ""
    why: str = ""
    basis: str = ""
    """The games that it rests on."""
    sureness: Sureness = Sureness.DEPENDS

    def __str__(self) -> str:
        return " ".join(filter(None, (self.title, self.seen, self.why, self.to_try)))

    @property
    def in_brief(self) -> str:
        return " ".join(filter(None, (self.title, self.seen, self.to_try)))

    def to_json(self) -> dict[str, str]:
        parts = ("title", "seen", "why", "to_try", "basis", "command")
        return {"sureness": self.sureness.label} | {name: getattr(self, name) for name in parts}


@dataclass(frozen=True)
class Topic:
    anchor: str
    label: str
    """In the contents."""
    title: str
    findings: Sequence[Finding]
    blocks: Sequence[Block]


def players(job: Job) -> str:
    """To follow "with". Beside experts, the `standard` players are beginners."""
    are_standard = {each.name for each in job.policies} == {STANDARD}
    return "beginners" if are_standard and job.game.has_experts else job.players


def setting(studies: Studies, job: Job) -> str:
    """Such as "with experts", or "with experts, from the even start"."""
    evened = "" if job.rules == studies.good.rules else ", from the even start"
    return f"with {players(job)}{evened}"


def command_for(job: Job, name: str, *flags: str) -> str:
    """A command to paste, unless naming these rules and players would take too long a one."""
    arguments = job_arguments(job, seed=False)
    text = command(name, *arguments, *flags) if arguments else ""
    return text if len(text) <= LONGEST_COMMAND else ""


def sentence(text: str) -> str:
    return f"{capitalized(text)}."
