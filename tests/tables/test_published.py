"""Tables as they are published: each is read rightly, or refused, or named as left out."""

import pytest

from gcwsim import InputError, exact_odds

ROAD = "## Road\n\n|d6|Going|\n|-|-|\n|1-3|Dry|\n|4-6|Wet|\n\n"
# A file, and its last table's title, dice, columns and the chances of its last column.
FILES = {
    "a sentence names the dice": (
        "# Raid\n\nRoll 1d6, then add.\n\nSee 4.2.\n\n|Roll|Loot|\n|-|-|\n|1-4|No|\n|5-8|Yes|\n",
        ("Raid", "d6", "Loot", "No=2/3 Yes=1/3"),
    ),
    "a title above a sentence": (
        "FORD TABLE\nCheck at every river\nDie\tCrossing\n1-2\tNo\n3-6\tYes\n",
        ("FORD TABLE", "d6", "Crossing", "No=1/3 Yes=2/3"),
    ),
    "open ranges": (
        "Roll,Wind\n<1-2,Calm\n3-6+,Gale\n",
        ("table", "d6", "Wind", "Calm=1/3 Gale=2/3"),
    ),
    "a range to zero": (
        "Roll,Shot\n1-7,No\n8-0,Yes\n",
        ("table", "d10", "Shot", "No=7/10 Yes=3/10"),
    ),
    "rolls in a list": (
        '2d6,Luck\n"2, 12",Odd\n3-11,Even\n',
        ("table", "2d6", "Luck", "Odd=1/18 Even=17/18"),
    ),
    "negative rolls": (
        "d6-d6,Lead\n-5 to -1,Lost\n0 to +5,Kept\n",
        ("table", "d6-d6", "Lead", "Lost=5/12 Kept=7/12"),
    ),
    "rolls along the top and nothing else": (
        ROAD + "## Moves\n\n|1-2|3-5|6|\n|-|-|-|\n|0|1|2|\n",
        ("Moves", "d6", "Moves", "0=1/3 1=1/2 2=1/6"),
    ),
    "headings in groups": (
        "Die,Own,,Foe,\n,Foot,Horse,Foot,Horse\n1-3,1,2,0,1\n4-6,0,1,1,2\n",
        ("table", "d6", "Own Foot,Own Horse,Foe Foot,Foe Horse", "1=1/2 2=1/2"),
    ),
    "ranges with open ends": (
        "Result,Green,Guard\nRout,4 or less,2\nHold,5-9,3-7\nCharge,10+,8-12\n",
        ("table", "2d6", "Green,Guard", "Rout=1/36 Hold=5/9 Charge=5/12"),
    ),
    "ranges on different dice": (
        "Guard (d8),Green (d6),Fire\n1-2,1-4,Miss\n3-8,5-6,Hit\n",
        ("table (2)", "d6", "Green (d6)", "Miss=2/3 Hit=1/3"),
    ),
    "results that are ranges": (
        "d6,Wolves,Place\n1-3,1-2,Wood\n4-6,3-6,Hill\n",
        ("table", "d6", "Wolves,Place", "Wood=1/2 Hill=1/2"),
    ),
    "high before low": (
        "Levy,Max,Min\nFoot,8,2\nHorse,12,9\n",
        ("table", "2d6", "Levy", "Foot=13/18 Horse=5/18"),
    ),
    "header rows set apart": (
        "Open,1:1,2:1\n\nFort,2:1,3:1\n1-3,AR,NE\n4-6,NE,DR\n",
        ("table", "d6", "1:1,2:1", "NE=1/2 DR=1/2"),
    ),
    "ranges above a note": (
        "d6,Foot,Horse\nLose,1-3,1\nWin,4-6,2-6\nAt night, or in fog, roll again\n",
        ("table", "d6", "Foot,Horse", "Lose=1/6 Win=5/6"),
    ),
    "footnote marks and scientific format": (
        "Die,Hits\n1.00E+00,0\n2-5*,1\n6¹,2\n",
        ("table", "d6", "Hits", "0=1/6 1=2/3 2=1/6"),
    ),
    "a line of captions under the header rows": (
        "Open,1-1,2-1\nFort,2-1,3-1\nDie roll,Results,\n1-2,AR,NE\n3-6,NE,DR\n",
        ("table", "d6", "1-1,2-1", "NE=1/3 DR=2/3"),
    ),
    "the dice written down the side": (
        ",,1:1,2:1\n1d6,1-2,AR,NE\n,3-4,NE,DR\n,5-7,DR,DR\n",
        ("table", "d6", "1:1,2:1", "NE=1/3 DR=2/3"),
    ),
    "dots that lead to the result": (
        "Sky (d6)\n1-2 ..... Rain\n3-6 ..... Sun\n",
        ("Sky (d6)", "d6", "result", "Rain=1/3 Sun=2/3"),
    ),
    "low and high ground": (
        "d6,Low,High\n1-3,1,2\n4-6,3,4\n",
        ("table", "d6", "Low,High", "2=1/2 4=1/2"),
    ),
    "a grid of first and second die": (
        "First die / second die,1-2,3-6\n1-3,Mud,Inn\n4-6,Inn,Inn\n",
        ("table", "d66", "result", "Mud=1/6 Inn=5/6"),
    ),
    "merged cells on a page": (
        "<h1>Charts</h1><table><caption>Melee</caption><tr><th rowspan=2>Die<th colspan=2>Odds"
        "<tr><th>&lt;1:1<th>1:1<tr><td>1&ndash;2<td colspan=2>AR<sup>[1]</sup>"
        "<tr><td>3-5<td>NE<td rowspan=2>DR<tr><td>6<sup>2</sup><td>DR</table>\n",
        ("Melee", "d6", "<1:1,1:1", "AR=1/3 DR=2/3"),
    ),
    "a wiki with a cell on each line": (
        "== Fire ==\nRoll '''2d6''':\n{|\n|-\n! scope=col | Roll\n! Effect\n|-\n| 2–6\n"
        "| align=left | [[Miss|Wide]]\n|-\n| 7–13\n| '''Hit'''\n|}\n",
        ("Fire", "2d6", "Effect", "Wide=5/12 Hit=7/12"),
    ),
    "a paste of one column after another": (
        "Die\n1-2\n3-4\n5-6\n1:1\nAE\nAR\nDR\n2:1\nAR\nDR\nDR\n",
        ("table", "d6", "1:1,2:1", "AR=1/3 DR=2/3"),
    ),
    "a bulleted list": (
        "### Sky\nRoll a d6:\n\n- 1-2: Rain\n- **3-6** – Sun\n",
        ("Sky", "d6", "result", "Rain=1/3 Sun=2/3"),
    ),
    "a list, and then a table on other dice": (
        "## Omen\nRoll 1d4.\n1. Ill\n2. Ill\n3. Ill\n4. Fair\n\n"
        "|Roll|Sea|\n|-|-|\n|1-5|Flat|\n|6|Big|\n",
        ("table", "d6", "Sea", "Flat=5/6 Big=1/6"),
    ),
}


@pytest.mark.parametrize("kind", FILES)
def test_the_right_reading(kind):
    text, expected = FILES[kind]
    *_, table = exact_odds(text).tables.values()
    chances = " ".join(
        f"{result}={chance}" for result, chance in table.columns[-1].outcomes.items()
    )
    assert (table.title, table.dice.name, ",".join(table.grid.columns), chances) == expected
    assert not table.warnings


def test_a_result_that_wraps_onto_the_next_line():
    text = "d6 Event\n1-4 No unit may cross\nthe river\n5-6 Lose 1 step\nSee rule 12.\n"
    odds = exact_odds(text)
    assert odds.tables["table"].results == ["No unit may cross the river", "Lose 1 step"]
    assert "Not part of any table: 'See rule 12.' at line 5." in odds.summary


@pytest.mark.parametrize(
    "look_up",
    [
        "|Range in hexes|Shift|\n|-|-|\n|1-2|0|\n|3-6|1|\n",
        "|Game turn|1|2|3|4|5|6|\n|-|-|-|-|-|-|-|\n|Supply|3|3|2|2|1|1|\n",
        "|Morale|Modifier|\n|-|-|\n|1-3|0|\n|4-6|1|\n",
        "1. Move\n2. Fight\n3. Rally\n4. Rest\n",
    ],
)
def test_a_look_up_gets_no_odds_unless_dice_are_given(look_up):
    odds = exact_odds(f"{ROAD}## Aid\n\n{look_up}")
    assert list(odds.tables) == ["Road"]
    assert odds.notes[0].startswith("'Aid' at line 10 was left out")
    assert list(exact_odds(f"{ROAD}## Aid\n\n{look_up}", table="aid", dice="d6").tables) == ["Aid"]
    with pytest.raises(InputError, match=r"no dice table.*--dice"):
        exact_odds(look_up)


@pytest.mark.parametrize(
    ("rows", "why"),
    [
        ("|d6|X|\n|-|-|\n|1-3|a|\n|nat. 4|b|\n|5-6|c|\n", "'nat. 4' is not a roll"),
        ("|d6|X|\n|-|-|\n|1-3|a|\n|4-5|b|\n|nat. 6|c|\n", "'nat. 6' is not a roll"),
        ("|Low|High|X|\n|-|-|-|\n|n/a|2|a|\n|3|4|b|\n|5|6|c|\n", "'n/a 2' is not a roll"),
        ("|A|B|C|d6|\n|-|-|-|-|\n|1-2|1|1-3|a|\n|3-4|2-5|4-5|b|\n|5-6|6|six|c|\n", "'six' is not"),
        ("|d6!|X|\n|-|-|\n|1-3|a|\n|4+|b|\n", "not understood"),
        ("|Roll|X|\n|-|-|\n|1-4|a|\n|Otherwise|b|\n", "depends on the dice"),
        ('|d6|X|\n|-|-|\n|1-4|"|\n|5-6|b|\n', "ditto mark has no result"),
    ],
)
def test_one_unreadable_table_does_not_stop_the_others(rows, why):
    text = f"{ROAD}## Rally\n\n{rows}"
    odds = exact_odds(text)
    assert list(odds.tables) == ["Road"] and "1 table not read" in odds.summary
    assert why in odds.to_json()["unread"][0] and why in odds.summary
    with pytest.raises(InputError, match=why):
        exact_odds(text, table="Rally")


@pytest.mark.parametrize(
    "text",
    [
        "Die 1:2 1:1 2:1\n1-2 AE AR DR\n3-4 AE AR\n5 AR AR DR\n6 DR DR DE\n",
        "Die\n1:1\n2:1\n1\nAE\nAR\n2\nAE\nAR\n3\nAR\nDR\n4\nDR\n5\nDR\nDE\n6\nDE\nDE\n",
    ],
)
def test_a_paste_that_lost_a_cell_is_refused(text):
    with pytest.raises(InputError):
        exact_odds(text)


def test_the_reading_is_told():
    rows = "".join(f"{roll},AR,{'DR' if roll > 3 else 'NE'}\n" for roll in range(8))
    odds = exact_odds(f"Storm (1d6)\nOpen,1:1,2:1\nFort,2:1,3:1\n{rows}")
    (table,) = odds.to_json()["tables"].values()
    assert table["warnings"] == []
    assert table["reading"] == {
        "place": "cell A2",
        "layout": "the rolls run down the side",
        "dice_from": "named in the title",
        "rows_for_modifiers": ["0", "7"],
        "headers": {"Open": ["1:1", "2:1"], "Fort": ["2:1", "3:1"]},
        "losses": None,
    }
    assert all(part in odds.summary for part in ("named in the title", "0, 7", "Fort (2:1, 3:1)"))


def test_a_gap_in_one_column_of_ranges_is_warned_of():
    odds = exact_odds("d6,1:1,2:1,3:1\nLose,1-3,1-2,1\nDraw,4-5,4-5,2-3\nWin,6,6,4-6\n")
    assert list(map(str, odds.warnings["table"])) == [
        "The ranges give no result in column 2:1, roll 3."
    ]


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("a,b\n" * 20_001, "20,000 lines"),
        ("d6,x\n1-3,a\n4-6,b\n\n" * 201, "200 tables"),
        ("<table>" + "<tr><td colspan=999 rowspan=999>1" * 500 + "\n", "merged cells"),
        ("{|\n|" + "{{a|" * 600 + "\n|}\n", "wiki tables"),
    ],
    ids=range(4),
)
def test_the_limits(text, limit):
    with pytest.raises(InputError, match=limit):
        exact_odds(text)
