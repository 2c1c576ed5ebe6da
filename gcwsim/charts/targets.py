"""Charts of estimates against what they should be: a tuning's target, or a gate's bounds."""

import textwrap

import pandas as pd

from gcwsim.charts.style import GREY, INK, PALE, Chart, as_percent, interval_rows, new_chart, styled
from gcwsim.stats.figures import percent


@styled
def tuning_chart(
    frame: pd.DataFrame, target: float, tolerance: float, rate: str, alt: str
) -> Chart:
    lines = max(2, frame["edit_count"].max() + 1)
    height = 1.3 + len(frame) * (0.1 + 0.16 * lines)
    chart = new_chart(f"Edits that move the {rate} towards {percent(target)}", alt, height)
    axes = chart.subplots()
    axes.axvspan(target - tolerance, target + tolerance, color=PALE, linewidth=0)
    axes.axvline(target, color=GREY, linewidth=0.8)
    colours = [INK if reached else GREY for reached in frame["reached"]]
    rates, lows, highs = (frame[f"win_rate{end}"] for end in ("", "_low", "_high"))
    interval_rows(axes, list(frame["option"]), rates, lows, highs, colours)
    labels = [
        "\n".join([row.option, *(textwrap.shorten(edit, 56) for edit in row.edits.split("; "))])
        for row in frame.itertuples()
    ]
    axes.set_yticks(range(len(frame)), labels, fontsize=8.5)
    as_percent(axes.xaxis)
    axes.set_xlabel(f"{frame['games'].iloc[0]:,} fresh games each. Shaded: the tolerance.")
    return chart


MOST_BOUNDS = 40


@styled
def bounds_chart(frame: pd.DataFrame, title: str) -> Chart:
    """Every bound has a scale of its own. Those that did not pass come first."""
    frame = frame.sort_values("status", key=lambda s: s == "pass", kind="stable").head(MOST_BOUNDS)
    alt = f"Each measured interval, over a grey band of the values allowed. {title}"
    chart = new_chart(title, alt, 1 + 0.62 * len(frame))
    panels = chart.subplots(len(frame), squeeze=False)[:, 0]
    for axes, row in zip(panels, frame.itertuples(), strict=True):
        label = f"{row.check}, {row.bound}: {row.status}"
        interval_rows(axes, [label], [row.value], [row.low], [row.high], INK)
        marks = [mark for mark in (row.min, row.max, row.low, row.high) if pd.notna(mark)]
        margin = 0.15 * (max(marks) - min(marks)) or 1
        left, right = min(marks) - margin, max(marks) + margin
        least, most = pd.Series([row.min, row.max], dtype=float).fillna({0: left, 1: right})
        axes.axvspan(least, most, color=PALE, zorder=0)
        axes.set_xlim(left, right)
    panels[-1].set_xlabel("measured, with its interval; grey is allowed")
    return chart
