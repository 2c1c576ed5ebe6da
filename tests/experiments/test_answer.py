"""The answer of `compare`, on made-up games whose true effects are known."""

import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.panel.answer import Answer, Reading
from gcwsim.experiments.panel.play import PRECISION, play_panel
from gcwsim.experiments.shared.settings import Flips
from gcwsim.players.policy import EXPERTS
from gcwsim.runs.job import Job
from gcwsim.stats.precision import half_width
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, assert_presentable, quick
from tests.experiments.toy import Toy, logistic

JOB = Job.of("greece")
EDIT = {"costs.brigade": 3}


class Players(Toy):
    """`rate(rules, name)` is the Government's chance, where `name` is how it plays."""

    def __init__(self, rate):
        super().__init__(None)
        self.rate, self.by_player = rate, {}

    def play(self, task, stop):
        name = task.job.policies[0].name
        self.truth = lambda rules: (self.rate(rules, name), 0, 9)
        self.by_player[name] = self.by_player.get(name, 0) + task.games
        return super().play(task, stop)


def compared(rate, *variants, rules="greece", **options):
    toy = Players(rate)
    found = gcwsim.compare(rules, *(variants or [EDIT]), panel=True, workers=toy.pool, **options)
    return found, toy


def is_edited(rules):
    return rules["costs.brigade"] == 3


def test_the_answer_is_pooled_over_the_experts_and_allows_for_their_spread():
    def found(*gains):
        own = dict(zip(EXPERTS, gains, strict=True))
        result, _ = compared(lambda rules, name: 0.4 + is_edited(rules) * own.get(name, 0))
        return result.pairings[0].answer

    quirk, shared, uneven = found(0.18, 0, 0), found(0.15, 0.15, 0.15), found(0.1, 0.2, 0.4)
    assert quirk.experts.value == pytest.approx(0.06, abs=0.02) and quirk.experts.low < 0
    assert "too much to be sure" in quirk.lead("This") and quirk.agree != "yes"
    assert shared.experts.low > 0.08 and shared.agree == "yes"
    assert "but they differ on how much" in uneven.lead("This")
    assert [each["expert"] for each in quirk.to_json()["by_expert"]] == [*EXPERTS]


def answers(effects, trials=400, games=1000):
    """For each trial, the answer from boards with these true effects."""
    random, found = np.random.default_rng(1), []
    for _ in range(trials):
        boards = []
        for board, effect in enumerate(effects):
            before, (luck, other, keeps) = 0.3 + 0.07 * board, random.random((3, games))
            flips = Flips.of(luck < before, np.where(keeps < 0.4, luck, other) < before + effect)
            boards.append(Reading({"government": "expert"}, board, flips, f"board {board}"))
        found.append(Answer(JOB, "government", boards, boards, 0.01))
    return found


def share(found, word):
    return np.mean([answer.agree == word for answer in found])


@pytest.mark.parametrize("effects", [[0] * 6, [0.02] * 6, [-0.05, -0.1, -0.3, -0.2, -0.1, -0.4]])
def test_the_interval_covers_the_mean_over_the_boards(effects):
    truth = np.mean(effects)
    covered = [each.experts.low <= truth <= each.experts.high for each in answers(effects)]
    assert 0.93 <= np.mean(covered) <= 0.985


def test_boards_with_one_effect_are_seldom_said_to_disagree():
    idle, small, large = (answers([effect] * 6) for effect in (0, 0.04, 0.15))
    assert max(share(found, "no") for found in (idle, small, large)) <= 0.01
    assert share(idle, "yes") <= 0.07
    assert share(small, "yes") >= 0.9 and share(large, "yes") == 1


def test_a_board_that_goes_the_other_way_is_found():
    assert share(answers([0.1] * 5 + [-0.1], 100), "no") >= 0.97
    assert share(answers([0.2] * 5 + [0], 200), "yes") <= 0.06


@pytest.mark.slow
def test_stopping_at_the_precision_keeps_the_coverage():
    edited, covered = gcwsim.load("algeria", {"turn_limit": 9}), []
    toy = Players(lambda rules, _: 0.45 + 0.03 * (rules["turn_limit"] == 9))
    for seed in range(60):
        job = Job.of("algeria", "expert", seed)
        (panel,) = play_panel(toy.pool, job, [edited], "government", "expert")
        assert half_width(panel.answer.expert_games.difference()) <= PRECISION
        covered.append(panel.answer.experts.low <= 0.03 <= panel.answer.experts.high)
    assert sum(covered) >= 53


def test_one_weak_pair_has_no_veto(tmp_path):
    def rate(rules, name):
        effects = dict.fromkeys(EXPERTS, -0.1 - 0.04 * rules["board"]) | {"standard": -0.1}
        return 0.6 + effects.get(name, 0.05) * is_edited(rules)

    found, toy = compared(rate)
    (data,) = found.to_json()["comparisons"]
    answer = data["answer"]
    assert (data["holds"], answer["agree"]) == ("no", "yes") and "head_start" not in answer
    assert answer["experts"]["value"] == pytest.approx(-0.2, abs=0.02)
    assert answer["standard"]["value"] == pytest.approx(-0.1, abs=0.02)
    assert half_width(found.pairings[0].answer.expert_games.difference()) <= PRECISION
    assert found.summary.startswith("This lowers the Government's win rate by ")
    # The table of settings and the answer are the same games.
    own = [each for each in data["panel"] if each["players"]["government"] == "expert"]
    mean = np.mean([each["difference"]["value"] for each in own])
    assert mean == pytest.approx(answer["experts"]["value"])
    experts = sum(map(toy.by_player.pop, EXPERTS)) * Job.of("greece", "expert").cost
    assert experts > sum(toy.by_player.values())
    assert_presentable(found, tmp_path)


def test_several_variants_are_ranked():
    variants = ({"costs.brigade": cost} for cost in (5, 2, 3))
    found, _ = compared(lambda rules, _: 0.9 - 0.1 * rules["costs.brigade"], *variants, games=250)
    table = found.brief()[0]
    assert [row[0] for row in table.rows] == [f"costs.brigade={cost}" for cost in (2, 3, 5)]
    assert found.summary.startswith("Of 3 variants, the largest change: costs.brigade=2 raises")


def test_a_lopsided_game_is_measured_from_an_even_start():
    def rate(rules, _):
        start = {s: rules[f"scenarios.{rules['scenario']}.{s}"] for s in ("government", "fln")}
        lead = start["government"] - start["fln"]
        return logistic((lead - 40) / 5 + 0.8 * (rules["turn_limit"] == 9))

    found, _ = compared(rate, {"turn_limit": 9}, rules="algeria")
    (data,) = found.to_json()["comparisons"]
    assert abs(data["difference"]["value"]) < 0.02
    assert data["answer"]["experts"]["value"] == pytest.approx(logistic(0.8) - 0.5, abs=0.03)
    for start in data["answer"]["head_start"]:
        assert start["enough"] and start["favoured"] == "fln"
        assert start["scores"]["government"] - start["scores"]["fln"] == pytest.approx(40, abs=2)
    assert len(data["answer"]["head_start"]) == 3 and "makes these players even" in found.summary


def test_it_says_when_no_head_start_is_enough():
    found, _ = compared(lambda rules, _: 0.99 - 0.001 * is_edited(rules), games=250)
    assert {start["enough"] for start in found.pairings[0].answer.to_json()["head_start"]} == {
        False
    }
    assert "no head start is enough" in found.summary


@pytest.mark.parametrize("panel", [False, True])
def test_it_says_when_no_game_met_the_edit(panel):
    found = gcwsim.compare(quick(), {"stalin.closes_at": 99}, games=30, panel=panel)
    assert "no game" in found.summary and "went exactly as before" in found.summary
    assert found.to_json()["comparisons"][0]["changed_games"] == 0


def test_a_boards_own_number_is_kept_if_the_edit_then_goes_the_same_way():
    found, _ = compared(lambda *_: 0.5, {"counters.cadre": 9}, games=30)
    assert found.pairings[0].panel.starts == {"counters.cadre": [8, 5, 6, 5, 8, 6]}


def test_one_policy_plays_both_sides(capsys):
    asked = ("run", FILE, "--games", 5, "--set", "turn_limit=2", "--players", "random")
    assert set(run_json(capsys, *asked)["policies"].values()) == {"random"}
    both = run_json(capsys, *asked, "--policy", "DSE=passive")["policies"]
    assert both == {"government": "random", "dse": "passive"}
    assert Job.of("algeria", "expert") == Job.of(
        "algeria", {"fln": "expert", "government": "expert"}
    )
    assert "--policy government=garrison" in run(capsys, "run", "--players", "garrison")[2]


def test_experts_take_no_notice_of_a_rule_that_cannot_apply():
    found = gcwsim.compare("greece", {"units.cadre.fragile": True}, games=10, panel=True)
    assert "was met in no game at all" in found.summary


def by_scores(rules):
    scores = [rules[f"start.{side}"] for side in ("government", "fln")]
    usual = [rules[f"scenarios.{rules['scenario']}.{side}"] for side in ("government", "fln")]
    first, second = (
        own if isinstance(own, int) else u for own, u in zip(scores, usual, strict=True)
    )
    return logistic((first - second - 40) / 5), 0, 9


def answered(truth, rules, *variants, **options):
    return gcwsim.compare(
        rules, *variants, games=500, panel=True, workers=Toy(truth).pool, **options
    )


def test_restating_a_starting_score_changes_nothing():
    answer = answered(by_scores, "algeria", {"start.government": 65}).pairings[0].answer
    assert answer.experts.value == 0


def test_a_head_start_moves_the_scores_that_are_in_force():
    found = answered(by_scores, "algeria", {"costs.cadre": 2}, overrides={"start.government": 65})
    assert all(0.3 < each.flips.before < 0.7 for each in found.pairings[0].answer.expert_boards)


def test_higher_starting_scores_are_ranked_in_order():
    edits = [{"scenarios.1954.government": score} for score in (80, 86, 92)]
    changes = [
        each.answer.experts.value for each in answered(by_scores, "algeria", *edits).pairings
    ]
    assert changes == sorted(changes)


def test_a_head_start_that_only_stalls_the_game_is_not_enough():
    def truth(rules):
        stalled = rules["start.government"] > rules.base["start.government"] + 20
        return (0.04, 0.92, 9) if stalled else (0.001, 0.1, 9)

    found = answered(truth, "greece", {"costs.brigade": 3})
    assert not any(each["enough"] for each in found.pairings[0].answer.to_json()["head_start"])


def test_a_game_too_lopsided_to_measure_is_not_said_to_show_no_effect():
    found = answered(
        lambda rules: (0.002 + 0.0001 * rules["costs.lok"], 0, 9), "greece", {"costs.lok": 4}
    )
    assert found.summary.startswith("This cannot be measured") and "On every board" in found.summary


def test_the_files_lead_with_the_answer(tmp_path):
    found = answered(lambda rules: (0.1 * rules["costs.lok"], 0, 9), "greece", {"costs.lok": 4})
    found.save(tmp_path)
    mean = (tmp_path / "compare-answer.csv").read_text(encoding="utf-8").splitlines()[1].split(",")
    assert mean[1:3] == ["mean", "experts"]
    assert float(mean[3]) == pytest.approx(found.pairings[0].answer.experts.value)
    assert "with experts" in found.charts()["compare"].alt
