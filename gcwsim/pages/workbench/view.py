"""What the page shows of a desk: its figures, in words and as shapes to draw."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from gcwsim.analysis.caveat import is_replaced
from gcwsim.analysis.exact import table_odds
from gcwsim.analysis.exact_table import TableOdds
from gcwsim.engine.codes import UNDECIDED
from gcwsim.experiments.shared.command_line import untrained_note
from gcwsim.experiments.shared.experiment import cell_key, signed
from gcwsim.kit.protocol import Game
from gcwsim.pages.changes import changes_in_words
from gcwsim.pages.html import part
from gcwsim.pages.sheet import Sheet
from gcwsim.pages.workbench.desk import AS_OPENED, SWAY, USE, Desk
from gcwsim.pages.workbench.playing import BEGINNERS, EXPERTS, Balance
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.totals import Totals, quantile
from gcwsim.stats.figures import decimal, percent
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import EVEN_WITHIN, is_even, paired_rates

SPANS = (0.05, 0.1, 0.2, 0.5, 1.0)
"""The ends that the scale of changes may have."""
SHOWN_GAMES = 0.9
"""The chart of scores stops once this share of games is over."""


class Bar(NamedTuple):
    """A change in win rate. Its places run from 0 to 100, with no change at 50."""

    players: str
    text: str
    games: int
    places: Estimate


class Standing(NamedTuple):
    """Who wins between one pair of players."""

    players: str
    games: int
    before: Sequence[Estimate]
    after: Sequence[Estimate]
    """Each side's win rate, and the share of undecided games."""
    verdict: str


class Course(NamedTuple):
    """One side's score by turn, as the points of shapes on a square of 100."""

    median: str
    band: str


class Shade(NamedTuple):
    strength: float
    """From 0 to 1."""
    figures: Sequence[tuple[str, str]]
    """Each with the class that colours it."""


def parts(desk: Desk, token: str) -> dict[str, str]:
    """The HTML of each part of the page that changes as games come in, by its id."""
    question, findings, game = desk.question, desk.findings, desk.job.game
    who = desk.players_shown if desk.players_shown in findings.balances else BEGINNERS
    balance, rules = findings.balances.get(who), desk.rules
    names = {each: job.players for each, job in question.pairs.items()}
    names[BEGINNERS] = f"beginners ({names[BEGINNERS]})"
    facts = {
        "desk": desk,
        "game": game,
        "token": token,
        "findings": findings,
        "is_made_up": "map" in game.stand_ins and not is_replaced(rules, "map"),
        "is_edit": question.is_edit,
        "edits": changes_in_words(rules, desk.sheet.before),
        "against": "the rules as opened" if desk.against == AS_OPENED else f"trial {desk.against}",
        "bars": _bars(desk),
        "standings": [_standing(game, names[each], own) for each, own in findings.balances.items()],
        "who": who,
        "names": names,
        "balance": balance,
        "courses": _courses(balance, desk.job.top_score) if balance else None,
        "winners": [f"the {name}" for name in game.side_names] + ["nobody"],
        "untrained": [] if EXPERTS in names else untrained_note(desk.job),
        "trials": desk.history.trials(rules.base.name),
        "signed": signed,
        "percent": percent,
    }
    return {name: part(f"workbench/{name}", **facts) for name in ("tools", "findings", "trials")}


def sheet_part(desk: Desk) -> str:
    shades, legend = _shades(desk)
    return _sheet_html(desk.sheet, tuple(shades.items()), legend)


@lru_cache(maxsize=1)
def _sheet_html(sheet: Sheet, shades: tuple[tuple[str, Shade], ...], legend: str) -> str:
    game = sheet.game
    return part(
        "workbench/sheet",
        sheet=sheet,
        odds=_odds(sheet.rules),
        before=_odds(sheet.before),
        shades=dict(shades),
        legend=legend,
        open_keys=(*game.prices, "start", *game.levers),
        decimal=decimal,
    )


@lru_cache(maxsize=4)
def _odds(rules: Rules) -> dict[str, TableOdds]:
    return {f"tables.{name}": table_odds(rules, name) for name in rules.tables}


def _bars(desk: Desk) -> list[Bar]:
    if not (answer := desk.findings.answer):
        return []
    changes = {BEGINNERS: (answer.standard, answer.standard_games.games)}
    if answer.has_beginners:
        changes[answer.players] = answer.experts, answer.expert_games.games
    reach = max(abs(end) for change, _ in changes.values() for end in change)
    span = next(each for each in SPANS if each >= reach)
    return [
        Bar(who, signed(change, 100, 1), games, Estimate(*(50 + 50 * e / span for e in change)))
        for who, (change, games) in changes.items()
    ]


def _standing(game: Game, players: str, balance: Balance) -> Standing:
    games, counts = balance.after.games, [t.endings.sum(axis=(1, 2)) for t in balance[:2]]
    before, after = ([wilson(count, games) for count in own] for own in counts)
    first, second = counts[1][:UNDECIDED].tolist()
    lead, decided = paired_rates(first, second, games), (first + second) / games
    leader = f"the {game.side_names[int(second > first)]}"
    if not decided:
        verdict = "Nobody wins"
    elif is_even(lead, decided):
        verdict = "Even"
    elif lead.low <= 0 <= lead.high:
        verdict = "Too few games to tell who is favoured"
    elif abs(lead.value) <= EVEN_WITHIN * decided:
        verdict = f"Nearly even, but leans to {leader}"
    else:
        verdict = f"Favours {leader}"
    return Standing(players, games, before, after, verdict)


def _courses(balance: Balance, top: int) -> dict[str, Any]:
    both, first = balance[:2], balance.after.first_turn - 1
    last = max(first + 1, *(int(quantile(totals.lengths, SHOWN_GAMES)) for totals in both))
    turns = np.arange(first, last + 1)

    def course(totals: Totals, side: int) -> Course:
        counts = totals.carried_scores[np.minimum(turns, len(totals.scores) - 1), side]
        across = 100 * (turns - first) / (last - first)
        low, median, high = (
            [
                f"{x:.1f},{y:.1f}"
                for x, y in zip(across, 100 - 100 * quantile(counts, share) / top, strict=True)
            ]
            for share in (0.25, 0.5, 0.75)
        )
        return Course(" ".join(median), " ".join(low + high[::-1]))

    sides = [[course(totals, side) for totals in both] for side in range(2)]
    return {"first": first, "last": last, "top": top, "sides": sides}


def _shades(desk: Desk) -> tuple[Mapping[str, Shade], str]:
    """How to colour each cell, and the sentence that explains it."""
    who, findings, game = desk.players_shown, desk.findings, desk.job.game
    if desk.colour == USE and (balance := findings.balances.get(who)):
        return dict(_by_use(desk.sheet, balance.after)), (
            f"Under each result: how often it comes up in a game, over {balance.after.games:,} "
            f"games between {who}."
        )
    if desk.colour == SWAY and who in findings.sways:
        first, second = game.side_names
        return dict(_by_sway(game, frame := findings.sways[who])), (
            f"Under each result: how far one roll of it moves the {first}'s chance of winning, in "
            f"percentage points, over {frame['games'].max():,} games between {who}. The left "
            f"figure is for the {first}'s rolls, and the right for the {second}'s. A dot is a sway "
            "that could be chance; play longer to see more."
        )
    return {}, "The colours come when the games have been played." if desk.colour in (
        USE,
        SWAY,
    ) else ""


def _by_use(sheet: Sheet, totals: Totals) -> Iterator[tuple[str, Shade]]:
    for visits, (name, grid) in zip(totals.visits, sheet.rules.tables.items(), strict=True):
        rolls = visits.sum(axis=0)
        for (column, row), count in np.ndenumerate(rolls[: len(grid.columns), : len(grid.rows)]):
            text = decimal(count / totals.games, 2) if count else "never"
            shade = Shade(round(count / max(1, rolls.max()), 2), (("", text),))
            yield cell_key(name, grid.columns[column], grid.rows[row]), shade


def _by_sway(game: Game, frame: Any) -> Iterator[tuple[str, Shade]]:
    sizes = (frame["sway"].abs() * frame["clear"]).fillna(0)
    for cell, rows in frame.groupby(["table", "column", "row"], observed=True):
        clear = rows[rows["clear"]].set_index("roller")["sway"]
        figures = tuple(
            (f"side{index}", f"{100 * clear[side]:+.1f}" if side in clear else "·")
            for index, side in enumerate(game.sides)
        )
        strength = sizes[rows.index].max() / (sizes.max() or 1)
        yield cell_key(*cell), Shade(round(strength, 2), figures)
