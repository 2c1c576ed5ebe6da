"""The one answer: what an edit does between experts, as a mean over the boards."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from textwrap import shorten
from typing import TYPE_CHECKING, Any, NamedTuple

from gcwsim.analysis.result import Chart
from gcwsim.experiments.misplay import Challenge
from gcwsim.experiments.panel.head_start import HeadStart
from gcwsim.experiments.shared.agreement import NO, UNCLEAR, YES, Agreement
from gcwsim.experiments.shared.experiment import in_points, over_boards
from gcwsim.experiments.shared.settings import (
    Flips,
    direction,
    over_trainings,
    understated,
    what_else_moves,
)
from gcwsim.players.policy import EXPERTS
from gcwsim.runs.job import Job, players_name
from gcwsim.stats.figures import decimal, listed, percent
from gcwsim.stats.intervals import Z95, Estimate
from gcwsim.stats.sequential import Verdict, verdict

if TYPE_CHECKING:
    from gcwsim.charts.rows import Row


class Reading(NamedTuple):
    """The comparison in one setting: one pair of players at one board."""

    players: Mapping[str, str]
    board: Any
    flips: Flips
    heading: str
    """The board, in words."""
    head_start: HeadStart | None = None
    """If the game is lopsided. The games were played from it only if it is enough."""
    by_expert: Sequence[Flips] = ()
    """What `flips` pools, if the shipped experts took turns."""

    @property
    def pair(self) -> str:
        return " against ".join(self.players.values())

    @property
    def difference(self) -> Estimate:
        return self.flips.difference()

    def to_json(self) -> dict[str, Any]:
        flips = self.flips
        return (
            {"players": self.players, "board": self.board, "board_name": self.heading}
            | {"difference": self.difference, "games": flips.games}
            | {"before": flips.before, "after": flips.after}
            | flips.others_json()
        )


@dataclass(frozen=True)
class Answer:
    job: Job
    side: str
    expert_boards: Sequence[Reading]
    """A side whose policy the user named keeps it, in place of its expert."""
    standard_boards: Sequence[Reading]
    margin: float
    z: float = Z95
    """Allows for the number of variants."""
    all_settings: Sequence[Reading] = ()
    misplay: Challenge | None = None
    warning: str = ""
    """What a check found, if the experts misplay the edited rules; and what to do about it."""

    @cached_property
    def expert_games(self) -> Flips:
        return Flips.pooled(each.flips for each in self.expert_boards)

    @cached_property
    def standard_games(self) -> Flips:
        return Flips.pooled(each.flips for each in self.standard_boards)

    @cached_property
    def by_expert(self) -> list[Flips]:
        """Each shipped expert's games, over all the boards. Empty for other players."""
        own = zip(*(each.by_expert for each in self.expert_boards), strict=False)
        return found if len(found := [*map(Flips.pooled, own)]) > 1 else []

    @cached_property
    def experts(self) -> Estimate:
        """The change in the side's win rate. Its interval includes the experts' spread."""
        return over_trainings(self.by_expert or [self.expert_games], self.z)

    @property
    def _way_of_all(self) -> int:
        """1 or -1 if every expert, taken alone, clearly finds a change that way; and else 0."""
        ways = {direction(each.difference(self.z)) for each in self.by_expert}
        return ways.pop() if len(ways) == 1 else 0

    @property
    def standard(self) -> Estimate:
        return self.standard_games.difference(self.z)

    @cached_property
    def _agreement(self) -> Agreement:
        return Agreement([each.flips for each in self.expert_boards], margin=self.margin)

    @property
    def agree(self) -> str:
        """Whether the boards all go one way: "yes", "no" or "unclear"."""
        found = self._agreement.agree
        is_clear = direction(self.experts) or self._way_of_all
        return UNCLEAR if found == YES and not is_clear else found

    @property
    def was_met(self) -> bool:
        """Whether any game went differently in any count, with any players."""
        return bool(self.expert_games.changed or self.standard_games.changed or self._met_by)

    @property
    def _met_by(self) -> list[str]:
        return list(dict.fromkeys(each.pair for each in self.all_settings if each.flips.changed))

    @property
    def _stuck(self) -> list[Reading]:
        """The boards that one side nearly always wins, whatever the start."""
        return [r for r in self.expert_boards if r.head_start and not r.head_start.is_enough]

    @property
    def is_hidden(self) -> bool:
        """Whether the game is too lopsided everywhere for the edit to have shown."""
        return len(self._stuck) == len(self.expert_boards) and not direction(self.experts)

    @property
    def players(self) -> str:
        return players_name(self.job.game, list(self.expert_boards[0].players.values()))

    @property
    def has_beginners(self) -> bool:
        """False if the players of the answer are themselves the beginners."""
        return self.expert_boards[0].players != self.standard_boards[0].players

    @property
    def where(self) -> str:
        first, *others = self.expert_boards
        return over_boards(self.job.game, 1 + len(others)) if others else f"on {first.heading}"

    @property
    def _is_mostly_undecided(self) -> bool:
        """Whether the edit moves the share of undecided games more than the side's win rate."""
        games = self.expert_games
        return bool(understated([games])) and games.others[-1].size > games.size

    def lead(self, edit: str) -> str:
        """The answer in a sentence, with `edit` as its subject."""
        games, change = self.expert_games, self.experts
        rate = f"the {self.job.game.side_name(self.side)}'s win rate"
        if games.same_rules:
            return f"{edit} changes nothing in the rules."
        if not games.changed:
            among = f"of {self.players}" if self.was_met else "at all"
            count = games.games + (0 if self.was_met else self.standard_games.games)
            return (
                f"{edit} was met in no game {among}: all {count:,} went exactly as before. That "
                "says nothing of what it would do where it applies."
            )
        setting = f"with {self.players}"
        if self.job.game.has_boards:
            setting += f", {self.where}"
        if self.is_hidden:
            told = f"cannot be measured with {self.players}, because the game is too lopsided"
        elif way := direction(change):
            told = f"{'raises' if way > 0 else 'lowers'} {rate} by {change.size()} {setting}"
        elif way := self._way_of_all:
            told = (
                f"{'raises' if way > 0 else 'lowers'} {rate} {setting}. Every expert finds "
                f"that, but they differ on how much: {change.points()}"
            )
        elif verdict(change, self.margin) == Verdict.EQUIVALENT:
            told = f"moves {rate} by under {in_points(self.margin)} {setting}: {change.points()}"
        elif way := direction(games.difference(self.z)):
            told = (
                f"seems to {'raise' if way > 0 else 'lower'} {rate} {setting}, but the experts' "
                f"results differ too much to be sure: {change.points()}"
            )
        else:
            told = f"has no clear effect on {rate} {setting}: {change.points()}"
        if self._is_mostly_undecided:
            told += f"; meanwhile {games.others_in_words(self.job.game, self.side)}"
        return f"{edit} {told}."

    def sentences(self, edit: str) -> list[str]:
        told = [self.lead(edit)]
        if self.expert_games.changed:
            others = what_else_moves(self.expert_games, self.job.game, self.side)
            told.append(self._rates() + ("" if self._is_mostly_undecided else others))
            told += [self._on_experts(), self.on_boards(), *self.head_starts()]
        if self.was_met and self.has_beginners:
            told.append(self._on_beginners())
        if self._met_by and not (self.expert_games.changed or self.standard_games.changed):
            told.append(f"Only other styles of play met it: {listed(self._met_by)}.")
        return list(filter(None, [*told, self.warning]))

    def _on_experts(self) -> str:
        changes = [decimal(100 * (e.after - e.before), 1, 1, "+") for e in self.by_expert]
        if not changes:
            return ""
        return (
            f"{len(changes)} experts, trained apart, put it at {listed(changes)}; the interval "
            "allows for that."
        )

    def on_boards(self) -> str:
        agreement, boards = self._agreement, f"{self.job.game.board_key}s"
        counted = sorted(
            (self.expert_boards[index] for index in agreement.counted),
            key=lambda each: each.difference.value,
        )
        if len(counted) < 2:
            return ""
        least, most = (
            f"{decimal(100 * each.difference.value, 1, 1, '+')} on {each.heading}"
            for each in (counted[0], counted[-1])
        )
        if self.agree == NO:
            return f"The {boards} disagree: it runs from {least} to {most}."
        if not agreement.differ_in_size:
            if self.agree == YES:
                return f"The {boards} agree: none clearly differs from the rest."
            return f"No {boards[:-1]} clearly differs from the rest."
        if self.agree == YES:
            return f"The {boards} agree on the direction, and its size runs from {least} to {most}."
        lean = counted[0].difference.value * counted[-1].difference.value > 0
        opening = "all lean that way, but differ in size" if lean else "differ"
        return f"The {boards} {opening}: from {least} to {most}. On some it could be chance."

    def head_starts(self) -> Iterator[str]:
        game, score = self.job.game, self.job.game.score_name
        starts = [(r.heading, r.head_start) for r in self.expert_boards if r.head_start]
        if even := [(board, start) for board, start in starts if start.is_enough]:
            scores = "; ".join(f"{board}, {s.in_words(self.job.rules)}" for board, s in even)
            yield (
                "Where one side nearly always wins, it is measured from the starting "
                f"{score} that makes these players even: {scores}."
            )
        for side, name in zip(game.sides, game.side_names, strict=True):
            if stuck := [
                b for b, start in starts if start.favoured == side and not start.is_enough
            ]:
                is_all = len(stuck) == len(self.expert_boards) > 1
                where = f"On every {game.board_key}" if is_all else f"On {listed(stuck)}"
                where = where if game.has_boards else "With these players"
                yield (
                    f"{where} the {name} nearly always wins, and no head start is "
                    "enough to even it, so an effect can hardly show there."
                )

    def _on_beginners(self) -> str:
        beginners = players_name(self.job.game, list(self.standard_boards[0].players.values()))
        opening, games = f"For beginners ({beginners})", self.standard_games
        if not games.changed:
            return f"{opening}, no game met it."
        starts = [each.head_start for each in self.standard_boards]
        evened = ", from their own even start" if any(s and s.is_enough for s in starts) else ""
        doubt = "" if direction(self.standard) else ", which could be chance"
        others = what_else_moves(games, self.job.game, self.side)
        if direction(self.standard) * direction(self.experts) < 0:
            others += " That is the opposite way. To train players for this edit, add --adapt."
        return f"{opening}{evened}, the change is {self.standard.points()}{doubt}.{others}"

    def _rates(self) -> str:
        games = self.expert_games
        move = f"from {percent(games.before)} to {percent(games.after)}"
        return f"That is {move}, in {games.games:,} games each way."

    def rows(self) -> list["Row"]:
        """The means, and then each board if there are several."""
        from gcwsim.charts.rows import Row

        pairs = {self.players: (self.experts, self.expert_boards)}
        if self.has_beginners:
            pairs["beginners"] = self.standard, self.standard_boards
        if len(self.expert_boards) == 1:
            return [Row(boards[0].heading, who, mean) for who, (mean, boards) in pairs.items()]
        return [Row("mean", who, mean) for who, (mean, _) in pairs.items()] + [
            Row(each.heading, who, each.difference)
            for who, (_, boards) in pairs.items()
            for each in boards
        ]

    def plot(self, edit: str = "This") -> Chart:
        from gcwsim.charts.rows import change_chart

        name = shorten(edit.rstrip(","), 60, placeholder="…")
        title = f"{name}: change in the {self.job.game.side_name(self.side)}'s win rate"
        return change_chart(self.rows(), title, " ".join(self.sentences(edit)))

    def in_brief(self) -> dict[str, Any]:
        """What the history keeps."""
        facts = {"side": self.job.game.side_name(self.side), "players": self.players}
        told = {"summary": " ".join(self.sentences("This")), "games": self.expert_games.games}
        experts = {"experts": self.experts} if self.has_beginners else {}
        return facts | told | experts | {"standard": self.standard}

    def to_json(self) -> dict[str, Any]:
        fields = {
            "experts": self.experts,
            "standard": self.standard,
            "agree": self.agree,
            "met": self.was_met,
            "players": self.expert_boards[0].players,
            "games": self.expert_games.games,
            "standard_games": self.standard_games.games,
            "before": self.expert_games.before,
            "after": self.expert_games.after,
            **self.expert_games.others_json(),
            "boards": [each.to_json() for each in self.expert_boards],
            "by_expert": [
                {"expert": name, "games": each.games, "difference": each.difference()}
                for name, each in zip(EXPERTS, self.by_expert, strict=False)
            ],
        }
        for key, boards in (
            ("head_start", self.expert_boards),
            ("standard_head_start", self.standard_boards),
        ):
            if starts := [
                {"board": r.board} | r.head_start.to_json() for r in boards if r.head_start
            ]:
                fields[key] = starts
        return fields | ({"misplay": self.misplay.to_json()} if self.misplay else {})
