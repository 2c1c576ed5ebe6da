import datetime as dt
import zipfile

import pytest
from openpyxl import load_workbook

from gcwsim import load
from gcwsim.errors import InputError
from gcwsim.tables.reader import read_contents, read_table, read_tables
from tests.tables.fixtures import (
    CIVIC,
    COMBAT,
    KINETIC,
    POLITICS,
    Percentage,
    grid_of,
    save_ods,
    save_xlsx,
    with_headings,
)


@pytest.fixture(params=[save_xlsx, save_ods])
def saved(request, tmp_path):
    """Saves sheets under a name that says nothing of the format."""
    return lambda **sheets: request.param(tmp_path / "book.data", sheets)


def test_numbers_titles_and_margins(saved):
    lines = [[None, *(float(c) if c.isdigit() else c for c in line)] for line in COMBAT.lines()]
    path = saved(notes=[["Ask Brian"]], empty=[], fire=[[None], [None, "Draft"], [None], *lines])
    assert read_tables(path) == read_tables(path.read_bytes()) == [COMBAT]
    assert read_table(path).title == "Draft"


@pytest.mark.parametrize(
    "mangle",
    [lambda n: dt.date(2026, n, 1), lambda n: dt.date(2026, 1, n), lambda n: dt.time(n, 1)],
)
def test_real_dates_and_times(saved, mangle):
    path = saved(crt=with_headings(KINETIC, "<1-1", *map(mangle, range(1, 5))))
    assert read_table(path, like=KINETIC) == KINETIC


def test_percentages_and_dated_rolls(saved):
    rolls = [dt.date(2026, 2, 4), dt.date(2026, 5, 8), dt.date(2026, 9, 12)]
    rows = zip(rolls, POLITICS.column(0), [0.2, 0.25, 0.3], [6, 4, 2], strict=True)
    assert read_table(saved(p=[POLITICS.lines()[0], *rows]), like=POLITICS) == POLITICS


def test_a_percentage_is_read_as_its_cell_shows_it(saved):
    path = saved(
        p=[["d6", "losses"], ["1-2", 1], ["3-4", Percentage(1)], ["5-6", Percentage(0.07)]]
    )
    assert read_table(path).column(0) == ("1", "100%", "7%")


def test_a_result_that_became_a_date(saved):
    like = grid_of("roll|loss\n1-3|1/2\n4-6|0/1")
    path = saved(crt=[["roll", "loss"], ["1-3", dt.date(2026, 1, 2)], ["4-6", "0/1"]])
    assert read_table(path, like=like) == like
    with pytest.raises(InputError, match=r"cell B2 of sheet 'crt'.*1-2 or 2-1"):
        read_table(path)


def test_choosing_a_sheet(saved):
    path = saved(civic=CIVIC.lines(), Kinetic=KINETIC.lines())
    assert [grid.title for grid in read_tables(path)] == ["civic", "Kinetic"]
    assert read_table(path, sheet="kinetic") == KINETIC
    assert read_table(path, like=KINETIC, name="kinetic") == KINETIC
    with pytest.raises(InputError, match="did you mean 'civic'"):
        read_table(path, sheet="civc")
    with pytest.raises(InputError, match="holds 2 tables"):
        read_table(path, like=grid_of(KINETIC.to_text()), name="guerrilla")


def edited(tmp_path, edit):
    path = save_xlsx(tmp_path / "book.xlsx", {"crt": KINETIC.lines()})
    book = load_workbook(path)
    edit(book.active)
    book.save(path)
    return path


def test_a_merged_result_fills_its_cells(tmp_path):
    assert read_table(edited(tmp_path, lambda sheet: sheet.merge_cells("B2:C3"))) == KINETIC


def test_a_merged_result_in_an_ods_file_fills_its_cells(tmp_path):
    lines = [list(line) for line in KINETIC.lines()]
    lines[1][2] = lines[2][1] = lines[2][2] = None
    path = save_ods(tmp_path / "book.ods", {"other": [["x"]], "crt": lines})
    cell = b"><text:p>MD+"
    spans = b' table:number-rows-spanned="2" table:number-columns-spanned="2"'
    assert read_table(repacked(path, lambda xml: xml.replace(cell, spans + cell, 1))) == KINETIC


def test_a_stray_cell_in_the_far_corner(tmp_path):
    with pytest.raises(InputError, match="1,000,000 cells"):
        read_table(edited(tmp_path, lambda sheet: sheet.cell(1_048_576, 16_384, "x")))


def with_a_far_cell(path, title, **sheets):
    book = load_workbook(save_xlsx(path, {title: [["to do"]], **sheets}))
    book[title].cell(1_048_576, 16_384, "x")
    book.save(path)
    return path


def test_a_search_passes_over_a_sheet_with_a_far_cell_and_says_so(tmp_path):
    path = with_a_far_cell(tmp_path / "book.xlsx", "notes", crt=KINETIC.lines())
    grid, contents = read_table(path, like=KINETIC, name="kinetic"), read_contents(path)
    assert [grid] == contents.grids == [KINETIC]
    for note in (grid.notes[0], contents.left_out[0]):
        assert "not searched" in note and "sheet 'notes'" in note


def test_a_search_for_a_list_passes_over_a_sheet_with_a_far_cell(tmp_path):
    path = with_a_far_cell(tmp_path / "book.xlsx", "notes", mine=[["table", "die"], ["civic", 1]])
    rules = load("greece", {"modifiers": str(path)})
    assert rules.values.modifiers[0].die == 1 and "sheet 'notes'" in rules.notes[0]


def test_another_table_is_not_taken_for_one_whose_sheet_cannot_be_read(tmp_path):
    path = with_a_far_cell(tmp_path / "book.xlsx", "New Kinetic CRT", old=KINETIC.lines())
    with pytest.raises(InputError, match=r"sheet 'New Kinetic CRT'.* 1,000,000 cells"):
        read_table(path, name="kinetic")


def repacked(path, change):
    with zipfile.ZipFile(path) as package:
        members = {name: package.read(name) for name in package.namelist()}
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as package:
        for name, content in members.items():
            package.writestr(name, change(content))
    return path


def test_an_ods_cell_repeated_without_end(tmp_path):
    path = save_ods(tmp_path / "book.ods", {"crt": KINETIC.lines()})
    filled = b'repeated="16384" office:value-type="float" office:value="1"'
    with pytest.raises(InputError, match="1,000,000 cells"):
        read_table(repacked(path, lambda xml: xml.replace(b'repeated="16384"', filled)))


def test_a_text_repeated_down_an_ods_sheet_counts_only_if_that_is_read(tmp_path):
    path = save_ods(tmp_path / "book.ods", {"notes": [["long " * 6000]], "crt": KINETIC.lines()})
    row = b"<table:table-row"
    repacked(path, lambda xml: xml.replace(row, row + b' table:number-rows-repeated="400"', 1))
    assert read_table(path, sheet="crt") == read_table(path) == KINETIC
    with pytest.raises(InputError, match=r"sheet 'notes'.* 10,000,000 characters"):
        read_table(path, sheet="notes")


@pytest.mark.parametrize("part", ["sharedStrings.xml", "texts.xml"])
def test_a_shared_text_counts_in_every_cell_that_shows_it(tmp_path, part):
    path = save_xlsx(tmp_path / "book.xlsx", {"notes": [[7777]] * 400, "crt": KINETIC.lines()})
    repacked(path, lambda xml: xml.replace(b't="n"><v>7777<', b't="s"><v>0<'))
    link = f'<Relationship Id="texts" Type="http://x/sharedStrings" Target="{part}"/>'.encode()
    repacked(path, lambda xml: xml.replace(b"</Relationships>", link + b"</Relationships>"))
    with zipfile.ZipFile(path, "a") as package:
        package.writestr(f"xl/{part}", f"<sst><si><t>{'long ' * 6000}</t></si></sst>")
    assert read_table(path, sheet="crt") == read_table(path) == KINETIC
    with pytest.raises(InputError, match=r"sheet 'notes'.* 10,000,000 characters"):
        read_table(path, sheet="notes")


def test_a_text_merged_over_many_cells_counts_for_each(tmp_path):
    def add_note(sheet):
        sheet["A20"] = "long " * 6000
        sheet.merge_cells("A20:T39")

    with pytest.raises(InputError, match="10,000,000 characters"):
        read_table(edited(tmp_path, add_note))


def test_a_flood_of_empty_elements_is_refused(tmp_path):
    path = save_xlsx(tmp_path / "book.xlsx", {"crt": KINETIC.lines()})
    repacked(path, lambda xml: xml.replace(b"</row>", b"<c/>" * 3_000_000 + b"</row>", 1))
    with pytest.raises(InputError, match="3,000,000 XML elements"):
        read_table(path)


def test_files_too_large_damaged_or_of_another_kind(tmp_path):
    path = save_xlsx(tmp_path / "book.xlsx", {"crt": KINETIC.lines()})
    whole = path.read_bytes()
    swollen = repacked(path, lambda xml: xml + b" " * 7_000_000).read_bytes()
    with zipfile.ZipFile(path, "w") as package:
        package.writestr("word/document.xml", "<a/>")
    causes = {
        swollen: "50 MB",
        whole + bytes(10 * 1024 * 1024): "10 MB",
        whole[:900]: "damaged",
        path.read_bytes(): "paste its table",
        b"\xd0\xcf\x11\xe0" + bytes(99): "save it as xlsx",
    }
    for data, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_tables(data)
