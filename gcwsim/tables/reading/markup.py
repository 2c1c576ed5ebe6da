"""The tables of an HTML page or of wiki text, as a sheet of cells."""

import re
from collections.abc import Iterable, Iterator
from itertools import product
from typing import Any, NamedTuple

from gcwsim.errors import InputError
from gcwsim.tables.grid import MOST_COLUMNS, MOST_ROWS
from gcwsim.tables.labels import tidy
from gcwsim.tables.sheet import Line, Sheet

MOST_MERGED_CELLS = 200_000
LONGEST_WIKI_TABLES, MOST_WIKI_MARKS = 100_000, 1_000
_HTML_TABLE = re.compile(r"<table[\s>]", re.IGNORECASE)
_WIKI_TABLE = re.compile(r"(?m)^[ \t:]*\{\|")
_HEADINGS = {"h1", "h2", "h3", "h4", "h5", "h6", "caption"}
_INLINE = {
    "a",
    "abbr",
    "b",
    "code",
    "em",
    "font",
    "i",
    "small",
    "span",
    "strong",
    "sub",
    "sup",
    "u",
}
_UNSEEN = (
    "//comment() | //script | //style | //head | //sup[starts-with(normalize-space(), '[')]"
    # A raised number points to a footnote, unless it is the top of a fraction.
    " | //sup[number() = number() and not(following-sibling::sub)]"
)
_BOLD_OPENING = "//p[not(ancestor::table)]/node()[1][self::b or self::strong][text()][not(*)]"


class _Cell(NamedTuple):
    text: str
    rowspan: object
    colspan: object


class _Page:
    """Tables and the text between them, set out line by line."""

    def __init__(self) -> None:
        self.sheet = Sheet([], lettered=False)
        self.text: list[str] = []

    def write(self, text: str, file_line: int) -> None:
        """Add some lines. A `\\r` begins a line of the page, but not of the file."""
        for offset, written in enumerate(text.split("\n")):
            for line in written.split("\r"):
                self._add({0: tidy(line)} if tidy(line) else {}, line, file_line + offset)

    def table(self, rows: Iterable[tuple[int, list[_Cell]]]) -> None:
        covered, rows = dict[tuple[int, int], str](), list(rows)
        for index, (file_line, row) in enumerate(rows):
            number, column, cells = len(self.text), 0, {}
            for cell in row:
                while (number, column) in covered:
                    column += 1
                down = _span(cell.rowspan, min(MOST_ROWS, len(rows) - index))
                across = _span(cell.colspan, MOST_COLUMNS + 1)
                if cell.text:
                    cells[column] = cell.text
                if down * across > 1:
                    places = product(range(number, number + down), range(column, column + across))
                    covered.update(dict.fromkeys(places, cell.text))
                if len(covered) + len(self.sheet.merged) > MOST_MERGED_CELLS:
                    raise InputError(f"is over the limit of {MOST_MERGED_CELLS:,} merged cells")
                column += across
            self._add(cells, "", file_line)
        self.sheet.merged |= covered
        self.text.append("")

    def _add(self, cells: dict[int, str], text: str, file_line: int) -> None:
        if cells:
            self.sheet.lines.append(Line(len(self.text), cells))
            self.sheet.file_lines[len(self.text)] = file_line
        self.text.append(text)


def marked_up(text: str) -> tuple[Sheet, str] | None:
    """The sheet of a page that has tables in markup, and its other text on the same lines."""
    page = _Page()
    if _WIKI_TABLE.search(text):
        _read_wiki(text, page)
    elif _HTML_TABLE.search(text):
        _read_html(text, page)
    else:
        return None
    return page.sheet, "\n".join(page.text)


def _span(value: object, most: int) -> int:
    digits = re.match(r"\s*([0-9]{1,9})", str(value))
    return min(max(int(digits[1]), 1), most) if digits else 1


def _read_html(text: str, page: _Page) -> None:
    from lxml import etree

    parser = etree.HTMLParser(encoding="utf-8", remove_pis=True)
    root = etree.fromstring(text.encode(errors="replace"), parser)
    if root is None:
        return
    for element in root.xpath(_UNSEEN):
        # Its line ends stay, so that the lines after it can be counted.
        ends = re.sub(
            r"[^\n]", "", "".join(element.itertext()) if len(element) else element.text or ""
        )
        element.clear(keep_tail=True)
        element.tail = ends + (element.tail or "")
    for element in root.xpath(_BOLD_OPENING):
        element.text = f"**{element.text}**"
    for element in root.iter("br"):
        is_in_cell = element.getparent().tag in ("td", "th")
        element.text = " " if is_in_cell else "\r"
    etree.strip_tags(root, etree.Comment, "br", *_INLINE)
    _walk(root, page)


def _walk(element: Any, page: _Page) -> None:
    line = (element.sourceline or 1) - 1
    # A table that holds tables only lays out the page.
    if element.tag == "table" and element.find(".//table") is None:
        for caption in element.iter("caption"):
            _walk(caption, page)
        page.table(((row.sourceline or 1) - 1, _html_row(row)) for row in element.iter("tr"))
    elif element.tag in _HEADINGS:
        page.write("# " + _inner_text(element), line)
    else:
        is_numbered = element.tag == "ol"
        _write_stripped(element.text or "", line, page)
        for number, child in enumerate(element, start=1):
            if is_numbered and child.find(".//table") is None:
                page.write(f"{number}. {_inner_text(child)}", (child.sourceline or 1) - 1)
                continue
            _walk(child, page)
            if (child.tail or "").strip():
                _write_stripped(child.tail, _last_line(child), page)


def _write_stripped(text: str, file_line: int, page: _Page) -> None:
    page.write(text.strip(), file_line + text.count("\n") - text.lstrip().count("\n"))


def _last_line(element: Any) -> int:
    """The line of the file on which an element ends."""
    if len(element):
        return _last_line(element[-1]) + (element[-1].tail or "").count("\n")
    return int((element.sourceline or 1) - 1 + (element.text or "").count("\n"))


def _html_row(row: Any) -> list[_Cell]:
    cells = row.iter("td", "th")
    return [_Cell(_inner_text(cell), cell.get("rowspan"), cell.get("colspan")) for cell in cells]


def _inner_text(element: Any) -> str:
    return tidy(" ".join(element.itertext()))


def _read_wiki(text: str, page: _Page) -> None:
    lines, at, size, marks = text.split("\n"), 0, 0, 0
    while at < len(lines):
        if not _WIKI_TABLE.match(lines[at]):
            heading = lines[at].startswith("==")
            plain = lines[at].replace("'''", "**").replace("''", "")
            page.write("# " + lines[at].strip("= ") if heading else plain, at)
            at += 1
            continue
        ends = (i for i in range(at, len(lines)) if lines[i].lstrip().startswith("|}"))
        end = next(ends, len(lines))
        body = [line.strip() for line in lines[at + 1 : end]]
        source = "\n".join(["{|", *(line for line in body if not line.startswith("|+")), "|}"])
        # The parser's time grows with the square of the marks that are never closed.
        size, marks = size + len(source), marks + len(re.findall(r"[<{]|\[+", source))
        if size > LONGEST_WIKI_TABLES or marks > MOST_WIKI_MARKS:
            raise InputError(
                f"is over the limit for wiki tables of {LONGEST_WIKI_TABLES:,} letters, with "
                f"{MOST_WIKI_MARKS:,} links, tags and templates"
            )
        for caption in (line for line in body if line.startswith("|+")):
            page.write("# " + _wiki_text(caption[2:].rpartition(" | ")[2][:500]), at)
        page.table((at, row) for row in _wiki_rows(source))
        at = end + 1


def _wiki_rows(source: str) -> Iterator[list[_Cell]]:
    import mwparserfromhell

    def tags(code: Any) -> list[Any]:
        return code.filter_tags(recursive=False)

    def cells(parent: Any) -> list[_Cell]:
        found = []
        for cell in (tag for tag in tags(parent.contents) if tag.tag in ("td", "th")):
            spans = (cell.get(name).value if cell.has(name) else 1 for name in _Cell._fields[1:])
            found.append(_Cell(_wiki_text(str(cell.contents)), *spans))
        return found

    for table in tags(mwparserfromhell.parse(source, skip_style_tags=True)):
        # The first row needs no mark of its own.
        rows = [table, *(tag for tag in tags(table.contents) if tag.tag == "tr")]
        yield from filter(None, map(cells, rows))


def _wiki_text(source: str) -> str:
    import mwparserfromhell

    source = re.sub(r"<br ?/?>", " ", re.sub(r"'{2,}|<ref[^<>]*>[^<]*</ref>", "", source))
    if not re.search(r"[<{\[&]", source):
        return tidy(source)
    # A template's meaning is on its wiki, so it is kept as it is written.
    code = mwparserfromhell.parse(source, skip_style_tags=True)
    return tidy(source if code.filter_templates() else code.strip_code())
