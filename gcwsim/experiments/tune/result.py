"""What `tune` found, as a frame, sentences, tables, a chart, JSON and a rules file."""

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from gcwsim.analysis.records import Column, Records
from gcwsim.analysis.result import Chart, Frame, Listing
from gcwsim.experiments.panel.result import Panel
from gcwsim.experiments.shared.command_line import untrained_note
from gcwsim.experiments.shared.experiment import Experiment, in_points
from gcwsim.experiments.shared.settings import Flips, direction, what_else_moves
from gcwsim.experiments.tune.aims import Goal
from gcwsim.experiments.tune.search import Coverage
from gcwsim.rules.ruleset import Change, Rules
from gcwsim.runs.rules_file import check_destination, write_changes
from gcwsim.stats.figures import counted, percent
from gcwsim.stats.intervals import Estimate, wilson


@dataclass(frozen=True)
class Option:
    """A set of edits, measured on fresh dice."""

    rules: Rules
    edits: Sequence[Change]
    games: int
    win_rate: Estimate
    change: Estimate
    """In the win rate, from the unedited rules."""
    undecided: Estimate
    more_undecided: Estimate
    length: Estimate

    @property
    def label(self) -> str:
        return "; ".join(map(str, self.edits)) or "no edits"

    def faults(self, goal: Goal) -> list[str]:
        """Each way in which it falls short."""
        rate, faults = self.win_rate, []
        if abs(rate.value - goal.target) > goal.tolerance:
            faults.append("the win rate is outside the tolerance")
        elif max(goal.target - rate.low, rate.high - goal.target) > goal.tolerance:
            faults.append("the win rate's interval is not wholly inside the tolerance")
        if self.more_undecided.value > goal.more_undecided:
            faults.append(f"undecided games rise by {self.more_undecided.points()}")
        if goal.length and not goal.length[0] <= self.length.value <= goal.length[1]:
            faults.append("the mean length is outside {:g} to {:g} turns".format(*goal.length))
        return faults

    def rank(self, goal: Goal) -> tuple[bool, bool, int, float]:
        """Of those that reach the goal, the fewest edits first; of the rest, the nearest."""
        short, miss = bool(self.faults(goal)), abs(self.win_rate.value - goal.target)
        stalls = self.more_undecided.value > goal.more_undecided
        if goal.length:
            low, high = goal.length
            miss += max(0, low - self.length.value, self.length.value - high) / self.length.value
        return short, stalls, 0 if short else len(self.edits), miss


@dataclass(frozen=True, eq=False, repr=False)
class Tuning(Experiment):
    name = "tune"
    goal: Goal
    start: Option
    options: Sequence[Option]
    """The best comes first."""
    fresh_seed: int
    coverage: Coverage
    games: int
    budget: int
    experts: Flips | None = None
    """The best edits against the rules as they were, played by the experts."""
    panel: Panel | None = None

    @property
    def rules(self) -> Rules:
        """The rules with the best edits made."""
        return self.options[0].rules

    @property
    def edits(self) -> Sequence[Change]:
        return self.options[0].edits

    @property
    def confirmed(self) -> Estimate:
        return self.options[0].win_rate

    @property
    def reached(self) -> bool:
        return not self.options[0].faults(self.goal)

    @property
    def tried(self) -> int:
        return self.coverage.tried

    @property
    def found_nothing(self) -> bool:
        """Whether the goal is missed, and the best edits are not clearly nearer to it than none."""
        best, start, goal = self.options[0], self.start, self.goal
        is_nearer = best.rank(goal) < start.rank(goal)
        is_longer = best.length.low > start.length.high
        is_shorter = best.length.high < start.length.low
        differs = direction(best.change) or (goal.length and (is_longer or is_shorter))
        return not self.reached and not (is_nearer and differs)

    @property
    def _records(self) -> Records:
        """The rules as they were, and then each option."""
        options, goal = [replace(self.start), *self.options], self.goal
        names = ["before", "best", *(f"alternative {n}" for n in range(1, len(self.options)))]
        named = dict(zip(map(id, options), names, strict=True))
        columns = [
            Column("", lambda option: named[id(option)], "option", framed="option", is_label=True),
            Column("edits", lambda option: [*map(vars, option.edits)], framed=""),
            Column("", lambda option: map(str, option.edits), "edits", "\n".join),
            Column("", lambda option: option.label, framed="edits"),
            Column("", lambda option: len(option.edits), framed="edit_count"),
            Column(
                "confirmed", lambda o: o.win_rate, self.win_rate_name, Estimate.percent, "win_rate"
            ),
            Column("change", framed=""),
            Column(
                "undecided_rate", lambda o: o.undecided, "undecided", Estimate.percent, "undecided"
            ),
            Column("length", heading="turns"),
            Column(
                "reached", lambda o: not o.faults(goal), "reached", lambda r: "yes" if r else "no"
            ),
            Column("faults", lambda option: option.faults(goal), framed=""),
            Column("confirming_games", lambda option: option.games, framed="games"),
        ]
        return Records(options, columns)

    @cached_property
    def frame(self) -> Frame:
        """A row for the rules as they were, and one for each option."""
        return self._records.frame

    @property
    def experts_agree(self) -> bool | None:
        """False if the experts clearly miss the target, or the edits move them the other way."""
        if not self.experts:
            return None
        rate, goal = self._expert_rate(self.experts), self.goal
        misses = max(rate.low - goal.target, goal.target - rate.high) > goal.tolerance
        moved = self.confirmed.value - self.start.win_rate.value
        return not misses and direction(self.experts.difference()) * moved >= 0

    @staticmethod
    def _expert_rate(experts: Flips) -> Estimate:
        return wilson(round(experts.after * experts.games), experts.games)

    @property
    def summary(self) -> str:
        lines = [self._outcome, *self.board_notes()]
        if self.board_count == 1:
            where = f", on the rules' own {self.game.board_key}" if self.game.has_boards else ""
            lines.append(f"Figures are with {self.job.players}{where}.")
        if experts := self.experts:
            is_missed = (self.edits or self.reached) and not self.experts_agree
            opening = "It is not so with the experts:" if is_missed else "With the experts,"
            move = f"goes from {percent(experts.before)} to" if self.edits else "is"
            lines.append(
                f"{opening} the {self.win_rate_name} {move} "
                f"{self._expert_rate(experts).percent()} in {experts.games:,} games."
                + what_else_moves(experts, self.game, self.side)
            )
        if self.panel:
            lines.append(self.panel.sentence("The best option"))
        return "\n".join(lines + untrained_note(self.job))

    @property
    def _outcome(self) -> str:
        best, goal = self.options[0], self.goal
        aim = f"{percent(goal.target)} ± {in_points(goal.tolerance)}"
        found = f"{best.win_rate.percent()} in {best.games:,} fresh games"
        count = counted(len(best.edits), "edit")
        move = f"the {self.win_rate_name} from {percent(self.start.win_rate.value)} to {found}"
        if self.reached and not best.edits:
            return f"No edit is needed for {aim}: the {self.win_rate_name} is {found}."
        if self.reached:
            return f"Reached {aim} with {count}, moving {move}: {best.label}."
        nearest = f"The best found has {count} ({best.label}) and moves {move}"
        if best.edits and self.found_nothing:
            nearest = f"No edit did clearly better than none. {nearest}"
        if not best.edits:
            nearest = f"No edit did better than none, which gives {found}"
        return (
            f"Did not reach {aim}, in {self.games:,} games of a budget of {self.budget:,}. "
            f"{nearest}, but {' and '.join(best.faults(goal))}. {self._advice()}"
        )

    def listings(self) -> list[Listing]:
        title = f"Confirmed on {self.start.games:,} fresh games each (seed {self.fresh_seed})"
        note = (
            f"Intervals are 95%, jointly over the options. No option adds a table warning. "
            f"The search took {self.games:,} games in all. {self.coverage}"
        )
        return [self._records.listing(title, note), *(self.panel.listings() if self.panel else ())]

    def plot(self) -> Chart:
        from gcwsim.charts.targets import tuning_chart

        goal = self.goal
        return tuning_chart(
            self.frame, goal.target, goal.tolerance, self.win_rate_name, self.summary
        )

    def charts(self) -> dict[str, Chart]:
        panel = {"tune-panel": self.panel.plot("The best option")} if self.panel else {}
        return super().charts() | panel

    def json_fields(self) -> dict[str, Any]:
        goal, (start, best, *others) = self.goal, self._records.to_json()
        found = {
            "target": goal.target,
            "tolerance": goal.tolerance,
            "length_band": goal.length,
            **best,
            "start": start,
            "alternatives": others,
            "fresh_seed": self.fresh_seed,
            **self.coverage.to_json(),
            "found_nothing": self.found_nothing,
            "games": self.games,
            "budget": self.budget,
            "experts": None,
            **(self.panel.json_fields() if self.panel else {}),
        }
        if experts := self.experts:
            found["experts"] = {"agree": self.experts_agree, "games": experts.games} | {
                "win_rate": self._expert_rate(experts),
                "difference": experts.difference(),
            }
        return self.setting() | found

    def write(
        self,
        path: str | Path,
        extends: str | os.PathLike[str] | None = None,
        overwrite: bool = False,
    ) -> Path:
        """Write the best option as a small rules file.

        It holds what differs from `extends`, a name or a file; by default the built-in rules.
        """
        source = self.rules.base.name if extends is None else os.fspath(extends)
        players = ", ".join(f"{policy.side}={policy.name}" for policy in self.job.policies)
        remark = f"{self.summary} Policies: {players}; confirmed with seed {self.fresh_seed}."
        destination = check_destination(path, source, overwrite, self.inputs)
        return write_changes(destination, self.rules, source, remark)

    def _advice(self) -> str:
        on_target = (
            abs(o.win_rate.value - self.goal.target) <= self.goal.tolerance for o in self.options
        )
        stalling = any(o.more_undecided.value > self.goal.more_undecided for o in self.options)
        if stalling:
            return "Try a larger --more-undecided, more --games, or other keys with --vary."
        if any(on_target):
            return "More --games may settle it."
        if not self.coverage.unplayed and self.games < self.budget / 2:
            return "These keys can do no more; allow others with --vary."
        return "Try more --games or --max-edits, or other keys with --vary."
