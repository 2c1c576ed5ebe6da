"""What good players lean on, and what they never use."""

from collections.abc import Iterator

from gcwsim.analysis.result import Listing
from gcwsim.charts.rows import Row, change_chart
from gcwsim.experiments.shared.settings import direction
from gcwsim.games.protocol import Use
from gcwsim.report.blocks import Block, Data, Fold, Pictures, picture
from gcwsim.report.studies.found import Studies
from gcwsim.report.studies.tactics import Tactics
from gcwsim.report.topics.topic import Finding, Topic, expert_command, players, sentence, setting
from gcwsim.stats.figures import listed

MOST_PATTERNS = 8


def _named(tactics: Tactics, use: Use) -> str:
    return f"{tactics.run.game.side_name(use.side)}: {use.words}"


def _findings(studies: Studies, tactics: Tactics) -> Iterator[Finding]:
    job = tactics.run.job
    costly = [use for use in tactics.bans if direction(tactics.change(use)) < 0]
    # That a side needs units or missions at all is no news, so a way of using them comes first.
    for use in sorted(costly, key=lambda use: not use.is_tactic)[:1]:
        side, times = job.game.side_name(use.side), tactics.a_game(use)
        often = f"There are {times:.0f} a game, and a" if times and times >= 2 else "A"
        evened = "" if job.rules == studies.good.rules else ", from the even start"
        yield Finding(
            -tactics.change(use).value,
            f"A good {side} leans on {use.words}.",
            f"{often} ban lowers its win rate by {tactics.change(use).size()}{evened}.",
            f"If that is more than you meant, playtest a limit, and give the {side} something in "
            "return.",
            expert_command(job.rules, "restrict", "--option", use.option, "--games", "4000"),
            "Strong players will find this, and play much the same way in every game.",
            f"From {tactics.bans[use].games:,} games each way.",
        )


def _patterns(tactics: Tactics) -> Listing:
    run = tactics.run
    rolls, lines = run.conflicts, []
    for side, name in zip(run.game.sides, run.game.side_names, strict=True):
        own = rolls[rolls["attacker"] == side].groupby(["table", f"{side}_types"], observed=True)
        lines += [
            (name, run.rules.schema.tables[table].title, types, f"{count / len(run):.1f}")
            for (table, types), count in own.size().nlargest(MOST_PATTERNS).items()
        ]
    return Listing("Who attacks with what", ("side", "table", "units", "rolls a game"), lines)


def topic(studies: Studies) -> Topic | None:
    if not (tactics := studies.tactics):
        return None
    job, findings = tactics.run.job, list(_findings(studies, tactics))
    method = sentence(f"{setting(studies, job)}, each option was banned in turn") + (
        " The players were not trained again, so a ban may cost less once people adapt."
    )
    blocks: list[Block] = [" ".join([*(f"{f.title} {f.seen}" for f in findings), method])]
    if rows := [Row(_named(tactics, u), players(job), tactics.change(u)) for u in tactics.bans]:
        chart = change_chart(rows, "What a ban does to that side's wins", method)
        blocks.append(Pictures([picture("tactics", chart)]))
    for side, name in zip(job.game.sides, job.game.side_names, strict=True):
        if unused := [use.words for use in tactics.unused if use.side == side]:
            blocks.append(f"A good {name} never or hardly ever uses these: {listed(unused)}.")
    lines = [
        (
            _named(tactics, use),
            "" if use.count is None else f"{tactics.a_game(use):.2f}",
            tactics.change(use).points() if use in tactics.bans else "",
        )
        for use in tactics.uses
    ]
    note = "Only the bans that cost most in a short trial were played at length."
    listing = Listing("Every option", ("option", "times a game", "a ban"), lines, note)
    blocks.append(
        Fold("The figures", [listing, _patterns(tactics), Data("tactics", tactics.to_json())])
    )
    return Topic("tactics", "Tactics", "What good players lean on", findings, blocks)
