"""Which of several samples a few rows of numbers are most like, and whether they fit one at all."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.special import logsumexp, ndtri, softmax
from scipy.stats import multivariate_t, rankdata

RIDGE, FREEDOM = 0.02, 8
"""A floor under each variance, and tails heavy enough that no one row settles the matter."""
DRAWS, SHUFFLES = 400, 1999
TEMPERATURES = np.geomspace(1, 8, 13)


class Fit(NamedTuple):
    p_value: float
    """How often so many rows of the sample itself stand as far from the rest."""
    gaps: np.ndarray
    """For each column, how far above the sample these rows lie, in standard errors."""


def normal_scores(rows: np.ndarray) -> np.ndarray:
    """Each column by its ranks, spread as a normal curve is."""
    return np.asarray(ndtri((rankdata(rows, axis=0) - 0.5) / len(rows)))


def chances(
    rows: np.ndarray, samples: Sequence[np.ndarray], priors: np.ndarray, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """The chance that all the rows came from each sample's source, and that each row alone did.

    A density is fitted to two thirds of each sample. It is never quite true, so the evidence is
    toned down as far as best predicts sets of as many rows from the other third.
    """
    ends = np.cumsum([len(rows), *map(len, samples)])[:-1]
    real, *scored = np.split(normal_scores(np.concatenate([rows, *samples])), ends)
    densities = [_density(each[len(each) // 3 :]) for each in scored]

    def evidence(some: np.ndarray) -> np.ndarray:
        return np.column_stack([density.logpdf(some) for density in densities])

    held_out = [evidence(each[: len(each) // 3]) for each in scored]

    def toned(sums: np.ndarray, count: int) -> np.ndarray:
        temperature = _best_temperature(held_out, count, priors, rng)
        return np.asarray(softmax(sums / temperature + np.log(priors), axis=-1))

    found = evidence(real)
    return toned(found.sum(axis=0), len(rows)), toned(found, 1)


def _density(sample: np.ndarray) -> multivariate_t:
    spread = np.cov(sample.T) + RIDGE * np.eye(sample.shape[1])
    return multivariate_t(sample.mean(axis=0), spread * (FREEDOM - 2) / FREEDOM, df=FREEDOM)


def _best_temperature(
    held_out: Sequence[np.ndarray], count: int, priors: np.ndarray, rng: np.random.Generator
) -> float:
    sums = [rng.multinomial(count, [1 / len(each)] * len(each), DRAWS) @ each for each in held_out]

    def loss(temperature: float) -> float:
        scores = [each / temperature + np.log(priors) for each in sums]
        misses = [(logsumexp(own, axis=1) - own[:, true]).mean() for true, own in enumerate(scores)]
        return float(priors @ misses)

    return float(min(TEMPERATURES, key=loss))


def fit(rows: np.ndarray, sample: np.ndarray, rng: np.random.Generator) -> Fit:
    """A permutation test, on Hotelling's distance between the means of the normal scores."""
    scores, count = normal_scores(np.concatenate([rows, sample])), len(rows)
    scores -= scores.mean(axis=0)
    spread = np.cov(scores.T) + RIDGE * np.eye(scores.shape[1])
    white = scores @ np.linalg.cholesky(np.linalg.inv(spread))
    picks = (rng.choice(len(scores), count, replace=False) for _ in range(SHUFFLES))
    usual = np.array([(white[pick].sum(axis=0) ** 2).sum() for pick in picks])
    own = (white[:count].sum(axis=0) ** 2).sum()
    error = np.sqrt(np.diag(spread) * len(sample) / len(scores) / count)
    return Fit(
        (1 + (usual >= own - 1e-9).sum()) / (1 + SHUFFLES), scores[:count].mean(axis=0) / error
    )
