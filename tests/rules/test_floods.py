"""A small file cannot take much memory or time."""

import difflib
import tomllib

import pytest

from gcwsim import InputError, load
from gcwsim.experiments.mixes import load_mixes
from gcwsim.games import GAMES
from gcwsim.gate.schema import parse_gate
from gcwsim.rules.files import parse_value, read_toml
from tests.rules.books import Editor
from tests.tables.test_workbook import repacked

GREECE = 'extends = "greece"\n'
READERS = {
    "rules": load,
    "policy": GAMES["greece"].players[0].load,
    "mix": lambda path: load_mixes(GAMES["greece"], path),
    "gate": parse_gate,
}


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("save", [Editor.save, Editor.save_ods])
def test_a_sheet_that_is_not_used_does_not_matter(tmp_path, save):
    mine = Editor(tmp_path / "mine.xlsx", "--set", "turn_limit=9")
    mine.book.create_sheet("scratch", 0)["A1"] = "stray"
    if save is Editor.save:
        mine.book["scratch"]["XFD1048576"] = "stray"
    else:
        mine.book["scratch"]["A2"] = "stray"
    far = b'<table:table-row table:number-rows-repeated="9999999"/><table:table-row'
    path = repacked(save(mine), lambda xml: xml.replace(b"row><table:table-row", b"row>" + far, 1))
    assert load(path).edits == {"turn_limit": 9}
    for name in (path, f"{path}#map"):
        assert load("greece", {"map.regions": name, "tables.kinetic": path}) == load()
    with pytest.raises(InputError, match=r"sheet 'scratch'.* 1,000,000 cells"):
        load("greece", {"map.regions": f"{path}#scratch"})


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("sheet", ["scratch", "map"])
def test_a_long_note_filled_down_counts_only_on_a_sheet_that_is_used(tmp_path, sheet):
    mine = Editor(tmp_path / "mine.xlsx")
    mine.book.create_sheet("scratch")
    for row in range(1, 401):
        mine.book[sheet].cell(row, 20, "long " * 6000)
    if sheet == "scratch":
        assert load(mine.save()) == load()
    else:
        with pytest.raises(InputError, match=r"sheet 'map'.* 10,000,000 characters"):
            load(mine.save())


@pytest.fixture
def parsed(monkeypatch):
    """The texts that reach the TOML parser."""
    texts, loads = [], tomllib.loads
    monkeypatch.setattr(tomllib, "loads", lambda text: texts.append(text) or loads(text))
    return texts


@pytest.mark.parametrize("reader", READERS)
@pytest.mark.parametrize("part", ["a", ' "a" ', "'#'", "1"])
@pytest.mark.parametrize("line", ["{} = 1", "[{}]", "a = {{ {} = 1 }}"])
def test_a_key_of_many_parts_never_reaches_the_parser(write, parsed, reader, part, line):
    key = ".".join([part] * 500)
    with pytest.raises(InputError, match=r"variant\.toml: values are nested too deeply"):
        READERS[reader](write(line.format(key)))
    assert parse_value(f"{{ {key} = 1 }}") == f"{{ {key} = 1 }}"
    assert not [text for text in parsed if key in text]


def test_dots_in_texts_and_comments_are_no_keys(write):
    dots = "a." * 50
    quotes = ['"', "'", '"""', "'''"]
    lines = [f"key{n} = {quote}{dots}{quote} # it's {dots}" for n, quote in enumerate(quotes)]
    text = "\n".join([*lines, f'escaped = "\\"{dots}"', f'long = """"\n{dots}""""'])
    assert read_toml(write(text)) == tomllib.loads(text)


def test_a_long_key_is_refused_wherever_it_is_given(write, tmp_path):
    key, mine = "a." * 2000 + "a", Editor(tmp_path / "mine.xlsx")
    mine.add("settings", key=key, value=1)
    for arguments in ([write(f'{GREECE}"{key}" = 1')], ["greece", {key: 1}], [mine.save()]):
        with pytest.raises(InputError, match="limit of 300 characters"):
            load(*arguments)


@pytest.mark.parametrize(
    ("reader", "head", "line"),
    [
        ("rules", GREECE, "key{} = 1"),
        ("rules", GREECE, "costs.key{} = 1"),
        ("rules", GREECE, '"map.regions.key{}.boxes" = 1'),
        ("rules", GREECE, 'cells."kinetic.key{}.1" = "EA"'),
        ("policy", "", "key{} = 1"),
        ("policy", "[weights]\n", "key{} = 1"),
        ("gate", "[[check]]\n", "key{} = 1"),
    ],
)
def test_only_the_first_unknown_keys_are_worded(write, monkeypatch, reader, head, line):
    searches, search = [], difflib.SequenceMatcher.__init__
    monkeypatch.setattr(
        difflib.SequenceMatcher, "__init__", lambda *a, **k: searches.append(1) or search(*a, **k)
    )
    with pytest.raises(InputError, match="key0") as caught:
        READERS[reader](write(head + "\n".join(map(line.format, range(600)))))
    assert len(caught.value.problems) == 51
    assert len(searches) < 300
