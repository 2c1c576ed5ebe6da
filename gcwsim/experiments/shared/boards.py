"""The mean over several boards, by playing each game on the next board in turn."""

from collections.abc import Iterator, Sequence
from typing import TypeVar

from gcwsim.engine.output import Keep
from gcwsim.kit.protocol import Game
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool

Board = TypeVar("Board")


def dealt(boards: Sequence[Board], numbers: range) -> list[tuple[Board, range]]:
    """Each board that has any of these games, with its share. A game's number fixes its board."""
    count = len(boards)
    shares = (numbers[(place - numbers.start) % count :: count] for place in range(count))
    return [(board, own) for board, own in zip(boards, shares, strict=True) if own]


def board_by_board(
    pool: Pool, boards: Sequence[Sequence[Job]], numbers: range, keep: Keep = Keep.NOTHING
) -> Iterator[list[Outcomes]]:
    """As `Pool.side_by_side`, given the jobs on each board."""
    for jobs, own in dealt(boards, numbers):
        yield from pool.side_by_side(jobs, own, keep)


def over_boards(game: Game, boards: int) -> str:
    """Such as "on average over 6 made-up boards"."""
    kind = "made-up " if game.stand_ins else ""
    return f"on average over {boards} {kind}{game.board_key}s"
