"""The referee accepts the engine's games, and rejects them once doctored."""

import random
from collections import defaultdict
from itertools import cycle, islice, product
from pathlib import Path

import pytest

import gcwsim
from gcwsim.engine.codes import labels
from gcwsim.games import game_of
from gcwsim.games.algeria.codes import Cause, Grade, Mission, Order
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job
from tests.algeria.invariants import check_house_rules
from tests.algeria.random_rules import additions
from tests.algeria.referee import Foul, referee
from tests.refereeing import project_imports

BASE = gcwsim.load("algeria")
ALGERIA = game_of(BASE)
EDITIONS = ("algeria", "algeria-2015")
KINDS = {kind.label for kind in ALGERIA.all_events} - {"draw"}
SWITCHES = {
    key: (False, True)
    for key, value in BASE.flat.items()
    if isinstance(value, bool) and key.split(".")[0] not in ("events", "scenarios")
} | {
    "at_turn_limit": ("undecided", "higher_score"),
    "nato.turns_away": (0, 1),
    "placement": ("auto", "players", "fixed"),
}
# Cheap forces and a start near either end reach what ordinary games seldom do.
CHEAP = {f"costs.{item}": 1 for item in ("division", "elite", "air", "helicopter", "border_zone")}
MODIFIED = {
    "modifiers": [{"terrain": "urban", "die": 1}],
    "house_rules": [{"roll": "4+", "units": [{"area": "Setif", "front": 1}]}],
}
# The values that each field of the log must take, somewhere in the games that are accepted.
EXPECTED = {
    "event": KINDS,
    "mission": labels(Mission),
    "order": [*BASE.values.counters.model_dump(), *(order.label for order in Order)],
    "cause": set(labels(Cause)) - {"recovery"},
    "source": ALGERIA.ledger_sources,
    "grade": labels(Grade),
    "ending": ["collapse", "victory_check", "turn_limit"],
    "name": gcwsim.load("algeria-2015").values.events,
}


def test_the_referee_imports_nothing_from_gcwsim():
    assert project_imports(Path(__file__).parent / "referee") == {"tests.refereeing"}


def test_every_alternative_in_the_rules_file_is_among_the_switches_played():
    for key, mark in BASE.marks.items():
        assert set(mark.alternatives) <= set(SWITCHES.get(key, ())), key


def variants(rng):
    """Each edition and scenario as it stands, and then with switches thrown at random."""
    set_ups = list(product(EDITIONS, (1954, 1958, 1960)))
    for edition, scenario in set_ups:
        yield gcwsim.load(edition, {"scenario": scenario})
    for edition, scenario in cycle([*set_ups, *product(EDITIONS, [1954])]):
        changes = {key: rng.choice(values) for key, values in SWITCHES.items()}
        changes |= {"scenario": scenario, "turn_limit": 14} | rng.choice([{}, CHEAP])
        changes |= {f"start.{side}": rng.choice([28, 50, 75, 95]) for side in ALGERIA.sides}
        yield gcwsim.load(edition, changes)


def rare_games():
    """Settings that bring about what chance alone might not."""
    oas_leaves = {"start.government": 30, "oas.leaves_above": 31, "turn_limit": 8}
    yield gcwsim.load("algeria", oas_leaves | {"scenario": 1958}), "passive", "passive"
    coups = {"psl.low": 69, "coup.attempted_on": 1, "start.fln": 90, "turn_limit": 8}
    yield gcwsim.load("algeria", coups), "random", "random"
    no_mobile_unit = {"scenarios.1954.forces": [{"area": "Setif", "front": 1}]}
    yield gcwsim.load("algeria", no_mobile_unit), "passive", "passive"
    lead = {"optional.shorter_game": True, "shorter_game.every": 1, "start.government": 99}
    yield gcwsim.load("algeria-2015", lead), "passive", "passive"
    yield gcwsim.load("algeria", MODIFIED), "standard", "standard"
    yield gcwsim.load("algeria-2000", CHEAP | {"start.government": 95}), "random", "random"


def test_200_games_across_editions_scenarios_policies_and_switches_are_accepted():
    pairings = list(product(*(player.built_in for player in ALGERIA.players)))
    rule_sets = variants(random.Random(1))
    line_ups = [rules for rules in islice(rule_sets, 50) for _ in range(4)]
    games = [(rules, *pairing) for rules, pairing in zip(line_ups, cycle(pairings))]
    seen, played = defaultdict(set), set()
    for number, (rules, *policies) in enumerate(games + list(rare_games()) * 6):
        job = Job.of(rules, dict(zip(ALGERIA.sides, policies, strict=True)))
        events = replay_job(job, number).events
        referee(rules.to_data(), events)
        played |= {(key, rules.flat[key]) for key in SWITCHES}
        for event in events:
            for field in event.keys() & EXPECTED.keys():
                seen[field].add(event[field])
    assert played == {(key, value) for key, values in SWITCHES.items() for value in values}
    for field, expected in EXPECTED.items():
        assert set(expected) <= seen[field], field


def test_the_edition_of_2000_is_accepted_on_each_of_its_readings():
    base = gcwsim.load("algeria-2000", {"turn_limit": 5})
    readings = [{key: other} for key, mark in base.marks.items() for other in mark.alternatives]
    pairings = cycle(product(("standard", "random", "long-game"), ("standard", "random")))
    for number, changes in enumerate([{}] * 6 + readings):
        rules = gcwsim.load(base, changes)
        job = Job.of(rules, dict(zip(ALGERIA.sides, next(pairings), strict=True)))
        referee(rules.to_data(), replay_job(job, number).events)


@pytest.mark.slow(after=8)
@pytest.mark.parametrize("seed", range(24))
def test_games_with_random_new_types_and_modifiers_are_accepted(seed):
    rng = random.Random(seed)
    base = gcwsim.load(
        rng.choice(EDITIONS), {"scenario": rng.choice([1954, 1958]), "turn_limit": 6}
    )
    switches = {key: rng.choice(values) for key, values in SWITCHES.items()}
    switches["placement"] = rng.choice(["players", "fixed"])
    rules = gcwsim.load(base, additions(rng, base) | switches | {"start.government": 85})
    for policies in product(["standard", "random"], repeat=2):
        job = Job.of(rules, dict(zip(ALGERIA.sides, policies, strict=True)))
        referee(rules.to_data(), replay_job(job, seed).events)


@pytest.mark.parametrize("seed", range(100, 112))
def test_games_under_random_house_rules_are_accepted_and_can_be_resumed(seed):
    check_house_rules(seed, ("standard", "random", "expert"))


@pytest.fixture(scope="module")
def games():
    """Random play tries everything, and does not change when the policies are tuned."""
    short = CHEAP | {"turn_limit": 4, "start.government": 90, "start.fln": 60}
    optional = {key: True for key in SWITCHES if key.startswith("optional.")}
    optional |= {"shorter_game.every": 2, "start.government": 62}
    unrest = {"psl.low": 85, "psl.high": 90, "oas.leaves_above": 70, "coup.attempted_on": 3}
    played = []
    for edition, changes, count in (
        ("algeria", short, 40),
        ("algeria", short | optional, 15),
        ("algeria", short | unrest | MODIFIED, 20),
        ("algeria-2015", short | {"scenario": 1958, "turn_limit": 3}, 15),
        ("algeria-2000", short, 20),
    ):
        rules = gcwsim.load(edition, changes)
        job = Job.of(rules, dict.fromkeys(ALGERIA.sides, "random"))
        played.append((rules, [replay_job(job, number).events for number in range(count)]))
    return played


@pytest.fixture(scope="module")
def samples(games):
    """For each kind of event, a few places where it stands: the rules, the log and the index."""
    places = defaultdict(list)
    for rules, logs in games:
        data = rules.to_data()
        for log in logs:
            referee(data, log)
            for index, event in enumerate(log):
                places[event["event"]].append((data, log, index))
    assert set(places) == KINDS
    return {k: random.Random(k).sample(found, min(4, len(found))) for k, found in places.items()}


# Without one of these a log can still be legal: they are choices that may change nothing later.
CHOICES = {"move", "convert", "defer"}


@pytest.mark.parametrize("kind", sorted(KINDS - CHOICES))
def test_a_log_with_an_event_left_out_or_repeated_is_rejected(samples, kind):
    for (data, log, index), copies in product(samples[kind], (0, 2)):
        with pytest.raises(Foul):
            referee(data, log[:index] + [log[index]] * copies + log[index + 1 :])


FIGURES = {
    "start": "government fln",
    "dice": "dice",
    "enter": "count",
    "leave": "count",
    "neutralize": "count",
    "recover": "count",
    "stock": "change total",
    "random_event": "applies",
    "independence_roll": "comes",
    "order": "cost free",
    "activation": "cost",
    "upkeep": "cost",
    "income": "areas foreign intercepted",
    "mission": "cost",
    "airlift": "cost",
    "success": "patrols terror assistance border_zone amnesty row added",
    "split": "points from_government",
    "contact": "modifier contact contacted",
    "evasion": "escaped",
    "fire": "firepower air_firepower column hits added",
    "modifier": "number die shift",
    "terror": "placed",
    "control": "government fln",
    "depreciation": "loss_number modifier",
    "recovery_roll": "modifier recovered",
    "terror_roll": "modifier recovered",
    "coup_check": "modifier attempted",
    "coup": "modifier row",
    "score": "points score turn",
    "victory_check": "lead running",
    "game_over": "government fln",
}


@pytest.mark.parametrize("kind", FIGURES)
def test_a_log_with_a_figure_off_by_one_is_rejected(samples, kind):
    for (data, log, index), field in product(samples[kind], FIGURES[kind].split()):
        value = log[index][field]
        for wrong in [not value] if isinstance(value, bool) else [value - 1, value + 1]:
            with pytest.raises(Foul):
                referee(data, [*log[:index], log[index] | {field: wrong}, *log[index + 1 :]])


@pytest.mark.parametrize("kind", ["oas_control", "score", "grade", "pass", "fire", "recovery_roll"])
def test_a_log_that_names_the_wrong_side_is_rejected(samples, kind):
    for data, log, index in samples[kind]:
        (other,) = set(ALGERIA.sides) - {log[index]["side"]}
        with pytest.raises(Foul):
            referee(data, [*log[:index], log[index] | {"side": other}, *log[index + 1 :]])


@pytest.mark.parametrize(
    ("batch", "key", "value", "complaint"),
    [
        (0, "turn_limit", 1, "expected game_over"),
        (0, "psl.decisive", 99, "expected grade"),
        (0, "costs.band", 2, "costs 2"),
        (0, "counters.police", 3, "beyond the counter mix"),
        (0, "activation.algerian", 1, "activation costs"),
        (0, "income.maximum", 12, "expected stock"),
        (0, "income.terror_penalty", 0, "expected income"),
        (0, "deployment.traveller_acts", False, "it travelled"),
        (0, "helicopters.contact", 0, "expected contact"),
        (0, "missions.intelligence_limit", 1, "too much Intelligence"),
        (0, "missions.unanswered_strike_dice", 2, "unanswered_strike"),
        (0, "combat.air_shift", 0, "the column is"),
        (0, "combat.air_dice", 1, "wrong dice for the Air points"),
        (0, "combat.mobile_hits_only", True, "expected"),
        (0, "control.ratio", 3, "expected control|cannot roll 0"),
        (0, "independence.free_front", False, "expected phase"),
        (0, "independence.shared_roll", True, "expected score"),
        (0, "purge.urban_areas", False, "not a wilaya"),
        (0, "nato.in_brigades", True, "not one of those affected|expected"),
        (0, "adjustment.counts_twice", True, "expected score"),
        (0, "optional.slow_reaction", True, "slow reaction"),
        (0, "optional.timed_independence", True, "independence_roll|applies"),
        (0, "tables.success.result.3", "1+", "expected"),
        (0, "tables.combat.2-4.1", "1", "the table gives 1"),
        (1, "timed_independence.replaces_table", False, "applies"),
        (2, "oas.fln_up_to", 1, "goes to the other side"),
        (2, "coup.oas_in_france", 0, "expected coup_check"),
        (3, "income.border_zone_intercepts", True, "expected income"),
        (3, "border_zone.modifiers", [0, 0, 0, 0], "expected success"),
        (3, "missions.police_contact_adds_up", False, "expected contact"),
        (3, "independence.supplies_afterwards", False, "applies"),
    ],
)
def test_games_played_under_other_rules_are_rejected(games, batch, key, value, complaint):
    rules, logs = games[batch]
    data = gcwsim.load(rules, {key: value}).to_data()
    with pytest.raises(Foul, match=complaint):
        for log in logs:
            referee(data, log)
