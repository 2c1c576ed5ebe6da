"""Read dice tables from text and files."""

import csv
from pathlib import Path

from gcwsim.errors import InputError
from gcwsim.tables.grid import Grid, same_label
from gcwsim.tables.labels import canonical, tidy
from gcwsim.tables.text import read_text


def read_table(
    source: Path | str, *, like: Grid | None = None, sheet: str | None = None, name: str = ""
) -> Grid:
    """The table in a file (a Path) or in text (a str). `like` is the table it replaces."""
    text = read_text(source) if isinstance(source, Path) else source
    delimiter = max("|\t;,", key=text.count)
    split = csv.reader([line.strip("|") for line in text.splitlines()], delimiter=delimiter)
    lines = [[tidy(cell) for cell in line] for line in split]
    lines = [line for line in lines if sum(map(bool, line)) > 1 and line[0] != "---"]
    if len(lines) < 2 or len(set(map(len, lines))) > 1:
        raise InputError(f"{name or 'the text'} holds no table with rows of equal length")
    columns = [canonical(label) for label in lines[0][1:]]
    if like:
        found = [same_label(label, like.columns) for label in columns]
        columns = [like.columns[i[0]] if i else c for c, i in zip(columns, found, strict=True)]
    rows = tuple(canonical(line[0]) for line in lines[1:])
    cells = tuple(tuple(line[1:]) for line in lines[1:])
    return Grid(tuple(columns), rows, cells, lines[0][0], like.title if like else "")
