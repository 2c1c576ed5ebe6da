import pytest
from openpyxl import load_workbook

from gcwsim.errors import InputError
from gcwsim.tables.grid import Grid
from gcwsim.tables.reader import read_table, read_tables
from gcwsim.tables.writer import csv_safe, to_markdown, write_tables
from tests.tables.fixtures import ALL, CIVIC

AWKWARD = Grid(
    ("=1+1", "<script>", "a|b"),
    ("1-2", "3", "4", "5-6"),
    (
        ("=1+1", "@SUM(A1)", "+1"),
        ('say "no", twice; or not', "'=2", "back\\slash\\"),
        ("**x**", "&amp;", "<b>[x](y)</b>"),
        ("-", "", '="x"'),
    ),
)


@pytest.mark.parametrize("suffix", ["csv", "tsv", "md", "txt", "xlsx"])
@pytest.mark.parametrize("grid", [*ALL, AWKWARD], ids=lambda grid: grid.columns[-1])
def test_what_is_written_reads_back(tmp_path, grid, suffix):
    write_tables({"table": grid}, tmp_path / f"t.{suffix}")
    assert read_table(tmp_path / f"t.{suffix}") == grid


def test_a_workbook_holds_only_text(tmp_path):
    write_tables({"civic": CIVIC, "a/b": AWKWARD}, tmp_path / "t.xlsx")
    book = load_workbook(tmp_path / "t.xlsx")
    cells = [cell for sheet in book for row in sheet.rows for cell in row if cell.value]
    assert {(cell.data_type, cell.number_format) for cell in cells} == {("s", "@")}
    assert book.sheetnames == ["civic", "a_b"]
    assert read_tables(tmp_path / "t.xlsx") == [CIVIC, AWKWARD]


def test_formulas_and_markup_are_disarmed():
    for text in ["=1+1", "+A1", "-2+3", "@x", "\t=1", " =1", "\r=1"]:
        assert csv_safe(text) == "'" + text
    for text in ["-1", "-0.25", "-", "2-1", "", "'tis"]:
        assert csv_safe(text) == text
    assert "<" not in to_markdown(AWKWARD)


def test_nothing_is_overwritten_or_half_written(tmp_path):
    (tmp_path / "t.csv").write_text("mine")
    for name, cause in {"t.csv": "exists", "t.pdf": "must end in", "no/t.csv": "written"}.items():
        with pytest.raises(InputError, match=cause):
            write_tables({"civic": CIVIC}, tmp_path / name)
    with pytest.raises(InputError, match="one table"):
        write_tables({"a": CIVIC, "b": CIVIC}, tmp_path / "two.csv")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
