"""Several variants' answers, the one that helps the side most first."""

from collections.abc import Mapping
from dataclasses import dataclass

from gcwsim.analysis.result import Chart, Listing
from gcwsim.experiments.panel.answer import Answer
from gcwsim.experiments.shared.experiment import signed
from gcwsim.experiments.shared.settings import Flips, understated
from gcwsim.stats.figures import listed
from gcwsim.stats.intervals import Estimate


@dataclass(frozen=True)
class Ranking:
    answers: Mapping[str, Answer]
    """By the variant's name."""

    @property
    def ranked(self) -> list[tuple[str, Answer]]:
        return sorted(self.answers.items(), key=lambda each: -each[1].experts.value)

    @property
    def summary(self) -> str:
        name, answer = max(self.ranked, key=lambda each: abs(each[1].experts.value))
        lines = [f"Of {len(self.answers)} variants, the largest change: {answer.lead(name)}"]
        lines += dict.fromkeys(line for _, each in self.ranked for line in each.head_starts())
        for name, each in self.ranked:
            if understated([each.expert_games]):
                lines.append(
                    f"With {name}, {each.expert_games.others_in_words(each.job.game, each.side)}."
                )
        return "\n".join(lines)

    @property
    def _title(self) -> str:
        first = next(iter(self.answers.values()))
        return f"Change in the {first.job.game.side_name(first.side)}'s win rate"

    @property
    def listing(self) -> Listing:
        names, answers = zip(*self.ranked, strict=True)
        first, boards = answers[0], f"{answers[0].job.game.board_key}s"
        changes = [
            "too lopsided" if a.is_hidden else _cell(a.expert_games, a.experts) for a in answers
        ]
        columns = {"variant": names, first.players: changes}
        note = "Each is in percentage points."
        if first.job.game.has_boards:
            note = f"Each is a mean over the {boards}, in percentage points."
            columns[boards] = [str(len(each.expert_boards)) for each in answers]
            columns["they agree"] = [
                each.agree if len(each.expert_boards) > 1 and each.expert_games.changed else "–"
                for each in answers
            ]
        if first.has_beginners:
            columns["beginners"] = [_cell(each.standard_games, each.standard) for each in answers]
        note += (
            " Intervals are 95%, jointly over the variants. Where two overlap, their order may be "
        )
        note += "chance."
        if first.by_expert:
            note += " Each is then widened to allow for how far the experts differ."
        evened = [n for n, each in self.ranked if any(r.head_start for r in each.expert_boards)]
        if evened and (others := [name for name in names if name not in evened]):
            note += f" Measured with no head start: {listed(others)}."
        return Listing(self._title, list(columns), list(zip(*columns.values(), strict=True)), note)

    def plot(self) -> Chart:
        from gcwsim.charts.rows import Row, change_chart

        rows = [Row(name, each.players, each.experts) for name, each in self.ranked]
        rows += [
            Row(name, "beginners", each.standard)
            for name, each in self.ranked
            if each.has_beginners
        ]
        return change_chart(rows, self._title, self.summary)


def _cell(games: Flips, change: Estimate) -> str:
    if games.same_rules:
        return "same rules"
    return signed(change, 100, 1) if games.changed else "no game met it"
