"""Wherever an edit is carried, the two sides differ by that edit alone."""

import json
from random import Random

import pytest

import gcwsim
from gcwsim.cli import main
from gcwsim.experiments.panel.seats import seats
from gcwsim.experiments.robust.play import _shared_factors
from gcwsim.experiments.shared.assumptions import varied
from gcwsim.gate.file import Overrides, read_gate
from gcwsim.runs.job import Job
from tests.experiments.quick import FILE, SHORT
from tests.rules.books import Editor
from tests.rules.edits import lists_of, values_of, with_name, with_row, without_region, write

SCRIPTED = {
    "greece": {"government": "standard", "dse": "standard"},
    "algeria": {"government": "standard", "fln": "standard"},
}
RENAMED = lists_of(with_name(values_of("greece"), "Epirus", "Ipiros"))


def panel(base, variant):
    base = gcwsim.load(base)
    variant = gcwsim.load(base, variant) if isinstance(variant, dict) else gcwsim.load(variant)
    found = seats(Job.of(base), [variant], SCRIPTED[base.game])
    return {seat.board: [job.rules for job in seat.jobs] for seat in found}


def compared(base, *variants, games=20, **more):
    policies = SCRIPTED[gcwsim.load(base).game]
    return gcwsim.compare(base, *variants, games=games, panel=True, policies=policies, **more)


def idle_edit(base, random):
    """Renames, shuffles and restatements, in any mixture."""
    values = values_of(base)
    (places,) = values["map"].values()
    for number, place in enumerate(random.sample(places, random.choice([0, 1, 2, len(places)]))):
        values = with_name(values, place["name"], f"Place {number}")
    changes = lists_of(values)
    for rows in changes.values():
        if isinstance(rows, list) and random.random() < 0.5:
            random.shuffle(rows)
            for row in rows:
                random.shuffle(row.get("neighbours", row.get("borders", [])))
    flat = gcwsim.load(base).flat
    keys = [key for key in flat if key.startswith(("start.", "counters.", "garrison."))]
    return changes | {
        key: flat[key] for key in [*random.sample(keys, 4), "placement"] if key in flat
    }


@pytest.mark.slow(after=3)
@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("suffix", [".toml", ".xlsx"])
@pytest.mark.parametrize("game", SCRIPTED)
def test_an_edit_that_changes_no_rule_gives_exactly_zero_in_every_setting(
    game, suffix, seed, tmp_path
):
    random, base = Random(seed), game
    if seed % 2 or game == "algeria":
        # Whoever lists Algeria's forces fixes their placement, unless they say otherwise.
        own = {"placement": "players"} if game == "algeria" else {"counters.police": 15}
        own |= lists_of(values_of(game)) if seed % 3 == 0 else {}
        base = write(tmp_path / f"base{suffix}", game, own | {"turn_limit": 12})
    variant = write(tmp_path / f"idle{suffix}", base, idle_edit(base, random))
    found = compared(base, variant, games=6).to_json()["comparisons"][0]
    assert len(found["panel"]) >= 3 and found["flipped_games"] == 0
    for each in [found, *found["panel"]]:
        assert each["difference"] == {"value": 0, "low": 0, "high": 0}


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("suffix", [".toml", ".xlsx"])
@pytest.mark.parametrize(("game", "place"), [("greece", "Epirus"), ("algeria", "Medea")])
def test_a_renamed_place_changes_nothing(game, place, suffix, tmp_path):
    path = tmp_path / f"mine{suffix}"
    if suffix == ".toml":
        said = {"placement": "auto"} if game == "algeria" else {}
        write(path, game, lists_of(with_name(values_of(game), place, "New")) | said)
    else:
        editor = Editor(path, "--extends", game)
        for cell in (cell for sheet in editor.book for row in sheet.rows for cell in row):
            if isinstance(cell.value, str) and place in cell.value:
                cell.value = cell.value.replace(place, "New")
        editor.save()
    assert Job.of(path).packed.tobytes() == Job.of(game).packed.tobytes()
    found = compared(game, path, games=6)
    assert found.summary.startswith("This changes nothing in the rules.")
    assert set(found.pairings[0].panel.frame["difference"]) == {0}
    assert f"{place}: renamed New" in "".join(gcwsim.load(path).changes_in_brief())


@pytest.mark.parametrize("suffix", [".toml", ".xlsx"])
@pytest.mark.parametrize("is_base", [False, True])
def test_a_board_set_for_both_sides_adds_nothing_to_the_edit(is_base, suffix, tmp_path):
    restated = RENAMED | {"start.government": values_of("greece")["start"]["government"]}
    sides = ["greece", write(tmp_path / f"mine{suffix}", "greece", restated)]
    found = gcwsim.compare(*(sides[::-1] if is_base else sides), overrides={"board": 3}, games=20)
    assert found.job.rules.board == 3 and found.pairings[0].difference == (0, 0, 0)
    assert "the difference is exactly zero" in found.summary


def test_a_file_takes_its_edits_to_the_board_that_is_set(tmp_path, capsys):
    path = write(tmp_path / "mine.toml", "greece", RENAMED | {"start.government": 45})
    with pytest.raises(SystemExit, match="0"):
        main(["compare", "greece", str(path), "--set=board=3", "--games=2", "--quick", "--json"])
    (told,) = json.loads(capsys.readouterr().out)["comparisons"]
    start = gcwsim.load("greece", {"board": 3})["start.government"]
    edits = {"Region Epirus: renamed Ipiros", f"start.government: {start} → 45"}
    assert told["variant"] == "mine" and set(told["changes_in_words"]) == edits


def test_a_map_of_ones_own_stays_whole_on_the_board_that_is_set():
    found = gcwsim.compare("greece", FILE, overrides={"board": 3}, games=2)
    assert found.pairings[0].rules == gcwsim.load(FILE, {"board": 3})


def test_the_gate_finds_no_drift_in_the_board_that_is_set(tmp_path):
    (check, *_), _ = read_gate(
        gate_file(tmp_path, RENAMED), Overrides(None, None, {"board": 3}, None)
    )
    assert check.job.rules == gcwsim.load(tmp_path / "mine.toml", {"board": 3})
    assert not any(edit.is_rule for edit in check.job.rules.changes_in_words(check.baseline))


def test_listed_forces_are_said_to_fix_the_placement(tmp_path):
    edit = lists_of(with_name(values_of("algeria"), "Medea", "New"))
    path, advice = write(tmp_path / "mine.toml", "algeria", edit), "add --set placement=fixed"
    assert advice in gcwsim.compare("algeria", path, games=2).headline
    advised = gcwsim.compare("algeria", path, overrides={"placement": "fixed"}, games=6)
    assert advised.pairings[0].difference == (0, 0, 0) and advice not in advised.headline
    assert advice not in gcwsim.compare("algeria", {"placement": "fixed"}, games=2).headline


def test_nobody_adapts_to_new_names():
    (pairing,) = gcwsim.compare("greece", RENAMED, games=4, adapt=True).pairings
    assert pairing.adapted == (0, 0, 0) and not pairing.adaptation.trainings


def test_swapped_names_change_nothing():
    values = values_of("greece")
    for old, new in [("Epirus", "?"), ("Athens", "Epirus"), ("?", "Athens")]:
        values = with_name(values, old, new)
    boards = panel("greece", lists_of(values))
    assert len(boards) == 6 and all(before == after for before, after in boards.values())


def test_one_count_is_changed_in_each_boards_own_set_up():
    edit = with_row(7, count=2)
    edit = lists_of(with_name(values_of(gcwsim.load("greece", edit)), "Thrace", "Thraki"))
    boards = panel("greece", edit)
    assert len(boards) == 6
    for board, (before, after) in boards.items():
        assert before == gcwsim.load("greece", {"board": board})
        rows = before["setup.units"]
        more = [
            r | {"count": 2} if (r["region"], r["type"]) == ("Thrace", "brigade") else r
            for r in rows
        ]
        assert after == gcwsim.load(before, {"setup.units": more}) != before


def test_an_edited_value_goes_the_same_way_on_every_board():
    boards = panel("greece", {"start.government": 45}).values()
    assert all(after["start.government"] > before["start.government"] for before, after in boards)


@pytest.mark.parametrize("edit", [{"garrison.area": 2}, {"map.regions.Athens.dse": 2}])
def test_an_edited_value_moves_as_far_on_every_board(edit):
    wanted = gcwsim.load("greece", edit).changes()
    assert [after.changes(before) for before, after in panel("greece", edit).values()] == [
        wanted
    ] * 6


@pytest.mark.slow
def test_one_variant_does_not_bear_on_the_panel_of_another():
    edits = [{"costs.brigade": 3}, {"start.government": 45}, with_row(0, region="Elis")]
    together = compared("greece", *edits, overrides=SHORT).pairings
    for edit, pairing in zip(edits, together, strict=True):
        (alone,) = compared("greece", edit, overrides=SHORT).pairings
        assert pairing.panel.readings == alone.panel.readings
    assert [len(each.panel.left_out) for each in together] == [0, 0, 1]


def test_a_region_is_added_to_each_boards_own_map():
    crete = {"terrain": "rural", "boxes": 1, "neighbours": []}
    for board, (before, after) in panel("greece", {"map.regions": {"Crete": crete}}).items():
        assert before == gcwsim.load("greece", {"board": board})
        assert after == gcwsim.load(before, {"map.regions": {"Crete": crete}})


def test_what_only_the_baseline_has_is_taken_away_on_every_board():
    extra = {"units.militia": {"like": "police"}, "counters.militia": 3}
    boards = panel(gcwsim.load("greece", extra), "greece")
    assert [after for _, after in boards.values()] == [
        gcwsim.load("greece", {"board": board}) for board in range(6)
    ]


def test_a_board_that_cannot_take_the_edit_is_left_out_and_named():
    found = compared("greece", without_region(values_of("greece"), "Elis"), overrides=SHORT)
    (told,) = found.to_json()["comparisons"]
    assert [each["board"] for each in told["panel"]] == [0, 1, 3, 4, 7, 8]
    assert [each["board"] for each in told["boards_left_out"]] == [2, 5, 6]
    assert "the panel leaves out board 2: " in found.listings()[0].note


@pytest.mark.parametrize("edit", [{"scenarios.1954.fln": 55}, {"start.fln": 55}])
def test_an_edit_of_one_scenario_is_not_played_in_the_others(edit):
    assert list(panel("algeria", edit)) == [1954]


@pytest.mark.parametrize(
    ("base", "variant", "heading"),
    [
        ("algeria", {"scenario": 1958}, "scenario 1954 → scenario 1958"),
        ("greece", {"board": 3}, "board 0 → board 3"),
        ("greece", FILE, "board 0 → your map"),
    ],
)
def test_a_change_of_board_heads_its_column(base, variant, heading):
    listing = compared(base, variant, games=2).listings()[0]
    assert listing.columns[1:] == [heading] and "the panel leaves out" in listing.note


@pytest.mark.parametrize("edit", [with_row(7, count=5), {"board": 2}])
def test_sampled_assumptions_neither_add_to_an_edit_nor_take_from_it(edit):
    base, variant = gcwsim.load("greece"), gcwsim.load("greece", edit)

    def differing(before, after):
        return {k: (v, after.flat[k]) for k, v in before.flat.items() if v != after.flat[k]}

    for factor in _shared_factors([base, variant]):
        sides = (varied(rules, [factor], factor.levels[:1]) for rules in (base, variant))
        assert differing(*sides) == differing(base, variant), factor.name


def test_robust_finds_nothing_in_new_names_and_order():
    edit = {key: rows[::-1] for key, rows in RENAMED.items()}
    found = gcwsim.robust("greece", edit, overrides=SHORT, games=160)
    assert not found.frame[["difference", "low", "high"]].to_numpy().any()
    assert found.repeats[0].mean == (0, 0, 0) and "unclear" not in found.summary


def gate_file(folder, edit):
    write(folder / "mine.toml", "greece", edit)
    (path := folder / "gate.toml").write_text(
        '[[check]]\nrules = "mine.toml"\nbaseline = "greece"\npanel = true\n'
        'policies = { government = "standard", dse = "standard" }\ndrift = { win_rate = 0.001 }'
    )
    return path


def test_the_gate_finds_no_drift_in_new_names_and_order(tmp_path):
    edit = {key: rows[::-1] for key, rows in RENAMED.items()}
    gate = gcwsim.check(gate_file(tmp_path, edit), games=100)
    assert gate.status == "pass" and len(gate.checks) == 6


def test_tuning_to_a_gate_keeps_each_boards_own_set_up(tmp_path):
    checks, _ = read_gate(gate_file(tmp_path, RENAMED), Overrides(None, None, {}, None))
    tuned = gcwsim.load(tmp_path / "mine.toml", {"costs.brigade": 3})
    for check in (each.of(tuned) for each in checks[1:]):
        assert [*map(str, check.job.rules.changes(check.baseline))] == ["costs.brigade: 4 → 3"]
