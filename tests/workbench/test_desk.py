"""The workbench's desk, its files and its server, without a browser."""

import json
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlsplit

import pytest

import gcwsim
from gcwsim import InputError
from gcwsim.pages.sheet import Sheet
from tests.cli.test_tables import run

MINE = '# Why I did this.\nextends = "greece"\nturn_limit = 4\n\n[costs]\nbrigade = 3 # cheap\n'


def finished(desk):
    desk._playing.thread.join()
    assert desk.findings.status == "Done."
    return desk.findings


@pytest.fixture
def mine():
    (path := Path("mine.toml")).write_text(MINE, encoding="utf-8")
    return path


@pytest.mark.slow
def test_it_ends_with_the_answer_of_compare_and_the_games_of_run(open_desk):
    desk = open_desk()
    desk.edit("costs.brigade", "2")
    found = finished(desk)
    answer = (
        gcwsim.compare("greece", {"costs.brigade": 2}, max_games=999, panel=True).pairings[0].answer
    )
    assert (found.answer.experts, found.answer.standard) == (answer.experts, answer.standard)
    played = gcwsim.simulate("greece", 100, policies="expert", overrides={"costs.brigade": 2})
    assert found.balances["experts"].after.digest == played.digest


@pytest.mark.parametrize("name", ["greece", "algeria", "algeria-2000", "algeria-2015"])
def test_every_value_has_a_box_whose_text_reads_back(open_desk, name):
    desk = open_desk(name)
    boxes = Sheet(desk.rules, desk.rules).boxes
    given = (key for key, value in desk.rules.flat.items() if value is not None)
    assert [key for key in given if key not in boxes and not key.endswith(".name")] == []
    kinds = {(key.partition(".")[0], box.kind, type(box.value)): box for key, box in boxes.items()}
    for box in (box for box in kinds.values() if box.value is not None):
        desk.edit(box.key, box.text)
    assert desk.rules.edits.keys() <= {"placement"}  # which a typed set-up implies


@pytest.mark.parametrize(
    ("key", "text", "cause"),
    [
        ("tables.civic", "mine.toml", "no value"),
        ("setup.units", "mine.toml", "list of rows"),
        ("costs.lok", " ", "give a value"),
        ("costs.lok", "-1", "costs.lok"),
    ],
)
def test_a_bad_edit_is_refused(open_desk, key, text, cause):
    with pytest.raises(InputError, match=cause):
        open_desk().edit(key, text)


def test_saving_over_the_opened_file_keeps_its_comments(open_desk, mine):
    desk = open_desk("mine.toml")
    for key, text in {
        "costs.brigade": "5",
        "start.dse": "30",
        "tables.civic.1-1.1": "A(+1)",
    }.items():
        desk.edit(key, text)
    wanted = desk.rules
    desk.save("mine.toml")
    assert gcwsim.load(mine) == wanted == desk.job.rules and desk.trial == 0
    assert "# Why I did this." in mine.read_text() and "brigade = 5 # cheap" in mine.read_text()
    assert list(Path().iterdir()) == [mine]
    for _ in range(3):
        desk.undo()
    assert desk.rules.edits == {"turn_limit": 4, "costs.brigade": 3}


def test_a_workbook_that_is_saved_over_is_kept_beside_it(open_desk, capsys):
    run(capsys, "new", "mine.xlsx", "--set", "turn_limit=3")
    before, desk = Path("mine.xlsx").read_bytes(), open_desk("mine.xlsx")
    for cost in "12":
        desk.edit("costs.lok", cost)
        desk.save("mine.xlsx")
    assert len(list(Path().iterdir())) == 2
    assert gcwsim.load("mine.xlsx").edits == {"turn_limit": 3, "costs.lok": 2}
    assert Path("mine-before-1.xlsx").read_bytes() == before


def test_a_file_that_has_changed_is_never_replaced_and_can_be_read_again(open_desk, mine):
    desk = open_desk("mine.toml")
    desk.edit("costs.lok", "2")
    mine.write_text(theirs := MINE + "cadre = 1\n")
    with pytest.raises(InputError, match="has changed since"):
        desk.save("mine.toml")
    assert mine.read_text() == theirs
    desk.read_again()
    assert open_desk("mine.toml").rules == desk.rules
    desk.save("mine.toml")
    assert [gcwsim.load(mine)[f"costs.{each}"] for each in ("lok", "cadre")] == [2, 1]


def test_undo_never_takes_back_what_was_done_to_the_file(open_desk, mine):
    desk = open_desk("mine.toml")
    for cost in "12":
        desk.edit("costs.lok", cost)
    mine.write_text(MINE + "cadre = 1\n")
    restarted = open_desk("mine.toml")
    desk.read_again()
    for each in (desk, restarted):
        each.undo()
        assert (each.rules["costs.cadre"], each.rules["costs.lok"]) == (1, 5)


@pytest.mark.parametrize("added", ["cadre = 1\n", "cadr = 1\n"])
def test_a_change_to_a_file_that_it_extends_stops_a_save_until_it_is_read(open_desk, mine, added):
    Path("top.toml").write_text('extends = "mine.toml"')
    desk = open_desk("top.toml")
    mine.write_text(MINE + added)
    if "cadr " in added:
        with pytest.raises(InputError, match="cadr"):
            desk.read_again()
    with pytest.raises(InputError, match=r"mine\.toml has changed"):
        desk.save("top.toml")


@pytest.mark.parametrize("name", ["mine.toml", "../up.toml", "a\\b.toml", ".x.toml", "game.py", ""])
def test_only_a_new_rules_file_in_the_folder_is_written(open_desk, mine, name):
    with pytest.raises(InputError):
        open_desk().save(name)
    assert list(Path().iterdir()) == [mine] and mine.read_text() == MINE


def test_the_server_answers_only_its_own_page(serve, mine):
    served = serve(turn_limit=3)
    address = urlsplit(served.address)

    def status(path, body=None, query=address.query, **headers):
        connection = HTTPConnection(address.netloc)
        connection.request("POST" if body else "GET", f"{path}?{query}", body, headers)
        with connection.getresponse() as reply:
            return reply.status

    edit = json.dumps({"key": "costs.lok", "text": "2"})
    assert address.hostname == "127.0.0.1" and status("/") == 200
    for path, body in (("/", None), ("/state", None), ("/handout", None), ("/edit", edit)):
        assert status(path, body, query="") == status(path, body, query="token=%ff") == 403
        assert status(path, body, Host=f"example.com:{address.port}") == 403
        assert status(path, body, Origin="http://example.com") == 403
    assert status("/mine.toml") == status("/../mine.toml") == 404 and status("/edit") == 405
    for body in ("[", "[]", '{"key": 1, "text": "2"}'):
        assert status("/edit", body) == 400
    assert status("/restore", '{"trial": 7}') == 400 and served.desk.trial == 0
    assert status("/edit", edit, Origin=f"http://{address.netloc}") == 200
