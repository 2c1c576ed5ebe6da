"""Who sits on the panel, and at which boards."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from gcwsim.analysis.caveat import is_replaced
from gcwsim.errors import InputError
from gcwsim.games import game_of, load
from gcwsim.games.protocol import Game
from gcwsim.players.policy import EXPERT, STANDARD, Policy
from gcwsim.rules.differences import differences
from gcwsim.rules.ruleset import POSITION, Rules
from gcwsim.runs.job import Job, Policies, fresh_seed

MOST_BOARDS = 6
MOST_STYLE_PAIRS = 3
FIRST_SEED_USE = 1000
"""Beyond the uses of fresh seeds that experiments make themselves."""


@dataclass(frozen=True)
class Seat:
    """One pair of players at one board."""

    board: Any
    """The number of the board or the scenario. None for a map of the user's own."""
    jobs: Sequence[Job]
    """One for each of the rule sets compared, all on the same dice."""

    @property
    def label(self) -> str:
        job = self.jobs[0]
        board = "" if self.board is None else f", {board_key(job.game)} {self.board}"
        return " against ".join(policy.name for policy in job.policies) + board


def board_key(game: Game) -> str:
    return "scenario" if game.scenarios else "board"


def seats(job: Job, others: Sequence[Rules], policies: Policies) -> list[Seat]:
    """The panel for comparing `others` with the job's rules. A side in `policies` stays."""
    boards = list(_boards(job.rules, others))
    places = ((pair, *board) for pair in _pairs(job, policies) for board in boards)
    return [
        Seat(board, [Job(rules, pair, fresh_seed(job.seed, use)) for rules in compared])
        for use, (pair, board, compared) in enumerate(places, FIRST_SEED_USE)
    ]


def with_experts(job: Job, policies: Policies) -> tuple[Policy, ...]:
    """The job's players, with an expert for each side that `policies` does not name."""
    return _pair(job, policies, (EXPERT, EXPERT))


def _pair(job: Job, policies: Policies, names: Sequence[str]) -> tuple[Policy, ...]:
    named = {job.game.side_index(side) for side in policies or {}}
    return tuple(
        job.policies[side] if side in named or name not in player.built_in else player.load(name)
        for side, (player, name) in enumerate(zip(job.game.players, names, strict=True))
    )


def _pairs(job: Job, policies: Policies) -> list[tuple[Policy, ...]]:
    """The players as given, the experts, and each side's other styles, taken in turn."""
    styles = [player.styles[1:] or [STANDARD] for player in job.game.players]
    others = ([own[n % len(own)] for own in styles] for n in range(MOST_STYLE_PAIRS))
    pairs = [job.policies, with_experts(job, policies), *(_pair(job, policies, o) for o in others)]
    return [pair for index, pair in enumerate(pairs) if pair not in pairs[:index]]


def _boards(base: Rules, others: Sequence[Rules]) -> Iterator[tuple[Any, Sequence[Rules]]]:
    """The rules' own board, and then others that take the same edits."""
    game, compared = game_of(base), [base, *others]
    key = board_key(game)
    own, is_users = base.flat.get(key), any(is_replaced(rules, "map") for rules in compared)
    yield None if is_users else own, compared
    # A position belongs to the board that it was reached on.
    has_position = any(getattr(rules.values, POSITION, None) for rules in compared)
    if is_users or has_position or any(rules.flat.get(key) != own for rules in others):
        return
    # Only what differs is carried over. A file may also restate values of its own board, and on
    # another board those would pass for edits.
    edits = [{".".join(k): value for k, value in differences(rules, base)} for rules in others]
    found = 1
    for board in game.scenarios or game.boards:
        with suppress(InputError):
            if board != own and found < MOST_BOARDS:
                moved = load(base, {key: board})
                edited = [load(moved, changes) for changes in edits]
                found += 1
                yield board, [moved, *edited]
