"""What `compare` found, as a frame, sentences, tables and JSON."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from math import isclose
from typing import Any, NamedTuple

from gcwsim.analysis.records import columns_of, tidy
from gcwsim.analysis.result import Chart, Frame, Listing
from gcwsim.experiments.compare.adapt import Adaptation
from gcwsim.experiments.compare.ranking import Ranking
from gcwsim.experiments.panel.answer import Answer
from gcwsim.experiments.panel.result import Panel
from gcwsim.experiments.panel.seats import beginners
from gcwsim.experiments.shared.experiment import Experiment, in_points, signed
from gcwsim.experiments.shared.measures import Measure
from gcwsim.experiments.shared.settings import Flips, what_else_moves
from gcwsim.players.policy import Policy
from gcwsim.rules.carry import aligned
from gcwsim.rules.ruleset import Change, Rules
from gcwsim.rules.wording import shortlist
from gcwsim.runs.house_notes import house_notes
from gcwsim.runs.job import players_name
from gcwsim.stats.corrections import clear_of_zero
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate
from gcwsim.stats.precision import half_width
from gcwsim.stats.sequential import Verdict, verdict

MOST_CHANGES_LISTED = 30
LEDGER_ROWS = 4
OUTCOMES = 3
MOVED = (Verdict.HIGHER, Verdict.LOWER)


class Shift(NamedTuple):
    """One measure under the base and under a variant."""

    measure: Measure
    group: str
    before: Estimate
    after: Estimate
    difference: Estimate

    def __str__(self) -> str:
        return (
            f"{self.measure.subject} from {percent(self.before.value)} to "
            f"{percent(self.after.value)}, a change of {self.difference.points()}"
        )


class Flip(NamedTuple):
    """A game whose winner changed, and the commands that replay it both ways.

    A command is empty if the command line has no way to name the rules or the policies.
    """

    game: int
    winner_before: str
    winner_after: str
    replay_before: str
    replay_after: str


@dataclass(frozen=True)
class Pairing:
    """One variant against the base."""

    name: str
    rules: Rules
    changes: Sequence[Change]
    games: int
    shifts: Sequence[Shift]
    """The side's win rate comes first, then the other side's, and then undecided games."""
    verdict: Verdict
    flipped: int
    """Games that ended with a different winner, or with one in place of none."""
    changed: int
    """Games that went differently in any count. With none, no game met the edit."""
    unpaired_games: int | None
    """What the same precision would have taken on separate dice; None if no win changed."""
    flip: Flip | None
    panel: Panel | None = None
    adaptation: Adaptation | None = None
    policies: tuple[Policy, ...] = ()
    """Its players, if they are not the base's."""

    @property
    def adapted(self) -> Estimate | None:
        """The change in win rate once the players have adapted, if that was asked for."""
        return self.adaptation.difference if self.adaptation else None

    @property
    def answer(self) -> Answer | None:
        """The change between experts, and between beginners, if the panel was played."""
        return self.panel.answer if self.panel else None

    @property
    def holds(self) -> str | None:
        """Whether the effect holds across the panel, if that was played."""
        return self.panel.holds if self.panel else None

    @property
    def difference(self) -> Estimate:
        return self.shifts[0].difference

    @property
    def house_notes(self) -> list[str]:
        means = {shift.measure.name: shift.after.value for shift in self.shifts}
        return list(house_notes(self.rules, self.games, means.__getitem__))

    def moves(self, margin: float) -> list[Shift]:
        """The outcomes to tell of, the largest move first. The side's wins are always one.

        The other side's wins are left out if they only mirror those.
        """
        own, *others = outcomes = self.shifts[:OUTCOMES]
        _, *clear = clear_of_zero([shift.difference for shift in outcomes])
        moved = [s for s in compress(others, clear) if verdict(s.difference, margin) in MOVED]
        is_mirrored = abs(others[-1].difference.value) <= margin and self.verdict in MOVED
        told = [own] if is_mirrored else [own, *moved]
        return sorted(told, key=lambda shift: -abs(shift.difference.value))

    @property
    def games_saved(self) -> int | None:
        return None if self.unpaired_games is None else max(0, self.unpaired_games - self.games)


@dataclass(frozen=True, eq=False, repr=False)
class Comparison(Experiment):
    name = "compare"
    base_name: str
    pairings: Sequence[Pairing]
    margin: float
    sequential: bool
    """Whether play stopped when the answer was clear, so that the intervals are anytime ones."""
    precision: float | None = None
    luck_removed: bool = False
    """Whether each change in the side's win rate allows for the luck of the dice."""

    @property
    def set_up_note(self) -> str:
        """A change of placement can outweigh the edit, so a variant that has one is named."""
        told = [usual := self.job.set_up_note]
        for each in self.pairings:
            if (note := self.job.under(each.rules).set_up_note) == usual:
                continue
            told.append(f"Unlike that, in {each.name}: {note}")
            if self.game.set_up_advice:
                told.append(self.game.set_up_advice(self.job.rules, each.rules))
        return " ".join(filter(None, dict.fromkeys(told)))

    @cached_property
    def frame(self) -> Frame:
        """A row for each variant and measure. `low` and `high` bound the difference."""
        rows = [
            {
                "variant": pairing.name,
                "group": shift.group,
                "measure": shift.measure.name,
                "label": shift.measure.label,
                "is_rate": shift.measure.is_rate,
                **dict(zip(("difference", "low", "high"), shift.difference, strict=True)),
                **columns_of("before", shift.before),
                **columns_of("after", shift.after),
                "games": pairing.games,
            }
            for pairing in self.pairings
            for shift in pairing.shifts
        ]
        return tidy(rows, "variant", "group", "measure", "label")

    @property
    def summary(self) -> str:
        lines = [self._ranking.summary] if self._ranking else []
        for pairing in self.pairings:
            if not pairing.answer or pairing.rules == self.job.rules:
                lines.append(self._sentence(pairing))
            elif not self._ranking:
                lines += pairing.answer.sentences("This")
            elif pairing.answer.warning:
                lines.append(f"{pairing.name}. {pairing.answer.warning}")
            lines += [f"With {self.job.players}, {note}." for note in pairing.house_notes]
            learners = "experts" if self.game.has_experts else "players trained from nothing"
            if (adapted := pairing.adaptation) and adapted.trainings:
                lines.append(
                    f"Once {learners} on both sides have adapted to each rule set, the "
                    f"{self.win_rate_name} changes by {adapted.difference.points()}. That allows "
                    f"for the differences between {len(adapted.trainings)} trainings of "
                    f"{adapted.training_games:,} games."
                    + what_else_moves(Flips.pooled(adapted.trainings), self.game, self.side)
                )
        return "\n".join(lines)

    def in_brief(self, pairing: Pairing) -> dict[str, Any]:
        """What the history keeps of one variant."""
        if pairing.answer:
            return pairing.answer.in_brief()
        key = "standard" if self.job.policies == beginners(self.job) else "experts"
        facts: dict[str, Any] = {
            "side": self.game.side_name(self.side),
            "players": self.job.players,
        }
        facts |= {
            "summary": self._sentence(pairing),
            "quick": True,
            "one_board": self.game.has_boards,
        }
        return facts | {"games": pairing.games, key: pairing.difference}

    @cached_property
    def _ranking(self) -> Ranking | None:
        answers = {each.name: each.answer for each in self.pairings if each.answer}
        return Ranking(answers) if len(answers) > 1 else None

    def _panel_listings(self, pairing: Pairing) -> list[Listing]:
        found = pairing.panel.listings() if pairing.panel else []
        return [replace(each, title=f"{pairing.name}. {each.title}") for each in found]

    def brief(self) -> list[Listing | str]:
        more = "Add --verbose for what else changes, such as length and scores"
        notes = dict.fromkeys(n for each in self.pairings if each.panel for n in each.panel.notes)
        has_styles = self.pairings[0].panel and self.game.has_experts
        more += ", and for other styles of play." if has_styles else "."
        if self._ranking:
            return [self._ranking.listing, *notes, more]
        parts: list[Listing | str] = [self._quick_ranking] if len(self.pairings) > 1 else []
        for pairing in self.pairings:
            if pairing.rules != self.job.rules or pairing.policies:
                parts += [self._changes(pairing)] if pairing.rules != self.job.rules else []
                parts += ["\n".join(self._flip_notes(pairing.flip))] if pairing.flip else []
        return [*parts, *notes, more]

    @property
    def _quick_ranking(self) -> Listing:
        ranked = sorted(self.pairings, key=lambda each: -each.difference.value)
        rows = [(each.name, signed(each.difference, 100, 1), f"{each.games:,}") for each in ranked]
        title = f"Change in the {self.win_rate_name} with {self.job.players}, in percentage points"
        return Listing(title, ("variant", "change", "games"), rows, self.method)

    def listings(self) -> list[Listing]:
        return ([self._ranking.listing] if self._ranking else []) + [
            listing
            for pairing in self.pairings
            for listing in (
                *self._panel_listings(pairing),
                self._changes(pairing),
                self._shifts(pairing),
            )
            if listing.rows
        ]

    def plot(self) -> Chart:
        """The answer's chart if the panel was played, or else `plot_changes`."""
        if self._ranking:
            return self._ranking.plot()
        first = self.pairings[0]
        return first.answer.plot(first.name) if first.answer else self.plot_changes()

    def frames(self) -> dict[str, Frame]:
        rows = [
            {"variant": pairing.name, "board": row.label, "players": row.players}
            | dict(zip(("difference", "low", "high"), row.estimate, strict=True))
            for pairing in self.pairings
            for row in (pairing.answer.rows() if pairing.answer else ())
        ]
        return super().frames() | ({f"{self.name}-answer": tidy(rows)} if rows else {})

    def charts(self) -> dict[str, Chart]:
        charts = {self.name: self.plot()}
        if self.pairings[0].panel:
            charts[f"{self.name}-changes"] = self.plot_changes()
        for number, pairing in enumerate(self.pairings, 1):
            if pairing.panel:
                name = f"{self.name}-panel"
                if len(self.pairings) > 1:
                    name += f"-{number}"
                charts[name] = pairing.panel.plot(pairing.name)
        return charts

    def plot_changes(self) -> Chart:
        from gcwsim.charts.rows import comparison_chart

        headline = self.frame[self.frame["group"] == "headline"]
        title = f"What changes against {self.base_name}, with {self.job.players}"
        title += " on one board" if self.game.has_boards else ""
        told = {shift.measure.name for each in self.pairings for shift in each.moves(self.margin)}
        return comparison_chart(headline, told, self.margin, title, self.summary)

    def json_fields(self) -> dict[str, Any]:
        comparisons = [
            {
                "variant": pairing.name,
                "changes": [vars(change) for change in pairing.changes],
                "changes_in_words": [*map(str, pairing.rules.changes_in_words(self.job.rules))],
                **(
                    {"policies": {p.side: p.name for p in pairing.policies}}
                    if pairing.policies
                    else {}
                ),
                "difference": pairing.difference,
                "games": pairing.games,
                "verdict": pairing.verdict.value,
                "moved_most": pairing.moves(self.margin)[0].measure.name,
                "flipped_games": pairing.flipped,
                "changed_games": pairing.changed,
                "unpaired_games": pairing.unpaired_games,
                "games_saved": pairing.games_saved,
                "flipped": pairing.flip._asdict() if pairing.flip else None,
                "measures": {
                    s.measure.name: {
                        "before": s.before,
                        "after": s.after,
                        "difference": s.difference,
                    }
                    for s in pairing.shifts
                },
                **(pairing.panel.json_fields() if pairing.panel else {}),
                **(pairing.adaptation.json_fields() if pairing.adaptation else {}),
            }
            for pairing in self.pairings
        ]
        method = {
            "margin": self.margin,
            "sequential": self.sequential,
            "precision": self.precision,
            "luck_removed": self.luck_removed,
        }
        return self.setting() | method | {"comparisons": comparisons}

    @property
    def method(self) -> str:
        """How to read the intervals."""
        joint = (
            f", jointly over the {len(self.pairings)} variants" if len(self.pairings) > 1 else ""
        )
        early = ", and allow for stopping early" if self.sequential else ""
        return f"Intervals are 95%{joint}{early}."

    def _sentence(self, pairing: Pairing) -> str:
        rate, margin = f"the {self.win_rate_name}", f"±{in_points(self.margin)}"
        _, _, before, after, difference = pairing.shifts[0]
        if aligned(pairing.rules, self.job.rules) == self.job.rules and not pairing.policies:
            return (
                f"{pairing.name} has the same rules as {self.base_name}, so the difference is "
                f"exactly zero; {pairing.flipped:,} of {pairing.games:,} games changed winner."
            )
        if not pairing.changed and not pairing.policies:
            return (
                f"With {self.job.players} on {self.base_name}, no game met {pairing.name}: all "
                f"{pairing.games:,} went exactly as before."
            )
        finding = {
            Verdict.HIGHER: f"raises {rate}",
            Verdict.LOWER: f"lowers {rate}",
            Verdict.EQUIVALENT: f"leaves {rate} within {margin} of where it was",
            Verdict.INCONCLUSIVE: f"has no clear effect on {rate}",
        }[pairing.verdict]
        is_plain = isclose(difference.value, after.value - before.value, abs_tol=1e-12)
        doubt = "" if is_plain else " The change allows for the luck of the dice."
        if self.precision and half_width(difference) > self.precision:
            doubt = f" That is too few games for a precision of ±{in_points(self.precision)}."
        elif pairing.verdict == Verdict.INCONCLUSIVE:
            doubt = f" A change beyond {margin} is not ruled out: play more games."
        own = (
            f"{finding}. It goes from {percent(before.value)} to {percent(after.value)} in "
            f"{pairing.games:,} games each, a change of {difference.points()}.{doubt}"
        )
        moves = pairing.moves(self.margin)
        others = "; and ".join(
            f"{'raises' if shift.difference.value > 0 else 'lowers'} {shift}"
            for shift in moves
            if shift is not pairing.shifts[0]
        )
        opening = f"With {self.job.players} on {self.base_name}, {pairing.name}"
        if pairing.policies:
            players = players_name(self.game, [policy.name for policy in pairing.policies])
            named = (
                f"{pairing.name}, with {players}," if pairing.changes else f"play with {players}"
            )
            opening = f"Beside {self.job.players} on {self.base_name}, {named}"
        if not others:
            return f"{opening} {own}"
        if moves[0] is pairing.shifts[0]:
            return f"{opening} {own} It also {others}."
        return f"{opening} {others}. It {own}"

    def _changes(self, pairing: Pairing) -> Listing:
        edits = pairing.rules.changes_in_words(self.job.rules)
        rows = [[edit.subject, edit.shift] for edit in shortlist(edits, MOST_CHANGES_LISTED)]
        more = len(edits) - len(rows)
        note = f"And {more} more, which --json lists." if more else ""
        title = f"{pairing.name}: what differs from {self.base_name}"
        return Listing(title, ["what", "change"], rows, note)

    def _shifts(self, pairing: Pairing) -> Listing:
        ledger = [shift for shift in pairing.shifts if shift.group == "ledger"]
        clear = clear_of_zero([shift.difference for shift in ledger])
        moved = [shift for shift, is_clear in zip(ledger, clear, strict=True) if is_clear]
        moved.sort(key=lambda shift: -abs(shift.difference.value))
        shown = [shift for shift in pairing.shifts if shift.group == "headline"]
        rows = [
            [measure.label, measure.level(before), measure.level(after), measure.change(change)]
            for measure, _, before, after, change in shown + moved[:LEDGER_ROWS]
        ]
        title = (
            f"{pairing.name}: what differs in play with {self.job.players} on {self.base_name} "
            f"alone, over {pairing.games:,} games each"
        )
        note = "\n".join(
            [f"Rates change in percentage points. {self.method}", *self._dice_notes(pairing)]
        )
        return Listing(title, ["measure", "before", "after", "change"], rows, note)

    def _dice_notes(self, pairing: Pairing) -> list[str]:
        if not pairing.flip:
            return ["No game changed its winner."]
        notes = [f"{pairing.flipped:,} games changed their winner."]
        if pairing.games_saved:
            notes[0] += (
                f" Separate dice would have needed {pairing.unpaired_games:,} games each for this "
                f"precision, so pairing saved {pairing.games_saved:,}."
            )
        return [*notes, *self._flip_notes(pairing.flip)]

    def _flip_notes(self, flip: Flip) -> list[str]:
        number, was, now, *commands = flip
        names = dict(zip(self.game.sides, self.game.side_names, strict=True))
        was, now = (f"won by the {names[w]}" if w in names else w for w in (was, now))
        has_others = any(each.policies for each in self.pairings)
        opening = "Game" if has_others else f"With {self.job.players}, game"
        notes = [f"{opening} {number} was {was}, and is now {now}."]
        if not all(commands):
            return notes
        notes[-1] += " To watch both on the map:"
        pages = zip(commands, ("before", "after"), strict=True)
        return notes + [f"  {command} --out game-{number}-{when}.html" for command, when in pages]
