"""Findings about who wins, and what that rests on."""

from collections.abc import Iterator

from gcwsim.analysis.caveat import is_replaced
from gcwsim.report.findings.finding import Finding, Sureness, basis, command_on, listed, players
from gcwsim.report.studies.found import Studies
from gcwsim.report.studies.skill import Skill
from gcwsim.runs.run import Run
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import wilson
from gcwsim.stats.paired import is_even, paired_rates

LEADS = ((0.1, "has a slight edge"), (0.3, "is favoured"), (1.1, "is heavily favoured"))
LARGE_SHIFT = 0.1


def _leader(run: Run) -> int | None:
    first, second = run.wins.values()
    gap = paired_rates(first, second, len(run))
    return None if gap.low <= 0 <= gap.high else int(gap.value < 0)


def who_leads(run: Run) -> str:
    first, second = run.wins.values()
    if run.undecided > len(run) / 2:
        return "Most games are undecided."
    if (leader := _leader(run)) is None:
        if is_even(paired_rates(first, second, len(run)), (first + second) / len(run)):
            return "Neither side is clearly ahead."
        return "There are too few games to tell who is ahead."
    lead = next(phrase for most, phrase in LEADS if abs(first - second) / len(run) < most)
    return f"The {run.game.side_names[leader]} {lead}."


def win_rates(run: Run) -> str:
    (first, second), rates = run.game.side_names, list(run.win_rate.values())
    return (
        f"With {players(run.job)}, the {first} wins {rates[0].percent()} of {len(run):,} games and "
        f"the {second} {rates[1].percent()}; {wilson(run.undecided, len(run)).percent()} are "
        f"undecided. {run.job.set_up_note}"
    ).strip()


def balance(studies: Studies) -> Iterator[Finding]:
    """A win rate on a board that gcwsim made up is never more than a detail."""
    run, game = studies.run, studies.run.game
    made_up = [name for key, name in game.stand_ins.items() if not is_replaced(run.rules, key)]
    rates = [each.win_rate[game.sides[0]] for each in studies.runs]
    wins = [
        f"{percent(r.value, 0)} with {players(e.job)}"
        for e, r in zip(studies.runs, rates, strict=True)
    ]
    seen = f"The {game.side_names[0]} wins {listed(wins)}."
    readings = [r for panel in list(studies.retests.cells.values())[:1] for r in panel.readings]
    here = [r.flips.before for r in readings if r.board == readings[0].board]
    if len(readings) > 1:
        ends = [r.flips.before for r in readings]
        places = "scenarios" if game.scenarios else "boards"
        tried = f"players and {places}" if len(readings) > len(here) else "players"
        least, most = percent(min(ends), 0), percent(max(ends), 0)
        seen += f" Over all the {tried} tried, it wins {least} to {most}."
    leaders = {_leader(each) for each in studies.runs}
    is_agreed = len(here) > 1 and len({*leaders, *(int(rate < 0.5) for rate in here)}) == 1
    holds = is_agreed and not made_up and all(e.undecided < len(e) / 4 for e in studies.runs)
    spread = [*here, *(rate.value for rate in rates)]
    if made_up:
        title = "The win rate here says nothing about the published game."
        why = f"We do not have the real {listed(made_up)}, so gcwsim made them up."
        advice = "If you own the game, type them into a workbook, and make this report again."
    elif holds:
        leader = _leader(run) or 0
        scenario = f" in the {run.rules['scenario']} scenario" if game.scenarios else ""
        title = f"The {game.side_names[leader]} is favoured{scenario}, whoever plays."
        why = "Between equal players, the choice of side does much to settle the game."
        advice = f"For an even game, look for edits that help the {game.side_names[1 - leader]}."
        advice += " Check each in the other scenarios, whose balance may differ." * bool(scenario)
    else:
        differs = max(spread) - min(spread) > LARGE_SHIFT
        title = "Who wins depends on who plays." if differs else who_leads(run)
        why = "A game that is even for one pair of players may not be for another."
        advice = (
            "Balance it for the players that you expect, and check each edit with gcwsim compare."
        )
    yield Finding(
        Sureness.HOLDS if holds else Sureness.DEPENDS,
        0.15 if made_up else max(0.3, abs(rates[0].value - 0.5) * 2 * holds),
        title,
        f"{seen} {run.job.set_up_note}".strip(),
        why,
        advice,
        "players" if studies.skill else "outcomes",
        basis(min(map(len, studies.runs)), *rates, each=False).replace("From", "From at least"),
        command_on(run.rules, "tune") if holds else "",
    )


def skill_sentences(skill: Skill) -> list[str]:
    (better, weaker), rate = list(skill.better_player_wins.items())[-1]
    article = "An" if better[0] in "aeiou" else "A"
    return [
        f"{article} {better} player beats a {weaker} one in {percent(rate.value, 0)} of the games "
        "that have a winner, taking each side in turn.",
        "When the two players may differ that much, their skill explains "
        f"{percent(skill.share.value, 0)} of the variation in who wins, and the dice explain the "
        "rest.",
    ]


def skill_or_dice(studies: Studies) -> Iterator[Finding]:
    if not (skill := studies.skill) or not skill.is_decided:
        return
    rate = list(skill.better_player_wins.values())[-1]
    shows, leads = rate.low > 0.5, skill.share.value > 0.5
    yield Finding(
        Sureness.DEPENDS,
        0.12,
        "Skill counts for more than the dice."
        if leads
        else "Skill shows, but the dice count for more."
        if shows
        else "The better player does not clearly win more often.",
        " ".join(skill_sentences(skill)),
        "Players come back to a game when better play wins, and the weaker one still has a chance.",
        "To give the weaker player a chance, offer a handicap at the start."
        if leads
        else "To reward skill more, soften the cells and events that swing games most.",
        "players",
        basis(skill.games_each, rate, skill.share),
    )


def guesses(studies: Studies) -> Iterator[Finding]:
    if not (found := studies.sensitivity):
        return
    questions = {effect.name: effect.question for effect in found.effects}
    for name, _, change in found.alone.clear[:1]:
        others = list(dict.fromkeys(questions[other] for other, _, _ in found.alone.clear))[1:3]
        before, after = found.baseline.value, found.baseline.value + change.value
        yield Finding(
            Sureness.DEPENDS,
            abs(change.value),
            "Who wins depends on rules that we had to guess."
            if abs(change.value) > LARGE_SHIFT
            else "The rules that we had to guess move the balance a little.",
            f"With {players(found.job)}, another answer to just one question takes the "
            f"{found.win_rate_name} from {percent(before, 0)} to {percent(after, 0)}."
            + f" Next in weight: {' '.join(others)}"
            * bool(others),
            "Until you have looked it up, a win rate from gcwsim may not be that of your game.",
            f"Look this up in your game first: {questions[name]}",
            "assumptions",
            basis(found.alone.games_each, change),
        )
