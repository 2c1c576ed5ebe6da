"""A workbook of rules, opened far enough to know which rules it extends."""

import re
from dataclasses import dataclass
from pathlib import Path

from gcwsim.errors import InputError
from gcwsim.rules.workbook.layout import SETTINGS, TEXT, Column
from gcwsim.rules.workbook.rows import Reading, Row, heading_key, rows_of
from gcwsim.tables.labels import tidy
from gcwsim.tables.sheet import Sheet
from gcwsim.tables.text import read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES, Workbook

SETTING_COLUMNS = {heading: Column((heading,), TEXT) for heading in ("key", "value")}


@dataclass(frozen=True)
class Book:
    path: Path
    workbook: Workbook

    @classmethod
    def open(cls, path: Path) -> "Book":
        data = read_bytes(path, MOST_WORKBOOK_BYTES)
        return cls(path, Workbook(data, str(path), marks_faults=True))

    def sheet(self, title: str) -> Sheet | None:
        """In any case or spacing. A copy, such as `map (2)`, is not the sheet itself."""
        key = heading_key(title.replace("(", ""))
        titles = (t for t in self.workbook.titles if heading_key(t.replace("(", "")) == key)
        return next(map(self.workbook.sheet, titles), None)

    def copies_of(self, title: str) -> list[str]:
        """The sheets that are named as Excel, LibreOffice and Google Sheets name a copy."""
        name = re.escape(title)
        copy = re.compile(rf"{name}( \(\d+\)|_\d+| copy\d*)|copy of {name}", re.IGNORECASE)
        return list(filter(copy.fullmatch, map(tidy, self.workbook.titles)))

    @property
    def holds_rules(self) -> bool:
        """A workbook of tables may have a sheet of its own called settings."""
        sheet = self.sheet(SETTINGS)
        texts = {
            text.lower() for line in (sheet.lines if sheet else ()) for text in line.cells.values()
        }
        return bool(texts & {"extends", "turn_limit"})

    def settings(self, reading: Reading) -> list[Row]:
        sheet = self.sheet(SETTINGS)
        return rows_of(sheet, SETTING_COLUMNS, reading) if sheet else []

    @property
    def extends(self) -> str:
        reading = Reading(self.path)
        for row in self.settings(reading):
            if row["key"].lower() == "extends" and (name := row.value("value", TEXT, reading)):
                return str(name)
        raise InputError(
            *reading.problems,
            f"{self.path}: sheet '{SETTINGS}' needs a row with the key extends, whose value "
            "names the rules that the workbook changes",
        )
