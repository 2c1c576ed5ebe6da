"""The replay page, in a real browser."""

import os
import shutil
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import sync_playwright

import gcwsim
from gcwsim.charts.layout import coordinates, tile_spots
from gcwsim.games import GAMES
from gcwsim.kit.protocol import Place
from tests.cli.test_tables import run, run_json

MARKUP = "</script><img src=x onerror=alert(1)>"


@pytest.fixture(autouse=True)
def quickly(monkeypatch, tmp_path):
    monkeypatch.setattr("gcwsim.runs.playing_on.chances.MOST_GAMES", 200)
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
    told = played.replay(
        played.games.query("length > 4 and winner == 'government'")["game"].iloc[0]
    )
    page.goto(told.save("game.html").resolve().as_uri() + "#turn-2")
    page.keyboard.press("ArrowRight")
    position = told.positions[3]
    assert page.inner_text("#when") == "End of turn 3." and page.url.endswith("#turn-3")
    assert f"Government {position['scores']['government']}," in page.inner_text("#standing")
    for index, side in enumerate(told.job.game.sides):
        chips = page.locator(f"#map .side{index} text").all_text_contents()
        units = [unit.get("count", 1) for unit in position["units"] if unit["side"] == side]
        assert sum(map(int, chips)) == sum(units)
        assert page.locator(f"#map .held{index}").count() == len(position["control"][side])
    assert page.locator("#map .marker0").count() == len(position["terror"])
    text = told.text.split("\nTurn 3")[1].split("\nTurn 4")[0]
    assert page.inner_text("#logs").split() == f"Turn 3{text}".split()

    page.evaluate("scrollTo(0, document.body.scrollHeight)")
    page.keyboard.press("ArrowLeft")
    assert page.locator("#logs").bounding_box()["y"] >= page.locator("nav").bounding_box()["height"]
    assert page.locator("#chance circle").count() == len(told.swings) > 0
    page.click("#swings button")
    assert page.inner_text("#when") == f"End of turn {told.swings[0].turn}."
    page.locator("#slider").fill("0")
    page.click("#map .place")
    assert page.inner_text("#when") == "Set-up." and page.is_disabled("#back")
    place = told.job.game.places(told.job.rules)[0]
    assert page.inner_text("#region").startswith(place.name)
    assert f"Borders {', '.join(place.neighbours)}." in page.inner_text("#region")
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


def test_a_map_without_coordinates_keeps_its_neighbours_close():
    """A ring of twelve, listed out of order, and an island."""
    ring = [Place(str(n), "rural", 0, 0, (str((n + 5) % 12), str((n - 5) % 12))) for n in range(12)]
    spots = coordinates([*ring, Place("island", "rural", 0, 0, ())])
    apart = np.linalg.norm(spots[:12, None] - spots[:12], axis=2)
    nearest = [set(map(str, row.argsort()[1:3])) for row in apart]
    assert nearest == [set(place.neighbours) for place in ring]


@pytest.mark.slow
def test_the_oas_and_neutralized_units_are_on_the_map(page):
    rules = gcwsim.load("algeria", {"scenario": 1960})
    told, position = next(
        (told, position)
        for told in (gcwsim.replay(rules, number) for number in range(100))
        for position in told.positions
        if position["oas_area"] and any(unit["neutralized"] for unit in position["units"])
    )
    page.goto(told.save("game.html").resolve().as_uri() + f"#turn-{position['turn']}")
    badges = page.locator("#map .badge text").all_text_contents()
    neutralized = sum(unit["count"] for unit in position["units"] if unit["neutralized"])
    assert badges.count("OAS") == 1
    assert sum(int(badge[1:]) for badge in badges if badge != "OAS") == neutralized


def test_with_no_coordinates_a_ring_is_drawn_with_each_tile_beside_its_neighbours():
    ring = [Place(str(n), "", 0, 0, (str((n - 1) % 7), str((n + 1) % 7))) for n in range(7)]
    spots = tile_spots(ring)
    steps = zip(spots, spots[1:] + spots[:1], strict=True)
    assert all(abs(x - to_x) <= 1 and abs(y - to_y) <= 1 for (x, y), (to_x, to_y) in steps)
