"""The replay page, in a real browser."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import sync_playwright

import gcwsim
from gcwsim.games import GAMES
from gcwsim.games.protocol import Place
from gcwsim.runs.page.layout import tile_spots
from tests.cli.test_tables import run, run_json

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def quickly(monkeypatch, tmp_path):
    monkeypatch.setattr("gcwsim.runs.luck.fitting.FIT_GAMES", 300)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program and not os.environ.get("GCWSIM_REQUIRE_BROWSER"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    page, faults = browser.new_page(offline=True, viewport={"width": 360, "height": 740}), []
    for kind in ("console", "pageerror", "dialog", "requestfailed"):
        page.on(kind, lambda fault: faults.append(fault))
    yield page
    page.close()
    assert not faults


@pytest.mark.slow
@pytest.mark.parametrize("game", GAMES)
def test_the_page_steps_through_the_game(page, game):
    played = gcwsim.simulate(game, 100)
    swings = gcwsim.luck(played).turning_points
    number = int(swings.query("turn > 4")["game"].iloc[0])
    told = played.replay(number)
    page.goto(told.save("game.html").resolve().as_uri() + "#turn-2")
    page.keyboard.press("ArrowRight")
    position = told.positions[3]
    assert page.inner_text("#when") == "End of turn 3."
    assert f"Government {position['scores']['government']}," in page.inner_text("#standing")
    for index, side in enumerate(told.job.game.sides):
        chips = page.locator(f"#map .side{index} text").all_text_contents()
        units = [unit.get("count", 1) for unit in position["units"] if unit["side"] == side]
        assert sum(map(int, chips)) == sum(units)
        assert page.locator(f"#map .held{index}").count() == len(position["control"][side])
    assert page.locator("#map .terror").count() == len(position["terror"])
    text = told.text.split("\nTurn 3")[1].split("\nTurn 4")[0]
    assert page.inner_text("#logs").split() == f"Turn 3{text}".split()

    turns = swings[swings["game"] == number]
    assert page.locator("#chance circle").count() == len(turns) > 0
    page.click("#swings button")
    assert page.inner_text("#when") == f"End of turn {turns['turn'].iloc[0]}."
    page.locator("#slider").fill("0")
    page.click("#map .place")
    assert page.inner_text("#when") == "Set-up." and page.is_disabled("#back")
    assert page.inner_text("#region").startswith(told.job.game.places(told.job.rules)[0].name)
    for width in (360, 1280):
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width


@pytest.mark.slow
def test_users_text_stays_text_in_a_notebook(page):
    own = (Path(__file__).parents[1] / "greece/frozen/small-map.toml").read_text(encoding="utf-8")
    Path("own.toml").write_text(own.replace('"Athens"', f'"{MARKUP}"'), encoding="utf-8")
    page.set_content(gcwsim.replay("own.toml")._repr_html_())
    inner = page.frame_locator("iframe")
    inner.locator("#map .place").first.click()
    assert MARKUP in inner.locator("#logs").inner_text()
    assert MARKUP in "".join(inner.locator("#map title").all_text_contents())
    assert page.locator("img").count() == inner.locator("img").count() == 0


def test_the_command_replaces_only_its_own_pages(capsys):
    words = ("replay", "greece", "--set", "turn_limit=3", "--out", "game.html")
    assert run_json(capsys, *words)["written"] == "game.html"
    assert run(capsys, *words)[0] == 0
    assert "#turn-2" in run(capsys, *words, "--turn", "2")[2]
    Path("game.html").write_text("mine", encoding="utf-8")
    assert run(capsys, *words)[0] == 2 and Path("game.html").read_text(encoding="utf-8") == "mine"
    assert run(capsys, *words, "--force")[0] == 0 and Path("game.html").stat().st_size > 10_000


@pytest.mark.parametrize("count", [1, 2, 64])
def test_a_map_without_coordinates_has_a_tile_for_every_place(count):
    assert len(set(tile_spots([Place(str(n), "rural", 0, 0, ()) for n in range(count)]))) == count
