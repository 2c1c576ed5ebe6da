"""Every way to cut a text into cells, the surest first. A file may need more than one."""

from collections.abc import Iterator
from dataclasses import replace

from gcwsim.tables.reading.finder import check_length
from gcwsim.tables.reading.markup import marked_up
from gcwsim.tables.reading.pasted import one_cell_a_line, roll_then_words
from gcwsim.tables.sheet import Sheet
from gcwsim.tables.split import delimited_sheets, spaced_sheets


def sheets_of(text: str) -> Iterator[Sheet]:
    """The text as HTML or wiki tables, cut at delimiters, as a paste, and cut at spaces."""
    file_lines: dict[int, int] = {}
    if page := marked_up(text):
        sheet, text = page
        file_lines = sheet.file_lines
        yield sheet
    check_length(sum(any(map(str.isalnum, line)) for line in text.split("\n")))
    for cut in (delimited_sheets, roll_then_words, spaced_sheets, one_cell_a_line):
        for sheet in cut(text):
            yield replace(sheet, file_lines=file_lines, lettered=False) if page else sheet
