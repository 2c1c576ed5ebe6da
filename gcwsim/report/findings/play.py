"""Findings about how the game plays: the edit, doctrine, the order of play, and length."""

from collections.abc import Iterator

from gcwsim.experiments.doctrine.result import Doctrine
from gcwsim.report.findings.finding import (
    Finding,
    Sureness,
    basis,
    command_on,
    counted,
    panel_basis,
    players,
)
from gcwsim.report.studies.found import Studies
from gcwsim.report.studies.retests import doctrine_range
from gcwsim.stats.figures import percent
from gcwsim.stats.intervals import Estimate, wilson

THE_EDIT = 20.0
MANY_UNDECIDED = 0.1
FAR_MORE = 3


def the_edit(studies: Studies) -> Iterator[Finding]:
    if not (studies.comparison and studies.baseline):
        return
    (pairing,), name = studies.comparison.pairings, studies.baseline.name
    notes = "".join(f" Note: {note}." for note in studies.baseline.notes)
    if not pairing.changes or not pairing.panel:
        seen = f"These rules are the same as {name}.{notes}"
        yield Finding(Sureness.CERTAIN, THE_EDIT, "Nothing has changed.", seen, "", "", "change")
        return
    panel, moves = pairing.panel, pairing.moves(studies.comparison.margin)
    edits = pairing.rules.changes_in_words(studies.baseline)
    sureness, count = Sureness.of(panel), counted(len(edits), "change")
    holds = sureness == Sureness.HOLDS
    title = panel.sentence("Your edit").partition(". ")[0].rstrip(".") + "."
    if moves[0] is not pairing.shifts[0]:
        title = f"Your edit moves {moves[0].measure.subject} most."
        to_try = "Check that you meant to change how many games end without a winner."
    elif holds:
        to_try = "Keep it if that is the side that you meant to help."
    else:
        to_try = (
            "Do not count on it to move the balance one way. Playtest it, or try a larger change."
        )
    if (set_up := studies.comparison.set_up_note) != studies.comparison.job.set_up_note:
        notes += f" {set_up}"
    yield Finding(
        sureness,
        THE_EDIT,
        title,
        f"Against {name}, you made {count}. With {players(studies.run.job)}, that takes "
        f"{'; and '.join(map(str, moves))}.{notes}",
        "Its direction is likely to carry over to your table, though its size may not."
        if holds
        else "A figure from one pair of players is no guide to what your players will find.",
        to_try,
        "change",
        panel_basis(panel),
    )


def doctrine_sentence(found: Doctrine) -> str:
    worst, best = doctrine_range(found)
    return (
        f"With {players(found.job)}, the {found.game.side_name(found.side)} wins "
        f"{percent(best.mean, 0)} of games if always {best.level}, and "
        f"{percent(worst.mean, 0)} if always {worst.level}."
    )


def _spread(found: Doctrine, factor: int) -> float:
    worst, best = doctrine_range(found, factor)
    return float(best.mean - worst.mean)


def doctrine(studies: Studies) -> Iterator[Finding]:
    if not (found := studies.doctrine):
        return
    worst, best = doctrine_range(found)
    if not (worst.clear or best.clear):
        return
    panel, design, gap = studies.retests.doctrine, found.trial.design, best.mean - worst.mean
    first, second = (factor.name for factor in design.crossed)
    played = [each for each in (found, studies.expert_doctrine) if each]
    is_far_more = all(_spread(each, 0) > FAR_MORE * _spread(each, 1) for each in played)
    seen = list(map(doctrine_sentence, played))
    seen += [panel.sentence(f"{best.level} rather than {worst.level}")] if panel else []
    rates = (Estimate(row.mean, row.mean_low, row.mean_high) for row in (worst, best))
    rests_on = [basis(found.games, *rates)]
    if experts := studies.expert_doctrine:
        rests_on.append(f"The experts' figures are rougher, from {experts.games:,} games each.")
    rests_on += [panel_basis(panel)] if panel else []
    table = found.game.schema.tables[design.table].title
    yield Finding(
        Sureness.of(panel),
        gap,
        f"{first.capitalize()} matters far more than the {second}."
        if is_far_more
        else f"{first.capitalize()} moves the balance.",
        " ".join(seen),
        f"The {first} is rolled and not chosen, so this much of the game rests on the {table}.",
        f"To shift the balance, change how often the {table} gives {best.level}. To make that "
        f"roll matter less, ease what the worst one costs, which may depend on the players.",
        "doctrine",
        " ".join(rests_on),
    )


def order_of_play(studies: Studies) -> Iterator[Finding]:
    edge, panel, game = studies.feel.first_player, studies.retests.first_player, studies.run.game
    if not (edge and panel) or edge.low <= 0 <= edge.high:
        return
    better = "first" if edge.value > 0 else "second"
    yield Finding(
        Sureness.of(panel),
        abs(edge.value),
        f"With {players(studies.run.job)}, it pays to go {better}."
        if Sureness.of(panel) == Sureness.DEPENDS
        else f"It pays to go {better}.",
        panel.sentence("Going first in every turn, rather than second,"),
        f"The side with the higher {game.score_name} chooses the order, so this helps the leader.",
        "If leads feel too safe, let the side that is behind choose the order.",
        "holds",
        panel_basis(panel),
    )


def stalemates(studies: Studies) -> Iterator[Finding]:
    shares = [(run, wilson(run.undecided, len(run))) for run in studies.runs]
    run, most = max(shares, key=lambda each: each[1].value)
    if most.value > MANY_UNDECIDED:
        limit = run.rules["turn_limit"]
        seen = [
            f"With {players(r.job)}, {percent(share.value, 0)} of games have no winner."
            for r, share in shares
        ]
        yield Finding(
            Sureness.DEPENDS,
            most.value / 2,
            f"{'Most' if most.value > 0.5 else 'Many'} games are undecided by turn {limit}.",
            " ".join(seen),
            "A game that neither side can finish ends when the players give up.",
            "Try the optional rules, or give the game a last turn with a winner.",
            "outcomes",
            basis(len(run), most, each=False),
            command_on(run.rules, "sweep", "--optional"),
        )
