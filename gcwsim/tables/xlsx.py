"""An openpyxl workbook as bytes."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl.drawing.spreadsheet_drawing import SpreadsheetDrawing
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


class _InMemory(ExcelWriter):
    """openpyxl passes each sheet through a temporary file, and crashes if the disk is full."""

    def write_worksheet(self, sheet: Any) -> None:
        writer = WorksheetWriter(sheet, BytesIO())
        writer.write()
        sheet._drawing, sheet._rels = SpreadsheetDrawing(), writer._rels
        self._archive.writestr(sheet.path[1:], writer.read())
        self.manifest.append(sheet)


def to_xlsx(book: Any) -> bytes:
    out = BytesIO()
    _InMemory(book, ZipFile(out, "w", ZIP_DEFLATED)).save()
    return out.getvalue()
