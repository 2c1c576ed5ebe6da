import json
import os
import re
import shlex
import shutil
from html import unescape

import pytest
from playwright.sync_api import sync_playwright

import gcwsim
from gcwsim.report.findings.balance import who_leads
from gcwsim.report.markdown import to_markdown
from tests.cli.test_tables import run, run_json

pytestmark = pytest.mark.slow

MARKUP = "<script>alert(1)</script> $x$ | @team"
VARIANT = f"""
extends = "greece"
turn_limit = 25
[results]
"{MARKUP}" = {{ points = "defender", times = 3 }}
[cells]
"kinetic.4-1.6" = "{MARKUP}"
"""


@pytest.fixture(scope="module")
def greek(tmp_path_factory):
    folder = tmp_path_factory.mktemp("greek")
    (folder / "my variant.toml").write_text(VARIANT)
    source, policies = str(folder / "my variant.toml"), {"dse": "guerrilla"}
    gcwsim.make_report(source, 300, 7, policies, baseline="greece", out=folder)
    return folder


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def anchors(page):
    return set(re.findall(r'<section id="(\w+)"', page))


def test_the_greek_page_has_its_sections(greek):
    assert anchors(read(greek, "index.html")) == {
        *("change", "outcomes", "points", "tables", "doctrine", "play", "map"),
        *("holds", "players", "assumptions", "games", "reproduce", "glossary"),
    }


def test_the_algerian_page_has_its_own():
    report = gcwsim.make_report(
        "algeria", 100, overrides={"turn_limit": 12, "counters.division": 10}
    )
    page = report.to_html()
    assert {"scenarios", "events", "play", "map"} <= anchors(page)
    assert "Missions used" in page and "doctrine" not in anchors(page)
    assert "1954" in report.to_json()["scenarios"]
    assert "division" in report.to_json()["scenarios_left_out"]["1958"]
    assert "The 1958 scenario is left out" in page


def test_the_figures_are_the_run_s(greek):
    data = json.loads(read(greek, "summary.json"))
    played = gcwsim.simulate(greek / "my variant.toml", 300, 7, {"dse": "guerrilla"})
    assert (data["digest"], data["wins"]) == (played.digest, played.wins)
    details = data["finding_details"]
    assert all(f["title"] in text for f, text in zip(details, data["findings"], strict=True))
    assert (
        data["verdict"].startswith("Your edit") and "holds" in data["comparison"]["comparisons"][0]
    )
    assert "Kinetic CRT" in details[0]["title"] and "Your edit brought" in details[0]["seen"]
    order = [("certain", "holds", "depends").index(finding["sureness"]) for finding in details]
    assert order == sorted(order)
    for name in ("index.html", "summary.md"):
        assert played.win_rate["dse"].percent() in read(greek, name)
        assert "says nothing about the published game" in read(greek, name)


def test_the_first_page_is_in_plain_words(greek):
    page = unescape(read(greek, "index.html"))
    opening = re.sub(r"(?s)<pre>.*?</pre>", "", page[page.index("<header>") : page.index("<nav")])
    keys = [key for key in gcwsim.load().flat if "." in key]
    assert [word for word in (*keys, " an arm", "×", "Sobol") if word in opening] == []
    assert not re.search(r"[-+]\d+\.\d points", page)
    assert "<td>percentage points</td>" in page and "<td>PSL</td>" not in page


def test_each_suggested_edit_can_be_played(greek, capsys):
    details = json.loads(read(greek, "summary.json"))["finding_details"]
    edits = [shlex.split(f["command"])[1:] for f in details if " compare " in f["command"]]
    assert edits
    for arguments in edits:
        assert run_json(capsys, *arguments, "--quick", "--games", 5)["comparisons"][0]["changes"]


def test_each_replay_command_plays_the_game_described(greek, capsys):
    pattern = r"wins by (\d+) to (\d+) on turn (\d+)[^<]*</p>\s*<pre><code>(gcwsim replay[^<]*)"
    found = re.findall(pattern, read(greek, "index.html"))
    assert found
    for high, low, turn, command in found:
        ending = run_json(capsys, *shlex.split(unescape(command))[1:])["events"][-1]
        assert sorted((ending["government"], ending["dse"])) == [int(low), int(high)]
        assert ending["turn"] == int(turn)


def test_users_text_stays_text(greek):
    page, summary = read(greek, "index.html"), read(greek, "summary.md")
    assert "&lt;script&gt;" in page and "<script" not in page
    assert "&lt;script&gt;" in summary and not re.search(r"<script|@team|!\[", summary)
    assert to_markdown(["# *a* [b](c) one_key _d_"]) == "\\# \\*a\\* \\[b\\](c) one_key \\_d\\_\n"


def test_the_page_in_a_browser(greek):
    names = ("chromium", "chromium-browser", "google-chrome")
    browser = next(filter(None, map(shutil.which, names)), None)
    if not browser and not os.environ.get("GCWSIM_REQUIRE_BROWSER"):
        pytest.skip("Chromium is not installed")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=browser).new_page(offline=True)
        requests, complaints = [], []
        page.on("request", lambda request: requests.append(request.url))
        page.on("console", lambda message: complaints.append(message.text))
        page.goto((greek / "index.html").as_uri())
        assert [url for url in requests if not url.startswith("data:")] == [page.url]
        assert not complaints
        pictures = page.evaluate("[...document.images].map(i => [i.naturalWidth, i.alt.length])")
        assert len(pictures) > 15 and all(width > 500 and alt > 30 for width, alt in pictures)
        lost = "[...document.links].filter(a => !a.hash || !document.querySelector(a.hash))"
        replays = page.evaluate(lost + ".map(a => [a.getAttribute('href'), a.text.split(' ')[2]])")
        assert replays and all(f", game {number}</h1>" in read(greek, f) for f, number in replays)
        page.evaluate("document.querySelectorAll('details').forEach(d => d.open = true)")
        for width in (360, 1280):
            page.set_viewport_size({"width": width, "height": 800})
            assert page.evaluate("document.documentElement.scrollWidth") <= width
        page.emulate_media(media="print")
        page.set_viewport_size({"width": 720, "height": 1000})
        assert page.evaluate("document.documentElement.scrollWidth") <= 720


def test_a_run_from_another_engine_is_reported_from_its_data(tmp_path, capsys, monkeypatch):
    stored = gcwsim.simulate(gcwsim.load("greece", {"turn_limit": 8}), 50, out=tmp_path / "run")
    monkeypatch.setattr("gcwsim.runs.store.read.ENGINE_VERSION", 999)
    code, _, _ = run(capsys, "report", tmp_path / "run", "--markdown", "--out", tmp_path)
    text = read(tmp_path, "report.md")
    assert code == 0 and stored.digest in text and "Another engine version" in text
    assert "gcwsim replay" not in text
    pictures = re.findall(r"\]\((figures/[\w-]+\.png)\)", text)
    assert pictures and all((tmp_path / picture).is_file() for picture in pictures)


def test_a_page_of_the_user_s_own_is_kept(tmp_path, capsys):
    (tmp_path / "index.html").write_text("my home page")
    code, _, error = run(capsys, "report", "--out", tmp_path)
    assert code == 2 and "not gcwsim's own" in error
    assert read(tmp_path, "index.html") == "my home page"


@pytest.mark.parametrize(
    ("policies", "overrides", "expected"),
    [
        ({"dse": "passive"}, {}, "The Government is heavily favoured."),
        ({"government": "passive"}, {}, "The DSE is heavily favoured."),
        ({}, {"turn_limit": 1}, "Most games are undecided."),
    ],
)
def test_who_leads_follows_the_run(policies, overrides, expected):
    assert (
        who_leads(gcwsim.simulate(gcwsim.load("greece", overrides), 100, 1, policies)) == expected
    )
