"""All that was found for one report."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.feel import Feel
from gcwsim.analysis.result import Result
from gcwsim.experiments.compare.result import Comparison
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.experiments.leverage.result import Leverage
from gcwsim.experiments.panel.answer import Answer
from gcwsim.experiments.sensitivity.result import Sensitivity
from gcwsim.experiments.tournament.result import Tournament
from gcwsim.pages.report.studies.evening import Remedy, Start
from gcwsim.pages.report.studies.guesses import Guess
from gcwsim.pages.report.studies.skill import Skill
from gcwsim.pages.report.studies.tactics import Tactics
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.run import Run


@dataclass
class Studies:
    """A study is None if it does not apply, or if another engine stored the run."""

    run: Run
    arguments: Sequence[str]
    """What names this run's rules, policies and seed on the command line, if anything can."""
    command: Sequence[str]
    """What makes this report again, if any command can."""
    feel: Feel
    exact: ExactOdds
    start: Start
    """Its good players are the experts, if they could play, and else those of the main run."""
    baseline: Rules | None = None
    played: bool = False
    """Whether any of the studies below could be."""
    comparison: Comparison | None = None

    # With the good players. The findings rest on these.
    answer: Answer | None = None
    """What the changes from the baseline do."""
    cells: Leverage | None = None
    remedy: Remedy | None = None
    tactics: Tactics | None = None
    guesses: Sequence[Guess] = ()
    good_doctrine: Doctrine | None = None
    other_doctrine: Doctrine | None = None
    scenarios: dict[str, Start] = field(default_factory=dict)
    scenarios_left_out: dict[str, str] = field(default_factory=dict)
    """Why these rules cannot be played in each of the other scenarios."""

    # With the players of the main run, or with every kind.
    leverage: Leverage | None = None
    tournament: Tournament | None = None
    sensitivity: Sensitivity | None = None
    skill: Skill | None = None
    slow: dict[str, Result] = field(default_factory=dict)
    """The studies of a full report, by title."""

    @property
    def good(self) -> Run:
        return self.start.good

    @property
    def runs(self) -> list[Run]:
        """The good players' run, and then the other."""
        return list(dict.fromkeys([self.good, self.start.other]))
