"""Editing a workbook of rules as a person would."""

import openpyxl

from gcwsim.cli import main
from tests.tables.fixtures import Percentage, save_ods


class Editor:
    def __init__(self, path, *arguments):
        try:
            main(["new", str(path), *arguments])
        except SystemExit as leaving:
            assert not leaving.code
        self.path, self.book = path, openpyxl.load_workbook(path)

    @classmethod
    def open(cls, path):
        editor = cls.__new__(cls)
        editor.path, editor.book = path, openpyxl.load_workbook(path)
        return editor

    def header(self, sheet):
        return next(row for row in self.book[sheet].rows if row[0].value and row[1].value)

    def headings(self, sheet):
        return [cell.value for cell in self.header(sheet)]

    def rows(self, sheet):
        return list(self.book[sheet].iter_rows(min_row=self.header(sheet)[0].row + 1))

    def cell(self, sheet, name, heading):
        """Under this heading, in the first row that has `name` in one of its first two cells."""
        column = self.headings(sheet).index(heading)
        return next(r for r in self.rows(sheet) if name in (r[0].value, r[1].value))[column]

    def add(self, sheet, **values):
        self.book[sheet].append([values.pop(name, None) for name in self.headings(sheet)])
        assert not values

    def clear(self, sheet):
        self.book[sheet].delete_rows(self.header(sheet)[0].row + 1, 999)

    def save(self):
        self.book.save(self.path)
        return self.path

    def save_ods(self):
        def value(cell):
            is_percentage = cell.value is not None and cell.number_format.endswith("%")
            return Percentage(cell.value) if is_percentage else cell.value

        sheets = {s.title: [list(map(value, row)) for row in s.rows] for s in self.book}
        return save_ods(self.path.with_suffix(".ods"), sheets)
