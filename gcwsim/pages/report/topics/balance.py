"""Who wins, and what would make the game more even."""

from collections.abc import Iterator, Mapping, Sequence

from gcwsim.analysis.result import Listing
from gcwsim.charts.rows import Row, share_chart
from gcwsim.charts.style import Chart
from gcwsim.experiments.shared.command_line import assignments, repeated
from gcwsim.experiments.shared.settings import direction
from gcwsim.pages.blocks import Block, Bullets, Data, Fold
from gcwsim.pages.changes import key_in_words
from gcwsim.pages.report.studies.evening import Remedy, Start, is_lopsided, lead_of, needs_evening
from gcwsim.pages.report.studies.found import Studies
from gcwsim.pages.report.topics.topic import (
    STALEMATE,
    UNEVEN,
    Finding,
    Topic,
    command_for,
    players,
)
from gcwsim.runs.run import Run
from gcwsim.stats.figures import listed, percent
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import is_even

LEADS = ((0.1, "has a slight edge"), (0.3, "is favoured"), (1.1, "is heavily favoured"))
MANY_UNDECIDED = 0.2
FLOWS = {"gains": (1, "from"), "loses": (-1, "to")}
WORTH_NAMING = 0.1
"""The share of the score track that a source of points must come to in a game."""


def who_leads(run: Run) -> str:
    lead, decided = lead_of(run), 1 - run.undecided / len(run)
    if run.is_mostly_undecided:
        return "Most games are undecided."
    if not direction(lead):
        if is_even(lead, decided):
            return "Neither side is clearly ahead."
        return "There are too few games to tell who is ahead."
    phrase = next(phrase for most, phrase in LEADS if abs(lead.value) < most)
    return f"The {run.game.side_names[lead.value < 0]} {phrase}."


def _rates(run: Run) -> dict[str, Estimate]:
    wins = zip(run.game.side_names, run.win_rate.values(), strict=True)
    undecided = wilson(run.undecided, len(run))
    return {f"{name} wins": rate for name, rate in wins} | {"undecided": undecided}


def win_rates(run: Run, opening: str = "") -> str:
    (first, second), rates = run.game.side_names, list(run.win_rate.values())
    opening = opening or f"With {players(run.job)}, the"
    return (
        f"{opening} {first} wins {rates[0].percent()} of {len(run):,} games and "
        f"the {second} {rates[1].percent()}."
    )


def _starts(studies: Studies) -> Mapping[str, Start]:
    return studies.scenarios or {"": studies.start}


def chart(studies: Studies) -> Chart:
    alt, game = " ".join(map(win_rates, studies.runs)), studies.run.game
    if len(studies.scenarios) < 2:
        rows = [Row(w, players(r.job), rate) for r in studies.runs for w, rate in _rates(r).items()]
        return share_chart(rows, "Who wins", alt, "share of games", is_win_rate=True)
    rows = [
        Row(name, players(run.job), run.win_rate[game.sides[0]])
        for name, start in studies.scenarios.items()
        for run in (start.good, start.other)
    ]
    title = f"The {game.side_names[0]}'s win rate"
    return share_chart(rows, title, alt, "share of games", is_win_rate=True)


def _even_start(start: Start) -> str:
    good, found = start.good, start.head_start
    if not (found and start.evened):
        return "No head start was found that evens it." if needs_evening(good) else ""
    usual, rate = " and ".join(map(str, found.usual.values())), start.evened.win_rate
    return (
        f"From {found.in_words(good.rules)} in place of {usual}, the {good.game.side_names[0]} "
        f"wins {percent(rate[good.game.sides[0]].value, 0)}."
    )


def how_it_wins(run: Run) -> str:
    """Where the favoured side's points come from, and where each side's go."""
    game, lead = run.game, direction(lead_of(run))
    if not lead or run.is_mostly_undecided:
        return ""
    favoured, other = game.sides[::lead]
    told = (
        _told(run, favoured, ["gains", "loses"], 1),
        _told(run, other, ["loses"], 2),
    )
    return " ".join(filter(None, told))


def _told(run: Run, side: str, ways: Sequence[str], count: int) -> str:
    """A sentence on so many of a side's largest gains, losses or both."""
    game, means, clauses = run.game, run.points_by_source(side), []
    for verb in ways:
        sign, preposition = FLOWS[verb]
        sizes = [(sign * mean.value, source) for source, mean in means.items()]
        if named := [
            f"{game.words(source)} ({size:.0f} a game)"
            for size, source in sorted(sizes, reverse=True)[:count]
            if size >= WORTH_NAMING * run.job.top_score
        ]:
            clauses.append(f"{verb} most {game.score_name} {preposition} {listed(named)}")
    return f"The {game.side_name(side)} {', and '.join(clauses)}." if clauses else ""


def even_starts(studies: Studies) -> list[Block]:
    """A line for each scenario."""
    starts, score = studies.scenarios.items(), studies.run.game.score_name
    lines = [f"{name}: {who_leads(each.good)} {_even_start(each)}".strip() for name, each in starts]
    heading = f"With {players(studies.good.job)}, and the starting {score} that evens each:"
    return [heading, Bullets(lines)] if lines else []


def _plans(studies: Studies) -> list[Block]:
    lines = [
        ": ".join(filter(None, (name, f"{who_leads(start.good)} {plan}")))
        for name, start in _starts(studies).items()
        if (plan := how_it_wins(start.good))
    ]
    return [f"How it is won, with {players(studies.good.job)}:", Bullets(lines)] if lines else []


def _advice(start: Start, remedy: Remedy | None) -> tuple[str, str]:
    """What to try, and the command that measures it."""
    rules, game = start.good.rules, start.good.game
    if remedy:
        (key, value), changes = remedy.move, dict([remedy.move])
        what = (
            key_in_words(rules, key)
            if key.startswith("tables.")
            else f"“{key_in_words(rules, key)}”"
        )
        advice = (
            f"Change {what} from {rules[key]} to {value}. That moves the {game.side_names[0]}'s "
            f"win rate by {remedy.flips.difference().points()}, and adds no table warning."
        )
    elif start.head_start and start.evened:
        changes = dict(start.head_start.changes(rules))
        usual = " and ".join(map(str, start.head_start.usual.values()))
        advice = (
            f"Start the {game.score_name} at {start.head_start.in_words(rules)}, in place of "
            f"{usual}. The {game.side_names[0]} then wins "
            f"{start.evened.win_rate[game.sides[0]].percent()}."
        )
    else:
        advice = "No head start or single edit was found that evens it. Search for longer."
        if is_lopsided(start.good):
            advice = "No head start was found that evens it. Search for edits that do."
        return advice, command_for(start.good.job, "tune")
    flags = repeated("--change", assignments(changes))
    return advice, command_for(start.good.job, "compare", *flags, "--quick")


def _findings(studies: Studies) -> Iterator[Finding]:
    good, rules = studies.good, studies.good.rules
    seen, other = win_rates(good), studies.start.other
    if rules.is_position:
        where = f" from the start of turn {rules.first_turn}"
    elif good.game.scenarios:
        where = f" in {rules[good.game.board_key]}"
    elif good.game.has_boards:
        where = " on this board"
    else:
        where, seen = f" with {players(good.job)}", win_rates(good, opening="The")
    title = f"{who_leads(good)[:-1]}{where}."
    if direction(lead_of(good)) * direction(lead_of(other)) < 0:
        first, rate = good.game.side_names[0], other.win_rate[good.game.sides[0]]
        seen += (
            f" With {players(other.job)} it is the other way: the {first} wins {rate.percent()}."
        )
    seen = f"{seen} {good.job.set_up_note}".strip()
    if needs_evening(good) and studies.played:
        why = "Between equal players, the choice of side does much to settle the game."
        yield Finding(UNEVEN, title, seen, *_advice(studies.start, studies.remedy), why)
    else:
        yield Finding(0, title, seen)
    if (undecided := wilson(good.undecided, len(good))).value > MANY_UNDECIDED:
        advice = "Try the optional rules, or give the game a last turn with a winner."
        measure = command_for(good.job, "sweep", "--optional")
        if rules.flat.get("at_turn_limit") == "undecided":
            advice = "Try giving the game to the higher score after the last turn."
            measure = command_for(good.job, "compare", "--change", "at_turn_limit=higher_score")
        elif "at_turn_limit" in rules.flat:
            advice, measure = "Try a rule that breaks ties.", ""
        endings = good.to_json()["endings"]
        yield Finding(
            STALEMATE,
            f"With {players(good.job)}, {undecided.percent()} of games have no winner.",
            f"They stop at turn {rules['turn_limit']}." if endings["turn_limit"] else "",
            advice,
            measure,
            "A game that neither side can finish ends when the players give up.",
        )


def topic(studies: Studies) -> Topic:
    findings, starts = list(_findings(studies)), _starts(studies)
    rows = [
        (
            f"{name} {players(run.job)}".strip(),
            *(rate.percent() for rate in _rates(run).values()),
            *(str(run.median_length), f"{len(run):,}"),
        )
        for name, start in starts.items()
        for run in dict.fromkeys((start.good, start.other))
    ]
    columns = ("players", *_rates(studies.run), "median turns", "games")
    rates = Listing("", columns, rows, studies.run.job.set_up_note)
    blocks: list[Block] = [rates, *_plans(studies)]
    blocks += [
        f"The {name} scenario is left out, because these rules do not allow it: {reason}."
        for name, reason in studies.scenarios_left_out.items()
    ]
    blocks += [finding.to_try for finding in findings if finding.to_try]
    blocks.append(Fold("Skill, styles of play, and how close games are", list(_more(studies))))
    return Topic("outcomes", "Who wins", "Who wins", findings, blocks)


def _more(studies: Studies) -> Iterator[Block]:
    if skill := studies.skill:
        yield skill.summary
        if skill.is_decided:
            (better, weaker), rate = list(skill.better_player_wins.items())[-1]
            yield (
                f"The {better} player beats the {weaker} one in {rate.percent()} of the games that "
                f"have a winner. Skill's share of the result is {skill.share.percent()}."
            )
        yield from skill.listings()
    if studies.tournament:
        yield from studies.tournament.listings()[:1]
    yield f"With {players(studies.run.job)}: {studies.feel.summary}"
    yield from studies.feel.listings()[:1]
    yield Data("outcomes", starts_json(studies))


def starts_json(studies: Studies) -> list[dict[str, object]]:
    return [
        {"scenario": name or None, "win_rate": start.good.win_rate, "games": len(start.good)}
        | {"head_start": start.head_start and start.head_start.to_json()}
        | {"win_rate_with_head_start": start.evened and start.evened.win_rate}
        for name, start in _starts(studies).items()
    ]
