"""Whether an effect holds across the panel, in one sentence, one table and one chart."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple

from gcwsim.analysis.result import Listing
from gcwsim.experiments.panel.seats import board_key, left_out_notes
from gcwsim.experiments.shared.experiment import Experiment, tidy
from gcwsim.experiments.shared.settings import WORTH_TELLING, Flips, direction, understated
from gcwsim.stats.corrections import clear_of_zero, joint_z
from gcwsim.stats.figures import decimal
from gcwsim.stats.intervals import Estimate
from gcwsim.stats.paired import NO_DIFFERENCE

if TYPE_CHECKING:
    import pandas as pd

    from gcwsim.charts.style import Chart

YES, NO, UNCLEAR = "yes", "no", "unclear"
HELPS, HURTS, ONE_SIDED, SAME_RULES = "helps", "hurts", "one-sided", "same rules"
NEARLY_NEVER = 0.05
FALSE_YES = 0.001
"""The most that an edit which changes no chance of winning may be said to hold."""


class Reading(NamedTuple):
    """The comparison in one setting: one pair of players at one board."""

    players: Mapping[str, str]
    board: Any
    flips: Flips
    same_rules: bool = False
    """Whether the edit changes no rule."""
    heading: str = ""
    """The board in words, if its number does not say all."""

    @property
    def pair(self) -> str:
        return " against ".join(self.players.values())

    @property
    def difference(self) -> Estimate:
        return NO_DIFFERENCE if self.same_rules else self.flips.difference()

    @property
    def is_one_sided(self) -> bool:
        rates = self.flips.before, self.flips.after
        return max(rates) < NEARLY_NEVER or min(rates) > 1 - NEARLY_NEVER


@dataclass(frozen=True, eq=False, repr=False)
class Panel(Experiment):
    """docs/methods.md gives the rule for `holds`, and its rates of error."""

    name = "panel"
    readings: Sequence[Reading]
    margin: float
    left_out: Mapping[Any, str] = field(default_factory=dict)
    """Why each board that was passed over cannot take the edit."""

    @cached_property
    def findings(self) -> list[str]:
        """A word for each reading. A one-sided setting counts only if its effect is sure."""
        sure = clear_of_zero([each.difference for each in self.readings])
        return [
            SAME_RULES
            if each.same_rules
            else ONE_SIDED
            if each.is_one_sided and not is_sure
            else (HURTS, UNCLEAR, HELPS)[1 + direction(each.difference)]
            for each, is_sure in zip(self.readings, sure, strict=True)
        ]

    @cached_property
    def by_pair(self) -> dict[str, Flips]:
        """For each pair of players, all its games on the boards that can show an effect."""
        counted = self._found(HELPS, HURTS, UNCLEAR)
        pairs = dict.fromkeys(each.pair for each in counted)
        return {p: Flips.pooled(each.flips for each in counted if each.pair == p) for p in pairs}

    @cached_property
    def holds(self) -> str:
        """Whether the edit pushes the win rate the same way for all the players."""
        if self._differing_pairs or {1, -1} <= {*self._sure[0], *self._sure[1].values()}:
            return NO
        ways = {direction(flips.difference()) for flips in self.by_pair.values()}
        if len(ways) != 1 or not (way := ways.pop()) or -way in self._sure[0]:
            return UNCLEAR
        overall = Flips.pooled(self.by_pair.values()).difference(joint_z(1, FALSE_YES))
        in_most = 2 * len(self._found(HELPS if way > 0 else HURTS)) > self._counted
        return YES if in_most and direction(overall) == way else UNCLEAR

    @cached_property
    def _sure(self) -> tuple[list[int], dict[str, int]]:
        """The way that each setting, and each pair, surely goes, allowing for their number."""
        changes = [each.difference for each in self.readings]
        changes += [flips.difference() for flips in self.by_pair.values()]
        clear = clear_of_zero(changes)
        ways = [direction(change) * sure for change, sure in zip(changes, clear, strict=True)]
        count = len(self.readings)
        return ways[:count], dict(zip(self.by_pair, ways[count:], strict=True))

    @cached_property
    def _differing_pairs(self) -> list[str]:
        """Two pairs that it pushes opposite ways; or one that it moves and one that it does not."""
        by_way = {way: pair for pair, way in reversed(self._sure[1].items())}
        if 1 in by_way and -1 in by_way:
            return [by_way[1], by_way[-1]]
        z = joint_z(len(self.by_pair))
        changes = {pair: flips.difference(z) for pair, flips in self.by_pair.items()}
        moved = [p for p, c in changes.items() if c.low > self.margin or c.high < -self.margin]
        still = [p for p, c in changes.items() if -self.margin < c.low <= 0 <= c.high < self.margin]
        return [moved[0], still[0]] if moved and still else []

    def _found(self, *findings: str) -> list[Reading]:
        judged = zip(self.readings, self.findings, strict=True)
        return [each for each, finding in judged if finding in findings]

    @property
    def _counted(self) -> int:
        return len(self._found(HELPS, HURTS, UNCLEAR))

    @property
    def summary(self) -> str:
        return self.sentence("This")

    def sentence(self, edit: str) -> str:
        """The answer, with `edit` as its subject."""
        if len(self._found(SAME_RULES)) == len(self.readings):
            return f"{edit} changes nothing in the rules."
        told, flips = [self._on_own_wins(edit)], [each.flips for each in self.readings]
        if hidden := understated(flips):
            most, pooled = self.readings[hidden[0]], Flips.pooled(flips)
            others = (
                f"{edit} changes the share of undecided games in {len(hidden)} of the settings. "
                f"With {most.pair} on {self._board_name(most)}, "
                f"{most.flips.others_in_words(self.game, self.side)}."
            )
            is_chief = any(each.size > pooled.size + WORTH_TELLING for each in pooled.others)
            told.insert(0 if is_chief or not self._counted else 1, others)
        if len(self.readings) == 1:
            told.append("Your players and your map were the only setting.")
        return " ".join(told)

    def _on_own_wins(self, edit: str) -> str:
        if not self._counted:
            return (
                f"{edit} cannot be judged by the {self.win_rate_name}: in every setting, "
                f"{self._lopsided}."
            )
        answer = self._answer(edit)
        if left_out := len(self._found(ONE_SIDED)):
            others = f"{left_out} other setting{'s' * (left_out > 1)}"
            answer += f" In {others}, {self._lopsided}, so an effect can hardly show."
        return answer

    @property
    def _lopsided(self) -> str:
        """A side that nearly never wins need not lose: the games may be undecided."""
        undecided = [other for each in self._found(ONE_SIDED) for other in each.flips.others[1:]]
        if any(max(each.before, each.after) > NEARLY_NEVER for each in undecided):
            return f"the {self.game.side_name(self.side)} wins nearly always or nearly never"
        return "one side nearly always wins"

    def _answer(self, edit: str) -> str:
        side = f"the {self.game.side_name(self.side)}"
        helped, hurt = self._found(HELPS), self._found(HURTS)
        settings = f"{self._counted} setting{'s' * (self._counted > 1)}"
        if self.holds == YES:
            verb, most = (HELPS, helped) if len(helped) > len(hurt) else (HURTS, hurt)
            sizes = sorted(100 * abs(each.difference.value) for each in most)
            ends = dict.fromkeys(f"{size:.{int(size < 1)}f}" for size in (sizes[0], sizes[-1]))
            by = f"by {' to '.join(ends)} percentage points"
            return f"{edit} {verb} {side} in {len(most)} of {settings}, {by}."
        if pairs := self._differing_pairs:
            effects = (f"{100 * self.by_pair[p].difference().value:+z.1f}" for p in pairs)
            return (
                f"{edit} depends on the players: it changes {side}'s win rate by {next(effects)} "
                f"percentage points with {pairs[0]}, but by {next(effects)} with {pairs[1]}."
            )
        tally = f"it helps {side} in {len(helped)} of {settings}, and hurts it in {len(hurt)}"
        if self.holds == NO:
            return f"{edit} depends on the {board_key(self.game)} and the players: {tally}."
        if any((*self._sure[0], *self._sure[1].values())):
            rest = "; the rest are too close to call" * bool(self._found(UNCLEAR))
            return f"{edit} may not hold for all players: {tally}{rest}."
        return f"{edit} has no clear effect on {side}'s win rate, in {settings}."

    def _board_name(self, reading: Reading) -> str:
        return reading.heading or f"{board_key(self.game)} {reading.board}"

    @cached_property
    def frame(self) -> "pd.DataFrame":
        """A row for each setting."""
        rows = [
            {"players": each.pair, "board": self._board_name(each), "games": each.flips.games}
            | dict(zip(("difference", "low", "high"), each.difference, strict=True))
            | {"before": each.flips.before, "after": each.flips.after, "finding": finding}
            for each, finding in zip(self.readings, self.findings, strict=True)
        ]
        return tidy(rows, "players", "board", "finding")

    def listings(self) -> list[Listing]:
        cells: dict[str, dict[str, str]] = {}
        for each, finding in zip(self.readings, self.findings, strict=True):
            change = decimal(100 * each.difference.value, 1, sign="+")
            shown = {HELPS: change, HURTS: change, UNCLEAR: f"{change}?", ONE_SIDED: "–"}
            cells.setdefault(each.pair, {})[self._board_name(each)] = shown.get(finding, "0")
        columns = [" against ".join(self.game.side_names), *next(iter(cells.values()))]
        note = (
            f"? marks a change that could be chance, and – where {self._lopsided}. The "
            "panel rolls dice of its own, so it may differ a little from the main figure."
        )
        note += "".join(f"\nNote: {each}." for each in left_out_notes(self.game, self.left_out))
        title = f"Change in the {self.win_rate_name}, in percentage points"
        return [Listing(title, columns, [[p, *own.values()] for p, own in cells.items()], note)]

    def plot(self, edit: str = "This") -> "Chart":
        from gcwsim.charts.compare import panel_chart

        return panel_chart(self.frame, self.win_rate_name, self.sentence(edit))

    def json_fields(self) -> dict[str, Any]:
        entries = [
            {"players": each.players, "board": each.board, "difference": each.difference}
            | {"games": each.flips.games, "finding": finding, "board_name": self._board_name(each)}
            | {"before": each.flips.before, "after": each.flips.after}
            | each.flips.others_json()
            for each, finding in zip(self.readings, self.findings, strict=True)
        ]
        left_out = [{"board": board, "reason": why} for board, why in self.left_out.items()]
        fields = {"panel": entries, "holds": self.holds}
        return fields | {"boards_left_out": left_out} if left_out else fields
