"""The report's sections on the tables: combat, doctrine and events."""

from gcwsim.analysis.exact_table import study_listing
from gcwsim.analysis.result import Listing
from gcwsim.analysis.table_use import table_use
from gcwsim.report.blocks import Blocks, Caution, Fold, Heading, picture
from gcwsim.report.findings.finding import players
from gcwsim.report.findings.play import doctrine_sentence
from gcwsim.report.studies.found import Studies
from gcwsim.rules.entries import table_mark


def tables(studies: Studies) -> Blocks:
    game, leverage = studies.run.game, studies.leverage
    yield (
        "The chance of each result is exact. Which columns get used, and how much each cell "
        "matters, come from play."
    )
    if len(studies.use.tables) > 1:
        yield picture("tables", studies.exact.plot())
    elsewhere = (game.event_table, game.forced_design.table if game.forced_design else "")
    for name, odds in studies.exact.tables.items():
        if name not in elsewhere or not studies.played:
            yield Heading(odds.title, 3)
            yield from _table(studies, name)
    if leverage:
        yield Heading("The cells that matter", 3)
        yield f"These figures are for {players(leverage.job)}. {leverage.summary}"
        if leverage.edits:
            yield picture("leverage-edits", leverage.plot_edits())
        yield Fold("The strongest cells, and those that do not matter", leverage.listings())
    if further := list(map(study_listing, studies.exact.studies)):
        yield Fold("More that can be worked out exactly", further)


def _table(studies: Studies, name: str) -> Blocks:
    odds = studies.exact.tables[name]
    if odds.warnings:
        yield Caution(list(map(str, odds.warnings)), "Warnings")
    for run in studies.runs if name in studies.use.tables else ():
        use, is_main = studies.use if run is studies.run else table_use(run), run is studies.run
        yield f"With {players(run.job)}: {use.about(name)}"
        yield picture(f"use-{name}" + "-expert" * (not is_main), use.plot(name), players(run.job))
    if (leverage := studies.leverage) and name in leverage.tables:
        yield picture(f"leverage-{name}", leverage.plot(name), players(leverage.job))
    head, *rows = odds.grid.lines()
    grid = Listing(f"{odds.title} ({table_mark(studies.run.rules, name).kind})", head, rows)
    yield Fold(f"The {odds.title} and its exact odds", [grid, *odds.listings()])


def doctrine(studies: Studies) -> Blocks:
    if not (main := studies.doctrine):
        return
    yield (
        "To see what a result of this table is worth, we force it for whole games, and play every "
        "result on the same dice. Sorting ordinary games by what they rolled would mislead, "
        "because a long game rolls more often."
    )
    for found in filter(None, (main, studies.expert_doctrine)):
        who, suffix = players(found.job), "-expert" * (found is not main)
        yield doctrine_sentence(found)
        yield picture(f"doctrine{suffix}", found.plot(), who)
        yield picture(f"doctrine-paths{suffix}", found.plot_paths(), who)
        rolls = [picture("doctrine-rolls", found.plot_rolls(), who)] if found is main else []
        yield Fold(f"The figures, with {who}", [*rolls, *found.listings()])
    yield from _table(studies, main.trial.design.table)


def events(studies: Studies) -> Blocks:
    if studies.leverage and (name := studies.run.game.event_table):
        yield (
            "Nobody chooses an event, so its effect can be measured fairly. The chart shows how "
            f"far each one moves the {studies.leverage.win_rate_name} each time that it is rolled, "
            "against the average roll."
        )
        yield from _table(studies, name)
