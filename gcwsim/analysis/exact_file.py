"""The tables of a user's file, each with its dice, its meaning and how it was read."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path

from gcwsim.analysis.exact_match import Match, dice_of, recognise
from gcwsim.analysis.exact_table import Asked, TableOdds
from gcwsim.errors import InputError, suggest
from gcwsim.rules.ruleset import Rules
from gcwsim.tables.dice import Dice, FoundDice, find_dice, fitting_dice, mentions
from gcwsim.tables.exact import are_fractions, has_slashes, result_names
from gcwsim.tables.grid import Grid
from gcwsim.tables.losses import find_losses
from gcwsim.tables.meaning import Meaning
from gcwsim.tables.reader import Unread, read_contents


@dataclass
class FileOdds:
    """`ours` holds the tables that were recognised as those of `rules`, with their dice."""

    rules: Rules | None
    other_text: str
    tables: dict[str, TableOdds] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    unread: list[str] = field(default_factory=list)
    ours: dict[str, tuple[Grid, Dice]] = field(default_factory=dict)


def chosen(
    titles: Mapping[str, str], wanted: str | None, about: Mapping[str, str] | None = None
) -> list[str]:
    """The names of the tables asked for: by name, part of a title, or the text `about` them."""
    key = (wanted or "").casefold()
    names = [name for name in titles if name.casefold() == key]
    for texts in (titles, about or {}):
        names = names or [name for name, text in texts.items() if key in text.casefold()]
    if not names:
        raise InputError(f"there is no table '{wanted}'{suggest(key, titles)}")
    return names


def odds_of_file(
    source: Path | str | bytes, stem: str, sheet: str | None, wanted: str | None, asked: Asked
) -> FileOdds:
    """The odds of each table that can be read. It is an InputError only if none can."""
    contents = read_contents(source, sheet=sheet, dice=asked.dice, title=wanted)
    is_plain = asked.plain or asked.legend or asked.losses
    rules, matches = (None, {}) if is_plain else recognise(contents.grids)
    named: dict[str, tuple[Grid | Unread, Match | None]] = {}
    every: list[Grid | Unread] = [*contents.grids, *contents.unread]
    for index, each in enumerate(every):
        match = matches.get(index)
        name = match.name if match else each.title or stem
        named[f"{name} ({index + 1})" if name in named else name] = each, match
    titles = {name: each.title for name, (each, _) in named.items()}
    about = {
        name: " ".join(g.reading.text) for name, (g, _) in named.items() if isinstance(g, Grid)
    }
    names = chosen(titles, wanted, about)
    found, unread = FileOdds(rules, "" if wanted else contents.other_text), []
    for name in names:
        each, match = named[name]
        if isinstance(each, Unread):
            unread.append(each)
            continue
        try:
            notes = [*each.notes, *_add(found, name, each, match, asked)]
        except InputError as error:
            if len(names) == 1:
                raise
            where = f"'{each.title}'" if each.title else "the table"
            unread.append(Unread(each.title, f"{where} at {each.reading.place}", error.problems))
            continue
        found.notes += [f"{name}: {note}" if len(names) > 1 else note for note in notes]
    if not found.tables:
        raise contents.error(unread)
    found.unread = [
        f"{each.name} could not be read: {each.problems[0].removeprefix(each.title + ': ')}"
        for each in unread
    ]
    found.notes += found.unread + ([] if wanted else contents.left_out)
    return found


def _add(found: FileOdds, name: str, grid: Grid, match: Match | None, asked: Asked) -> list[str]:
    """Add one table's odds, and return what else the user should know of it."""
    given = FoundDice(asked.dice, "given with --dice") if asked.dice else None
    if found.rules and match:
        dice = given or _dice_of_match(grid, dice_of(found.rules, match.name), found.rules.name)
        meaning = found.rules.schema.exact.meaning(found.rules, match.name, match.grid)
        title = grid.title or match.grid.title
        found.tables[name] = asked.odds(title, match.grid, dice, meaning)
        found.ours.setdefault(match.name, (match.grid, dice.dice))
        return list(dice.notes)
    dice = given or find_dice(grid)
    losses = find_losses(grid, asked.losses, asked.swap_sides)
    meaning = replace(asked.legend or Meaning(), losses=losses, has_unknown_modifiers=True)
    table = found.tables[name] = asked.odds(name, grid, dice, meaning)
    notes, results = list(dice.notes), result_names(grid).values()
    if table.are_losses_reversed:
        notes.append(
            "better columns cost the attacker more and the defender less, so the sides may be "
            "the other way round; try "
            + ("without --swap-sides" if asked.swap_sides else "--swap-sides")
        )
    if not losses and not asked.legend and has_slashes(results):
        notes.append(
            "results such as 1/2 were read as fractions, since whole numbers stand beside them"
            if are_fractions(results) and table.is_ranked
            else "results such as 1/2 may be fractions or each side's losses, so they have no "
            "mean; give values with --legend, or write 'attacker/defender' above the table"
        )
    if asked.swap_sides and not losses:
        notes.append("--swap-sides did nothing, as the results are not losses by side")
    return notes


def _dice_of_match(grid: Grid, usual: Dice, game: str) -> FoundDice:
    """The game's dice, unless the table names others or its rows settle on others."""
    own = FoundDice(usual, f"as in the rules of {game}")
    if mentions(grid.corner):
        return find_dice(grid)
    try:
        return own if fitting_dice(grid.rows, [usual]) else find_dice(grid)
    except InputError:
        return own
