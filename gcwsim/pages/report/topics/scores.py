"""Each side's score, turn by turn."""

from gcwsim.analysis.result import Listing
from gcwsim.analysis.trajectories import trajectories
from gcwsim.charts.trajectories import means_chart
from gcwsim.pages.blocks import Block, Data, Fold, Pictures, picture
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import Topic, players
from gcwsim.stats.figures import capitalized

STILL_RUNNING = 0.05
"""The charts stop where fewer games than this go on."""


def topic(studies: Studies) -> Topic:
    game, top = studies.run.game, studies.run.job.top_score
    frames = {players(run.job): run.trajectories for run in studies.runs}
    last = max(
        frame.loc[frame["running"] >= STILL_RUNNING * frame["games"], "turn"].max()
        for frame in frames.values()
    )
    told = (
        f"With {players(studies.good.job)}, half of all games are over by turn "
        f"{studies.good.median_length}. Each line is the average {game.score_name}, and its band "
        "holds the middle half of the games. A finished game stays in at its final scores."
    )
    pictures, listings = [], []
    for side, name in zip(game.sides, game.side_names, strict=True):
        own = {who: f[(f["side"] == side) & (f["turn"] <= last)] for who, f in frames.items()}
        title = f"The {name}'s {game.score_name}"
        pictures.append(
            picture(f"trajectories-{side}", means_chart(own, top, title, f"{title}. {told}"))
        )
        cells = [
            {row.turn: f"{row.mean:.0f} ({row.q25} to {row.q75})" for row in frame.itertuples()}
            for frame in own.values()
        ]
        turns = sorted(set().union(*cells))
        rows = [(str(turn), *(each.get(turn, "") for each in cells)) for turn in turns]
        listings.append(Listing(f"{title}: average, and middle half", ("turn", *own), rows))
    data = {players(run.job): trajectories(run).json_fields() for run in studies.runs}
    blocks: list[Block] = [
        told,
        Pictures(pictures),
        Fold("The figures", [*listings, Data("trajectories", data)]),
    ]
    label = capitalized(game.score_name)
    return Topic("points", label, f"{label} turn by turn", [], blocks)
