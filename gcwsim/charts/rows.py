"""Experts beside beginners: a dot and its interval for each, on labelled rows. It fits a phone."""

import textwrap
from collections.abc import Sequence
from typing import Any, NamedTuple

from gcwsim.charts.style import GREY, NARROW, PLAYER_LOOKS, Chart, as_percent, new_chart, styled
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
        axes.set_xlim(left=-0.04 * axes.get_xlim()[1])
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
