"""The panel, on planted effects."""

import numpy as np
import pytest

import gcwsim
from gcwsim.experiments.panel.seats import seats
from gcwsim.experiments.shared.agreement import Agreement
from gcwsim.experiments.shared.settings import Flips, over_trainings
from gcwsim.runs.job import Job
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import FILE, POLICIES, SHORT, assert_presentable, quick
from tests.experiments.toy import Toy

JOB = Job.of("greece")


def planted(random, rates, games=1000):
    """`rates[pair][board]` is the win rate before and after. Half the games keep their luck."""
    settings, pairs = [], {}
    for pair, boards in enumerate(rates):
        for before, after in boards:
            luck, other, keeps = random.random((3, games))
            pairs.setdefault(str(pair), []).append(len(settings))
            settings.append(Flips.of(luck < before, np.where(keeps < 0.5, luck, other) < after))
    return Agreement(settings, pairs)


def shares(rates, trials=60):
    random = np.random.default_rng(1)
    found = [planted(random, rates).holds for _ in range(trials)]
    return {word: found.count(word) / trials for word in ("yes", "no", "unclear")}


HELPED, SAME, HURT, STUCK = [(0.4, 0.5)], [(0.4, 0.4)], [(0.4, 0.3)], [(0.005, 0.005)]


@pytest.mark.slow
def test_an_edit_that_only_shuffles_the_dice_never_holds():
    for rates in ([SAME * 6] * 3, [SAME]):
        found = shares(rates, 200)
        assert found["yes"] == 0 and found["no"] <= 0.05


@pytest.mark.slow
def test_a_large_plain_effect_holds_either_way():
    assert shares([HELPED * 6] * 3)["yes"] == shares([HURT * 6] * 3)["yes"] == 1


@pytest.mark.slow
def test_an_effect_that_one_pair_lacks_seldom_holds():
    assert shares([HELPED * 6, HELPED * 6, SAME * 6], 200)["yes"] <= 0.05


@pytest.mark.slow
@pytest.mark.parametrize("rates", [[HELPED * 6, HELPED * 6, HURT * 6], [HELPED * 5 + HURT] * 3])
def test_a_reversal_does_not_hold(rates):
    assert shares(rates)["no"] == 1


def test_one_sided_settings_do_not_count_against_an_edit():
    rates = [HELPED * 2 + STUCK * 4, HELPED * 6, STUCK * 6]
    assert shares(rates)["yes"] >= 0.95
    assert planted(np.random.default_rng(1), rates).findings.count("one-sided") == 10
    assert shares([STUCK * 6])["yes"] == 0


def test_who_sits_and_where():
    def panel(rules, change, policies=None):
        job = Job.of(rules, policies)
        found = seats(job, [gcwsim.load(rules, change)], policies)
        return {seat.board for seat in found}, {
            tuple(p.name for p in s.jobs[0].policies) for s in found
        }

    edit = {"turn_limit": 9}
    boards, pairs = panel("algeria", edit)
    assert boards == {1954, 1958, 1960} and len(pairs) >= 3
    assert panel("algeria", {"scenario": 1958})[0] == {1954}
    assert panel(FILE, edit)[0] == {None}
    _, pairs = panel("greece", edit, {"dse": "random"})
    assert len(pairs) >= 3 and {dse for _, dse in pairs} == {"random"}


@pytest.mark.slow
def test_the_command_plays_the_panel_unless_it_is_quick(capsys, tmp_path):
    flags = [word for key, value in SHORT.items() for word in ("--set", f"{key}={value}")]
    asked = ["compare", FILE, *flags, "--change", "start.dse=1", "--games", 450]
    (whole,), (brief,) = (
        run_json(capsys, *asked, *more)["comparisons"] for more in ([], ["--quick"])
    )
    assert whole.pop("holds") == "yes"
    assert all(each["difference"]["value"] >= 0 for each in whole.pop("panel"))
    assert [e["difference"]["value"] > 0 for e in whole.pop("answer")["by_expert"]] == [True] * 3
    assert whole == brief
    short, long = (run(capsys, *asked, *more)[1] for more in ([], ["--verbose"]))
    assert short.startswith("This raises the Government's win rate by ")
    assert "Lead changes" in long and "Lead changes" not in short


@pytest.mark.slow
def test_the_same_rules_do_not_hold(tmp_path):
    found = gcwsim.compare(quick(), quick(), games=30, panel=True, policies=POLICIES)
    assert found.pairings[0].holds == "unclear"
    assert_presentable(found, tmp_path)


@pytest.mark.slow
def test_doctrine_takes_the_panel():
    found = gcwsim.doctrine(quick(), games=10, panel=True, policies={"dse": "standard"})
    assert [len(each["panel"]) > 1 for each in found.to_json()["panels"]] == [True, True]
    assert "rather than" in found.summary


@pytest.mark.slow
def test_the_gate_holds_each_setting_to_its_bounds(tmp_path):
    file = tmp_path / "gate.toml"
    file.write_text(
        '[[check]]\nrules = "algeria"\nset = { turn_limit = 1 }\npanel = true\n'
        "undecided = { min = 0.2 }"
    )
    gate = gcwsim.check(file, games=500, policies={"fln": "passive"})
    assert len(gate.rulings) == len(gate.checks) >= 9 and gate.status == "pass"
    assert gate.checks[1].name == "algeria: standard against passive, scenario 1958"


@pytest.mark.slow
@pytest.mark.parametrize(("rate", "agree"), [(0.5, True), (0.8, False)])
def test_tune_says_whether_the_experts_agree(rate, agree, monkeypatch):
    class Players(Toy):
        def play(self, task, stop):
            edited = rate if task.job.policies[0].name == "expert" else 0.5
            self.truth = lambda rules: (0.7 if rules["costs.brigade"] == 4 else edited, 0, 9)
            return super().play(task, stop)

    toy = Players(None)
    found = gcwsim.tune("greece", vary="costs.brigade=3,4", games=100_000, workers=toy.pool)
    assert found.reached and found.games == toy.games <= 100_000
    assert (
        found.to_json()["experts"]["agree"]
        == agree
        == ("not so with the experts" not in found.summary)
    )


@pytest.mark.slow
def test_tune_takes_the_panel():
    toy = Toy(lambda rules: (0.7 if rules["costs.brigade"] == 4 else 0.5, 0, 9))
    found = gcwsim.tune(vary="costs.brigade=3,4", games=20_000, panel=True, workers=toy.pool)
    assert "The best option lowers the Government's win rate by" in found.summary


def test_the_experts_sit_at_six_boards_and_restated_values_are_no_edit():
    restated = gcwsim.load(
        "greece", {key: JOB.rules[key] for key in JOB.rules.flat if key.startswith("counters.")}
    )
    found = seats(JOB, [restated], None)
    experts = [seat for seat in found if {p.name for p in seat.jobs[0].policies} == {"expert"}]
    assert len({seat.board for seat in experts}) == 6
    assert all(seat.jobs[0].rules == seat.jobs[1].rules for seat in found)


def test_adapted_intervals_allow_for_the_luck_of_training():
    """Each training's players have an effect of their own, spread widely around +5."""
    random, held = np.random.default_rng(1), []
    for _ in range(300):
        counts = (
            random.binomial(2000, 0.25 + random.normal(0, 0.04, 4)),
            random.binomial(2000, 0.2, 4),
        )
        _, low, high = over_trainings(
            [Flips(2000, 1000, *each) for each in zip(*counts, strict=True)]
        )
        held.append(low <= 0.05 <= high)
    assert np.mean(held) >= 0.92


@pytest.mark.slow
def test_players_adapt_to_each_rule_set():
    base = quick()
    found = gcwsim.compare(base, base, {"start.dse": 1}, games=24, adapt=True)
    same, edited = found.to_json()["comparisons"]
    assert same["adapted"] == {"value": 0, "low": 0, "high": 0}
    assert len(edited["trainings"]) == 4 and edited["adapted"]["value"] > 0
    assert "have adapted" in found.summary
