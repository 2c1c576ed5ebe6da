"""`tune`, on a skewed game and on made-up ones whose best edits are known."""

import pytest

import gcwsim
from gcwsim.analysis.exact import table_warnings
from gcwsim.experiments.tune.moves import allowed_moves
from gcwsim.runs.rules_file import write_changes
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, FLAGS, POLICIES, assert_presentable, quick
from tests.experiments.toy import Toy, logistic

TWO_COSTS = ["costs.brigade", "costs.lok"]


def tuned(truth, **options):
    """`truth` takes how far the costs of a brigade, a LOK and a division have been moved."""
    toy = Toy(lambda r: truth(*(r[f"costs.{k}"] - v for k, v in PRINTED.items())))
    return toy, gcwsim.tune("greece", workers=toy.pool, **{"vary": TWO_COSTS} | options)


PRINTED = {"brigade": 4, "lok": 5, "division": 12}


@pytest.mark.slow
def test_a_skewed_game_is_repaired_by_cells_and_costs(tmp_path):
    # The skew is in a key that tuning may not touch, so it cannot simply be put back.
    skewed = quick({"start.government": 42})
    result = gcwsim.tune(skewed, 0.5, games=250_000, policies=POLICIES)
    assert result.start.win_rate.high < 0.35
    assert result.reached
    assert 1 <= len(result.edits) <= 3
    assert all(
        edit.key.startswith(("tables.", "costs.", "garrison.", "control.")) for edit in result.edits
    )
    before, after = table_warnings(skewed), table_warnings(result.rules)
    assert all(set(after[name]) <= set(before[name]) for name in after)
    written = gcwsim.load(result.write(tmp_path / "tuned.toml"))
    assert written == result.rules
    check = gcwsim.simulate(written, 20_000, 99, POLICIES, detail=0)
    assert check.win_rate["government"].value == pytest.approx(0.5, abs=0.02)
    assert_presentable(result, tmp_path)


def test_one_edit_is_preferred_to_two_and_confirmed_on_fresh_dice():
    toy, result = tuned(
        lambda brigade, lok, division: (
            logistic(-1 + 0.3 * brigade + 0.4 * lok + division / 7),
            0,
            20,
        ),
        vary=[*TWO_COSTS, "costs.division"],
    )
    assert [(edit.key, edit.after) for edit in result.edits] == [("costs.division", 19)]
    assert result.reached
    assert toy.games == result.games <= result.budget
    searching, confirming, _experts = dict.fromkeys(toy.seeds)
    assert (searching, confirming) == (1, result.fresh_seed)


@pytest.mark.slow
def test_it_does_not_get_there_by_leaving_games_undecided():
    def truth(brigade, lok, _):
        stalled = 0.2 * (brigade != 0)
        return 0.7 - stalled - 0.01 * (lok != 0), stalled, 20

    assert not tuned(truth, games=100_000)[1].reached
    for seed in (1, 2):
        allowed = tuned(truth, games=200_000, more_undecided=0.25, seed=seed)[1]
        assert allowed.reached and len(allowed.edits) == 1


def test_the_length_is_held_in_its_band():
    _, result = tuned(
        lambda brigade, lok, _: (logistic(-1 + (brigade + lok) / 2), 0, 20 + 5 * abs(brigade)),
        length=(18, 22),
    )
    assert [(edit.key, edit.after) for edit in result.edits] == [("costs.lok", 7)]


@pytest.mark.parametrize("seed", [1, 2, 3])
@pytest.mark.parametrize(("key", "value"), [("garrison.tight", 2), ("costs.police", 0)])
def test_a_lone_answer_is_found_before_any_pair(key, value, seed):
    """Its neighbours say nothing of it, and two other edits together would do as well."""

    def truth(rules):
        pair = 0.1 * (rules["costs.lok"] == 6) + 0.1 * (rules["costs.band"] == 3)
        return 0.3 + (0.2 if rules[key] == value else pair), 0, 20

    vary = ["garrison", "costs"]
    result = gcwsim.tune("greece", vary=vary, games=300_000, seed=seed, workers=Toy(truth).pool)
    assert result.reached and [(edit.key, edit.after) for edit in result.edits] == [(key, value)]
    assert not result.coverage.unplayed and "tables" in result.coverage.left_alone


def test_by_default_the_main_numbers_move_and_no_switch_does():
    moves = allowed_moves(gcwsim.load(), None)
    assert 2 in moves["garrison.tight"] and 0 in moves["costs.brigade"]
    assert not {"garrison.die_under", "control.counts_twice"} & moves.keys()


def test_what_the_budget_left_out_is_told():
    _, result = tuned(lambda *_: (0.2, 0, 20), games=3000, vary=["costs"])
    singles = sum(map(len, allowed_moves(gcwsim.load(), ["costs"]).values()))
    unplayed = sum(result.to_json()["never_tried"]["unplayed"].values())
    assert unplayed == singles - result.coverage.singles > 0
    assert f"no room for {unplayed} more single edits" in result.listings()[0].note


def test_the_rest_of_a_section_and_idle_edits_are_told_of():
    _, result = tuned(lambda *_: (0.2, 0, 20), games=20_000)
    assert "the rest of costs" in str(result.coverage) and result.coverage.is_idle


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_a_small_budget_is_spent_on_a_single_edit_that_may_do(seed):
    _, result = tuned(
        lambda brigade, lok, _: (0.605 - 0.035 * lok - 0.01 * brigade, 0, 20),
        games=40_000,
        seed=seed,
    )
    assert [(edit.key, edit.after) for edit in result.edits] == [("costs.lok", 8)]


def test_the_mean_over_the_boards_can_be_the_aim():
    def truth(rules):
        return 0.3 + 0.12 * (rules["board"] > 0) + 0.1 * (rules["costs.lok"] - 5) / 2, 0, 20

    options = {"vary": "costs.lok=6:10", "games": 200_000, "workers": Toy(truth).pool}
    own, mean = (gcwsim.tune("greece", all_boards=flag, **options) for flag in (False, True))
    assert (own.edits[0].after, mean.edits[0].after) == (9, 7) and mean.reached
    assert "over 6 made-up boards" in mean.summary


def test_no_file_is_written_when_nothing_was_found(capsys, tmp_path):
    asked = ["--target", 0.99, "--vary", "stalin.closes_at=68:69", "--games", 2000, *FLAGS]
    code, text, _ = run(capsys, "tune", FILE, *asked, "--out", tmp_path / "tuned.toml")
    assert code == 0 and "no file is written" in text and not list(tmp_path.iterdir())


def test_a_game_on_target_needs_no_edit():
    _, result = tuned(lambda brigade, *_: (logistic(brigade), 0, 20))
    assert (result.reached, list(result.edits)) == (True, [])


@pytest.mark.parametrize("games", [10, 300, 3000])
def test_a_small_budget_is_kept_and_owned_up_to(games):
    toy, result = tuned(lambda brigade, *_: (logistic(brigade - 1), 0, 20), games=games)
    assert toy.games <= games
    assert not result.reached
    assert result.summary.startswith("Did not reach")


def test_an_edit_that_brings_a_warning_is_never_offered():
    cell = "tables.kinetic.4-1.6"
    result = gcwsim.tune(quick(), 0.9, vary={cell: ["MD+"]}, games=500, policies=POLICIES)
    assert (result.tried, list(result.edits)) == (0, [])


def test_only_allowed_keys_move():
    moves = allowed_moves(gcwsim.load(), ["costs.band", "cells.kinetic.4-1.3=ve*,EA", "optional"])
    assert moves.pop("costs.band") == [0, 1, 3, 4]
    assert moves.pop("tables.kinetic.4-1.3") == ["VE*"]
    assert {key.split(".")[0] for key in moves} == {"optional"}


def test_the_file_holds_every_kind_of_change(tmp_path):
    grid = "roll | <1-1 | 1-1\n1-3 | MD+ | EA\n4-6 | EA | VE*\n"
    changes = {"turn_limit": 9, "map.regions.Athens.dse": 7, "tables.kinetic": grid}
    rules = gcwsim.load("greece", changes | {"tables.civic.<1-1.3": "½ D(-1)"})
    path = write_changes(tmp_path / "mine.toml", rules, "greece", "A remark\nof two lines.")
    assert gcwsim.load(path) == rules
    assert "Salonika" not in path.read_text(encoding="utf-8")


def test_the_command_writes_a_file_that_extends_the_users(capsys, tmp_path):
    out = tmp_path / "deep" / "tuned.toml"
    asked = ["--target", 0.8, "--tolerance", 0.04, "--vary", "start.government=30:70", *FLAGS]
    data = run_json(capsys, "tune", FILE, *asked, "--games", 50_000, "--out", out)
    assert data["reached"]
    assert 0.76 <= data["confirmed"]["low"] < data["confirmed"]["high"] <= 0.84
    assert gcwsim.load(out) == quick({edit["key"]: edit["after"] for edit in data["edits"]})
    assert "small-map.toml" in out.read_text(encoding="utf-8")


@pytest.mark.slow
def test_algeria_is_tuned_by_the_same_search(capsys):
    data = run_json(capsys, "tune", "algeria", "--side", "fln", "--games", 1500)
    assert data["tried"] > 0
    assert data["games"] <= 1500


def test_a_users_file_is_never_lost(capsys, tmp_path):
    base, mine = tmp_path / "base.toml", tmp_path / "mine.toml"
    base.write_text('extends = "greece"\n')
    mine.write_text('extends = "base.toml"\n')
    assert "--force" in run(capsys, "tune", "--out", mine)[2]
    assert "extend" in run(capsys, "tune", mine, "--out", base, "--force")[2]
    assert "is a folder" in run(capsys, "tune", "--out", tmp_path)[2]
    assert base.read_text() == 'extends = "greece"\n'


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--target", "50"], "give 0.5"),
        (["--length", "30"], "LO:HI"),
        (["--length", "30:20"], "low to high"),
        (["--vary", "cots"], "did you mean 'costs'"),
        (["--vary", "costs.brigade=4"], "nothing to change"),
        (["--vary", "tables.kinetic.4-1.3=XX"], "unknown result code"),
    ],
)
def test_bad_input_names_its_cause(capsys, arguments, cause):
    code, _, error = run(capsys, "tune", *arguments)
    assert code == 2
    assert cause in error
