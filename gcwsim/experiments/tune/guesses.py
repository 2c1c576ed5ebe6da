"""Which sets of edits look worth playing next."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from gcwsim.experiments.tune.moves import Move
from gcwsim.experiments.tune.trials import Edits, Trial, Trials, in_order

MOST_FOR_A_KEY = 3
SWAY_ERROR = 0.02
"""A trial with a larger error says less of a cell than its sway does."""


class Guesses:
    """What each move adds to `Trial.figures`: as played, or else read between or off the sway."""

    def __init__(self, trials: Trials, moves: Mapping[str, Sequence[Any]]) -> None:
        self.trials, self.moves, self.rules = trials, moves, trials.start.rules
        self.swayed: dict[Move, np.ndarray] = {}
        self.pairs: dict[Move, tuple[Trial, Trial]] = {}
        """The latest trial that made a move, and the trial that it was made from."""

    def note_sway(self, current: Trial, changes: Mapping[Move, float]) -> None:
        slope = max(0.01, current.rate * (1 - current.rate))
        made, known = dict(current.edits), self._effects()
        for move, change in changes.items():
            before = known.get(Move(move.key, made.get(move.key)), 0)
            self.swayed[move] = before + change / slope * np.eye(len(current.figures))[0]

    def singles(self) -> Iterator[Trial]:
        """Every single edit, in the order in which a small budget should play them.

        Built-in values come first, then each key's furthest values, then cells as their sway ranks.
        """
        start, places = self.trials.start, {}
        for key, values in self.moves.items():
            for place, value in enumerate(_ends_first(values)):
                move = Move(key, value)
                if value == self.rules.base.flat.get(key):
                    places[move] = 0, 0.0
                elif move in self.swayed:
                    places[move] = 2, self.trials.miss(start.figures + self.swayed[move])
                else:
                    places[move] = (3 if key.startswith("tables.") else 1), place
        made = (self._made(start.edits, move, 1) for move in sorted(places, key=places.__getitem__))
        return filter(None, made)

    def straddled(self) -> Iterator[Trial]:
        """Single edits that their neighbouring values, with more games, put at the goal."""
        trials = self.trials
        for key, values in self.moves.items():
            moves = (Move(key, value) for value in sorted(filter(_is_number, values)))
            line = [self.pairs[move][0] for move in moves if move in self.pairs]
            line = [trial for trial in line if trial.games and len(trial.edits) == 1]
            for low, trial, high in zip(line, line[1:], line[2:], strict=False):
                miss = trials.miss((low.figures + high.figures) / 2)
                if miss < trials.brief.tolerance and trial.games < max(low.games, high.games):
                    yield trial

    def shortlist(self, current: Trial, most_edits: int, most: int) -> list[Trial]:
        """The likeliest neighbours not yet played: with an edit added, changed, swapped or cut."""
        found: dict[Edits, Trial] = {}
        by_key: Counter[str] = Counter()
        for _, kept, move in sorted(self._neighbours(current), key=lambda each: each[0]):
            if len(found) == most:
                break
            key = move.key if move else ""
            if by_key[key] < MOST_FOR_A_KEY and (trial := self._made(kept, move, most_edits)):
                by_key[key] += trial.edits not in found
                found[trial.edits] = trial
        return list(found.values())

    def _neighbours(self, current: Trial) -> Iterator[tuple[float, Edits, Move | None]]:
        effects, trials = self._effects(), self.trials
        for cut in (None, *in_order(current.edits)):
            kept = current.edits - {cut}
            figures = current.figures - (effects.get(cut, 0) if cut else 0)
            taken = dict(kept)
            yield trials.miss(figures) + trials.cost(kept), kept, None
            for move, effect in effects.items():
                if move.key not in taken:
                    yield trials.miss(figures + effect) + trials.cost(kept | {move}), kept, move

    def _made(self, kept: Edits, move: Move | None, most_edits: int) -> Trial | None:
        """The trial of these edits with this move, unless it is barred or has been played."""
        edits = frozenset(m for m in kept if m.key != move.key) | {move} if move else kept
        if len(edits) > most_edits or not self.trials.is_new(edits):
            return None
        trial = self.trials.get(edits)
        if trial and move:
            origin = self.trials.get(edits - {move})
            if origin and origin.games:
                self.pairs[move] = trial, origin
        return trial

    def _effects(self) -> dict[Move, np.ndarray]:
        played = {
            move: trial.figures - origin.figures
            for move, (trial, origin) in self.pairs.items()
            if trial.games and (trial.error < SWAY_ERROR or move not in self.swayed)
        }
        effects: dict[Move, np.ndarray] = {}
        for key, values in self.moves.items():
            options = [Move(key, value) for value in values]
            effects |= {move: self.swayed[move] for move in options if move in self.swayed}
            known = {m.value: played[m] for m in options if m in played and _is_number(m.value)}
            if known:
                nothing = np.zeros_like(self.trials.start.figures)
                known |= {self.rules[key]: nothing} if _is_number(self.rules[key]) else {}
                places = sorted(known)
                lines = np.array([known[place] for place in places]).T
                for move in (move for move in options if _is_number(move.value)):
                    effects[move] = np.array([np.interp(move.value, places, y) for y in lines])
        return effects | played


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)


def _ends_first(values: Sequence[Any]) -> list[Any]:
    """Ever finer steps from end to end, so that any first few cover the range."""
    ordered = sorted(values) if all(map(_is_number, values)) else values
    places: list[int] = []
    while len(set(places)) < len(ordered):
        places += (
            np.linspace(0, len(ordered) - 1, 2 * len(set(places)) + 2).round().astype(int).tolist()
        )
    return [ordered[place] for place in dict.fromkeys(places)]
