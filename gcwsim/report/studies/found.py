"""All that was found for one report."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from gcwsim.analysis.exact_result import ExactOdds
from gcwsim.analysis.feel import Feel
from gcwsim.analysis.result import Result
from gcwsim.analysis.table_use import TableUse
from gcwsim.experiments.compare.result import Comparison
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.experiments.leverage.result import Leverage
from gcwsim.experiments.sensitivity.result import Sensitivity
from gcwsim.experiments.tournament.result import Tournament
from gcwsim.report.studies.mends import Mend
from gcwsim.report.studies.retests import Retests
from gcwsim.report.studies.skill import Skill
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
    use: TableUse
    baseline: Rules | None = None
    comparison: Comparison | None = None
    leverage: Leverage | None = None
    doctrine: Doctrine | None = None
    tournament: Tournament | None = None
    sensitivity: Sensitivity | None = None
    skill: Skill | None = None
    expert_run: Run | None = None
    """The same rules between experts, unless the main run is that already."""
    expert_doctrine: Doctrine | None = None
    mends: Mapping[str, Mend] = field(default_factory=dict)
    """By table."""
    retests: Retests = field(default_factory=Retests)
    scenarios: dict[str, Run] = field(default_factory=dict)
    scenarios_left_out: dict[str, str] = field(default_factory=dict)
    """Why these rules cannot be played in each of the other scenarios."""
    slow: dict[str, Result] = field(default_factory=dict)
    """The studies of a full report, by title."""

    @property
    def played(self) -> bool:
        return self.leverage is not None

    @property
    def runs(self) -> list[Run]:
        """The main run, and that of the experts."""
        return [self.run] if self.expert_run is None else [self.run, self.expert_run]
