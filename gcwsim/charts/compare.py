"""The chart of a comparison: each paired change, with its interval."""

import textwrap
from collections.abc import Collection
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.charts.style import GREY, INK, PALE, SERIES, Chart, interval_rows, new_chart, styled

MOST_VARIANTS_SIDE_BY_SIDE = 4


@styled
def comparison_chart(
    frame: pd.DataFrame, told: Collection[str], margin: float, title: str, alt: str
) -> Chart:
    """The win rate above the other measures. With many variants, only the rates `told` of."""
    wins = frame[frame["measure"] == frame["measure"].iloc[0]]
    others = frame.drop(wins.index)
    few = len(wins) <= MOST_VARIANTS_SIDE_BY_SIDE
    heights = [0.75 + 0.32 * len(wins), *[1.3 + 0.35 * len(wins)] * few]
    chart = new_chart(title, alt, height=sum(heights) + 1.3)
    top, *rest = chart.subfigures(len(heights), height_ratios=heights, squeeze=False)[:, 0]
    colours = list(SERIES[: len(wins)]) if few and len(wins) > 1 else [INK] * len(wins)
    shown = wins if few else frame[frame["measure"].isin(told)]
    rates = list(shown.groupby("label", observed=True))
    panels = top.subplots(1, len(rates), sharex=True, squeeze=False)[0]
    labels = [f"{row.variant} ({row.games:,} games)" for row in wins.itertuples()]
    for axes, (name, rows) in zip(panels, rates, strict=True):
        axes.axvspan(-100 * margin, 100 * margin, color=PALE, alpha=0.7, linewidth=0)
        axes.axvline(0, color=GREY, linewidth=0.8)
        changes, lows, highs = (100 * rows[c] for c in ("difference", "low", "high"))
        interval_rows(axes, labels, changes, lows, highs, colours)
        axes.set_xlabel(textwrap.fill(str(name), 40 // len(rates)))
        axes.label_outer()
    top.supxlabel("Change, in percentage points (shaded: the margin)", fontsize="medium")
    for below in rest:
        shares, means = below.subplots(1, 2)
        _measures(shares, others[others["is_rate"]], 100, colours, "Change, in percentage points")
        _measures(means, others[~others["is_rate"]], 1, colours, "Change in the mean")
    return chart


def _measures(axes: Any, frame: pd.DataFrame, scale: int, colours: list[str], label: str) -> None:
    names = list(dict.fromkeys(frame["label"]))
    axes.axvline(0, color=GREY, linewidth=0.8)
    for index, (_, rows) in enumerate(frame.groupby("variant", observed=True)):
        places = np.arange(len(names)) + 0.18 * (index - (len(colours) - 1) / 2)
        colour = colours[index]
        axes.hlines(places, scale * rows["low"], scale * rows["high"], color=colour, linewidth=2)
        axes.scatter(scale * rows["difference"], places, color=colour, s=22, zorder=3)
    axes.set_yticks(range(len(names)), [textwrap.fill(name, 20) for name in names])
    axes.set_ylim(len(names) - 0.5, -0.5)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    axes.set_xlabel(label)
