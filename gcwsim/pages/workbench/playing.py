"""Playing one edit in the background, the quickest figures first, until it is done or dropped."""

import traceback
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from threading import Thread
from typing import Any, NamedTuple

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.panel.answer import Answer
from gcwsim.experiments.panel.play import PRECISION, Narrowing
from gcwsim.experiments.panel.seats import beginners, with_experts
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.chunk import Abandoned, Chunk, Task
from gcwsim.runs.job import Job, Policies
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool
from gcwsim.runs.progress import Progress
from gcwsim.runs.threads import Threads
from gcwsim.runs.totals import Totals

BEGINNERS, EXPERTS = "beginners", "experts"
PIECE_GAMES, FIRST_GAMES, BOARD_GAMES, SWAY_GAMES = 250, 500, 2500, 10_000
LONGER = 4
"""Playing longer multiplies the games by this, which halves an interval."""
MOST_FLIPS, MOST_PIECES_KEPT = 3, 60


class Question(NamedTuple):
    job: Job
    """With the rules that the edit is measured from."""
    rules: Rules
    policies: Policies
    longer: int = 0
    """How many times it has been asked to play longer."""
    sway_for: str = ""
    """The players for whom each cell's sway is wanted, if any."""

    @property
    def pairs(self) -> dict[str, Job]:
        """A game that has no experts, and was given no players, has only beginners."""
        plain, good = beginners(self.job), with_experts(self.job, self.policies)
        pairs = {BEGINNERS: plain} | ({EXPERTS: good} if good != plain else {})
        return {who: replace(self.job, policies=pair) for who, pair in pairs.items()}

    @property
    def is_edit(self) -> bool:
        return self.rules != self.job.rules


class Flipped(NamedTuple):
    game: int
    winner_before: int
    winner_after: int


class Balance(NamedTuple):
    """How one pair's games went on the rules' own board, before the edit and after it."""

    before: Totals
    after: Totals
    flipped: tuple[Flipped, ...]


@dataclass(frozen=True)
class Findings:
    status: str = "Playing."
    is_done: bool = False
    answer: Answer | None = None
    """Until the experts have played, it is the beginners'."""
    balances: Mapping[str, Balance] = field(default_factory=dict)
    sways: Mapping[str, Any] = field(default_factory=dict)
    """By players, a frame as `leverage` has it."""
    is_whole: bool = False
    """Whether the answer and the balances have all their games."""


class _Telling(Progress):
    def __init__(self, tell: Callable[[str], None]) -> None:
        super().__init__(shown=False)
        self._tell = tell

    def waiting(self, reason: str) -> None:
        self._tell(reason)


class Playing:
    """`report` is called from another thread, each time there is more to tell."""

    def __init__(
        self,
        question: Question,
        known: Findings,
        pieces: dict[tuple[str, range], Chunk],
        workers: int | None,
        report: Callable[["Playing"], None],
    ) -> None:
        self.question, self.findings = question, replace(known, is_done=False)
        self._pieces, self._report = pieces, report
        self._threads = Threads(workers)
        self._pool = Pool(self._threads, _Telling(lambda reason: self._found(status=reason)))
        self.thread = Thread(target=self._run, daemon=True)

    def drop(self) -> None:
        self._threads.abandon()

    def _run(self) -> None:
        try:
            self._play()
        except Abandoned:
            pass
        except Exception as error:
            if not isinstance(error, InputError):
                traceback.print_exc()
            self.findings = replace(self.findings, status=f"Play stopped: {error}", is_done=True)
            self._report(self)
        finally:
            self._threads.close()

    def _found(self, **news: Any) -> None:
        if self._threads.is_abandoned:
            raise Abandoned
        self.findings = replace(self.findings, **news)
        self._report(self)

    def _play(self) -> None:
        question, pool = self.question, self._pool
        if not self.findings.is_whole:
            self._play_edit()
        job = question.pairs.get(who := question.sway_for)
        if job and question.rules.tables and who not in self.findings.sways:
            from gcwsim.experiments.shared.roll_effects import WHOLE_GAME, measure_sway

            self._found(status="Measuring each cell's sway.")
            games = SWAY_GAMES * LONGER**question.longer
            staged = measure_sway(pool, job.under(question.rules), job.game.sides[0], games)
            self._found(sways={**self.findings.sways, who: staged[staged["stage"] == WHOLE_GAME]})
        self._found(status="Done.", is_done=True)

    def _play_edit(self) -> None:
        question, pool, job = self.question, self._pool, self.question.job
        precision = PRECISION / LONGER ** (question.longer / 2) if question.longer else None
        panel = None
        if question.is_edit:
            panel = Narrowing(pool, job, question.rules, question.policies, precision)
        for who, pair in question.pairs.items():
            pool.prepare(pair)
            self._found(status=f"Playing {who}.")
            answers = panel.answers(pair.policies) if panel else iter(())
            balances = self._balances(pair)
            # The two take turns, so that neither keeps the other waiting.
            while True:
                if answer := next(answers, None):
                    self._found(answer=answer)
                if balance := next(balances, None):
                    self._found(balances={**self.findings.balances, who: balance})
                if not (answer or balance):
                    break
        if panel and self.findings.answer:
            self._found(status="Checking the players.")
            self._found(answer=panel.checked(self.findings.answer))
        self._found(is_whole=True)

    def _balances(self, job: Job) -> Iterator[Balance]:
        """After ever more games, which are those of `gcwsim run` with this seed."""
        edited, found = job.under(self.question.rules), None
        games, due = BOARD_GAMES * LONGER**self.question.longer, FIRST_GAMES
        for start in range(0, games, FIRST_GAMES):
            spans = [
                range(n, n + PIECE_GAMES) for n in range(start, start + FIRST_GAMES, PIECE_GAMES)
            ]
            before = self._unedited(job, spans)
            after = before
            if self.question.is_edit:
                after = [*self._pool.map(Task(edited, span) for span in spans)]
            for old, new in zip(before, after, strict=True):
                found = _with_games(found, Outcomes(job, old.games), old, new)
            if found and (played := start + FIRST_GAMES) >= min(due, games):
                due = 2 * played
                yield found

    def _unedited(self, job: Job, spans: list[range]) -> list[Chunk]:
        """These games serve edit after edit."""
        known = {span: self._pieces.get((job.fingerprint, span)) for span in spans}
        played = self._pool.map(Task(job, span) for span in spans if not known[span])
        chunks = [known[span] or next(played) for span in spans]
        if len(self._pieces) > MOST_PIECES_KEPT:
            self._pieces.clear()
        if spans[0].start < BOARD_GAMES:
            self._pieces |= {(job.fingerprint, s): c for s, c in zip(spans, chunks, strict=True)}
        return chunks


def _with_games(so_far: Balance | None, games: Outcomes, old: Chunk, new: Chunk) -> Balance:
    was, now = games["winner"], Outcomes(games.job, new.games)["winner"]
    rows = np.column_stack([games["game"], was, now])[was != now][:MOST_FLIPS]
    flipped = tuple(Flipped(*row) for row in rows.tolist())
    if not so_far:
        return Balance(old.totals, new.totals, flipped)
    examples = (so_far.flipped + flipped)[:MOST_FLIPS]
    return Balance(so_far.before + old.totals, so_far.after + new.totals, examples)
