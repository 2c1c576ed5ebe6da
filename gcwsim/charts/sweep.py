"""Charts of a sweep: lines with bands for one key, and a heat map for two."""

import textwrap
from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator

from gcwsim.charts.style import (
    FAVOURS,
    GREY,
    INK,
    SIDE_COLOURS,
    Chart,
    as_percent,
    new_chart,
    styled,
)
from gcwsim.kit.protocol import Game
from gcwsim.stats.figures import percent

MOST_LABELS = 12


@styled
def line_chart(
    frame: pd.DataFrame, key: str, game: Game, crossings: Sequence[float], alt: str
) -> Chart:
    """Each side's win rate and the undecided share, above the length of a game."""
    chart = new_chart(f"Who wins, by {key}", alt, height=4.8)
    rates, length = chart.subplots(2, sharex=True, height_ratios=(3, 1))
    numeric = pd.api.types.is_numeric_dtype(frame[key])
    frame = frame.sort_values(key) if numeric else frame
    places = frame[key].to_numpy() if numeric else np.arange(len(frame))
    lines = zip(
        (*game.sides, "undecided"),
        (*game.side_names, "Undecided"),
        (*SIDE_COLOURS, GREY),
        strict=True,
    )
    for index, (column, label, colour) in enumerate(lines):
        _series(
            rates,
            places + 0.08 * (index - 1) * (not numeric),
            frame,
            column,
            colour,
            label,
            numeric,
        )
    _series(length, places, frame, "length", INK, "", numeric)
    mark = "Lead changes hands" if crossings else "Even"
    for index, place in enumerate(crossings or places[frame["even"]]):
        rates.axvline(place, color=INK, linestyle="--", linewidth=1, label="" if index else mark)
    for place in places[frame["current"]][:1]:
        rates.axvline(place, color=GREY, linestyle=":", linewidth=1.2, label="Current rules")
    if not numeric:
        length.set_xticks(*_ticks(list(frame[key])))
        length.set_xlim(-0.5, len(frame) - 0.5)
    elif pd.api.types.is_integer_dtype(frame[key]):
        length.xaxis.set_major_locator(MaxNLocator(integer=True))
    rates.set(ylim=(-0.02, 1.02), ylabel="Share of games")
    as_percent(rates.yaxis)
    rates.legend(loc="lower left", bbox_to_anchor=(0, 1), ncols=5, borderaxespad=0.1)
    length.set_ylabel("Mean turns")
    length.set_xlabel(f"{key} ({frame['games'].iloc[0]:,} games each; 95% intervals)")
    return chart


@styled
def heat_chart(frame: pd.DataFrame, keys: Sequence[str], game: Game, side: str, alt: str) -> Chart:
    """Coloured by which side wins more, with a line where the lead changes hands."""
    frame = frame.sort_values(list(keys))
    across, up = (list(dict.fromkeys(frame[key])) for key in keys)
    first, second = game.sides
    lead = (frame[first] - frame[second]).to_numpy().reshape(len(across), len(up)).T
    height = min(7.0, max(3.4, 1.8 + 0.5 * len(up)))
    chart = new_chart(f"Who wins, by {keys[0]} and {keys[1]}", alt, height)
    axes = chart.subplots()
    mesh = axes.imshow(100 * lead, cmap=FAVOURS, vmin=-100, vmax=100, origin="lower", aspect="auto")
    chart.colorbar(mesh, label="{} less {} win rate, in percentage points".format(*game.side_names))
    labelled = max(lead.shape) <= MOST_LABELS
    for (x, y), (_, point) in zip(np.ndindex(lead.T.shape), frame.iterrows(), strict=True):
        if point["even"]:
            axes.add_patch(Rectangle((x - 0.48, y - 0.48), 0.96, 0.96, fill=False, edgecolor=INK))
        if labelled:
            ink = "white" if abs(lead[y, x]) > 0.7 else INK
            text = percent(point[side], 0) + ("\n(current)" if point["current"] else "")
            # Its own patch of colour keeps the figure clear of the line.
            patch = {"color": mesh.to_rgba(100 * lead[y, x]), "pad": 1}
            axes.text(x, y, text, ha="center", va="center", bbox=patch, color=ink, fontsize=8.5)
    numeric = all(pd.api.types.is_numeric_dtype(frame[key]) for key in keys)
    if numeric and min(lead.shape) > 1 and frame["lead_high"].min() < 0 < frame["lead_low"].max():
        axes.contour(lead, [0], colors=INK, linestyles="--", linewidths=1.2)
    axes.set_xticks(*_ticks(across))
    axes.set_yticks(*_ticks(up))
    axes.set(xlabel=keys[0], ylabel=keys[1])
    axes.spines[:].set_visible(False)
    half = 100 * (frame[f"{side}_high"] - frame[f"{side}_low"]).max() / 2
    note = (
        f"Figures: the {game.side_name(side)} win rate, to ±{half:.1f} percentage points. "
        if labelled
        else ""
    ) + f"{frame['games'].iloc[0]:,} games each. Boxed: even. Dashed: the lead changes."
    chart.supxlabel(note, x=0.01, ha="left", fontsize=8, color=GREY)
    return chart


def _series(
    axes: Any, places: Any, frame: pd.DataFrame, column: str, colour: str, label: str, joined: bool
) -> None:
    band = (places, frame[f"{column}_low"], frame[f"{column}_high"])
    if joined and len(frame) > 1:
        axes.fill_between(*band, color=colour, alpha=0.25, linewidth=0)
    else:
        axes.vlines(*band, color=colour, linewidth=2)
    style, size = ("o-", 3.5) if joined else ("o", 5)
    axes.plot(places, frame[column], style, color=colour, markersize=size, label=label)
    axes.grid(axis="y")


def _ticks(values: Sequence[Any]) -> tuple[range, list[str]]:
    step = -(-len(values) // MOST_LABELS)
    labels = [textwrap.fill(str(value), 16, max_lines=3) for value in values[::step]]
    return range(0, len(values), step), labels
