"""A table as it is printed: column labels, row labels and text cells."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from html import escape

from gcwsim.errors import InputError, suggest
from gcwsim.tables.labels import are_odds, label_key, parse_odds, parse_span, row_spans

MOST_COLUMNS = 64
MOST_ROWS = 400


@dataclass(frozen=True)
class Reading:
    """Where a table stood in its file, how it was laid out, and what was written about it.

    `text` is the lines around it, the nearest first. `headers` names each header row, the one
    that gives the columns' labels first, if there are several. `dice_from` is set if the layout
    gave the dice that the corner names.
    """

    place: str = ""
    layout: str = ""
    text: tuple[str, ...] = ()
    headers: tuple[tuple[str, tuple[str, ...]], ...] = ()
    dice_from: str = ""


@dataclass(frozen=True)
class Grid:
    """A dice table. `cells[row][column]` is a result, and `corner` heads the row labels.

    `notes` tell what the reader had to interpret. They, the title and the `reading` do not count
    in equality.
    """

    columns: tuple[str, ...]
    rows: tuple[str, ...]
    cells: tuple[tuple[str, ...], ...]
    corner: str = "die roll"
    title: str = field(default="", compare=False)
    notes: tuple[str, ...] = field(default=(), compare=False)
    reading: Reading = field(default=Reading(), compare=False, repr=False)

    def column_index(self, label: str) -> int:
        """The column with this label in any spelling, or the only one with this word or prefix."""
        found = same_label(label, self.columns) or _named_by_part(label, self.columns)
        return self._only(found, "column", label, self.columns)

    def row_index(self, label: str) -> int:
        """The row with this label in any spelling, or the one that holds this single roll."""
        found = same_label(label, self.rows)
        roll = parse_span(label)
        if not found and roll and roll.low is not None and roll.low == roll.high:
            found = [i for i, span in enumerate(row_spans(self.rows)) if span and roll.low in span]
        return self._only(found, "row", label, self.rows)

    def column(self, index: int) -> tuple[str, ...]:
        """One column's results, from the first row to the last."""
        return tuple(row[index] for row in self.cells)

    def with_cell(self, column: int, row: int, text: str) -> "Grid":
        """A copy with one cell changed."""
        cells = [list(line) for line in self.cells]
        cells[row][column] = text
        return replace(self, cells=tuple(map(tuple, cells)))

    def lines(self) -> list[tuple[str, ...]]:
        """The header, then each row with its label in front."""
        body = [(label, *row) for label, row in zip(self.rows, self.cells, strict=True)]
        return [(self.corner, *self.columns), *body]

    def to_text(self) -> str:
        """Aligned columns between bars, without the title. It reads back to an equal Grid."""
        lines = [[re.sub(r"([\\|])", r"\\\1", cell) for cell in line] for line in self.lines()]
        widths = [max(map(len, column)) for column in zip(*lines, strict=True)]
        return "".join(" | ".join(map(str.ljust, line, widths)).rstrip() + "\n" for line in lines)

    def to_html(self) -> str:
        """Without the title."""

        def cells(tag: str, texts: Sequence[str]) -> str:
            return "".join(f'<{tag} style="text-align:center">{escape(t)}</{tag}>' for t in texts)

        header, *lines = self.lines()
        body = "".join(f"<tr>{cells('th', line[:1])}{cells('td', line[1:])}</tr>" for line in lines)
        return f"<table><thead><tr>{cells('th', header)}</tr></thead><tbody>{body}</tbody></table>"

    def _repr_html_(self) -> str:
        return f"<div><b>{escape(self.title)}</b>{self.to_html()}</div>"

    def _only(self, found: list[int], what: str, label: str, labels: Sequence[str]) -> int:
        if len(found) == 1:
            return found[0]
        table = self.title or "the table"
        if found:
            choices = " or ".join(f"'{labels[i]}'" for i in found)
            raise InputError(f"'{label}' could be {what} {choices} of {table}")
        # The nearest spelling to a number is no help: `5-1` is not a slip for `4-1`.
        if any(letter.isalpha() for letter in label) or len(labels) > 20:
            raise InputError(f"{table} has no {what} '{label}'" + suggest(label, labels))
        raise InputError(f"{table} has no {what} '{label}'; choose from " + ", ".join(labels))


def same_label(label: str, labels: Sequence[str]) -> list[int]:
    """Where `labels` has this label: the same text, or else the same odds or range."""
    meaning = parse_odds if are_odds(labels) else parse_span
    keys: tuple[Callable[[str], object], ...] = (str, label_key, meaning)
    for key in keys:
        wanted = key(label)
        if wanted and (found := [i for i, each in enumerate(labels) if key(each) == wanted]):
            return found
    return []


def _named_by_part(label: str, labels: Sequence[str]) -> list[int]:
    key = label_key(label)
    if not any(letter.isalpha() for letter in key):
        return []
    by_word = [i for i, each in enumerate(labels) if key in re.findall(r"\w+", each.casefold())]
    return by_word or [i for i, each in enumerate(labels) if label_key(each).startswith(key)]
