"""The ways to cut a text into cells: bars, tabs, semicolons, commas or spaces."""

import csv
import html
import io
import re
from collections.abc import Callable, Iterator
from itertools import groupby

from gcwsim.tables.labels import tidy
from gcwsim.tables.sheet import Sheet, lines_of

# What a spreadsheet would take for a formula, behind any apostrophes that already guard it.
FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r\n]|'+[0-9<]")

_BARS = str.maketrans(dict.fromkeys("│┃║¦", "|"))
_RULE = re.compile(r"[\s|:+=\-\u2500-\u257f]*")
_MARKDOWN_RULE = re.compile(r"\|?(?: ?:?-+:? ?\|)+(?: ?:?-+:?)?")
_PROSE = re.compile(r"#+ |[0-9]+[.)] (?! )")
_SCIENTIFIC = re.compile(r"-?[0-9](?:\.[0-9]{1,15})?[eE]\+0?[0-9]")
_BAR_CELL = re.compile(r"((?:\\.?|[^|\\])*)(?:\||$)")
_ESCAPE = re.compile(r"\\([\\|])")
_MARKDOWN_ESCAPE = re.compile(r"\\([!-/:-@\[-`{-~])|&#?\w{1,8};|<br ?/?>")
_EMPHASIS = re.compile(r"(\*\*|__|`)(.+)\1|([*_])([^*_]+)\3")
# Between single spaces, these belong to a neighbour: `die roll`, `< 1-1`, `½ D(-2) *`, `2 or less`.
_LABEL_START = r"(?:die|dice) (?=roll)|[<>≤≥]=? "
_LABEL_END = r" or (?:less|fewer|lower|more|higher|greater)| to [+-]?[0-9]+(?!\S)"
_WORD = re.compile(
    rf"(?i)(?:{_LABEL_START}|(?:½|1/2) (?=[^\W\d_]))?\S+"
    rf"(?: \([^ ()]*\))?(?: [*†‡](?!\S)|{_LABEL_END})?"
)
# Or else `(A1)`, `1/2` and `*` are results of their own. The count of cells shows which.
LONE_WORD = re.compile(
    rf"(?i)(?:{_LABEL_START})?\S+(?:(?<=die) \(\S*\)|(?<=dice|roll) \(\S*\)|{_LABEL_END})?"
)


def delimited_sheets(text: str) -> Iterator[Sheet]:
    """The text cut at each delimiter that it holds, the surest delimiter first."""
    barred = text if text.isascii() else text.translate(_BARS)
    if "|" in barred:
        yield _barred(barred.split("\n"))
    for delimiter in "\t;,":
        if delimiter in text:
            rows, starts = _csv_rows(text, delimiter)
            lines = lines_of([[_unguarded(tidy(cell)) for cell in row] for row in rows])
            yield Sheet(lines, text_lines=dict(enumerate(starts)))


def spaced_sheets(text: str) -> Iterator[Sheet]:
    """The text cut at runs of spaces, as in an aligned table; then at single spaces."""
    lines = text.split("\n")
    rules = _rules(lines)
    lines = ["" if n in rules or "|" in line else line.strip() for n, line in enumerate(lines)]
    cuts: tuple[Callable[[str], list[str]], ...] = (
        re.compile(r"\s{2,}|\t").split,
        lambda line: _WORD.findall(tidy(line)),
        lambda line: LONE_WORD.findall(tidy(line)),
    )
    ways = ([[line] if _PROSE.match(line) else cut(line) for line in lines] for cut in cuts)
    for rows, _ in groupby(ways):
        cells = lines_of([list(map(tidy, row)) for row in rows])
        yield Sheet(cells, lettered=False, passed=set(rules), is_spaced=True)


def _barred(lines: list[str]) -> Sheet:
    rules = _rules(lines)
    markdown = any(_MARKDOWN_RULE.fullmatch(tidy(lines[number])) for number in rules)
    rows = []
    for number, line in enumerate(lines):
        line = "" if number in rules else line.strip()
        # Some wikis mark a header with doubled bars, or with carets.
        if header := re.fullmatch(r"(\|\||\^).+\1", line):
            line = line.replace(header[1], "|")
        cells = _BAR_CELL.findall(line.removeprefix("|") if markdown else line)
        plain = _from_markdown if markdown else _from_bars
        rows.append([plain(tidy(cell)) if cell else "" for cell in cells])
    return Sheet(lines_of(rows), lettered=False, passed=rules)


def _rules(lines: list[str]) -> set[int]:
    return {number for number, line in enumerate(lines) if line.strip() and _RULE.fullmatch(line)}


def _from_bars(cell: str) -> str:
    return _ESCAPE.sub(r"\1", cell) if "\\" in cell else cell


def _from_markdown(cell: str) -> str:
    if match := _EMPHASIS.fullmatch(cell):
        cell = match[2] or match[4]
    return tidy(_MARKDOWN_ESCAPE.sub(_unescaped, cell))


def _unescaped(match: re.Match[str]) -> str:
    return match[1] or (" " if match[0].startswith("<") else html.unescape(match[0]))


def _csv_rows(text: str, delimiter: str) -> tuple[list[list[str]], list[int]]:
    """Rows as CSV has them, and the line where each starts.

    Quotation marks count for nothing if they are all ditto marks, or if a stray one would swallow
    the rest of the text.
    """
    quotes = text.count('"')
    dittos = len(re.findall(rf'(?m){delimiter} ?"(?= ?(?:{delimiter}|$))', text))
    for strict in () if quotes == dittos > 0 else (True,) if quotes % 2 else (True, False):
        reader = csv.reader(
            io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=strict
        )
        try:
            numbered = [(row, reader.line_num) for row in reader]
        except csv.Error:
            continue
        return [row for row, _ in numbered], [0, *(end for _, end in numbered)]
    return [line.split(delimiter) for line in text.split("\n")], []


def _unguarded(cell: str) -> str:
    """The cell without what kept it text in a spreadsheet: `'=1+1` or `="2-1"`.

    A whole number that was saved in scientific format, as `2.00E+00`, is that number again.
    """
    if _SCIENTIFIC.fullmatch(cell) and float(cell).is_integer():
        return str(int(float(cell)))
    if cell.startswith('="') and cell.endswith('"'):
        return tidy(cell[2:-1])
    return tidy(cell[1:]) if cell.startswith("'") and FORMULA.match(cell) else cell
