"""Spell a user's table as the table that it replaces is spelt."""

import re
from collections.abc import Sequence
from dataclasses import replace

from gcwsim.tables.dice import named_dice
from gcwsim.tables.grid import Grid, same_label
from gcwsim.tables.labels import are_odds, code_key, parse_number


def conform(grid: Grid, like: Grid) -> Grid:
    """The same table with the labels, results and order of `like` wherever the two agree."""
    notes = list(grid.notes)
    columns = _respelt(grid.columns, like.columns)
    rows = _respelt(grid.rows, like.rows)
    spellings = {code_key(cell): cell for row in like.cells for cell in row}
    by_column = []
    for index, label in enumerate(columns):
        model = like.column(like.columns.index(label)) if label in like.columns else ()
        exact, before = set(model), grid.column(index)
        after = [_as_number(cell, model) for cell in before]
        changed = [(a, b) for a, b in zip(before, after, strict=True) if a != b]
        if changed:
            notes.append(
                "in column '{}', cells such as '{}' were read as {}".format(label, *changed[0])
            )
        by_column.append([c if c in exact else spellings.get(code_key(c), c) for c in after])
    across, down = _order(columns, like.columns), _order(rows, like.rows)
    if across != sorted(across) or down != sorted(down):
        notes.append(
            f"the rows and columns were put in the order of {like.title or 'the original'}"
        )
    own_dice = named_dice(grid.corner)
    same_dice = set(rows) == set(like.rows) and own_dice in (None, named_dice(like.corner))
    return replace(
        grid,
        columns=tuple(columns[c] for c in across),
        rows=tuple(rows[r] for r in down),
        cells=tuple(tuple(by_column[c][r] for c in across) for r in down),
        corner=like.corner if same_dice else grid.corner,
        title=like.title or grid.title,
        notes=tuple(notes),
    )


def _respelt(labels: Sequence[str], like: Sequence[str]) -> list[str]:
    spelt = list(labels)
    if are_odds(labels) and are_odds(like):
        mark, other = ":-" if ":" in like[0] else "-:"
        spelt = [label.replace(other, mark) for label in labels]
    for index, label in enumerate(spelt):
        found = same_label(label, like)
        if len(found) == 1 and like[found[0]] not in spelt:
            spelt[index] = like[found[0]]
    # The printed heading `Mobilization Phase PP limit` is the column `limit`.
    for word in like:
        if word.isalpha() and word not in spelt:
            pattern = re.compile(rf"\b{word}\b", re.IGNORECASE)
            found = [i for i, each in enumerate(spelt) if each not in like and pattern.search(each)]
            if len(found) == 1:
                spelt[found[0]] = word
    return spelt


def _order(labels: Sequence[str], like: Sequence[str]) -> list[int]:
    if len(labels) == len(set(labels)) and sorted(labels) == sorted(like):
        return [labels.index(label) for label in like]
    return list(range(len(labels)))


def _as_number(cell: str, model: Sequence[str]) -> str:
    """In a column of percentages 0.2 is `20%`; in one of whole numbers 6.0 and `6 turns` are 6."""
    if not model or cell in model:
        return cell
    value = parse_number(cell)
    if all(each.endswith("%") for each in model):
        if value is not None and 0 < value < 1 and "%" not in cell:
            return f"{float(value * 100):g}%"
        share = re.fullmatch(r"\(100 ?-[^()]*\) ?[x×*] ?([0-9]+ ?%)", cell)
        return share[1].replace(" ", "") if share else cell
    if all(each.isdigit() for each in model) and (turns := re.fullmatch("([0-9]+) turns?", cell)):
        return turns[1]
    whole = re.fullmatch(r"(-?[0-9]+)[.,]0{1,2}", cell)
    return whole[1] if whole else cell
