from fractions import Fraction

import pytest

from gcwsim.errors import InputError
from gcwsim.tables.labels import Odds, Span, code_key, parse_number, parse_odds, parse_span
from gcwsim.tables.text import decode, read_text
from tests.tables.fixtures import CIVIC, COMBAT, POLITICS, SUCCESS

SPANS = {
    "3": (3, 3), "3.0": (3, 3), "−1": (-1, -1), "2 – 4": (2, 4), "2 to 4": (2, 4), "-1-0": (-1, 0),
    "-3 - -1": (-3, -1), "10+": (10, None), "≥ 7": (7, None), ">7": (8, None), "<=2": (None, 2),
    "≤0": (None, 0), "<2": (None, 1), "2 or less": (None, 2), "01-05": (1, 5), "96-00": (96, 100),
    "1, 2": (1, 2),
}  # fmt: skip


@pytest.mark.parametrize("label", SPANS)
def test_spans(label):
    assert parse_span(label) == Span(*SPANS[label])


@pytest.mark.parametrize("label", ["", "roll", "4-2", "1,3", "1.5", "20%", "9" * 5000, "²x", "1 3"])
def test_what_is_no_span(label):
    assert parse_span(label) is None


def test_odds():
    assert parse_odds("< 1-1") == Odds(Fraction(1), True)
    assert parse_odds("3:2") == parse_odds("1.5 to 1") == Odds(Fraction(3, 2), False)
    assert parse_odds("4:1+") == Odds(Fraction(4), False)
    assert parse_odds("1:0") is parse_odds("4") is None


def test_spellings_of_a_result_share_a_key():
    assert code_key("1/2 d(−2) *") == code_key("½\u00a0D(-2)*")
    assert code_key("½ D(-2)") != code_key("½ D(+2)")
    assert code_key("1½") == code_key("1 1/2") != code_key("11/2")


def test_numbers():
    assert {parse_number(text) for text in ["1.5", "1,5", "1½", "3/2", "150%"]} == {Fraction(3, 2)}
    assert parse_number("1/0") is parse_number("3@") is parse_number("1e999999999") is None


def test_columns_and_rows_are_found_in_any_spelling():
    assert [CIVIC.column_index(label) for label in ["< 1:1", "1–1", "2:1", "4:1+"]] == [0, 1, 2, 4]
    assert [POLITICS.column_index(label) for label in ["LIMIT", "dur"]] == [1, 2]
    assert [POLITICS.row_index(label) for label in ["3", "5 – 8", "12"]] == [0, 1, 2]
    assert SUCCESS.row_index("-1") == 0


@pytest.mark.parametrize(
    ("grid", "label", "message"),
    [
        (CIVIC, "5-1", "no column '5-1'; choose from <1-1, 1-1"),
        (COMBAT, "1-2", "no column '1-2'"),
        (POLITICS, "d", "'doctrine' or 'duration'"),
        (POLITICS, "limmit", "did you mean 'limit'"),
    ],
)
def test_unknown_columns(grid, label, message):
    with pytest.raises(InputError, match=message):
        grid.column_index(label)


def test_with_cell_changes_one_cell_of_a_copy():
    changed = POLITICS.with_cell(2, 0, "9")
    assert (changed.column(2), POLITICS.column(2)) == (("9", "4", "2"), ("6", "4", "2"))


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding, newline):
    assert decode(f"½ D – 1{newline}x".encode(encoding), "f") == "½ D – 1\nx"


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "large.txt").write_bytes(b"x" * (1024 * 1024 + 1))
    (tmp_path / "map.png").write_bytes(b"\x89PNG\r\n\x1a\n" + bytes(range(256)))
    causes = {"large.txt": "1 MB", "map.png": "not a text", "larg.txt": "mean 'large", "": "folder"}
    for name, cause in causes.items():
        with pytest.raises(InputError, match=cause):
            read_text(tmp_path / name)
