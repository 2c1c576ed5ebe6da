"""The mean over several boards, by playing each game on the next board in turn."""

from collections.abc import Iterator, Sequence

from gcwsim.engine.output import Keep
from gcwsim.games.protocol import Game
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.pool import Pool


def board_key(game: Game) -> str:
    return "scenario" if game.scenarios else "board"


def dealt(numbers: range, boards: int) -> list[range]:
    """For each board, its share of these games. A game's number fixes its board."""
    return [numbers[(board - numbers.start) % boards :: boards] for board in range(boards)]


def board_by_board(
    pool: Pool, boards: Sequence[Sequence[Job]], numbers: range, keep: Keep = Keep.NOTHING
) -> Iterator[list[Outcomes]]:
    """As `Pool.side_by_side`, given the jobs on each board."""
    for jobs, own in zip(boards, dealt(numbers, len(boards)), strict=True):
        if own:
            yield from pool.side_by_side(jobs, own, keep)


def over_boards(game: Game, boards: int) -> str:
    """Such as "on average over 6 made-up boards"."""
    kind = "made-up " if game.stand_ins else ""
    return f"on average over {boards} {kind}{board_key(game)}s"
