"""The verdict, the findings that matter most and what they rest on, in sentences made from data."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from gcwsim.analysis.caveat import caveat
from gcwsim.analysis.exact import new_warnings
from gcwsim.analysis.feel import words
from gcwsim.engine.codes import TrackSource, labels
from gcwsim.experiments.doctrine.effects import INTERACTION
from gcwsim.report.studies import Studies
from gcwsim.rules.marks import ASSUMED, EDITED, PRINTED, REPORTED
from gcwsim.runs.run import Run
from gcwsim.stats.intervals import Estimate, wilson
from gcwsim.stats.paired import paired_rates

FINDINGS = 5
LEADS = ((0.1, "has a slight edge"), (0.3, "is favoured"), (1.1, "is heavily favoured"))
MANY_UNDECIDED = 0.1
ALWAYS = 10.0


class Finding(NamedTuple):
    weight: float
    """Roughly the win rate at stake. What cannot be put that way has a fixed, modest weight."""
    text: str


def headline(run: Run) -> str:
    first, second = run.wins.values()
    gap = paired_rates(first, second, len(run))
    if run.undecided > len(run) / 2:
        return "Most games are undecided."
    if gap.low <= 0 <= gap.high:
        return "Neither side is clearly ahead."
    lead = next(phrase for most, phrase in LEADS if abs(gap.value) < most)
    return f"The {run.game.side_names[gap.value < 0]} {lead}."


def verdict(run: Run) -> str:
    (first, second), rates = run.game.side_names, list(run.win_rate.values())
    return (
        f"With {' against '.join(run.policies.values())} play, the {first} wins "
        f"{rates[0].percent()} of {len(run):,} games and the {second} {rates[1].percent()}; "
        f"{wilson(run.undecided, len(run)).percent()} are undecided. Brackets hold 95% intervals."
        f" {run.job.set_up_note}"
    ).strip()


def findings(studies: Studies) -> list[str]:
    sources = (_change, _tables, _cells, _doctrine, _scenarios, _players, _feel, _ledger)
    found = [finding for source in sources for finding in source(studies)]
    return [finding.text for finding in sorted(found, reverse=True)[:FINDINGS]]


def assumptions(studies: Studies) -> list[str]:
    rules, screened = studies.run.rules, studies.sensitivity
    marks = Counter(rules.mark(key).kind for key in rules.flat)
    counts = [f"{marks[k]:,} {k}" for k in (PRINTED, REPORTED, ASSUMED, EDITED) if marks[k]]
    lines = [caveat(rules), f"The values and cells of these rules: {', '.join(counts)}."]
    if screened:
        leaders = [e.name for e in screened.effects if screened.verdict(e) == "matters"][:3]
        lines[-1] += (
            f" With the assumptions varied over their ranges, nine in ten of the rule sets tried "
            f"put the {screened.win_rate_name} between {screened.spread['p5']:.0%} and "
            f"{screened.spread['p95']:.0%}; {screened.dice_spread}."
        ) + f" Those that move it most: {', '.join(leaders)}." * bool(leaders)
    return [*lines, *(f"Note: {note}." for note in (*studies.run.notes, *rules.notes))]


def _change(studies: Studies) -> Iterator[Finding]:
    if studies.comparison:
        notes = studies.baseline.notes if studies.baseline else ()
        warnings = "".join(f" Note: {note}." for note in notes)
        yield Finding(2 * ALWAYS, studies.comparison.summary + warnings)


def _tables(studies: Studies) -> Iterator[Finding]:
    rules = studies.run.rules
    new = new_warnings(studies.baseline or rules.base, rules)
    old = [f"{t.title}: {w}" for t in studies.exact.tables.values() for w in t.warnings]
    if shown := new or old:
        count = f"{len(shown)} {'new ' * bool(new)}warning{'s' * (len(shown) > 1)}"
        yield Finding(ALWAYS if new else 0.06, f"The tables draw {count}. {shown[0]}")
    rolls = studies.use.columns.groupby("table", observed=True)["rolls"].sum()
    for table in rolls.index[rolls < 0.01 * rolls.sum()]:
        yield Finding(0.1, studies.use.about(table))


def _cells(studies: Studies) -> Iterator[Finding]:
    if not studies.leverage:
        return
    game, strongest = studies.run.game, studies.leverage.strongest
    is_event = strongest["table"] == game.event_table
    for cell in strongest[~is_event].head(1).itertuples():
        yield Finding(
            abs(cell.sway * cell.per_game),
            f"The cell that sways games most is {cell.result} on the "
            f"{game.schema.tables[cell.table].title} ({studies.leverage.place(cell)}). The "
            f"{game.side_name(cell.roller)} rolls it {cell.per_game:.1f} times a game, and each "
            f"time it moves the {studies.leverage.win_rate_name} by "
            f"{Estimate(cell.sway, cell.low, cell.high).points()}.",
        )
    for cell in strongest[is_event].head(1).itertuples():
        yield Finding(
            abs(cell.sway * cell.per_game),
            f"The event that sways games most is {cell.result}. It comes up {cell.per_game:.1f} "
            f"times a game, and each time moves the {studies.leverage.win_rate_name} by "
            f"{Estimate(cell.sway, cell.low, cell.high).points()}.",
        )


def _doctrine(studies: Studies) -> Iterator[Finding]:
    if studies.doctrine:
        wins = studies.doctrine.wins
        arms = wins.loc[wins["kind"] == INTERACTION, "mean"]
        spread = (arms.max() - arms.min()) * wins["clear"].any()
        yield Finding(spread, studies.doctrine.summary.partition("\n")[0])


def _scenarios(studies: Studies) -> Iterator[Finding]:
    game = studies.run.game
    rates = {name: run.win_rate[game.sides[0]] for name, run in studies.scenarios.items()}
    if rates:
        listed = ", ".join(f"{rate.percent()} in {name}" for name, rate in rates.items())
        spread = max(rates.values()).value - min(rates.values()).value
        yield Finding(spread, f"By scenario, the {game.side_names[0]} wins {listed}.")


def _players(studies: Studies) -> Iterator[Finding]:
    if not (played := studies.tournament):
        return
    run, game = studies.run, studies.run.game
    score = (run.wins[game.sides[0]] + run.undecided / 2) / len(run)
    holds = played.value.low <= score <= played.value.high
    outcome = "there is no clear change" if holds else "the balance shifts"
    yield Finding(
        0.04 + abs(played.value.value - score) * (not holds),
        f"If each side picks its best mix of styles, {outcome}: playing {played.mixes[0]} against "
        f"{played.mixes[1]}, the {game.side_names[0]} scores {played.value.percent()}, beside "
        f"{score:.1%} in the main run. An undecided game counts half.",
    )


def _feel(studies: Studies) -> Iterator[Finding]:
    run, feel = studies.run, studies.feel
    yield Finding(0.08, feel.summary)
    if (stalled := feel.endings["turn_limit"]).value > MANY_UNDECIDED:
        limit = run.rules["turn_limit"]
        yield Finding(stalled.value, f"{stalled.percent()} of games reach the {limit}-turn limit.")
    if (edge := feel.first_player) and edge.low * edge.high > 0:
        yield Finding(
            abs(edge.value),
            f"The order of play matters: going first in every turn, rather than second, changes "
            f"the {run.game.side_names[0]} win rate by {edge.points()}.",
        )


def _ledger(studies: Studies) -> Iterator[Finding]:
    game, parts = studies.run.game, []
    for side, ledger in studies.feel.ledger.items():
        means = {s: mean.value for s, mean in ledger.items() if s not in labels(TrackSource)}
        best, worst = max(means, key=means.__getitem__), min(means, key=means.__getitem__)
        if means[best] > 0 > means[worst]:
            parts.append(
                f"the {game.side_name(side)} gains most from {words(best)} ({means[best]:+.0f} a "
                f"game) and loses most to {words(worst)} ({means[worst]:+.0f})"
            )
    if parts:
        yield Finding(0.05, f"In {game.score_name}, {'; '.join(parts)}.")
