"""A map or a set-up from a CSV file or a sheet."""

import pytest

from gcwsim import InputError, load
from tests.rules.books import Editor

ISLAND = 'extends = "greece"\nmap.regions = "map.csv"\nsetup.units = "units.csv"'
UNITS = "region,type,count\nPort,brigade,2\nPeak,band,\n"
MAP = 'name,terrain,boxes,x,neighbours\nPort,urban,2,0.5,"Peak, Far"\nPeak,remote,1,1,Port\nFar,foreign,,2,Port\n'  # noqa: E501
REGIONS = [
    {"name": "Port", "terrain": "urban", "boxes": 2, "x": 0.5, "neighbours": ["Peak", "Far"]},
    {"name": "Peak", "terrain": "remote", "boxes": 1, "x": 1, "neighbours": ["Port"]},
    {"name": "Far", "terrain": "foreign", "x": 2, "neighbours": ["Port"]},
]
PLACED = [{"region": "Port", "type": "brigade", "count": 2}, {"region": "Peak", "type": "band"}]


@pytest.mark.parametrize(
    "text",
    [
        MAP,
        MAP.replace("\n", "\r\n").encode("utf-16"),
        MAP.replace('"Peak, Far"', "peak; FAR").replace("0.5", "5E-01") + "Total,,3,3.5,",
        "sep=;\nMy island;;\n\n"
        "Neighbors;Region;Terrain;Boxes;X;Notes\nPeak, Far;Port;URBAN;2,0;0,5;a\n"
        ";;;;;\nPort;Peak;Remote;1;1;\nPort;Far;foreign;0;2;\n",
        "| name | terrain | boxes | x | neighbours |\n|---|---|---|---|---|\n"
        "| Port | urban | 2 | .5 | Peak, Far |\n| Peak | remote | 1 | 1 | Port |\n"
        "| Far | foreign | | 2 | Port |",
    ],
)
def test_a_map_as_people_save_it(write, text):
    write(text, "map.csv")
    write(UNITS, "units.csv")
    assert load(write(ISLAND)) == load("greece", {"map.regions": REGIONS, "setup.units": PLACED})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (MAP.replace("remote", "hilly"), r"map.csv: cell B3: map.regions.Peak.terrain should"),
        (MAP.replace("Peak", "Top"), r"units.csv: cell A3: .*no Region is named 'Peak'"),
        ("Port,urban\n", "map.csv has no header"),
        ("", "map.csv has no header"),
        (MAP + "a,b\n" * 2000, "over the limit of 2,000 rows"),
    ],
    ids=range(5),
)
def test_errors_name_the_file_and_cell(write, text, cause):
    write(text, "map.csv")
    write(UNITS, "units.csv")
    with pytest.raises(InputError, match=cause):
        load(write(ISLAND))


def test_lists_from_sheets_with_edits_on_top(tmp_path, write):
    editor = Editor(tmp_path / "book.xlsx", "--extends", "algeria")
    editor.cell("map", "Batna", "x").value = 7
    editor.save()
    file = write(
        'extends = "algeria"\nmap = "book.xlsx"\nscenarios.1960.forces = "book.xlsx#Set-up 1954"'
    )
    rules = load(file, {"map.areas.Batna.y": 30})
    assert (rules["map.areas.Batna.x"], rules["map.areas.Batna.y"]) == (7, 30)
    assert rules["scenarios.1960.forces"] == rules["scenarios.1954.forces"]
    with pytest.raises(InputError, match="no sheet 'mpa'; did you mean 'map'"):
        load("algeria", {"map.areas": f"{editor.path}#mpa"})
