"""What each random event does."""

from typing import Any

from gcwsim.analysis.result import Listing
from gcwsim.charts.rows import Row, change_chart
from gcwsim.pages.blocks import Block, Data, Fold, Pictures, picture
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import Finding, Topic, players, sentence, setting
from gcwsim.stats.intervals import Estimate


def topic(studies: Studies) -> Topic | None:
    found, table = studies.cells, studies.run.game.event_table
    if not (found and table):
        return None
    cells = found.frame[(found.frame["table"] == table) & (found.frame["visits"] > 0)]
    if cells.empty:
        return None
    events = list(cells.sort_values("sway", ascending=False).itertuples())

    def title(event: Any) -> str:
        return str(found.job.rules.flat.get(f"{table}.{event.result}.title", event.result))

    def sway(event: Any) -> Estimate:
        return Estimate(event.sway, event.low, event.high)

    findings = [
        Finding(
            0,
            f"Counting how often each comes up, the weightiest event is “{title(event)}”.",
            f"It comes up {event.per_game:.1f} times a game, and each time moves the "
            f"{found.win_rate_name} by {sway(event).points()}.",
            basis=f"From {found.games:,} games.",
        )
        for event in found.strongest[found.strongest["table"] == table].head(1).itertuples()
    ]
    told = sentence(f"{setting(studies, found.job)}, each event is set against the average roll")
    rows = [Row(f"{e.row} {title(e)}", players(found.job), sway(e)) for e in events]
    chart = change_chart(rows, f"What one event does to the {found.win_rate_name}", told)
    lines = [(e.row, title(e), f"{e.per_game:.2f}", sway(e).points()) for e in events]
    listing = Listing("", ("roll", "event", "times a game", "change"), lines)
    blocks: list[Block] = [
        " ".join([told, *(map(str, findings) if findings else ["None clearly stands out."])]),
        Pictures([picture("events", chart)]),
        Fold("The figures", [listing, Data("events", cells.to_dict("records"))]),
    ]
    return Topic("events", "Events", "Random events", findings, blocks)
