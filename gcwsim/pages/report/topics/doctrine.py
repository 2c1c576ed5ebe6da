"""What the table that sets a side's stance does."""

from collections.abc import Iterator
from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.charts.rows import Row, share_chart
from gcwsim.experiments.doctrine.effects import MAIN
from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.pages.blocks import Block, Data, Fold, Pictures, picture
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import (
    Finding,
    Topic,
    command_for,
    players,
    sentence,
    setting,
)
from gcwsim.stats.intervals import Estimate


def levels(found: Doctrine, factor: str, measure: str = "") -> dict[str, Any]:
    """By level, the row of a measure; by default the win rate."""
    rows = found.frame[found.frame["measure"] == measure] if measure else found.wins
    own = rows[(rows["kind"] == MAIN) & (rows["factor"] == factor)]
    return {row.level: row for row in own.itertuples()}


def _mean(row: Any) -> Estimate:
    return Estimate(row.mean, row.mean_low, row.mean_high)


def _findings(studies: Studies, found: Doctrine) -> Iterator[Finding]:
    design, game = found.trial.design, found.game
    factor, table = design.crossed[0].name, game.schema.tables[design.table].title
    worst, *_, best = sorted([*levels(found, factor).values()] * 2, key=lambda row: row.mean)
    if not (worst.clear or best.clear):
        return
    costs = {}
    for label in design.outlays:
        paid = levels(found, factor, label.replace(" ", "_"))
        costs[label] = paid[worst.level].mean - paid[best.level].mean
    dearest = max(costs, key=costs.__getitem__)
    cost = (
        f"{worst.level} costs {costs[dearest]:.1f} {game.score_name} a turn more in {dearest}. "
        if costs[dearest] >= 0.05
        else ""
    )
    how, counts = found.job.rules[design.crossed[0].key], factor
    if how == "rolled":
        limit = f"No player chooses the {factor}. "
        limit += "One roll lasts only some turns, and is worth far less."
        counts = table
    elif how == "chosen":
        limit = f"The {game.side_name(found.side)} chooses it here, and can always take the best."
    else:
        limit = f"These rules fix the {factor}, so the others never come up."
    gap = 100 * (best.mean - worst.mean)
    yield Finding(
        best.mean - worst.mean,
        f"Held for a whole game, the {factor} is worth {gap:.0f} percentage points.",
        sentence(
            f"{setting(studies, found.job)}, the {game.side_name(found.side)} wins "
            f"{_mean(best).percent()} if it is always {best.level}, and {_mean(worst).percent()} "
            f"if it is always {worst.level}"
        ),
        f"{cost}If the {counts} should count for less, narrow the gap between those two.",
        command_for(found.job, "doctrine", "--games", "1000"),
        limit,
        f"From {found.games:,} games of each combination.",
    )


def topic(studies: Studies) -> Topic | None:
    good, other = studies.good_doctrine, studies.other_doctrine
    if not (good and other):
        return None
    design, findings = good.trial.design, list(_findings(studies, good))
    table = good.game.schema.tables[design.table].title
    pictures, listings = [], []
    for factor in (each.name for each in (*design.crossed, *design.alone[:1])):
        rows = [
            Row(level, players(found.job), _mean(row))
            for found in (good, other)
            for level, row in levels(found, factor).items()
        ]
        title = f"With the {factor} forced"
        alt = f"The {good.win_rate_name} for each {factor}, when it is forced for whole games."
        chart = share_chart(rows, title, alt, good.win_rate_name, is_win_rate=True)
        pictures.append(picture(f"doctrine-{factor.replace(' ', '-')}", chart))
        lines = [(row.label, row.players, row.estimate.percent()) for row in rows]
        listings.append(Listing(title, (factor, "players", good.win_rate_name), lines))
    data = {players(found.job): found.json_fields(paths=False) for found in (good, other)}
    method = (
        f"Each result of the {table} was forced for whole games, on the same dice. Sorting "
        "ordinary games by what they rolled would mislead, because a long game rolls more often."
    )
    told = [f"{each.seen} {each.to_try}" for each in findings]
    blocks: list[Block] = [
        *(told or [f"These games are too few to show that one {design.crossed[0].name} is best."]),
        Pictures(pictures),
        Fold("The figures", [method, *listings, Data("doctrine", data)]),
    ]
    return Topic("doctrine", "Doctrine", f"Doctrine: the {table}", findings, blocks)
