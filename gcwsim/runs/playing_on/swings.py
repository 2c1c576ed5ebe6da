"""The turns that changed a game most, and the rolls that did it.

A die depends only on the seed, the game's number and its occasion. So games can be picked in which
one roll falls as it really did and all others are left to chance. How they end shows its worth.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np

from gcwsim.engine.codes import POLICY_NOISE, UNDECIDED, SharedEvent
from gcwsim.engine.dice import DRAW_BITS, bits_for, game_key
from gcwsim.kit.protocol import Game
from gcwsim.runs.chunk import tasks
from gcwsim.runs.job import Job
from gcwsim.runs.outcomes import Outcomes
from gcwsim.runs.playing_on.chances import UNLIKE, Chances, most_games
from gcwsim.runs.pool import Pool
from gcwsim.stats.figures import listed, percent

LEAST_SWING, MOST_SWINGS = 0.1, 3
FACES = 6
CANDIDATES = 50_000
SCREEN_SHARE, FINALISTS, MOST_NAMED = 1 / 6, 4, 3
LEAST_WORTH = 0.03
"""For a roll to be named."""
ERRORS_OF_DOUBT = 2

Event = Mapping[str, Any]


class Roll(NamedTuple):
    """All the dice that a side threw for one purpose in one place, in one turn."""

    dice: np.ndarray
    """A row for each: its turn, side, purpose, place and occurrence."""
    words: str


class Swing(NamedTuple):
    turn: int
    side_name: str
    before: float
    after: float
    rolls: Sequence[str]
    """The weightiest first."""

    def __str__(self) -> str:
        way = "rose" if self.after > self.before else "fell"
        move = f"{way} from {rough_chance(self.before)} to {rough_chance(self.after)}"
        cause = (
            f"What counted most: {listed(self.rolls)}." if self.rolls else "No one roll stands out."
        )
        return f"The {self.side_name}'s chance {move}. {cause}"


def rough_chance(chance: float) -> str:
    return percent(chance, 0, most_digits=0)


def swing_turns(chances: Chances) -> list[int]:
    """The largest first."""
    sizes = {
        turn: abs(chances.change(chances.side_moved(turn), turn)) for turn in chances.turns[1:]
    }
    large = [turn for turn, size in sizes.items() if size >= LEAST_SWING]
    return sorted(large, key=lambda turn: -sizes[turn])[:MOST_SWINGS]


def rolls_of(job: Job, rows: np.ndarray, events: Sequence[Event], turn: int) -> Iterator[Roll]:
    """From a log with its draws, both raw and decoded. A roll is told by the event after it."""
    is_draw = rows[:, 1] == SharedEvent.DRAW
    draws: dict[tuple[int, ...], list[int]] = {}
    for at in np.flatnonzero(is_draw & (rows[:, 0] == turn) & (rows[:, 3] != POLICY_NOISE)):
        draws.setdefault(tuple(rows[at, 2:5]), []).append(int(at))
    in_words = job.game.part("in_words")
    for places in draws.values():
        reports = sorted({at + int(is_draw[at:].argmin()) for at in places})
        if (told := events[reports[0]])["event"] == SharedEvent.HOUSE_ROLL.label:
            words = f"the roll of {told['roll']} for {told['name']}"
        else:
            words = in_words(job.rules, events[places[0]], events, reports)
        yield Roll(rows[places][:, [0, 2, 3, 4, 5]], words)


def explain(
    pool: Pool, played: Job, number: int, onward: Job, rolls: Sequence[Roll], chances: Chances
) -> Swing:
    """`onward` plays on from the start of the turn in which game `number` threw these rolls."""
    turn = onward.rules.first_turn
    side = chances.side_moved(turn)
    before, after = (chances.told(side, each) for each in (turn - 1, turn))
    games = most_games(onward, len(chances.winners)) * 3 // 4

    def worths(field: Sequence[Roll], candidates: range, count: int) -> list[float]:
        """How far each roll alone takes the chance, in the direction of the swing."""
        picked = (_games_like(roll, played.seed, number, onward.seed, candidates) for roll in field)
        pool.progress.expect(count * len(field))
        groups = pool.map_groups(tasks(onward, own[:count].tolist()) for own in picked)
        rows = (np.concatenate([chunk.games for chunk in chunks]) for chunks in groups)
        rates = (Outcomes(onward, each).won(onward.game.sides[side]).mean() for each in rows)
        return [(rate - before) * np.sign(after - before) for rate in rates]

    screened = worths(rolls, range(CANDIDATES, 2 * CANDIDATES), max(1, int(games * SCREEN_SHARE)))
    finalists = [rolls[at] for at in np.argsort(screened)[::-1][:FINALISTS]]
    measured = worths(finalists, range(2 * CANDIDATES, 3 * CANDIDATES), games)
    spread = max(before * (1 - before), 1 / games) * (1 / games + 1 / chances.games(turn - 1))
    least = max(LEAST_WORTH, ERRORS_OF_DOUBT * spread**0.5)
    named = [finalists[at].words for at in np.argsort(measured)[::-1] if measured[at] >= least]
    return Swing(turn, onward.game.side_names[side], before, after, named[:MOST_NAMED])


def _games_like(roll: Roll, seed: int, number: int, new_seed: int, candidates: range) -> np.ndarray:
    """The candidates, with those first whose dice for this roll fall most nearly as they did."""
    numbers = np.array(candidates)
    gaps = _faces(roll, new_seed, numbers) - _faces(roll, seed, np.array([number]))
    return numbers[np.argsort(abs(gaps).sum(axis=0), kind="stable")]


def _faces(roll: Roll, seed: int, numbers: Any) -> np.ndarray:
    """By die and game."""
    with np.errstate(over="ignore"):
        keys = game_key(seed, numbers)
        return np.array([bits_for(keys, *die) for die in roll.dice.tolist()]) * FACES >> DRAW_BITS


DECIDED = 0.9
"""A game is decided once its winner's chance is at least this, and never again falls below it."""


def story(game: Game, chances: Chances) -> str:
    first, last = chances.turns[0], chances.last_turn
    calm = f"No turn moved the chances by {100 * LEAST_SWING:.0f} percentage points."
    if chances.winner == UNDECIDED:
        told = f"Nobody has won when the game ends on turn {last}."
        return told if swing_turns(chances) else f"{told} {calm}"
    own = {turn: chances.told(chances.winner, turn) for turn in chances.turns}
    worst = min(own, key=own.__getitem__)
    told = f"The {game.side_names[chances.winner]} wins on turn {last}."
    told += f" Its chance was {rough_chance(own[first])} at the start"
    if own[worst] < own[first] - min(LEAST_SWING, max(own[first] / 2, UNLIKE)):
        told += f", and {rough_chance(own[worst])} at its worst, after turn {worst}"
    decided = max((turn + 1 for turn in own if own[turn] < DECIDED), default=first)
    if decided == first:
        return f"{told}, and never fell below {rough_chance(DECIDED)}."
    if decided == last:
        return f"{told}. As the last turn began, it was {rough_chance(own[last - 1])}."
    return f"{told}. From turn {decided} on, it was at least {rough_chance(DECIDED)}."
