"""From a network's gradient to a step: Adam, along the gradient's own principal axes.

This is SOAP (Vyas and others, 2024). Features overlap heavily, so plain Adam spends its steps on
what they share, and hardly learns what tells them apart.
"""

from typing import NamedTuple

import numpy as np

from gcwsim.engine.vectors import WIDTH
from gcwsim.players.mind import BIAS_ROW, OUTPUT_ROW, ROWS

FORGETTING = (0.1, 0.005)
"""Of the running mean of the gradient, and of those of its squares."""
DAMPING, LEAST_SCALE = 1e-4, 1e-4
"""So that an axis with hardly any gradient gets hardly any step."""
FIRST_TURNS, STEPS_A_TURN = (5, 10, 20, 40), 80
"""When the axes are turned to follow the gradient, which costs as much as many steps."""
INPUT_ROWS = slice(BIAS_ROW, ROWS)


class Optimizer(NamedTuple):
    """What is known of one network's gradients."""

    steps: np.ndarray
    mean: np.ndarray
    square: np.ndarray
    """Along the axes."""
    row_covariance: np.ndarray
    unit_covariance: np.ndarray
    row_axes: np.ndarray
    unit_axes: np.ndarray

    @classmethod
    def fresh(cls) -> "Optimizer":
        nothing = np.zeros((ROWS, WIDTH), np.float32)
        rows, units = np.eye(ROWS, dtype=np.float32), np.eye(WIDTH, dtype=np.float32)
        return cls(np.array(0), nothing, nothing, 0 * rows, 0 * units, rows, units)

    def after(self, gradient: np.ndarray) -> "Optimizer":
        steps = int(self.steps) + 1
        fast, slow = (np.float32(share / (1 - (1 - share) ** steps)) for share in FORGETTING)
        inputs = gradient.copy()
        inputs[OUTPUT_ROW] = 0  # Its weights belong to no feature, and keep their own axes.
        along = _rotated(gradient, self.row_axes, self.unit_axes)
        updated = self._replace(
            steps=np.array(steps),
            mean=_towards(self.mean, gradient, fast),
            square=_towards(self.square, along * along, slow),
            row_covariance=_towards(self.row_covariance, inputs @ inputs.T, slow),
            unit_covariance=_towards(self.unit_covariance, inputs.T @ inputs, slow),
        )
        is_due = steps in FIRST_TURNS or steps % STEPS_A_TURN == 0
        return updated._turned() if is_due else updated

    @property
    def direction(self) -> np.ndarray:
        scale = np.sqrt(self.square + DAMPING * self.square[INPUT_ROWS].mean()) + LEAST_SCALE
        along = _rotated(self.mean, self.row_axes, self.unit_axes) / scale
        return _rotated(along, self.row_axes.T, self.unit_axes.T)

    @property
    def used_rows(self) -> np.ndarray:
        """Those of the features that some game has given a value."""
        return np.diag(self.row_covariance) > 0

    def _turned(self) -> "Optimizer":
        """The squares are carried over to the new axes, and scaled to the variance along each."""
        used, row_axes = self.used_rows, np.eye(ROWS, dtype=np.float32)
        block = np.ix_(used, used)
        variances, row_axes[block] = np.linalg.eigh(self.row_covariance[block].astype(float))
        unit_axes = np.linalg.eigh(self.unit_covariance.astype(float))[1].astype(np.float32)
        overlaps = (self.row_axes.T @ row_axes) ** 2, (self.unit_axes.T @ unit_axes) ** 2
        square = _rotated(self.square, *overlaps)
        square[used] *= (variances.clip(0) / (square[used].sum(axis=1) + 1e-30))[:, None]
        return self._replace(square=square, row_axes=row_axes, unit_axes=unit_axes)


def _towards(mean: np.ndarray, latest: np.ndarray, share: np.float32) -> np.ndarray:
    return mean + share * (latest - mean)


def _rotated(rows: np.ndarray, row_axes: np.ndarray, unit_axes: np.ndarray) -> np.ndarray:
    rotated = row_axes.T @ rows
    rotated[INPUT_ROWS] = rotated[INPUT_ROWS] @ unit_axes
    return rotated
