"""Where two readings fit, the plausible one wins; where none does, the refusal names the cause."""

import pytest

from gcwsim import InputError, exact_odds
from gcwsim.tables.reader import read_table
from tests.tables.test_losses import losses

MORALE = (
    "\n| d6 | Foot | Horse |\n|---|---|---|\n| 1-3 | Holds | Flees |\n| 4-6 | Flees | Rides |\n"
)
COSTS = "<table>\n<tr>\n<td>Ground</td>\n<td>Cost</td>\n</tr>\n<tr><td>Bog<td>3\n</tr>\n</table>\n"
WRAPPED = "RAID\nDie\nRoll\n-1 or\nless\n0 1 to\n2 3 or\nhigher\n"
PAIRS = "1-2 3r-0 2r-1 1-1 1-2\n3-4 2r-0 1r-1 1-2r 0-2r\n5-6 1r-0 0-1 0-3r 0-4r\n"


@pytest.mark.parametrize(
    ("cells", "totals"),
    [
        ("1A|1D/R|2D/R", [1, 3]),
        ("NE|1D/R|2D/R", [0, 3]),
        ("AR|1D/R|2D/R2", [0, 3]),
        ("A2|A1 D3 R|D1 (R)", [3, 4]),
        ("A1 R|A1/D1/R|D2 retreat", [2, 3]),
        ("R 1A|R|2D *", [1, 2]),
        ("1D/-|-/1D|-/2D", [1, 3]),
        ("2D/1|1/1D|0/1", [3, 3]),
        ("1A|1/1|1D/R", [None, None]),
        ("1D|2D|3D", []),
    ],
)
def test_a_slash_or_a_retreat_beside_a_side_s_code(cells, totals):
    assert losses(cells) == totals


def test_the_text_above_settles_that_a_slash_divides_the_sides():
    assert losses("2D/R|1D/R|NE", "Attacker / Defender\n") == [3, 0]


def test_headings_that_wrap_word_by_word():
    grid = read_table(WRAPPED + PAIRS)
    assert (grid.title, grid.columns) == ("RAID", ("-1 or less", "0", "1 to 2", "3 or higher"))
    assert grid.column(1) == ("2r-1", "1r-1", "0-1")


@pytest.mark.parametrize(
    "text",
    [
        "RAID\nDie\nweak or\nnone\neven very\nstrong\nmost\n" + PAIRS,
        "RAID\nDie\nvery\nweak\nstrong\n1-3 3r-0 2r-1\n4-6 2r-0 1r-1\n",
        "Die\nShort\nrange\nLong\nrange\n1-2 Miss Miss\n3-4 Hit Miss\n5-6 Hit Hit\n",
    ],
)
def test_a_row_of_results_is_not_one_result(text):
    with pytest.raises(InputError, match="several results, but no header"):
        exact_odds(text)


@pytest.mark.parametrize(
    ("text", "first_row"),
    [
        ("Die 1-1 2-1 3-1\n1-2 AE (A1) EX\n3-4 (A1) EX DR\n5-6 EX DR (D2)\n", ("AE", "(A1)", "EX")),
        ("Die (d6) 1-1 2-1\n1-2 AE *\n3-4 AR (1)\n5-6 EX DR\n", ("AE", "*")),
        ("Die 1-1 2-1\n1-2 A (-1) D (-1)\n3-4 AR D (-2)\n5-6 EX DR\n", ("A (-1)", "D (-1)")),
        ("d6 Sky today\n1-2 Heavy rain\n3 Light rain\n4-6 Heavy snow\n", ("Heavy rain",)),
    ],
)
def test_the_count_of_cells_shows_what_a_space_divides(text, first_row):
    assert read_table(text).cells[0] == first_row


@pytest.mark.parametrize("header", ["d6,Sky,,", "d6,Sky,d6,", "d6,Sky,,Sky", "d6,Sky"])
def test_a_list_folded_under_blank_headings(header):
    grid = read_table(f"{header}\n1,Fog,4,Sun\n2,Rain,5,Sun\n3,Rain,6,Gale\n")
    assert grid.columns == ("Sky",)
    assert grid.column(0) == ("Fog", "Rain", "Rain", "Sun", "Sun", "Gale")


@pytest.mark.parametrize(
    "above",
    [COSTS, f"<div>\n{COSTS}</div>\n\n<!-- a\nb -->\nx<br>y\n", f"{COSTS}<script>\na\n</script>\n"],
)
def test_the_place_after_html_is_the_line_in_the_file(above):
    text = f"{above}\n## Morale\n{MORALE}"
    line = text[: text.index("| d6")].count("\n") + 1
    assert read_table(text).reading.place == f"line {line}"


@pytest.mark.parametrize(
    ("above", "title"),
    [
        ("**Gun Fire**, for use against all troops that are in the open, but\nnot tanks.", None),
        ("**Gun Fire.** Use it against all troops in the open, but\nnot on the tank table", None),
        ("*Gun Fire*: for use against troops" + " in the open" * 30, None),
        ("Gun Fire\n\n**Modifiers:** add 1 in woods.", None),
        ("**Table 3.** Gun Fire", "Table 3. Gun Fire"),
        ("# Rules\n\n**Gun Fire** is for use against\ntroops.", "Rules"),
    ],
)
def test_a_title_that_opens_a_paragraph(above, title):
    text = f"{above}\n{MORALE}\n## Rally\n{MORALE}"
    assert list(exact_odds(text, table="gun").tables) == [title or "Gun Fire"]


def test_latex_is_named_as_the_cause_and_other_tables_are_read():
    latex = "\\begin{tabular}{ll}\nd6 & Sky \\\\\n1-3 & Heavy rain \\\\\n4-6 & Fog \\\\\n"
    with pytest.raises(InputError, match=r"line 1: .* LaTeX"):
        exact_odds(latex)
    odds = exact_odds(f"## Morale\n{MORALE}\n{latex}")
    assert list(odds.tables) == ["Morale"] and "LaTeX" in odds.unread[0]
