"""The optimizer learns what tells overlapping features apart, where plain Adam is slow."""

import numpy as np

from gcwsim.engine.vectors import WIDTH
from gcwsim.experiments.train import optimizer
from gcwsim.players.mind import ROWS


def error_after_training():
    rng = np.random.default_rng(1)
    truth, weights = rng.normal(size=(8, WIDTH)), np.zeros((ROWS, WIDTH), np.float32)
    state = optimizer.Optimizer.fresh()
    for _ in range(400):
        features = rng.normal(size=(32, 1)) + 0.03 * rng.normal(size=(32, 8))
        misses = features @ (truth - weights[2:10]) + 0.05 * rng.normal(size=(32, WIDTH))
        gradient = np.zeros_like(weights)
        gradient[2:10] = features.T @ misses
        state = state.after(gradient)
        weights += 0.03 * state.direction
    assert not weights[10:].any() and not weights[:2].any()
    return np.abs(truth - weights[2:10]).mean()


def test_it_beats_adam_on_features_that_overlap(monkeypatch):
    turned = error_after_training()
    monkeypatch.setattr(optimizer.Optimizer, "_turned", lambda self: self)
    assert turned < error_after_training() / 2
