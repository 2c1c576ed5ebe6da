import json
import os
import re
import shlex
import shutil
from base64 import b64decode
from html import unescape

import pytest
from playwright.sync_api import sync_playwright

import gcwsim
from gcwsim.pages.markdown import to_markdown
from gcwsim.pages.report.topics.balance import how_it_wins, who_leads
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
    gcwsim.make_report(source, 300, 7, policies, out=folder)
    return folder


@pytest.fixture(scope="module", params=["greece", "algeria"])
def built_in(request):
    report = gcwsim.make_report(request.param, 4000)
    return report, unescape(report.to_html())


def read(folder, name):
    return (folder / name).read_text(encoding="utf-8")


def anchors(page):
    return set(re.findall(r'<section id="(\w+)"', page))


def test_the_greek_page_has_its_sections_in_order(greek):
    found = re.findall(r'<section id="(\w+)"', read(greek, "index.html"))
    assert found == [
        *("change", "tables", "points", "doctrine", "tactics"),
        *("outcomes", "assumptions", "games", "reproduce"),
    ]


def test_the_algerian_page_has_its_own():
    report = gcwsim.make_report(
        "algeria", 100, overrides={"turn_limit": 12, "counters.division": 10}
    )
    page = report.to_html()
    assert {"outcomes", "events", "tactics"} <= anchors(page)
    assert "doctrine" not in anchors(page)
    assert "1954" in report.to_json()["scenarios"]
    assert "division" in report.to_json()["scenarios_left_out"]["1958"]
    assert "The 1958 scenario is left out" in page
    assert "How it is won, with experts:" in page


def test_the_figures_are_the_run_s(greek):
    data = json.loads(read(greek, "summary.json"))
    played = gcwsim.simulate(greek / "my variant.toml", 300, 7, {"dse": "guerrilla"})
    assert (data["digest"], data["wins"]) == (played.digest, played.wins)
    details = data["finding_details"]
    assert all(f["title"] in text for f, text in zip(details, data["findings"], strict=True))
    assert (
        data["verdict"].startswith("Your edit") and "holds" in data["comparison"]["comparisons"][0]
    )
    assert "with experts" in details[0]["title"]
    assert "Kinetic CRT" in details[1]["title"] and "Your edit brought" in details[1]["seen"]
    assert "roll 6 in the 4-1 column" in details[1]["to_try"]
    for name in ("index.html", "summary.md"):
        assert played.win_rate["dse"].percent() in read(greek, name)
        assert "says nothing about the published game" in read(greek, name)


def test_the_first_page_is_in_plain_words(greek):
    page = unescape(read(greek, "index.html"))
    opening = re.sub(r"(?s)<pre>.*?</pre>", "", page[page.index("<header") : page.index("<main")])
    keys = [key for key in gcwsim.load().flat if "." in key]
    assert [word for word in (*keys, " an arm", "×", "Sobol") if word in opening] == []
    assert not re.search(r"[-+]\d+\.\d points", page)
    assert "<td>percentage points</td>" in page and "<td>PSL</td>" not in page


def part(page, start, end):
    """The words between two tags, with no pictures, data or commands."""
    inner = page[page.index(start) :].partition(end)[0]
    # The page is unescaped, and the column "<1-1" is no tag.
    return " ".join(re.sub(r"(?s)<pre>.*?</pre>|<(?!\d)[^>]*>", " ", inner).split())


def test_every_figure_of_the_summary_stands_in_its_section(built_in):
    report, page = built_in
    items = re.findall(r'(?s)<li>(.*?)<a href="#(\w+)">', page[: page.index("<main")])
    assert len(items) == len(report.first) > 0
    for item, anchor in items:
        section = part(page, f'<section id="{anchor}"', "</section>").replace("+", "")
        for value, low, high in re.findall(
            r"([\d.]+)[% a-z]* \(\D?([\d.]+) to \D?([\d.]+)\)", item
        ):
            assert re.search(rf"{value}[% a-z]* \(\D?{low} to \D?{high}\)", section), item
        assert re.search(r"\d \(|\d% \(|points \(", item)


def test_the_summary_names_what_the_figures_put_first(built_in):
    report, _ = built_in
    data, told = report.to_json(), " ".join(report.findings)
    rates = data["expert_run"]["win_rate"]
    leader = max(rates, key=lambda side: rates[side]["value"])
    named = re.findall(r"The (\w+) (?:is|has a) (?:heavily |slight )?(?:favoured|edge)", told)
    assert [name.lower() for name in named] in ([leader], [])
    bans = {o["tactic"]: o["worth"] for o in data["tactics"]["options"] if o["worth"]}
    (leant_on,) = re.findall(r"leans on (.+?)\.", told)
    assert bans[leant_on]["low"] > 0
    for question in re.findall(r"Look this up in your game: (.+?\?)", told):
        assert question == next(
            guess["question"]
            for guess in data["guesses"]
            if guess["difference"]["low"] * guess["difference"]["high"] > 0
        )
    if forced := report.studies.good_doctrine:
        wins = forced.wins.query("kind == 'main' and factor == 'doctrine'").set_index("level")
        best, worst = re.findall(r"if it is always (.+?)[,.]", told)
        assert (best, worst) == (wins["mean"].idxmax(), wins["mean"].idxmin())


def test_each_command_runs_and_each_edit_advised_evens_the_game(built_in, capsys):
    report, _ = built_in
    commands = [shlex.split(each.command)[1:] for each in report.details if each.command]
    assert commands
    for arguments in commands:
        found = run_json(capsys, *arguments, "--games", 700)
        for edit in found.get("comparisons", ()):
            rates = edit["measures"]["government_win_rate"]
            before, after = (abs(rates[when]["value"] - 0.5) for when in ("before", "after"))
            assert after < max(before - 0.1, 0.05)


def test_no_key_and_no_word_of_another_game_shows(built_in):
    report, page = built_in
    words, game = part(page, "<body", "</body>"), report.studies.run.game
    foreign = {"greece": r"FLN|PSL|Algeria", "algeria": r"DSE|\bPI\b|Greek|[Dd]octrine|Region"}
    assert re.findall(foreign[game.name], words) == []
    assert re.findall(r"\b[a-z]+[_.][a-z_]{2,}\b", words) == []


def test_each_chart_has_its_table_and_its_json(built_in):
    _, page = built_in
    charted = [each for each in page.split("<section")[1:] if "<img" in each]
    assert len(charted) >= 4
    for section in charted:
        (data,) = re.findall(r'href="data:application/json;base64,(.+?)"', section)
        assert "<table" in section and json.loads(b64decode(data))


def test_a_game_in_progress_is_not_advised_on_its_balance():
    report = gcwsim.make_report(gcwsim.replay("algeria", 3).rules_at(2), 100)
    assert any("from the start of turn 2" in each for each in report.findings)
    assert not any(word in each.command for each in report.details for word in ("tune", "--change"))


def test_a_main_run_of_experts_is_the_one_that_is_told_of():
    report = gcwsim.make_report("algeria", 900, policies="expert")
    assert f"{report.studies.run.win_rate['fln'].percent()}" in report.first[0].seen


def test_a_printed_trade_is_no_fault():
    report = gcwsim.make_report("greece", 100)
    (civic,) = [each for each in report.details if "Civic Action CRT makes a trade" in each.title]
    assert not civic.to_try and civic not in report.first
    assert not any("worse result" in each for each in report.findings)


def test_each_replay_command_plays_the_game_described(greek, capsys):
    pattern = r"The (\w+) wins on turn (\d+)[^<]*</p>\s*<p>.*\s*<pre><code>(gcwsim replay[^<]*)"
    found = re.findall(pattern, read(greek, "index.html"))
    assert found
    for winner, turn, command in found:
        ending = run_json(capsys, *shlex.split(unescape(command))[1:])["events"][-1]
        assert (ending["side"], ending["turn"]) == (winner.lower(), int(turn))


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
        assert len(pictures) > 8 and all(width > 500 and alt > 30 for width, alt in pictures)
        lost = (
            "[...document.links].filter(a => !a.download && !document.querySelector(a.hash || 'x'))"
        )
        replays = page.evaluate(lost + ".map(a => [a.getAttribute('href'), a.text.split(' ')[2]])")
        assert replays and all(f", game {number}</h1>" in read(greek, f) for f, number in replays)
        page.set_viewport_size({"width": 1280, "height": 720})
        assert page.evaluate("document.documentElement.scrollHeight") <= 10 * 720
        for first in ("header img", "aside", ".advice li"):
            assert page.locator(first).first.bounding_box()["y"] < 300
        page.mouse.wheel(0, 3000)
        assert page.locator("nav").bounding_box()["y"] == 0
        paper = "getComputedStyle(document.body).backgroundColor"
        light = page.evaluate(paper)
        page.emulate_media(color_scheme="dark")
        assert page.evaluate(paper) != light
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


def test_the_winning_plan_is_read_from_the_ledger():
    played = gcwsim.simulate("algeria-2015", 100, 1, {"government": "passive"})
    gain, loss = played.games[["fln_from_strike", "government_from_strike"]].mean()
    gains, losses = how_it_wins(played).split(". ")
    assert gains.startswith(f"The FLN gains most PSL from strike ({gain:.0f} a game)")
    assert losses.startswith("The Government loses most PSL to the opponent's gains past the top")
    assert losses.endswith(f"strike ({-loss:.0f} a game).")
    played = gcwsim.simulate("algeria-2015", 100, 1, {"fln": "passive"})
    assert "The FLN loses most PSL to civil affairs" in how_it_wins(played)
    assert not how_it_wins(gcwsim.simulate(gcwsim.load("algeria-2015", {"turn_limit": 1}), 100, 1))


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
