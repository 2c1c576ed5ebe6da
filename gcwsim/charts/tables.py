"""Charts of exact odds."""

import textwrap
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from gcwsim.charts.style import AMOUNT, GREY, INK, SERIES, Chart, new_chart, styled
from gcwsim.stats.figures import percent
from gcwsim.tables.labels import shortened
from gcwsim.tables.meaning import figure_text
from gcwsim.tables.odds import Odds

MOST_RESULTS = 40
MOST_LABELLED_COLUMNS = 12
MARKERS = "osD^vP"


@styled
def table_chart(table: Odds) -> Chart:
    """The chance of each result in each column, above what each column gives on average."""
    results = table.results[:MOST_RESULTS]
    has_means = table.is_ranked and len(table.columns) > 1
    has_losses = any(mean is not None for column in table.losses for mean in column)
    heights = [0.5 + 0.27 * len(results), *[2.1] * (has_means + has_losses)]
    more = f", the first {MOST_RESULTS} results" if len(table.results) > MOST_RESULTS else ""
    title = f"{_short(table.title, 80)}: exact chances on {table.dice.name}{more}"
    alt = f"{title}. " + (_means_in_words(table) if has_means else "A row for each result.")
    alt += _losses_in_words(table) if has_losses else ""
    chart = new_chart(title, alt, height=sum(heights) + 0.5)
    axes = chart.subplots(len(heights), sharex=True, height_ratios=heights, squeeze=False)[:, 0]
    _chances(axes[0], table, results)
    if has_means:
        _line(axes[1], table, table.measure, INK, "o")
        if trade := table.meaning.better and table.meaning.better.in_return:
            means = [trade.mean(column.outcomes) or 0 for column in table.columns]
            if any(means):
                axes[1].plot(list(map(float, means)), "s--", markersize=4, label=trade.name)
        _label_points(axes[1], [column.mean for column in table.columns])
        _finish(axes[1], table, "expected")
    if has_losses:
        _losses(axes[-1], table)
    return chart


@styled
def means_chart(tables: Sequence[Odds]) -> Chart:
    """Tables that have the same columns and measure, as a line each."""
    alt = " ".join(f"{table.title}: {_means_in_words(table)}" for table in tables)
    chart = new_chart(f"Expected {tables[0].measure}, by table and column", alt)
    axes = chart.subplots()
    for index, table in enumerate(tables):
        _line(axes, table, _short(table.title), None, MARKERS[index % len(MARKERS)])
    _finish(axes, tables[0], tables[0].measure)
    return chart


def _chances(axes: Any, table: Odds, results: list[str]) -> None:
    chances = [[c.outcomes.get(result, Fraction(0)) for c in table.columns] for result in results]
    most = max(map(max, chances))
    shades = [list(map(float, row)) for row in chances]
    axes.imshow(shades, cmap=AMOUNT, vmin=0, vmax=float(most), aspect="auto")
    if len(table.columns) <= MOST_LABELLED_COLUMNS:
        for y, row in enumerate(chances):
            for x, chance in enumerate(row):
                text = str(chance) if chance.denominator <= 36 else percent(chance)
                colour = "white" if chance > 0.6 * most else INK
                axes.text(x, y, text if chance else "", ha="center", va="center", color=colour)
    axes.set_yticks(range(len(results)), map(_short, results))
    _columns(axes, table)
    axes.tick_params(length=0, labeltop=True, labelbottom=False)
    axes.spines[:].set_visible(False)


def _losses(axes: Any, table: Odds) -> None:
    """A pair of bars for each column. A side without a mean has no bar."""
    for side, (name, colour) in enumerate((("attacker", SERIES[2]), ("defender", SERIES[4]))):
        means = {x: mean for x, both in enumerate(table.losses) if (mean := both[side]) is not None}
        places = [x + 0.36 * side - 0.18 for x in means]
        bars = axes.bar(places, list(map(float, means.values())), 0.34, color=colour, label=name)
        if len(table.columns) <= MOST_LABELLED_COLUMNS:
            axes.bar_label(bars, [f"{float(mean):.2f}" for mean in means.values()], padding=2)
    _finish(axes, table, "mean losses")


def _losses_in_words(table: Odds) -> str:
    pairs = (" and ".join(figure_text(mean) or "unknown" for mean in both) for both in table.losses)
    both = ", ".join(f"{pair} at {c.label}" for pair, c in zip(pairs, table.columns, strict=True))
    return f" Mean losses of the attacker and the defender: {both}."


def _line(axes: Any, table: Odds, label: str, colour: str | None, marker: str) -> None:
    means = [float(column.mean or 0) for column in table.columns]
    # A legend leaves out any label that begins with an underscore.
    axes.plot(means, marker=marker, color=colour, linewidth=2, label=f"\u200b{label}")


def _label_points(axes: Any, means: Sequence[Fraction | None]) -> None:
    if len(means) <= MOST_LABELLED_COLUMNS:
        for x, mean in enumerate(means):
            place = {"xytext": (0, 7), "textcoords": "offset points", "ha": "center"}
            text = figure_text(mean).rpartition(" ")[2].strip("()")
            axes.annotate(text, (x, float(mean or 0)), **place)


def _finish(axes: Any, table: Odds, label: str) -> None:
    axes.axhline(0, color=GREY, linewidth=0.8, zorder=1)
    axes.margins(y=0.2)
    axes.grid(axis="y")
    axes.set_ylabel(label)
    _columns(axes, table)
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.16), ncols=3)


def _columns(axes: Any, table: Odds) -> None:
    step = -(-len(table.columns) // MOST_LABELLED_COLUMNS)
    room = 72 // min(len(table.columns), MOST_LABELLED_COLUMNS)
    labels = [textwrap.fill(_short(column.label), room) for column in table.columns]
    axes.set_xticks(range(0, len(labels), step), labels[::step])


def _means_in_words(table: Odds) -> str:
    means = ", ".join(f"{figure_text(c.mean)} at {c.label}" for c in table.columns)
    return f"Expected {table.measure}: {means}."


def _short(text: str, length: int = 36) -> str:
    return shortened(text, length)
