"""The workbench in a real browser."""

import re
import threading
from pathlib import Path

import pytest
from playwright.sync_api import expect

import gcwsim
from gcwsim.pages.workbench.playing import Playing
from tests.cli.test_tables import run
from tests.runs.test_page import MARKUP, browser  # noqa: F401

pytestmark = pytest.mark.slow
expect.set_options(timeout=60_000)
CELL = "tables.kinetic.2-1.3"


@pytest.fixture
def tab(browser):  # noqa: F811
    context, faults = browser.new_context(viewport={"width": 768, "height": 1024}), []
    for kind in ("weberror", "dialog"):
        context.on(kind, lambda fault: faults.append(fault))
    context.on("request", lambda r: re.match("http://127.0.0.1|data:", r.url) or faults.append(r))

    def opened(address):
        page = context.new_page()
        page.goto(address)
        return page

    yield opened
    context.close()
    assert not faults


def box(page, key):
    return page.locator(f'[id="box:{key}"]')


def put(page, key, text):
    box(page, key).fill(text)
    box(page, key).press("Enter")


def wait_for_answer(page, edit):
    expect(page.locator("#edits")).to_contain_text(edit)
    expect(page.locator("#status")).to_have_text("Done.")


def test_an_edit_brings_odds_warnings_intervals_and_a_flipped_game(serve, tab):
    page = tab(serve().address)
    put(page, CELL, "ve *")
    table = page.locator('[id="tables.kinetic"]')
    expect(box(page, CELL)).to_have_value("VE*")
    expect(table.locator("tfoot td").nth(2)).to_have_text("0.33was 0.17")
    expect(table.locator(".warnings")).to_contain_text("A better roll gives a worse result")
    put(page, "costs.brigade", "1")
    wait_for_answer(page, "4 → 1")
    expect(page.locator(".bar b")).to_have_text(["beginners", "experts"])
    assert page.locator("polyline").count() == 4
    assert page.evaluate("document.documentElement.scrollWidth") <= 768
    game = re.search(r"Game (\d+)", page.inner_text("#flipped"))[1]
    with page.context.expect_page() as replay:
        page.locator("#flipped a").nth(1).click()
    expect(replay.value.locator("h1")).to_contain_text(f"game {game}")
    for colour, words in (("use", "how often"), ("sway", "chance of winning")):
        page.select_option("#colour", colour)
        expect(page.locator("#legend")).to_contain_text(words)
        assert table.locator(".shade").count() == 30


def test_a_bad_value_is_explained_beside_its_cell_and_changes_nothing(serve, tab):
    served = serve()
    page = tab(served.address)
    put(page, CELL, MARKUP)
    expect(problem := page.locator(".problem")).to_contain_text(MARKUP)
    cell, note = box(page, CELL).bounding_box(), problem.bounding_box()
    assert 0 <= note["y"] - cell["y"] - cell["height"] < 10 and served.desk.trial == 0
    page.keyboard.press("Escape")
    expect(box(page, CELL)).to_have_value("EA")
    expect(problem).to_have_count(0)


def test_the_next_edit_cancels_the_work_in_hand(serve, tab, monkeypatch):
    served, balances, ended = serve(), Playing._balances, threading.Event()

    def endless(playing, job):
        try:
            while playing.question.rules["costs.lok"] == 1:
                yield from balances(playing, job)
        finally:
            if playing.question.rules["costs.lok"] == 1:
                ended.set()
        yield from balances(playing, job)

    monkeypatch.setattr(Playing, "_balances", endless)
    page = tab(served.address)
    put(page, "costs.lok", "1")
    expect(page.locator(".bar")).to_have_count(1)
    first = served.desk._playing
    put(page, "costs.lok", "9")
    wait_for_answer(page, "5 → 9")
    first.thread.join(30)
    assert not first.thread.is_alive() and not first.findings.is_done
    expect(page.locator("#trial-1")).not_to_contain_text("experts")


def test_trials_are_named_restored_set_against_each_other_and_undone_by_keyboard(serve, tab):
    served = serve()
    page = tab(served.address)
    box(page, "costs.brigade").focus()
    for key in ("2", "Tab", "7", "Enter"):
        page.keyboard.press(key)
    wait_for_answer(page, "lok: 5 → 7")
    page.fill("#name-1", MARKUP)
    page.press("#trial-1 [data-action=restore]", "Enter")
    expect(box(page, "costs.lok")).to_have_value("5")
    expect(box(page, "costs.brigade")).to_have_value("2")
    page.keyboard.press("Control+z")
    expect(box(page, "costs.lok")).to_have_value("7")
    page.click("#trial-1 [data-action=against]")
    expect(page.locator("#edits li")).to_have_text(["costs: lok: 5 → 7"])
    page.click("#trial-2 [data-action=longer]")
    expect(page.locator("#standings")).to_contain_text("400 games")
    assert served.desk.history.find("1").name == MARKUP


def test_nothing_is_lost_on_a_reload_or_a_restart(serve, tab):
    page = tab((first := serve()).address)
    put(page, "costs.brigade", "2")
    put(page, CELL, "OK+")
    wait_for_answer(page, "OK+")
    page.reload()
    trials = page.inner_text("#trials")
    first.stop()
    expect(page.locator("#trouble")).to_contain_text("has stopped")
    page = tab(serve().address)
    expect(box(page, CELL)).to_have_value("OK+")
    assert page.inner_text("#trials") == trials and "with experts" in trials
    page.click("#undo")
    expect(box(page, CELL)).to_have_value("EA")
    expect(box(page, "costs.brigade")).to_have_value("2")


def test_a_wrong_token_is_refused(serve, tab):
    address = serve().address
    for wrong in (address[:-1], address.partition("?")[0]):
        assert tab(wrong).inner_text("body").startswith("Refused.")


def test_two_tabs_share_one_sheet_and_keep_each_other_s_edits(serve, tab):
    served = serve()
    one, other = tab(served.address), tab(served.address)
    box(other, "costs.lok").fill("8")
    put(one, "costs.brigade", "2")
    expect(box(other, "costs.brigade")).to_have_value("2")
    box(other, "costs.lok").press("Enter")
    expect(box(one, "costs.lok")).to_have_value("8")
    assert served.desk.rules.edits == {"costs.brigade": 2, "costs.lok": 8}


def test_it_saves_and_hands_out_only_when_asked(serve, tab):
    page = tab(serve().address)
    page.fill("#find", "victory check optional")
    box(page, "optional.victory_check").check()
    expect(page.locator("#edits")).to_contain_text("victory check")
    assert not list(Path().iterdir())
    page.click("#save")
    expect(page.locator("#notice")).to_contain_text("Saved")
    assert gcwsim.load("variant.toml").edits == {"optional.victory_check": True}
    with page.context.expect_page() as handout:
        page.click("#handout")
    expect(handout.value.locator("#errata")).to_contain_text("victory check is now on")


@pytest.mark.parametrize(
    ("source", "key"),
    [
        ("algeria-2000", "costs.police"),
        ("algeria-2015", "costs.cadre"),
        ("mine.py", "muster.crown"),
    ],
)
def test_it_serves_every_game(serve, tab, capsys, source, key):
    run(capsys, "new", "mine.py")
    page = tab(serve(source, turn_limit=8).address)
    put(page, key, "4")
    wait_for_answer(page, "→ 4")
    expect(page.locator(".bar").first).to_be_visible()


@pytest.mark.parametrize("paper", ["A4", "Letter"])
@pytest.mark.parametrize("source", ["greece", "algeria-2000", "algeria-2015"])
def test_a_handout_of_many_changes_prints_on_two_pages(tab, source, paper):
    rules = gcwsim.load(source)
    edits = {key: cost + 1 for key, cost in rules.flat.items() if key.startswith("costs.")}
    house = [{"name": f"Rule {n}", "every": n, "points": {"government": 1}} for n in range(1, 13)]
    for changes in ({}, {"house_rules": house[:4]}, edits, edits | {"house_rules": house}):
        page = tab("data:,")
        page.set_content(gcwsim.handout(rules, changes).to_html())
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) <= 2
