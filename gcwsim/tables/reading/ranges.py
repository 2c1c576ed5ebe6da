"""The layout whose cells hold the rolls: each case has a column of ranges beside the results."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from gcwsim.tables.dice import Dice, named_dice
from gcwsim.tables.exact import NO_ROW, SEVERAL_ROWS
from gcwsim.tables.labels import Span, are_consecutive, row_spans
from gcwsim.tables.reading.blocks import Cell, Rows
from gcwsim.tables.reading.frame import NOT_A_ROLL
from gcwsim.tables.reading.hints import Hints
from gcwsim.tables.reading.table import MOST_CAPTION_ROWS, Table, filled, texts, turned
from gcwsim.tables.reading.words import are_a_run, is_label, names_roll, rising, rolls_in

LAYOUT = "each case has its own ranges of rolls, and the results are named beside them"
CELLS_A_SLIP = 8
"""If more than one cell in this many is not rolls, the block has another layout."""
Claims = list[tuple[Span, Cell]]
"""Each range of one column, with the result that it gives."""


def rolls_in_cells(rows: Rows, _: Hints) -> list[Table]:
    """The results are named down the first or the last column, or else along the top."""
    for top in range(min(MOST_CAPTION_ROWS, len(rows) - 2)):
        for side in (0, len(rows[0]) - 1):
            if tables := _read(rows[top], rows[top + 1 :], side):
                return tables
        if _is_header(rows[top]):
            break
    header, *body = turned(rows) or [[]]
    is_plain_table = header and names_roll(header[0].text) and are_a_run(texts(header[1:]))
    tables = _read(header, body, 0) if body and not is_plain_table else []
    return [replace(table, is_turned=True) for table in tables]


def _is_header(row: list[Cell]) -> bool:
    """Whether a row heads every column, and is not a caption that spans them."""
    return all(texts(row[1:])) and len(set(texts(row[1:]))) > 1


def _read(header: list[Cell], rows: Rows, side: int) -> list[Table]:
    cases = [index for index in range(len(header)) if index != side]
    named = [names_roll(header[index].text) for index in cases]
    if len(cases) < 2 or len(filled(header)) < len(cases) or (named[0] and not all(named)):
        return []
    body = [row for row in rows if len(filled(row)) > 1]
    while body and _is_note([body[-1][index].text for index in cases]):
        body.pop()
    if len(body) < 2 or not all(row[side].text for row in body):
        return []
    given = [row[index] for row in body for index in cases if _is_given(row[index].text)]
    mistyped = [cell for cell in given if not _is_range(cell.text)]
    if CELLS_A_SLIP * len(mistyped) > len(given):
        return []
    claims = [_claims([(row[index], row[side]) for row in body]) for index in cases]
    if not all(claims) or not _are_rolls(claims, texts(row[side] for row in body), all(named)):
        return []
    # Cases that are rolled on different dice are different tables.
    groups: dict[Dice | None, list[int]] = {}
    for at, index in enumerate(cases):
        groups.setdefault(named_dice(header[index].text), []).append(at)
    tables = []
    for dice, group in groups.items():
        said = "roll" if all(named) else ""
        if names_roll(header[side].text):
            said = header[side].text
        corner = header[side]._replace(text=dice.name if dice else said)
        headings = [header[cases[at]] for at in group]
        table = _table(corner, headings, [claims[at] for at in group])
        table.problems = [(cell, f"'{cell.text[:60]}' {NOT_A_ROLL}") for cell in mistyped]
        tables.append(replace(table, dice_from="named over its columns" if dice else ""))
    return tables


def _claims(pairs: Sequence[tuple[Cell, Cell]]) -> Claims:
    pairs = [(cell, result) for cell, result in pairs if _is_range(cell.text)]
    # Dates can be turned back only by looking at the whole column.
    whole = rolls_in(texts(cell for cell, _ in pairs))
    parts = [[roll] for roll in whole] if len(whole) == len(pairs) else []
    parts = parts or [rolls_in([cell.text]) for cell, _ in pairs]
    if not all(parts):
        return []
    spans = row_spans([roll for rolls in parts for roll in rolls])
    results = [result for rolls, (_, result) in zip(parts, pairs, strict=True) for _ in rolls]
    return [(span, result) for span, result in zip(spans, results, strict=True) if span]


def _is_range(text: str) -> bool:
    return is_label(text) and "/" not in text


def _is_note(cells: list[str]) -> bool:
    return any(map(_is_given, cells)) and not any(map(_is_range, cells))


def _is_given(text: str) -> bool:
    return any(map(str.isalnum, text)) and text.casefold() not in ("n/a", "na", "x", "never")


def _are_rolls(claims: Sequence[Claims], results: list[str], are_named: bool) -> bool:
    """Whether most columns share out the same rolls, where numbers as results would not."""
    extents = Counter[tuple[int | None, int | None]]()
    for column in claims:
        labels = [_label(span) for span, _ in column]
        order = rising(labels)
        if len(labels) == 1 or are_consecutive([labels[index] for index in order]):
            extents[column[order[0]][0].low, column[order[-1]][0].high] += 1
    with_ranges = sum(any(span.low != span.high for span, _ in column) for column in claims)
    starts_low = all(low is None or low <= 3 or low == 11 for low, _ in extents)
    are_all_alike = len(extents) == 1 and extents.total() == len(claims)
    if not starts_low or not with_ranges or are_all_alike:
        return starts_low and bool(with_ranges)
    if 2 * sum(map(is_label, results)) > len(results) or 2 * with_ranges <= len(claims):
        return False
    are_open = any(None in extent for extent in extents)
    alike = extents.total() if are_named or are_open else max(extents.values(), default=0)
    return 2 * alike > len(claims)


def _table(corner: Cell, headings: list[Cell], claims: Sequence[Claims]) -> Table:
    """A row for each run of rolls within which no column changes its result."""
    spans = [span for column in claims for span, _ in column]
    edges = {span.low for span in spans if span.low is not None}
    edges |= {span.low + 1 for span in spans if span.low is not None and span.high is None}
    edges |= {span.high for span in spans if span.high is not None and span.low is None}
    edges |= {span.high + 1 for span in spans if span.high is not None}
    runs = [Span(low, after - 1) for low, after in pairwise(sorted(edges))]
    rows: list[tuple[Span, list[Cell]]] = []
    for run in [Span(None, min(edges) - 1), *runs, Span(max(edges), None)]:
        found = [[result for span, result in column if run.ends[0] in span] for column in claims]
        # An open end serves modified rolls, for which the other columns need not provide.
        if not (all(found) or (any(found) and len(run.ends) == 2)):
            continue
        row = [_only(results, corner) for results in found]
        if rows and rows[-1][1] == row and run.low is not None and rows[-1][0].high == run.low - 1:
            joined = Span(rows[-1][0].low, run.high)
            if joined.ends:
                rows.pop()
                run = joined
        rows.append((run, row))
    rolls, cells = [corner._replace(text=_label(run)) for run, _ in rows], [row for _, row in rows]
    return Table(corner, rolls, headings, cells, LAYOUT)


def _only(results: list[Cell], corner: Cell) -> Cell:
    if len(results) == 1:
        return results[0]
    return corner._replace(text=SEVERAL_ROWS if results else NO_ROW)


def _label(span: Span) -> str:
    if span.low is None or span.high is None:
        return f"<={span.high}" if span.low is None else f"{span.low}+"
    return str(span.low) if span.low == span.high else f"{span.low}-{span.high}"
