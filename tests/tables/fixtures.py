"""Tables for the tests, and ways to save them as other programs do."""

import datetime as dt

from gcwsim.tables.grid import Grid


def grid_of(text, title=""):
    """A Grid from bars, without the reader that the tests are checking."""
    header, *rows = (
        [cell.strip() for cell in line.split("|")] for line in text.strip().split("\n")
    )
    cells = tuple(tuple(row[1:]) for row in rows)
    return Grid(tuple(header[1:]), tuple(row[0] for row in rows), cells, header[0], title)


CIVIC = grid_of(
    """
    die roll | <1-1    | 1-1     | 2-1     | 3-1       | 4-1
    1        | ½ D(-1) | ½ D(-1) | D(-1)   | ½ D(-2) * | ½ D(-2) *
    2        | ½ D(-1) | ½ D(-1) | D(-1)   | D(-1)     | ½ D(-2) *
    3        | A(-1)   | ½ A(+1) | ½ D(-1) | ½ D(-1)   | D(-1)
    4        | A(-1)   | ½ A(-1) | ½ A(+1) | ½ A(+1)   | ½ D(+1)
    5        | ½ A(-2) | A(-1)   | A(-1)   | A(-1)     | ½ A(+1)
    6        | ½ A(-2) | ½ A(-2) | ½ A(-2) | ½ A(-2)   | A(-1)
    """,
    "Civic Action CRT",
)
KINETIC = grid_of(
    """
    die roll | <1-1 | 1-1 | 2-1 | 3-1 | 4-1
    1        | MD+  | MD+ | MD+ | OK+ | OK+
    2        | MD+  | MD+ | OK+ | OK+ | OK+
    3        | MD+  | EA  | EA  | EA  | EA
    4        | MD+  | EA  | EA  | EA  | VE*
    5        | MD+  | EA  | EA  | VE* | VE*
    6        | EA   | EA  | VE* | VE* | VE*
    """,
    "Kinetic CRT",
)
COMBAT = grid_of(
    """
    die roll | 1 | 2-4 | 5-8 | 9-15 | 16-24 | 25-36 | 37-50 | 51+
    1        | - | -   | -   | -    | 1     | 1     | 1     | 2
    2        | - | -   | -   | 1    | 1     | 1     | 2     | 2
    3        | - | -   | 1   | 1    | 2     | 2     | 2     | 3
    4        | - | 1   | 1   | 2    | 2     | 2     | 3     | 4
    5        | 1 | 1   | 2   | 2    | 2     | 3     | 4     | 4
    6        | 1 | 2   | 2   | 2    | 3     | 4     | 4     | 5
    """,
    "Combat Results Table",
)
POLITICS = grid_of(
    """
    roll | doctrine      | limit | duration
    2-4  | Tight Defence | 20%   | 6
    5-8  | Area Defence  | 25%   | 4
    9-12 | Aggressive    | 30%   | 2
    """,
    "Politics Table",
)
SUCCESS = grid_of("roll|result\n-1|0+\n0|0+\n1|1+\n2|1\n3|1\n4|2\n5|2\n6|3@\n7|4@\n8|5@")
EVENTS = grid_of("roll|event|amount\n11-26|none|-\n31-36|arms|2d6\n41-66|debate|1d6")
SIEGE = grid_of("2d6|1:2|1:1|3:2\n2-5|Rout|Rout|Hold\n6-8|Rout|Hold|Breach\n9+|Hold|Breach|Sack")
ALL = [CIVIC, KINETIC, COMBAT, POLITICS, SUCCESS, EVENTS, SIEGE]


def joined(lines, delimiter=","):
    return "".join(delimiter.join(line) + "\n" for line in lines)


def with_headings(grid, *headings):
    return [(grid.corner, *headings), *grid.lines()[1:]]


class Percentage(float):
    """A number that its cell shows as a percentage."""


def save_xlsx(path, sheets):
    from openpyxl import Workbook

    book = Workbook()
    book.remove(book.active)
    for name, lines in sheets.items():
        sheet = book.create_sheet(name)
        for line in lines:
            sheet.append(list(line))
            for column, value in enumerate(line, 1):
                if isinstance(value, Percentage):
                    sheet.cell(sheet.max_row, column).number_format = "0%"
    book.save(path)
    return path


def save_ods(path, sheets):
    from odf.opendocument import OpenDocumentSpreadsheet
    from odf.table import Table, TableCell, TableRow

    book = OpenDocumentSpreadsheet()
    for name, lines in sheets.items():
        table = Table(name=name)
        for line in lines:
            row = TableRow()
            for value in line:
                row.addElement(_ods_cell(value))
            # LibreOffice pads every row and every sheet to its full size.
            row.addElement(TableCell(numbercolumnsrepeated=16000))
            table.addElement(row)
        padding = TableRow(numberrowsrepeated=1_048_000)
        padding.addElement(TableCell(numbercolumnsrepeated=16384))
        table.addElement(padding)
        book.spreadsheet.addElement(table)
    book.save(str(path))
    return path


def _ods_cell(value):
    from odf.table import TableCell
    from odf.text import P

    if value is None:
        return TableCell()
    if isinstance(value, dt.date):
        return TableCell(valuetype="date", datevalue=value.isoformat())
    if isinstance(value, dt.time):
        return TableCell(valuetype="time", timevalue=f"PT{value.hour:02}H{value.minute:02}M00S")
    if isinstance(value, Percentage):
        return TableCell(valuetype="percentage", value=value)
    if not isinstance(value, str):
        return TableCell(valuetype="float", value=value)
    cell = TableCell(valuetype="string")
    cell.addElement(P(text=value))
    return cell
