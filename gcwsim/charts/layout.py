"""Laying a map out as tiles in staggered rows, so that every name fits even on a phone."""

import math
from collections.abc import Sequence
from itertools import product

import numpy as np

from gcwsim.kit.protocol import Place

SLOTS_A_PLACE = 1.45
"""The empty slots let a map keep its shape."""
MOST_COLUMNS = 6


def coordinates(places: Sequence[Place]) -> np.ndarray:
    """Each place's x and y. A map that gives none is drawn so that neighbours lie close."""
    given = np.array([(place.x, place.y) for place in places], float)
    if np.ptp(given, axis=0).any() or len(places) == 1:
        return given
    import networkx as nx

    borders = nx.Graph({place.name: place.neighbours for place in places})
    steps = dict(nx.shortest_path_length(borders))
    # An island lies just beyond the furthest place that can be reached.
    apart = 1 + max(max(own.values()) for own in steps.values())
    distances = {name: dict.fromkeys(borders, apart) | own for name, own in steps.items()}
    spots = nx.kamada_kawai_layout(borders, dist=distances)
    return np.array([spots[place.name] for place in places]).round(3)


def tile_spots(places: Sequence[Place]) -> list[tuple[float, int]]:
    """For each place a column and a row of its own, as near as can be to where it belongs."""
    from scipy.optimize import linear_sum_assignment

    columns = min(MOST_COLUMNS, math.ceil(math.sqrt(len(places))))
    rows = math.ceil(SLOTS_A_PLACE * len(places) / columns)
    slots = np.array([(x + y % 2 / 2, y) for y in range(rows) for x in range(columns)])
    xs, ys = coordinates(places).T
    east, south = _evened(xs), _evened(-ys)
    wanted = np.column_stack([east, south]) * slots.max(axis=0)
    _, chosen = linear_sum_assignment(((wanted[:, None] - slots) ** 2).sum(axis=2))
    if not any(place.x or place.y for place in places):
        chosen = _with_short_borders(places, slots, chosen)
    spots = slots[chosen] - slots[chosen].min(axis=0)
    return [(float(x), int(y)) for x, y in spots]


def _with_short_borders(
    places: Sequence[Place], slots: np.ndarray, chosen: np.ndarray
) -> np.ndarray:
    """Swap tiles while that helps. A long border runs under other tiles, and seems to be theirs."""
    borders = np.array([[other.name in place.neighbours for other in places] for place in places])
    squares = ((slots[:, None] - slots) ** 2).sum(axis=2)
    order, count = np.append(chosen, np.setdiff1d(range(len(slots)), chosen)), len(places)

    def cost() -> float:
        return float(squares[np.ix_(order[:count], order[:count])][borders].sum())

    best, before = cost(), math.inf
    while best < before:
        before = best
        for one, other in product(range(count), range(len(slots))):
            order[[one, other]] = order[[other, one]]
            if (tried := cost()) < best:
                best = tried
            else:
                order[[one, other]] = order[[other, one]]
    return order[:count]


def _evened(values: np.ndarray) -> np.ndarray:
    """From 0 to 1, halfway between the true distances and equal ones, to open up crowded parts."""
    ranks = (values[:, None] > values).sum(axis=1)
    return np.asarray(
        sum((each - each.min()) / (np.ptp(each) or 1) for each in (values, ranks)) / 2
    )
