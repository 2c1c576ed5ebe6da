"""The gate's bounds, each beside what was measured."""

import pandas as pd

from gcwsim.charts.style import INK, PALE, Chart, interval_rows, new_chart, styled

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
