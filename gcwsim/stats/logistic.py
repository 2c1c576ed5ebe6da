"""Logistic regression, for many rows and a few dozen columns."""

import numpy as np

MOST_STEPS, CLOSE_ENOUGH = 40, 0.05


def logistic(log_odds: np.ndarray) -> np.ndarray:
    return np.asarray(0.5 + 0.5 * np.tanh(log_odds / 2))


def fit_logistic(
    columns: np.ndarray, happened: np.ndarray, guess: np.ndarray, ridge_penalty: float
) -> np.ndarray:
    """The weights of the columns, by Newton's method.

    They are drawn towards `guess` with that `ridge_penalty`, so they stay finite if nothing varies.
    """

    def loss(weights: np.ndarray) -> float:
        log_odds = columns @ weights
        misses = (np.logaddexp(0, log_odds) - happened * log_odds).sum(dtype=float)
        return float(misses + ridge_penalty / 2 * ((weights - guess) ** 2).sum())

    weights = guess.astype(columns.dtype)
    least = loss(weights)
    for _ in range(MOST_STEPS):
        chances = logistic(columns @ weights)
        scaled = columns * np.sqrt(chances * (1 - chances))[:, None]
        slope = (happened - chances) @ columns - ridge_penalty * (weights - guess)
        step = np.linalg.solve(scaled.T @ scaled + ridge_penalty * np.eye(len(guess)), slope)
        step = step.astype(columns.dtype)
        while (tried := loss(weights + step)) > least + CLOSE_ENOUGH:
            step /= 2
        weights, gain, least = weights + step, least - tried, tried
        if gain < CLOSE_ENOUGH:
            break
    return weights
