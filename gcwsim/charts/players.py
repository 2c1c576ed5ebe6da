"""Charts of how policies fare: tournaments, best replies, restricted play and training."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd

from gcwsim.charts.style import (
    FAVOURS,
    GREY,
    INK,
    SIDE_COLOURS,
    Chart,
    as_percent,
    interval_rows,
    new_chart,
    styled,
)
from gcwsim.kit.protocol import Game
from gcwsim.stats.figures import percent, span
from gcwsim.stats.intervals import Estimate


@styled
def matrix_chart(
    frame: pd.DataFrame, game: Game, shares: Sequence[Sequence[float]], value: Estimate, alt: str
) -> Chart:
    """The pairings as a grid, with those that the equilibrium plays outlined."""
    rows, columns = (frame[side].cat.categories for side in game.sides)
    title = f"At equilibrium the {game.side_names[0]} scores {value.percent()}"
    chart = new_chart(title, alt, 1.9 + 0.5 * len(rows), max(8, 2.5 + 0.85 * len(columns)))
    axes = chart.subplots()
    grid = frame["score"].to_numpy().reshape(len(rows), len(columns))
    axes.pcolormesh(grid, cmap=FAVOURS, vmin=0, vmax=1, edgecolors="white", linewidth=1.5)
    for (i, j), cell in zip(np.ndindex(grid.shape), frame.itertuples(), strict=True):
        ink: dict[str, Any] = {
            "color": "white" if abs(cell.score - 0.5) > 0.36 else INK,
            "ha": "center",
        }
        axes.text(j + 0.5, i + 0.48, percent(cell.score, 0), fontweight="bold", **ink)
        axes.text(j + 0.5, i + 0.78, span(cell.low, cell.high, 0), size=7, **ink)
        if shares[0][i] and shares[1][j]:
            axes.fill(
                [j, j + 1, j + 1, j], [i, i, i + 1, i + 1], fill=False, lw=2, ec=INK, clip_on=False
            )
    for axis, names, mix, side in zip(
        (axes.yaxis, axes.xaxis), (rows, columns), shares, game.side_names, strict=True
    ):
        shown = [
            f"{n}\n{percent(s, 0)} of mix" if s else n for n, s in zip(names, mix, strict=True)
        ]
        axis.set_ticks(np.arange(len(names)) + 0.5, shown, fontsize=8.5)
        axis.set_label_text(f"{side} policy")
    if max(map(len, columns)) > 13:
        axes.tick_params(axis="x", labelrotation=30)
    axes.invert_yaxis()
    axes.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.set_title(
        f"{game.side_names[0]} score and 95% interval, {frame['games'].iloc[0]:,} games a cell. "
        "Undecided games count half."
    )
    return chart


@styled
def reply_chart(
    moves: pd.DataFrame | None,
    history: np.ndarray,
    scores: tuple[Estimate, Estimate],
    side: int,
    title: str,
    alt: str,
) -> Chart:
    """The course of the search, and the weights that it moved most, if it has any."""
    chart = new_chart(title, alt, 3.9)
    if moves is None:
        course, trial = chart.subplots(), "while it learns and tries other moves"
    else:
        (course, weights), trial = chart.subplots(1, 2, width_ratios=[3, 2]), "mean of a generation"
    colour = SIDE_COLOURS[side]
    course.plot(*history.T, color=colour, linewidth=1.2, label=trial)
    for score, label, ink in zip(scores, ("baseline", "reply"), (GREY, colour), strict=True):
        course.axhline(score.value, color=ink, linestyle="--", label=f"{label}, on fresh seeds")
        course.axhspan(score.low, score.high, color=ink, alpha=0.15, linewidth=0)
    course.set(title="Score during the search", xlabel="games spent", xlim=(0, None))
    course.xaxis.set_major_formatter("{x:,.0f}")
    course.locator_params(axis="x", nbins=4)
    as_percent(course.yaxis)
    chart.legend(loc="outside lower left", ncols=3)
    if moves is None:
        return chart
    names = [f"{m.weight}: {m.start:g} → {m.reply:g}" for m in moves.itertuples()]
    weights.barh(names[::-1], moves["moved"][::-1], color=colour, height=0.6)
    weights.axvline(0, color=GREY, linewidth=0.8)
    weights.set(title="Weights moved most", xlabel="share of the weight's range")
    weights.tick_params(axis="y", length=0)
    as_percent(weights.xaxis)
    return chart


@styled
def rounds_chart(frame: pd.DataFrame, game: Game, alt: str) -> Chart:
    chart = new_chart("What each reply gained over its side's mix", alt, 1.5 + 0.32 * len(frame))
    axes = chart.subplots()
    colours = [SIDE_COLOURS[game.side_index(side)] for side in frame["side"]]
    values, lows, highs = (100 * frame[c] for c in ("gain", "low", "high"))
    interval_rows(axes, frame["reply"], values, lows, highs, colours)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.set_xlabel(
        f"percentage points of score (95% intervals; {frame['games'].iloc[0]:,} fresh games)"
    )
    return chart


@styled
def worth_chart(frame: pd.DataFrame, game: Game, alt: str) -> Chart:
    sides = [side for side in game.sides if (frame["side"] == side).any()]
    parts = [frame[frame["side"] == side] for side in sides]
    height = 1.1 + 0.45 * len(sides) + 0.23 * len(frame)
    chart = new_chart("What each option is worth to its side", alt, height)
    ratios = [len(part) + 0.2 for part in parts]
    panels = chart.subplots(len(sides), sharex=True, squeeze=False, height_ratios=ratios)[:, 0]
    for axes, side, part in zip(panels, sides, parts, strict=True):
        own = SIDE_COLOURS[game.side_index(side)]
        colours = [own if verdict in ("valuable", "trap") else GREY for verdict in part["verdict"]]
        names = [f"{row.option} ({row.verdict})" for row in part.itertuples()]
        values, lows, highs = (100 * part[c] for c in ("worth", "low", "high"))
        interval_rows(axes, names, values, lows, highs, colours)
        axes.axvline(0, color=GREY, linewidth=0.8)
        axes.set_title(game.side_name(side))
    games = frame["games"].iloc[0]
    panels[-1].set_xlabel(f"percentage points lost without it (95% intervals; {games:,} games)")
    return chart


@styled
def learning_chart(
    frame: pd.DataFrame, sides: Sequence[str], rivals: str, games: int, alt: str
) -> Chart:
    chart = new_chart(f"Each side's score against {rivals}, as it learns", alt)
    axes = chart.subplots()
    curves = (rows for _, rows in frame.groupby("side", sort=False))
    for rows, name, colour in zip(curves, sides, SIDE_COLOURS, strict=True):
        axes.fill_between(rows["games"], rows["low"], rows["high"], color=colour, alpha=0.15, lw=0)
        axes.plot(rows["games"], rows["score"], color=colour, marker="o", markersize=4, label=name)
    as_percent(axes.yaxis)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    axes.set_xlabel(f"Games learned from. Shaded: 95% intervals, from {games:,} games a dot.")
    axes.grid(axis="y")
    axes.legend()
    return chart
