"""Charts that put each estimate and its interval on a labelled row. They fit a phone."""

import textwrap
from collections.abc import Collection, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from gcwsim.charts.style import (
    GREY,
    INK,
    NARROW,
    PALE,
    PLAYER_LOOKS,
    SERIES,
    Chart,
    as_percent,
    interval_rows,
    new_chart,
    styled,
)
from gcwsim.stats.intervals import Estimate

LABEL_LETTERS, LEGEND_LETTERS = 22, 38
APART = 0.3


class Row(NamedTuple):
    label: str
    players: str
    estimate: Estimate


@styled
def change_chart(rows: Sequence[Row], title: str, alt: str) -> Chart:
    """Of differences between rates."""
    chart, axes = _dots(rows, title, alt)
    axes.axvline(0, color=GREY, linewidth=0.9)
    axes.xaxis.set_major_formatter(
        lambda share, _: f"{round(100 * share, 6):+g}".replace("+0", "0")
    )
    axes.set_xlabel("percentage points")
    return chart


@styled
def share_chart(
    rows: Sequence[Row], title: str, alt: str, label: str, is_win_rate: bool = False
) -> Chart:
    chart, axes = _dots(rows, title, alt)
    if is_win_rate:
        axes.set(xlim=(-0.04, 1.04), xticks=(0, 0.25, 0.5, 0.75, 1))
    else:
        right = max(axes.get_xlim()[1], 1.04 * max(row.estimate.high for row in rows))
        axes.set_xlim(-0.04 * right, right)
    as_percent(axes.xaxis)
    axes.set_xlabel(label)
    return chart


def _dots(rows: Sequence[Row], title: str, alt: str) -> tuple[Chart, Any]:
    labels, pairs = (list(dict.fromkeys(row[part] for row in rows)) for part in (0, 1))
    wrapped = ["\n".join(textwrap.wrap(str(label), LABEL_LETTERS, max_lines=3)) for label in labels]
    lines = max(label.count("\n") for label in wrapped) + 1
    height = 1.25 + len(labels) * max(0.1 + 0.08 * len(pairs), 0.07 + 0.16 * lines)
    legends = ["\n".join(textwrap.wrap(str(name), LEGEND_LETTERS, max_lines=3)) for name in pairs]
    height += 0.2 * (len(title) // LEGEND_LETTERS + sum(each.count("\n") for each in legends))
    chart = new_chart(title, alt, min(height, 40), NARROW)
    axes = chart.subplots()
    for number, (players, look) in enumerate(zip(pairs, PLAYER_LOOKS, strict=False)):
        own = [row for row in rows if row.players == players]
        places = [labels.index(row.label) + APART * (number - (len(pairs) - 1) / 2) for row in own]
        values, lows, highs = zip(*(row.estimate for row in own), strict=True)
        axes.hlines(places, lows, highs, color=look["color"], linewidth=1.6)
        axes.plot(values, places, **look, label=legends[number], zorder=3)[0].set_linestyle("none")
    axes.set_yticks(range(len(labels)), wrapped)
    axes.set_ylim(len(labels) - 0.45, -0.55)
    axes.tick_params(axis="y", length=0)
    axes.locator_params(axis="x", nbins=5)
    axes.grid(axis="x")
    chart.legend(loc="outside lower center", ncols=2 if len("".join(map(str, pairs))) < 36 else 1)
    return chart, axes


@styled
def speed_chart(labels: Sequence[str], speeds: Sequence[float], alt: str) -> Chart:
    """Dots, since bars have no length on a logarithmic axis."""
    chart = new_chart("Turns played a second", alt, height=1.3 + 0.32 * len(labels))
    axes = chart.subplots()
    rows = range(len(labels))
    axes.scatter(speeds, rows, color=INK, s=26, zorder=3)
    for row, speed in enumerate(speeds):
        axes.annotate(
            f"{speed:,.0f}", (speed, row), (7, 0), textcoords="offset points", va="center"
        )
    axes.set_xscale("log")
    axes.set_xlim(min(speeds) / 3, max(speeds) * 5)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.minorticks_off()
    axes.set_xlabel("turns a second, on a logarithmic scale")
    axes.set_yticks(rows, labels)
    axes.set_ylim(len(labels) - 0.4, -0.6)
    axes.tick_params(axis="y", length=0)
    axes.grid(axis="x")
    return chart


MOST_VARIANTS_SIDE_BY_SIDE = 4


@styled
def comparison_chart(
    frame: pd.DataFrame, told: Collection[str], margin: float, title: str, alt: str
) -> Chart:
    """The win rate above the other measures. With many variants, only the rates `told` of."""
    wins = frame[frame["measure"] == frame["measure"].iloc[0]]
    others = frame.drop(wins.index)
    few = len(wins) <= MOST_VARIANTS_SIDE_BY_SIDE
    heights = [0.75 + 0.32 * len(wins), *([1.3 + 0.35 * len(wins)] if few else [])]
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
