"""The panel's settings one by one: whether an effect holds for every pair of players."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from gcwsim.analysis.records import tidy
from gcwsim.analysis.result import Chart, Frame, Listing
from gcwsim.experiments.panel.answer import Answer, Reading
from gcwsim.experiments.panel.seats import left_out_notes
from gcwsim.experiments.shared.agreement import HELPS, HURTS, ONE_SIDED, UNCLEAR, Agreement
from gcwsim.experiments.shared.command_line import untrained_note
from gcwsim.experiments.shared.experiment import Experiment
from gcwsim.stats.figures import decimal, listed


@dataclass(frozen=True, eq=False, repr=False)
class Panel(Experiment):
    name = "panel"
    readings: Sequence[Reading]
    """From the rules' own starting scores."""
    margin: float
    answer: Answer
    left_out: Mapping[Any, str] = field(default_factory=dict)
    """Why each board that was passed over cannot take the edit."""
    starts: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """The edited keys that the boards have their own values of, with the value on each."""

    @cached_property
    def agreement(self) -> Agreement:
        pairs: dict[str, list[int]] = {}
        for index, each in enumerate(self.readings):
            pairs.setdefault(each.pair, []).append(index)
        return Agreement([each.flips for each in self.readings], pairs, self.margin)

    @property
    def findings(self) -> list[str]:
        return self.agreement.findings

    @property
    def holds(self) -> str:
        """Whether the edit pushes the win rate the same way for all the players."""
        return self.agreement.holds

    @property
    def summary(self) -> str:
        return self.sentence("This")

    def sentence(self, edit: str) -> str:
        """The answer, with `edit` as its subject."""
        return " ".join(self.answer.sentences(edit))

    @property
    def notes(self) -> list[str]:
        notes = left_out_notes(self.game, self.left_out) + [
            f"each {self.game.board_key} has its own {key} before the edit: "
            + listed([*map(str, values)])
            for key, values in self.starts.items()
        ]
        return [*(f"Note: {each}." for each in notes), *untrained_note(self.job)]

    @cached_property
    def frame(self) -> Frame:
        """A row for each setting."""
        rows = [
            {"players": each.pair, "board": each.heading, "games": each.flips.games}
            | dict(zip(("difference", "low", "high"), each.difference, strict=True))
            | {"before": each.flips.before, "after": each.flips.after, "finding": finding}
            for each, finding in zip(self.readings, self.findings, strict=True)
        ]
        return tidy(rows, "players", "board", "finding")

    def listings(self) -> list[Listing]:
        cells: dict[str, dict[str, str]] = {}
        for each, finding in zip(self.readings, self.findings, strict=True):
            change = decimal(100 * each.difference.value, 1, 1, sign="+")
            shown = {HELPS: change, HURTS: change, UNCLEAR: f"{change}?", ONE_SIDED: "–"}
            cells.setdefault(each.pair, {})[each.heading] = shown.get(finding, "0")
        columns = [" against ".join(self.game.side_names), *next(iter(cells.values()))]
        note = (
            "With no head start. ? marks a change that could be chance, and – where the "
            f"{self.game.side_name(self.side)} wins nearly always or nearly never."
        )
        title = f"Change in the {self.win_rate_name} for each pair of players, in percentage points"
        rows = [[pair, *own.values()] for pair, own in cells.items()]
        return [Listing(title, columns, rows, "\n".join([note, *self.notes]))]

    def plot(self, edit: str = "This") -> Chart:
        return self.answer.plot(edit)

    def json_fields(self) -> dict[str, Any]:
        entries = [
            each.to_json() | {"finding": finding}
            for each, finding in zip(self.readings, self.findings, strict=True)
        ]
        left_out = [{"board": board, "reason": why} for board, why in self.left_out.items()]
        fields = {"answer": self.answer.to_json(), "panel": entries, "holds": self.holds}
        return fields | {"boards_left_out": left_out} if left_out else fields
