"""The map, as its Regions and their borders, coloured by who controls them."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.cm import ScalarMappable
from matplotlib.collections import LineCollection
from matplotlib.colors import Normalize
from matplotlib.patches import Circle, Wedge

from gcwsim.charts.layout import coordinates
from gcwsim.charts.style import FAVOURS, GREY, INK, PALE, Chart, new_chart, styled
from gcwsim.kit.protocol import Game, Place

NUDGES = 200


@styled
def map_chart(
    frame: pd.DataFrame, places: Sequence[Place], turns: Sequence[int], game: Game, alt: str
) -> Chart:
    """From `Run.regions`, at up to four turns."""
    radius = min(0.05, 0.2 / np.sqrt(len(places)))
    spots = _spread_out(places, 2.9 * radius)
    low, high = spots.min(axis=0) - 1.6 * radius, spots.max(axis=0) + 1.6 * radius
    aspect = float(np.clip((high - low)[1] / (high - low)[0], 0.4, 1.1))
    names = (f"{n}\u00a0{place.name}".replace(" ", "\u00a0") for n, place in enumerate(places, 1))
    key = textwrap.fill("   ".join(names), 128, break_on_hyphens=False)
    rows = -(-len(turns) // 2)
    marker = next(iter(game.markers.values()), "")
    title = f"Control{marker and f' and {marker}'}, over {int(frame['games'].iloc[0]):,} games"
    chart = new_chart(title, alt, 1.3 + 0.16 * key.count("\n") + rows * (0.3 + 3.7 * aspect))
    panels = chart.subplots(rows, 2, squeeze=False)
    for axes in panels.flat:
        axes.set(xlim=(low[0], high[0]), ylim=(low[1], high[1]), aspect=1)
        axes.set_axis_off()
    for axes, turn in zip(panels.flat, turns, strict=False):
        axes.set_title(f"End of turn {turn}", loc="center")
        _draw_map(axes, frame[frame["turn"] == turn], places, spots, radius, game)
    scale = ScalarMappable(Normalize(-1, 1), FAVOURS)
    bar = chart.colorbar(scale, ax=panels, location="bottom", shrink=0.6, aspect=45, pad=0.02)
    first, second = (f"{name} controls\nin every game" for name in game.side_names)
    bar.set_ticks([-1, 0, 1], labels=[second, "even, or neither", first])
    bar.set_label(marker and f"The black ring is the share of games with {marker} there.")
    chart.supxlabel(key, size=8, x=0.01, ha="left")
    return chart


def _draw_map(
    axes: Any, rows: pd.DataFrame, places: Sequence[Place], spots: Any, radius: float, game: Game
) -> None:
    at = {place.name: spot for place, spot in zip(places, spots, strict=True)}
    borders = [(at[p.name], at[other]) for p in places for other in p.neighbours if other > p.name]
    axes.add_collection(LineCollection(borders, color=PALE, linewidth=1, zorder=1))
    balances = rows[game.sides[0]] - rows[game.sides[1]]
    marks = rows[next(iter(game.markers))] if game.markers else [0] * len(places)
    for number, (place, balance, marked) in enumerate(zip(places, balances, marks, strict=True), 1):
        spot, abroad = at[place.name], place.is_abroad
        fill = "white" if abroad else FAVOURS((balance + 1) / 2)
        edge = {"edgecolor": GREY, "linestyle": ":" if abroad else "-", "linewidth": 0.7}
        axes.add_patch(Circle(spot, radius, facecolor=fill, zorder=2, **edge))
        if marked:
            ring = Wedge(spot, 1.3 * radius, 90 - 360 * marked, 90, width=0.26 * radius, lw=0)
            ring.set(facecolor=INK, zorder=2)
            axes.add_patch(ring)
        ink = "white" if abs(balance) > 0.7 else INK
        axes.text(*spot, str(number), ha="center", va="center_baseline", size=7.5, color=ink)


def _spread_out(places: Sequence[Place], gap: float) -> np.ndarray:
    """Coordinates scaled to a unit square, and nudged until no two are closer than `gap`."""
    spots = coordinates(places)
    spots -= spots.min(axis=0)
    spots /= spots.max() or 1
    # Places that share a spot need a direction in which to part.
    angles = np.linspace(0, 2 * np.pi, len(spots), endpoint=False)
    spots += np.column_stack([np.cos(angles), np.sin(angles)]) * 1e-4
    for _ in range(NUDGES):
        apart = spots[:, None] - spots
        distance = np.linalg.norm(apart, axis=2, keepdims=True) + 1e-9
        spots += (apart / distance * np.maximum(0, gap - distance)).sum(axis=1) / 3
    return spots
