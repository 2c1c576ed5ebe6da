"""Which sets of edits look worth playing next."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

import numpy as np

from gcwsim.experiments.tune.moves import Move
from gcwsim.experiments.tune.trials import Edits, Trial, Trials, in_order

MOST_FOR_A_KEY = 3
MOST_LABELS_PROBED = 8
UNKNOWN_CELLS_A_STEP = 4


class Guesses:
    """What each move adds to `Trial.figures`: as played, or else read between or off the sway."""

    def __init__(self, trials: Trials, moves: Mapping[str, Sequence[Any]]) -> None:
        self.trials, self.moves, self.rules = trials, moves, trials.start.rules
        self.swayed: dict[Move, np.ndarray] = {}
        self.pairs: dict[Move, tuple[Trial, Trial]] = {}
        """The latest trial that made a move, and the trial that it was made from."""
        self.random = np.random.default_rng(trials.job.seed)

    def note_sway(self, current: Trial, changes: Mapping[Move, float]) -> None:
        slope = max(0.01, current.rate * (1 - current.rate))
        made, known = dict(current.edits), self._effects()
        for move, change in changes.items():
            before = known.get(Move(move.key, made.get(move.key)), 0)
            self.swayed[move] = before + change / slope * np.eye(len(current.figures))[0]

    def probes(self, current: Trial, most_edits: int) -> list[Trial]:
        """Moves that nothing is known of: built-in values, the ends of ranges, and a few cells."""
        known, chosen, cells = self._effects(), [], []
        for key, values in self.moves.items():
            options = [Move(key, value) for value in values]
            chosen += [move for move in options if move.value == self.rules.base.flat.get(key)]
            if key.startswith("tables."):
                cells += [move for move in options if move not in known]
            elif numbers := [value for value in values if _is_number(value)]:
                chosen += [Move(key, min(numbers)), Move(key, max(numbers))]
                chosen += [move for move in options if not _is_number(move.value)]
            else:
                chosen += options[:MOST_LABELS_PROBED]
        fresh = (self._made(current.edits, m, most_edits) for m in chosen if m not in self.pairs)
        shuffled = (cells[index] for index in self.random.permutation(len(cells)))
        unknown = filter(None, (self._made(current.edits, move, most_edits) for move in shuffled))
        return [*dict.fromkeys(filter(None, fresh)), *islice(unknown, UNKNOWN_CELLS_A_STEP)]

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
        effects, goal = self._effects(), self.trials.goal
        for cut in (None, *in_order(current.edits)):
            kept = current.edits - {cut}
            figures = current.figures - (effects.get(cut, 0) if cut else 0)
            taken = dict(kept)
            yield self.trials.miss(figures) + goal.cost(kept), kept, None
            for move, effect in effects.items():
                if move.key not in taken:
                    yield self.trials.miss(figures + effect) + goal.cost(kept | {move}), kept, move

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
            if trial.games
        }
        effects: dict[Move, np.ndarray] = {}
        for key, values in self.moves.items():
            options = [Move(key, value) for value in values]
            effects |= {move: self.swayed[move] for move in options if move in self.swayed}
            known = {m.value: played[m] for m in options if m in played and _is_number(m.value)}
            if known:
                nothing = np.zeros(self.trials.figure_count)
                known |= {self.rules[key]: nothing} if _is_number(self.rules[key]) else {}
                places = sorted(known)
                lines = np.array([known[place] for place in places]).T
                for move in (move for move in options if _is_number(move.value)):
                    effects[move] = np.array([np.interp(move.value, places, y) for y in lines])
        return effects | played


def _is_number(value: Any) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
