"""What tuning to a gate found."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from gcwsim.analysis.result import Chart, Frame, Listing, Result
from gcwsim.experiments.tune.search import Coverage
from gcwsim.gate.bounds import Status, WinRate
from gcwsim.gate.result import VERBS, Gate
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Change, Rules
from gcwsim.runs.rules_file import check_destination, write_changes
from gcwsim.stats.figures import counted


@dataclass(frozen=True, eq=False, repr=False)
class GateTuning(Result):
    name = "tune"
    source: RulesSource
    start: Rules
    before: Gate
    """The gate's rulings on the rules as they were."""
    rules: Rules
    """The rules with the edits made."""
    gate: Gate
    coverage: Coverage | None
    """None if the rules passed as they were."""
    games: int
    budget: int

    @property
    def edits(self) -> list[Change]:
        return self.rules.changes(self.start)

    @property
    def reached(self) -> bool:
        return self.gate.status == Status.PASS

    @property
    def tried(self) -> int:
        return self.coverage.tried if self.coverage else 0

    @property
    def found_nothing(self) -> bool:
        return not (self.reached or self.edits)

    @property
    def frame(self) -> Frame:
        """A row for each bound, as measured with the edits, and as it was before."""
        before = self.before.frame[["status", "value"]].add_suffix("_before")
        return self.gate.frame.join(before)

    @property
    def summary(self) -> str:
        count, file = len(self.edits), self.gate.file
        edits = f"{counted(count, 'edit')} to {self.start.name}"
        listed = "; ".join(map(str, self.edits))
        notes = "".join(f" Note that {note}." for note in self.gate.fallbacks)
        if self.reached and not count:
            return f"No edit is needed: {self.start.name} passes the gate {file}.{notes}"
        if self.reached:
            return f"The gate {file} passes with {edits}: {listed}.{notes}"
        nearest = f"With the best found, {edits} ({listed})" if count else "With no edit"
        advice = "Try more --games or --max-edits, or other keys with --vary."
        if self.gate.status == Status.INCONCLUSIVE:
            advice = "More --games, or a higher max_games in the gate file, may settle it."
        unmet = (f"{r.check}, {r}" for r in self.gate.rulings if r.status != Status.PASS)
        lead = (
            f"Found no edits that pass the gate {file}, in {self.games:,} games of a budget of "
            f"{self.budget:,}. {nearest}, it {VERBS[self.gate.status]}.{notes}"
        )
        return "\n".join([lead, *unmet, advice])

    def listings(self) -> list[Listing]:
        rows = [
            [
                *(now.check, now.bound.label, now.bound.wanted),
                *(was.bound.shown(was.estimate), was.status.value),
                *(now.bound.shown(now.estimate), now.status.value),
                f"{now.games:,}" if now.games else "exact",
            ]
            for was, now in zip(self.before.rulings, self.gate.rulings, strict=True)
        ]
        columns = ("check", "bound", "allowed", "before", "result", "after", "result", "games")
        note = (
            f"The gate played on its own seed, {self.gate.checks[0].job.seed}, which the search "
            f"did not use. {self.games:,} games were played in all. {self.coverage or ''}"
        ).strip()
        return [Listing(f"The bounds of {self.gate.file}", columns, rows, note)]

    def plot(self) -> Chart:
        return self.gate.plot()

    def json_fields(self) -> dict[str, Any]:
        rates = (
            ruling.estimate for ruling in self.gate.rulings if isinstance(ruling.bound, WinRate)
        )
        return {
            "rules": self.start.name,
            "edits": [vars(change) for change in self.edits],
            "reached": self.reached,
            "confirmed": next(rates, None),
            "gate": self.gate.json_fields(),
            "start": self.before.json_fields(),
            **(self.coverage.to_json() if self.coverage else {"tried": 0}),
            "found_nothing": self.found_nothing,
            "games": self.games,
            "budget": self.budget,
        }

    def write(
        self,
        path: str | Path,
        extends: str | os.PathLike[str] | None = None,
        overwrite: bool = False,
    ) -> Path:
        """Write the edits as a rules file that extends `extends`; by default, the rules tuned."""
        tuned = self.rules.base.name if isinstance(self.source, Rules) else self.source
        parent = os.fspath(tuned if extends is None else extends)
        destination = check_destination(path, parent, overwrite, self.inputs)
        return write_changes(destination, self.rules, parent, self.summary)
