"""Playing the panel. Most of its games go to the experts, whose mean change is the answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from math import ceil
from typing import Any

from gcwsim.experiments.misplay import bans, best_challenge, styles, with_a_chance
from gcwsim.experiments.panel.answer import Answer, Reading
from gcwsim.experiments.panel.head_start import HeadStart, find_head_start, starting_scores
from gcwsim.experiments.panel.result import Panel
from gcwsim.experiments.panel.seats import Seat, beginners, rota, seats, shares, with_experts
from gcwsim.experiments.shared.settings import Flips, play_settings
from gcwsim.players.policy import Policy
from gcwsim.rules.limits import MAX_GAMES
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job, Policies
from gcwsim.runs.pool import Pool
from gcwsim.runs.work import BLOCK_GAMES
from gcwsim.stats.corrections import joint_z
from gcwsim.stats.precision import MOST_GROWTH, half_width

PRECISION, DEFAULT_MARGIN = 0.015, 0.01
BUDGET = 300_000
"""The most that one pair plays of a rule set, in games between scripted players."""
STYLE_GAMES, LEAST_GAMES, GLIMPSE_GAMES = 1000, 30, 40
HEAD_START_DICE = 1
GAMES_FOR_A_CHECK = 1000
"""Whoever asks for fewer wants an answer sooner than the experts can be checked."""


@dataclass(eq=False)
class Sitting:
    """The games played so far at one seat."""

    seat: Seat
    flips: list[Flips] = field(default_factory=list)
    """For each of the seat's `rota` that has played."""
    head_start: HeadStart | None = None

    def add(self, turn: int, flips: Flips) -> None:
        self.flips[turn : turn + 1] = [Flips.pooled([*self.flips[turn : turn + 1], flips])]

    @property
    def games(self) -> int:
        return sum(each.games for each in self.flips)

    @property
    def reading(self) -> Reading:
        players = {policy.side: policy.name for policy in self.seat.players}
        seat, pooled = self.seat, Flips.pooled(self.flips)
        return Reading(players, seat.board, pooled, seat.heading, self.head_start, (*self.flips,))


def play_panel(
    pool: Pool,
    job: Job,
    variants: Sequence[Rules],
    side: str,
    policies: Policies,
    *,
    margin: float = DEFAULT_MARGIN,
    most_games: int = MAX_GAMES,
    precision: float | None = None,
    checks_experts: bool = False,
) -> list[Panel]:
    """For each variant, what it does against the job's rules, in every setting of the panel.

    `most_games` is for each setting. The dice are held to a given `precision` at any cost.
    """
    # Each variant has its own seats: what one edit needs of a board must not bear on another.
    usual = beginners(job)
    panels = [list(map(Sitting, seats(job, [rules], policies, usual))) for rules in variants]
    play = _Play(pool, side, most_games, joint_z(len(variants)))
    pool.progress.describe("Other players and boards")
    play.up_to({each: _first_games(each.seat) for own in panels for each in own})
    experts, standard = (
        [play.evened(own, pair) for own in panels] for pair in (with_experts(job, policies), usual)
    )
    pool.progress.describe("The experts")
    for wanted in play.until(experts, precision):
        play.up_to(wanted)
    pool.progress.describe("The beginners")
    for wanted in play.until(standard, precision):
        play.up_to(wanted)
    answers = [
        Answer(job, side, _readings(lead), _readings(plain), margin, play.z, _readings(own))
        for lead, plain, own in zip(experts, standard, panels, strict=True)
    ]
    if checks_experts and most_games >= GAMES_FOR_A_CHECK:
        pool.progress.describe("Checking the experts")
        answers = [_checked(pool, *each) for each in zip(answers, experts, variants, strict=True)]
    # Beginners who sit only for the answer would give a named side a second policy.
    if usual != job.policies:
        panels = [[each for each in own if each.seat.players != usual] for own in panels]
    return [
        Panel(job, side, _readings(own), margin, answer, own[0].seat.left_out, _starts(own))
        for own, answer in zip(panels, answers, strict=True)
    ]


class Narrowing:
    """The answer of `play_panel` to one edit, from the same games, but told as they come in."""

    def __init__(
        self, pool: Pool, job: Job, variant: Rules, policies: Policies, precision: float | None
    ) -> None:
        self._job, self._variant, self._precision = job, variant, precision
        self._panel = [*map(Sitting, seats(job, [variant], policies, beginners(job)))]
        self._play = _Play(pool, job.game.sides[0], MAX_GAMES, joint_z(1))
        self._plain: Sequence[Sitting] = ()
        self._latest: Sequence[Sitting] = ()

    def answers(self, pair: Sequence[Policy]) -> Iterator[Answer]:
        """Ever surer ones with this pair. The beginners must be asked first."""
        boards = [each for each in self._panel if each.seat.players == pair]
        yield from self._in_steps(boards, _first_games(boards[0].seat))
        boards = self._play.evened(boards, pair)
        for wanted in self._play.until([boards], self._precision):
            yield from self._in_steps(boards, max(wanted.values()))
        yield self._answer(boards)

    def checked(self, answer: Answer) -> Answer:
        return _checked(self._play.pool, answer, self._latest, self._variant)

    def _in_steps(self, boards: Sequence[Sitting], games: int) -> Iterator[Answer]:
        while (played := min(each.games for each in boards)) < games:
            self._play.up_to(dict.fromkeys(boards, min(games, max(GLIMPSE_GAMES, 3 * played))))
            yield self._answer(boards)

    def _answer(self, boards: Sequence[Sitting]) -> Answer:
        self._latest = boards
        if boards[0].seat.players == beginners(self._job):
            self._plain = boards
        lead, plain = _readings(boards), _readings(self._plain)
        return Answer(self._job, self._play.side, lead, plain, DEFAULT_MARGIN, self._play.z)


def _checked(pool: Pool, answer: Answer, boards: Sequence[Sitting], variant: Rules) -> Answer:
    """On the rules' own board, with the learned players of the answer."""
    job = boards[0].seat.jobs[1]
    sides = [side for side, policy in enumerate(job.policies) if policy.networks]
    if not sides or not answer.expert_games.changed:
        return answer
    job = with_a_chance(pool, job.under(variant))
    found = best_challenge(pool, job, [*bans(job, sides), *styles(job, sides)])
    if not found.is_serious:
        return answer
    return replace(answer, misplay=found, warning=found.warning(job, variant))


def _readings(sittings: Iterable[Sitting]) -> list[Reading]:
    return [each.reading for each in sittings]


def _starts(panel: Sequence[Sitting]) -> dict[str, list[Any]]:
    bases = {each.seat.board: each.seat.jobs[0].rules for each in panel}.values()
    base, edited = (job.rules for job in panel[0].seat.jobs)
    numbers = [change.key for change in edited.changes(base) if type(change.before) in (int, float)]
    values = {key: [rules.flat.get(key) for rules in bases] for key in numbers}
    return {key: own for key, own in values.items() if len(set(own)) > 1}


def _first_games(seat: Seat) -> int:
    cost = seat.jobs[0].cost
    return STYLE_GAMES if cost == 1 else BLOCK_GAMES if cost < 100 else LEAST_GAMES


class _Play:
    def __init__(self, pool: Pool, side: str, most_games: int, z: float) -> None:
        self.pool, self.side, self.most_games, self.z = pool, side, most_games, z
        self._head_starts: dict[tuple[int, str, Rules], HeadStart | None] = {}

    def up_to(self, wanted: dict[Sitting, int]) -> None:
        """Sittings that start from the same rules, players and dice share those games."""
        plans: dict[tuple[range, tuple[int, str, Rules]], list[Sitting]] = {}
        for each, games in wanted.items():
            if numbers := range(each.games, min(games, self.most_games)):
                plans.setdefault((numbers, _key(each.seat.jobs[0])), []).append(each)
        settings, owners = [], []
        for (numbers, _), sharing in plans.items():
            bases = rota(sharing[0].seat.jobs[0])
            for turn, own in enumerate(shares(numbers, len(bases))):
                if own:
                    edited = (bases[turn].under(each.seat.jobs[1].rules) for each in sharing)
                    settings.append(([bases[turn], *edited], own))
                    owners.append((turn, sharing))
        in_all = sum(len(jobs) * len(numbers) for jobs, numbers in settings)
        played = play_settings(self.pool, settings, self.side, in_all, remember=True)
        for (turn, sharing), found in zip(owners, played, strict=True):
            for each, flips in zip(sharing, found, strict=True):
                each.add(turn, flips)

    def evened(self, panel: Sequence[Sitting], pair: Sequence[Policy]) -> list[Sitting]:
        """This pair's sitting at each board, with a head start where the edit could not show."""
        return [self._evened(each) for each in panel if each.seat.players == pair]

    def _evened(self, sitting: Sitting) -> Sitting:
        flips, (base, edited) = sitting.reading.flips, sitting.seat.jobs
        if flips.same_rules or not (favoured := flips.favoured(base.game, self.side)):
            return sitting
        # What other starting scores do can only be asked from the scores as they stand.
        if starting_scores(base.rules) != starting_scores(edited.rules):
            return sitting
        if (key := _key(base)) not in self._head_starts:
            games = min(self.most_games, _first_games(sitting.seat))
            self._head_starts[key] = find_head_start(self.pool, rota(base), favoured, games)
        start = self._head_starts[key]
        if not start:
            return sitting
        before, after = start.given(base.rules), start.given(edited.rules)
        if not (start.is_enough and before and after):
            sitting.head_start = replace(start, is_enough=False)
            return sitting
        jobs = [base.on_fresh_dice(HEAD_START_DICE).under(rules) for rules in (before, after)]
        return Sitting(replace(sitting.seat, jobs=jobs), head_start=start)

    def until(
        self, answers: Sequence[Sequence[Sitting]], precision: float | None
    ) -> Iterator[dict[Sitting, int]]:
        """The games to play next. It stops on the dice's share of an interval's width alone."""
        aim, budget = (precision, MAX_GAMES) if precision else (PRECISION, BUDGET)
        while wanted := {
            each: games
            for boards in answers
            for each in boards
            if each.games < (games := self._games_for(boards, aim, budget))
        }:
            yield wanted

    def _games_for(self, boards: Sequence[Sitting], precision: float, budget: int) -> int:
        """For each board. They all play as many, so that the games pooled give their mean."""
        seat, played = boards[0].seat, max(each.games for each in boards)
        if any(each.games < played for each in boards) or not played:
            return min(self.most_games, played or _first_games(seat))
        pooled = Flips.pooled(each.reading.flips for each in boards)
        if (ratio := half_width(pooled.difference(self.z)) / precision) <= 1:
            return played
        wanted = BLOCK_GAMES * ceil(played * min(MOST_GROWTH, ratio**2) / BLOCK_GAMES)
        return min(wanted, self.most_games, int(budget / seat.jobs[0].cost / len(boards)))


def _key(job: Job) -> tuple[int, str, Rules]:
    return job.seed, repr(job.policies), job.rules
