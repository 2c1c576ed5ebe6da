"""What good players lean on, and what they never use."""

from collections.abc import Iterator

from gcwsim.analysis.result import Listing
from gcwsim.charts.rows import Row, change_chart
from gcwsim.engine.fields import JOINED
from gcwsim.kit.protocol import Use
from gcwsim.pages.blocks import Block, Data, Fold, Pictures, picture
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.studies.tactics import Tactics
from gcwsim.pages.report.topics.topic import (
    Finding,
    Topic,
    command_for,
    players,
    sentence,
    setting,
)
from gcwsim.runs.run import Run
from gcwsim.stats.figures import listed

MOST_PATTERNS, MOST_DRAWN, LEAST_SHOWN = 8, 8, 0.05


def _named(tactics: Tactics, use: Use) -> str:
    return f"{tactics.run.game.side_name(use.side)}: {use.words}"


def _findings(studies: Studies, tactics: Tactics) -> Iterator[Finding]:
    if not (use := tactics.leant_on):
        return
    job = tactics.run.job
    side, times = job.game.side_name(use.side), tactics.a_game(use)
    often = f"There are {times:.0f} a game, and a" if times and times >= 2 else "A"
    evened = "" if job.rules == studies.good.rules else ", from the even start"
    yield Finding(
        tactics.worths[use].value,
        f"A good {side} leans on {use.words}.",
        f"{often} ban costs the {side} {tactics.worths[use].size()}{evened}. {use.why}".strip(),
        f"If that is more than you meant, playtest a limit, and give the {side} something in "
        "return.",
        command_for(job, "restrict", "--option", use.option, "--games", "4000"),
        "Strong players will find this, and play much the same way in every game.",
        f"From {tactics.games_each:,} games each way.",
    )


def _patterns(studies: Studies, run: Run) -> Listing:
    rolls, names, lines = run.conflicts, run.game.part("TYPES"), []
    # Where both sides roll in one fight, the attacker's roll stands for it.
    rolls = rolls[rolls["side"] == rolls["attacker"]] if "side" in rolls else rolls
    for side, name in zip(run.game.sides, run.game.side_names, strict=True):
        own = rolls[rolls["attacker"] == side].groupby(["table", f"{side}_types"], observed=True)
        for (table, types), count in own.size().nlargest(MOST_PATTERNS).items():
            units = JOINED.join(names.get(each, each) for each in types.split(JOINED))
            if count >= LEAST_SHOWN * len(run):
                title = run.rules.schema.tables[table].title
                lines.append((name, title, units, f"{count / len(run):.1f}"))
    title = f"Who attacks with what, {setting(studies, run.job)}"
    return Listing(title, ("side", "table", "units", "times a game"), lines)


def topic(studies: Studies) -> Topic | None:
    if not ((tactics := studies.tactics) and tactics.uses):
        return None
    job, findings = tactics.run.job, list(_findings(studies, tactics))
    method = sentence(f"{setting(studies, job)}, each option was banned in turn") + (
        " A cost is in win rate, with an undecided game as half a win. The players were not "
        "trained again, so a ban may cost less once people adapt."
    )
    blocks: list[Block] = [" ".join([*(f"{f.title} {f.seen}" for f in findings), method])]
    rows = [Row(_named(tactics, use), players(job), cost) for use, cost in tactics.worths.items()]
    if rows:
        chart = change_chart(rows[:MOST_DRAWN], "What a ban costs that side", method)
        blocks.append(Pictures([picture("tactics", chart)]))
    for side, name in zip(job.game.sides, job.game.side_names, strict=True):
        unused = [use.words for use in tactics.unused if use.side == side]
        if unused and not job.rules.is_position:
            blocks.append(f"A good {name} never or hardly ever uses these: {listed(unused)}.")
    lines = [
        (
            _named(tactics, use),
            "not counted" if use.count is None else f"{tactics.a_game(use):.2f}",
            tactics.worths[use].points() if use in tactics.worths else "",
        )
        for use in tactics.uses
    ]
    note = (
        f"Each ban played {tactics.games_each:,} games. An option that goes unused was not banned."
    )
    listing = Listing("Every option", ("option", "times a game", "cost of a ban"), lines, note)
    blocks.append(
        Fold(
            "The figures",
            [listing, _patterns(studies, tactics.run), Data("tactics", tactics.to_json())],
        )
    )
    return Topic("tactics", "Tactics", "What good players lean on", findings, blocks)
