"""Who sits on the panel, and at which boards."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import reduce
from typing import Any

from gcwsim.analysis.caveat import is_replaced
from gcwsim.errors import InputError
from gcwsim.games import game_of, load
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import EXPERT, STANDARD, Policy
from gcwsim.rules.carry import aligned, carried, moved
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import BOARD
from gcwsim.runs.job import Job, Policies, by_side, fresh_seed

MOST_BOARDS = 6
MOST_STYLE_PAIRS = 3
FIRST_SEED_USE, FIRST_ROTA_USE = 1000, 4000
"""Beyond the uses of fresh seeds that experiments make themselves."""


@dataclass(frozen=True, eq=False)
class Seat:
    """One pair of players at one board."""

    board: Any
    """The number of the board or the scenario. None for a map of the user's own."""
    jobs: Sequence[Job]
    """One for each of the rule sets compared, all on the same dice."""
    heading: str
    """The board, in words."""
    left_out: Mapping[Any, str]
    """Why each board that the panel passed over cannot take the edit."""

    @property
    def players(self) -> tuple[Policy, ...]:
        return self.jobs[0].policies

    @property
    def label(self) -> str:
        board = "" if self.board is None else f", {self.heading}"
        return " against ".join(policy.name for policy in self.players) + board


def seats(
    job: Job, others: Sequence[Rules], policies: Policies, *also: Sequence[Policy]
) -> list[Seat]:
    """The panel for comparing `others` with the job's rules. A side in `policies` stays.

    The pairs in `also` sit too, whatever `policies` says.
    """
    boards, left_out = _boards(job.rules, others)
    headings = {b: " → ".join(dict.fromkeys(map(_board_name, own))) for b, own in boards.items()}
    places = ((pair, *board) for pair in _pairs(job, policies, also) for board in boards.items())
    return [
        Seat(
            board,
            [Job(rules, pair, fresh_seed(job.seed, use)) for rules in compared],
            headings[board],
            left_out,
        )
        for use, (pair, board, compared) in enumerate(places, FIRST_SEED_USE)
    ]


def on_board(base: Rules, others: Sequence[Rules], board: Any) -> list[Rules]:
    """All these rules on another board, where they differ as they do on their own.

    An `InputError` says why they cannot.
    """
    key = game_of(base).board_key
    others = [aligned(rules, base) for rules in others]
    # Each scenario has values of its own, such as forces. A value may also defer to the scenario.
    edited = {
        change.key.split(".")[1] if change.key.startswith(f"{key}s.") else str(base[key])
        for rules in others
        for change in rules.changes(base)
        if change.key.startswith(f"{key}s.") or key in (change.before, change.after)
    }
    if edited and str(board) not in edited:
        raise InputError(f"the edit is to {key} {' and '.join(sorted(edited))}")
    return carried(base, others, load(base, {key: board}))


def load_beside(base: RulesSource, variant: RulesSource, overrides: Mapping[str, Any]) -> Rules:
    """The variant, under overrides that the base has too.

    If they name another board, what a file only restates of the old one is left behind. An edit
    that belongs to the old board stays whole, and all that it brings is listed as changes.
    """
    loaded = load(variant, overrides)
    if BOARD in overrides:
        rest = {key: value for key, value in overrides.items() if key != BOARD}
        with suppress(InputError):
            old, new = load(base, rest), load(variant, rest)
            is_bound = any(_has_own_map(each) or each.is_position for each in (old, new))
            if old.board == new.board != loaded.board and not is_bound:
                return moved(old, new, load(base, overrides), loaded)
    return loaded


def left_out_notes(game: Game, left_out: Mapping[Any, str]) -> list[str]:
    by_reason: dict[str, list[str]] = {}
    for board, reason in left_out.items():
        by_reason.setdefault(reason, []).append(str(board))
    return [
        f"the panel leaves out {game.board_key}{'s' if len(boards) > 1 else ''} "
        f"{', '.join(boards)}: {reason}"
        for reason, boards in by_reason.items()
    ]


def with_experts(job: Job, policies: Policies) -> tuple[Policy, ...]:
    """The job's players, with any shipped expert for each side that `policies` does not name."""
    return _pair(job, policies, (EXPERT, EXPERT)) if job.game.has_experts else job.policies


def rota(job: Job) -> list[Job]:
    """The job once for each shipped expert, who takes the seats of `expert`, on dice of its own."""
    found, players = [job], job.game.players
    seated = [p for p, own in zip(players, job.policies, strict=True) if _is_expert(own)]
    for use, name in enumerate(players[0].experts[1:] if seated else (), FIRST_ROTA_USE):
        others = (player.load(name) for player in seated)
        found.append(reduce(Job.with_player, others, job.on_fresh_dice(use)))
    return found


def _is_expert(policy: Policy) -> bool:
    """A user's file may have the same name."""
    return policy.name == EXPERT and not (policy.file or policy.forbid or policy.choosers)


def shares(numbers: range, count: int) -> list[range]:
    """These games dealt among so many players, each of whom numbers its own from 0."""
    ends = numbers.start, numbers.stop
    return [range(*(len(range(seat, end, count)) for end in ends)) for seat in range(count)]


def beginners(job: Job) -> tuple[Policy, ...]:
    return _pair(job, None, (STANDARD, STANDARD))


def on_all_boards(job: Job, others: Sequence[Rules] = ()) -> dict[Any, list[Job]]:
    """For each of the panel's boards, the job and then each of `others`."""
    return {board: [*map(job.under, own)] for board, own in _boards(job.rules, others)[0].items()}


def boards_for(job: Job, all_boards: bool) -> Callable[[Rules], list[Job]]:
    """What carries an edit of the job's rules to each board of the panel, or to its own alone."""
    bases = [jobs[0].rules for jobs in on_all_boards(job).values()][1:] if all_boards else []
    key = job.game.board_key

    def jobs(rules: Rules) -> list[Job]:
        moved = (on_board(job.rules, [rules], base[key])[1] for base in bases)
        return [job.under(each) for each in (rules, *moved)]

    return jobs


def _pair(job: Job, policies: Policies, names: Sequence[str]) -> tuple[Policy, ...]:
    named = {job.game.side_index(side) for side in by_side(job.game, policies)}
    return tuple(
        job.policies[side] if side in named else player.load(name)
        for side, (player, name) in enumerate(zip(job.game.players, names, strict=True))
    )


def _pairs(
    job: Job, policies: Policies, also: Sequence[Sequence[Policy]]
) -> list[tuple[Policy, ...]]:
    """The players as given, the experts, and each side's other styles, taken in turn."""
    styles = [player.styles[1:] or [STANDARD] for player in job.game.players]
    others = ([own[n % len(own)] for own in styles] for n in range(MOST_STYLE_PAIRS))
    pairs = [job.policies, with_experts(job, policies), *(_pair(job, policies, o) for o in others)]
    pairs += map(tuple, also)
    return [pair for index, pair in enumerate(pairs) if pair not in pairs[:index]]


def _board_name(rules: Rules) -> str:
    if not (game := game_of(rules)).has_boards:
        return game.title
    return "your map" if _has_own_map(rules) else f"{game.board_key} {rules[game.board_key]}"


def _has_own_map(rules: Rules) -> bool:
    return is_replaced(rules, "map") and is_replaced(aligned(rules, rules.base), "map")


def _boards(base: Rules, others: Sequence[Rules]) -> tuple[dict[Any, list[Rules]], dict[Any, str]]:
    """The rules' own board and others that take the same edits; and why some do not."""
    game, compared = game_of(base), [base, *(aligned(rules, base) for rules in others)]
    key = game.board_key
    own, is_users = base.flat.get(key), any(map(_has_own_map, compared))
    found = {None if is_users else own: compared}
    rest = [board for board in game.scenarios_of(base) or game.boards if board != own]
    if _has_own_map(base):
        return found, {}
    if is_users:
        return found, dict.fromkeys(rest, "the edit is a map of your own")
    if any(rules.is_position for rules in compared):
        return found, dict.fromkeys(rest, f"a position belongs to the {key} that it was reached on")
    if any(rules.flat.get(key) != own for rules in others):
        return found, dict.fromkeys(rest, f"the edit is itself a change of {key}")
    left_out = {}
    for board in rest:
        try:
            if len(found) < MOST_BOARDS:
                found[board] = on_board(base, compared[1:], board)
        except InputError as error:
            left_out[board] = error.problems[0].partition(";")[0]  # without advice on a file
    return found, left_out
