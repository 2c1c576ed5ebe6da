"""Charts of the scores turn by turn, and of the luck that moved them."""

import textwrap
from collections.abc import Mapping, Sequence

import numpy as np
import pandas as pd
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from gcwsim.charts.style import (
    GREY,
    INK,
    NARROW,
    PALE,
    PLAYER_LOOKS,
    SIDE_COLOURS,
    Chart,
    as_percent,
    new_chart,
    styled,
    whole_ticks,
)
from gcwsim.kit.protocol import Game
from gcwsim.stats.figures import capitalized


@styled
def trajectories_chart(frame: pd.DataFrame, game: Game, top_score: int, alt: str) -> Chart:
    """From `Run.trajectories`."""
    games = int(frame["games"].iloc[0])
    chart = new_chart(f"{game.score_name} turn by turn, over all {games:,} games", alt, 4.5)
    panels = chart.subplots(2, 2, sharex=True, sharey="row", height_ratios=(4, 1))
    for index, (top, bottom) in enumerate(panels.T):
        rows, colour = frame[frame["side"] == game.sides[index]], SIDE_COLOURS[index]
        for low, high, alpha in (("q05", "q95", 0.15), ("q25", "q75", 0.3)):
            top.fill_between(rows["turn"], rows[low], rows[high], color=colour, alpha=alpha, lw=0)
        top.plot(rows["turn"], rows["median"], color=colour, linewidth=2.2)
        top.plot(rows["turn"], rows["mean"], color=INK, linewidth=1, linestyle="--")
        top.set(title=game.side_names[index], ylim=(-0.02 * top_score, 1.03 * top_score))
        top.grid(axis="y")
        bottom.fill_between(rows["turn"], rows["running"] / games, color=PALE, edgecolor=GREY)
        bottom.set(
            xlabel="turn",
            xlim=(rows["turn"].min(), rows["turn"].max()),
            ylim=(0, 1.05),
            yticks=(0, 1),
        )
        whole_ticks(bottom.xaxis)
        as_percent(bottom.yaxis)
    panels[0, 0].set_ylabel(f"{game.score_name} (final scores carried on)")
    panels[1, 0].set_ylabel("games\nrunning")
    keys = [
        Line2D([], [], color=GREY, linewidth=2.2, label="median"),
        Line2D([], [], color=INK, linewidth=1, linestyle="--", label="mean"),
        Patch(color=GREY, alpha=0.45, label="middle half of games"),
        Patch(color=GREY, alpha=0.15, label="nine games in ten"),
    ]
    chart.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return chart


@styled
def means_chart(frames: Mapping[str, pd.DataFrame], top_score: int, title: str, alt: str) -> Chart:
    """One side's rows of `Run.trajectories`, by who played. It fits a phone."""
    chart = new_chart(title, alt, 2.9, NARROW)
    axes = chart.subplots()
    for (players, rows), look in zip(frames.items(), PLAYER_LOOKS, strict=False):
        turns, colour = rows["turn"], look["color"]
        axes.fill_between(turns, rows["q25"], rows["q75"], color=colour, alpha=0.17, lw=0)
        axes.plot(turns, rows["mean"], color=colour, ls=look.get("linestyle"), label=players)
    axes.set(xlabel="turn", ylim=(-0.02 * top_score, 1.03 * top_score))
    axes.margins(x=0)
    axes.grid(axis="y")
    whole_ticks(axes.xaxis)
    chart.legend(loc="outside lower center", ncols=2 if len("".join(frames)) < 36 else 1)
    return chart


PATHS = 40


@styled
def records_chart(
    bands: Mapping[str, pd.DataFrame],
    paths: Sequence[tuple[np.ndarray, np.ndarray]],
    game: Game,
    top_score: int,
    alt: str,
) -> Chart:
    """Real games, each as its turns and its scores by turn and side, over `Run.trajectories`."""
    shown = paths[:PATHS]
    some = f"The first {PATHS} real" if len(paths) > PATHS else "Real"
    chart = new_chart(f"{some} games over simulated ones: {game.score_name} turn by turn", alt, 4.8)
    panels = chart.subplots(2, len(bands), sharex=True, sharey=True, squeeze=False)
    first, last = shown[0][0][0], max(turns[-1] for turns, _ in shown) + 1
    for column, (players, frame) in zip(panels.T, bands.items(), strict=True):
        column[0].set_title(textwrap.fill(capitalized(players), 26))
        for side, axes in enumerate(column):
            rows, colour = frame[frame["side"] == game.sides[side]], SIDE_COLOURS[side]
            rows = rows.set_index("turn").reindex(range(first, last + 1), method="ffill")
            for low, high, alpha in (("q05", "q95", 0.15), ("q25", "q75", 0.3)):
                axes.fill_between(
                    rows.index, rows[low], rows[high], color=colour, alpha=alpha, lw=0
                )
            for turns, scores in shown:
                look = {"marker": "o", "markersize": 2.5, "markevery": [-1], "linewidth": 0.8}
                axes.plot(
                    turns, scores[:, side], color=INK, alpha=max(0.3, len(shown) ** -0.3), **look
                )
            axes.set(xlim=(first, last), ylim=(-0.02 * top_score, 1.03 * top_score))
            whole_ticks(axes.xaxis)
        column[-1].set_xlabel("turn")
    for axes, name in zip(panels[:, 0], game.side_names, strict=True):
        axes.set_ylabel(name)
    keys = [
        Line2D([], [], color=INK, linewidth=0.8, label="a real game"),
        Patch(color=GREY, alpha=0.45, label="middle half of simulated games"),
        Patch(color=GREY, alpha=0.15, label="nine in ten (final scores carried on)"),
    ]
    chart.legend(handles=keys, loc="outside lower center", ncols=len(keys))
    return chart


@styled
def luck_chart(turns: pd.DataFrame, games: pd.DataFrame, first_turn: int, game: Game) -> Chart:
    """From `Luck.frame` and `Luck.games`."""
    chance = f"The {game.side_names[0]}'s chance of winning"
    alt = f"{chance} turn by turn in single games, and the share of games decided and over."
    chart = new_chart("When games are really decided", alt, 3.6)
    paths, shares = chart.subplots(1, 2, sharex=True)
    colours = dict(zip(game.sides, SIDE_COLOURS, strict=True))
    for each in games.head(PATHS).itertuples():
        own, colour = turns[turns["game"] == each.game], colours.get(each.winner, GREY)
        path = [first_turn - 1, *own["turn"]], [each.opening_chance, *own["win_chance"]]
        paths.plot(*path, color=colour, alpha=0.55, linewidth=1)
    for name, colour in zip(game.side_names, SIDE_COLOURS, strict=True):
        paths.plot([], [], color=colour, label=f"the {name} wins")
    paths.set_title(f"{chance}, in {min(PATHS, len(games))} games")
    span = np.arange(first_turn - 1, games["length"].quantile(0.95, "higher") + 1)
    for label, column, line in (("decided", "decided_turn", "-"), ("over", "length", ":")):
        reached = [(games[column] <= turn).sum() / len(games) for turn in span]
        shares.plot(span, reached, line, color=INK, linewidth=1.8, label=label)
    shares.set_title(f"Share of all {len(games):,} games")
    for axes in (paths, shares):
        axes.set(xlabel="turn", xlim=(span[0], span[-1]), ylim=(-0.02, 1.02))
        as_percent(axes.yaxis)
        whole_ticks(axes.xaxis)
        axes.grid(axis="y")
    chart.legend(loc="outside lower center", ncols=4)
    return chart
