"""A workbook of rules, opened far enough to know which rules it extends."""

import re
from dataclasses import dataclass
from pathlib import Path

from gcwsim.errors import InputError
from gcwsim.rules.workbook.formulas import read_sheets
from gcwsim.rules.workbook.layout import SETTINGS, TEXT, Column
from gcwsim.rules.workbook.rows import Reading, Row, heading_key, rows_of
from gcwsim.tables.sheet import Sheet
from gcwsim.tables.text import read_bytes
from gcwsim.tables.workbook import MOST_WORKBOOK_BYTES

SETTING_COLUMNS = {heading: Column((heading,), TEXT) for heading in ("key", "value")}


@dataclass(frozen=True)
class Book:
    path: Path
    sheets: list[Sheet]

    @classmethod
    def open(cls, path: Path) -> "Book":
        return cls(path, read_sheets(read_bytes(path, MOST_WORKBOOK_BYTES), str(path)))

    def sheet(self, title: str) -> Sheet | None:
        """In any case or spacing. A copy, such as `map (2)`, is not the sheet itself."""
        key = heading_key(title.replace("(", ""))
        return next((s for s in self.sheets if heading_key(s.name.replace("(", "")) == key), None)

    def copies_of(self, title: str) -> list[Sheet]:
        """Those named as Excel, LibreOffice and Google Sheets name a copy."""
        name = re.escape(title)
        copy = re.compile(rf"{name}( \(\d+\)|_\d+| copy\d*)|copy of {name}", re.IGNORECASE)
        return [sheet for sheet in self.sheets if copy.fullmatch(sheet.name)]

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
