"""Read rows whose rolls stand in one column: which are the header, the body and the notes."""

import re
from collections.abc import Sequence

from gcwsim.tables.labels import code_key, direction
from gcwsim.tables.reading.blocks import Cell, Rows
from gcwsim.tables.reading.table import Table, filled, texts
from gcwsim.tables.reading.words import is_label, is_neutral, is_otherwise, names_roll

NOT_A_ROLL = "is not a roll; write one such as 3, 2-4 or 10+"
_REMARKS = re.compile(r"(?:note|remark|comment)s?", re.IGNORECASE)
_SUMMARY = re.compile(r"total|sum|mean|average|note|[*†‡]", re.IGNORECASE)


def framed(rows: Rows, key: int = 0) -> Table | None:
    """The table whose rolls are in column `key`; None if that is not a column of rolls."""
    rows = [[row[key], *row[:key], *row[key + 1 :]] for row in rows] if key else rows
    keyed = [index for index, row in enumerate(rows) if is_label(row[0].text)]
    if not keyed or len(rows[0]) < 2:
        return None
    head, rest = rows[: keyed[0]], rows[keyed[0] :]
    width = len(filled(rest[0]))
    if 2 * len(keyed) < sum(len(filled(row)) >= width for row in rest[: keyed[-1] + 3]):
        return None
    table = Table(rest[0][0]._replace(text=""), [], [], [])
    results = {code_key(cell.text) for index in keyed for cell in filled(rows[index][1:])}
    header = _take_header(table, head, results)
    _take_rows(table, rest, keyed[-1] - keyed[0], header, results)
    _take_columns(table, header)
    is_table = table.cells[0] and (len(table.rolls) > 1 or (header and names_roll(header[0].text)))
    return table if is_table else None


def _take_header(table: Table, head: Rows, results: set[str]) -> list[Cell]:
    """The row of headings, if there is one. The table gets its corner and any further headers."""
    head, below = list(head), list[Cell]()
    while head and (not filled(head[-1][1:]) or _is_under_labels(head)):
        below += filled(head.pop()[:1])
    corners = [cell for cell in below if names_roll(cell.text)]
    if not head:
        table.corner = next(iter(corners), table.corner)
        return []
    table.notes += [_left_out(cell) for cell in below if cell not in corners]
    header, higher = head[-1], head[-2] if len(head) > 1 else []
    if stack := _stacked_headers(head, results):
        table.headers = stack
        header = stack[0]
        corners += [row[0] for row in stack if names_roll(row[0].text)]
    elif higher and not names_roll(header[0].text) and _is_as_full(higher, header):
        # A first row with a mistyped roll, or a line of units, would pass for the header.
        is_under_header = names_roll(higher[0].text) or (
            is_neutral(higher[0].text) and _has_number(header[0].text)
        )
        if _is_familiar(header, results) or (is_under_header and header[0].text[:1].isalnum()):
            _refuse(table, header)
            header = higher
        elif is_under_header and not all(map(is_label, texts(filled(header[1:])))):
            table.notes.append(_left_out(filled(header)[0]))
            header = higher
    if higher and higher is not header and not stack:
        header = _with_groups(header, higher)
        if not header[0].text and names_roll(higher[0].text):
            corners.append(higher[0])
    table.corner = header[0] if names_roll(header[0].text) else next(iter(corners), header[0])
    return header


def _is_under_labels(head: Rows) -> bool:
    """Whether the last row is only `Die roll` and a word such as `Results`, under the header."""
    *higher, (corner, *rest) = head
    words = set(texts(filled(rest)))
    is_caption = names_roll(corner.text) and len(words) == 1 and not is_label(words.pop())
    return is_caption and bool(higher) and sum(map(is_label, texts(higher[-1][1:]))) > 1


def _stacked_headers(head: Rows, results: set[str]) -> Rows:
    """Header rows for several cases, such as terrains. The first whole one comes first."""
    stack: Rows = []
    for row in reversed(head):
        written = [text for text in texts(row[1:]) if any(map(str.isalnum, text))]
        labels = list(filter(is_label, written))
        is_named = sum(map(str.isalpha, row[0].text)) > 2 or names_roll(row[0].text)
        if not (is_named and 2 * len(labels) > len(written) and len(set(labels)) > 1):
            break
        stack.insert(0, row)
    if len(stack) < 2:
        return []
    if _is_familiar(stack[-1], results) and not direction(texts(filled(stack[-1][1:]))):
        return []
    whole = (row for row in stack if all(any(map(str.isalnum, text)) for text in texts(row[1:])))
    first = next(whole, None)
    if first is None:
        numbers = [cell._replace(text=f"column {n}") for n, cell in enumerate(stack[0])]
        first = [stack[0][0]._replace(text="position"), *numbers[1:]]
    return [first, *(row for row in stack if row is not first)]


def _with_groups(header: list[Cell], higher: list[Cell]) -> list[Cell]:
    """Headings that repeat under `Attacker` and `Defender` get those words in front."""
    headings = texts(filled(header[1:]))
    if len(set(headings)) == len(headings) or len(set(texts(filled(higher[1:])))) < 2:
        return header
    grouped, group = [header[0]], ""
    for cell, above in zip(header[1:], higher[1:], strict=True):
        group = above.text or group
        is_own = not cell.text or cell.text == group
        grouped.append(cell if is_own else cell._replace(text=f"{group} {cell.text}".strip()))
    return grouped


def _take_rows(table: Table, rows: Rows, last: int, header: list[Cell], results: set[str]) -> None:
    """The body ends at row `last`, but what follows may be a row whose roll is mistyped."""
    for index, row in enumerate(rows):
        label, cells = row[0].text, filled(row)
        if is_label(label) or (is_otherwise(label) and len(cells) > 1):
            table.rolls.append(row[0])
            table.cells.append(row[1:])
        elif not cells or texts(row) == texts(header):
            continue
        elif index < last:
            is_remark = len(cells) == 1 and not any(map(str.isdigit, cells[0].text[:8]))
            table.notes.append(_left_out(cells[0])) if is_remark else _refuse(table, row)
        elif len(filled(row[1:])) != len(filled(table.cells[-1])):
            break
        elif not _SUMMARY.match(label) and (_is_familiar(row, results) or _has_number(label)):
            _refuse(table, row)
        else:
            table.notes.append(_left_out(cells[0]))


def _take_columns(table: Table, header: list[Cell]) -> None:
    """Keep the columns that hold results. Remarks, and the rolls given again, are left out."""
    columns = list(zip(*table.cells, strict=True))
    used = [index for index, column in enumerate(columns) if filled(column)]
    if headed := [index for index, cell in enumerate(header[1:]) if cell.text]:
        *others, last = headed
        are_labels = others and all(is_label(header[index + 1].text) for index in others)
        is_again = texts(columns[-1]) == texts(table.rolls) and len(columns) > 1
        if is_again and header[-1].text in ("", table.corner.text):
            headed, used = [i for i in headed if i < len(columns) - 1] or headed, used[:-1]
        elif are_labels and _REMARKS.fullmatch((remarks := header[last + 1]).text):
            table.notes.append((remarks, f"the column '{remarks.text}' was left out"))
            headed, used = others, [index for index in used if index != last]
        for index in sorted(set(used) - set(headed))[:1]:
            _unheaded(table, filled(columns[index])[0], filled(header))
        used = headed
        table.columns = [header[index + 1] for index in used]
        table.headers = [[row[0], *(row[index + 1] for index in used)] for row in table.headers]
    table.cells = [[row[index] for index in used] for row in table.cells]


def _unheaded(table: Table, cell: Cell, header: Sequence[Cell]) -> None:
    columns = [each.column for each in header]
    if min(columns) <= cell.column <= max(columns) + 1 or len(set(columns)) == 1:
        why = "is under no column heading; the row has more cells than the header"
        table.problems.append((cell, f"'{cell.text}' {why}"))
    else:
        why = "stands beside the table, so it and the cells below were left out"
        table.notes.append((cell, f"'{cell.text}' {why}"))


def _is_as_full(upper: list[Cell], lower: list[Cell]) -> bool:
    is_spanning = len(upper) > 2 and len(set(texts(upper[1:]))) == 1
    pairs = zip(upper[1:], lower[1:], strict=True)
    return not is_spanning and all(bool(a.text) == bool(b.text) for a, b in pairs)


def _is_familiar(row: list[Cell], results: set[str]) -> bool:
    cells = filled(row[1:])
    return 2 * sum(code_key(cell.text) in results for cell in cells) > len(cells)


def _has_number(label: str) -> bool:
    return len(label) <= 12 and bool(re.search(r"(?<![A-Za-z])[0-9]", label)) and "=" not in label


def _left_out(cell: Cell) -> tuple[Cell, str]:
    return cell, f"the line that begins '{cell.text[:60]}' was left out as a remark"


def _refuse(table: Table, row: list[Cell]) -> None:
    label = row[0].text
    missing = "this row has no roll; write one such as 3, 2-4 or 10+"
    table.problems.append((row[0], f"'{label[:60]}' {NOT_A_ROLL}" if label else missing))
