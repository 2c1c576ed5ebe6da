"""The mean of a few independent values, such as one for each sampled rule set."""

import numpy as np
from scipy.special import stdtrit

from gcwsim.stats.intervals import Estimate


def mean_of(values: np.ndarray, alpha: float = 0.05) -> Estimate:
    """With Student's interval. It needs two values or more.

    >>> str(mean_of(np.array([1, 2, 3])))
    '2.00 (-0.48 to 4.48)'
    """
    mean, count = float(values.mean()), len(values)
    half = float(stdtrit(count - 1, 1 - alpha / 2) * values.std(ddof=1) / count**0.5)
    return Estimate(mean, mean - half, mean + half)
