"""The referee accepts the engine's games, and rejects them once doctored."""

import random
from itertools import cycle, product
from pathlib import Path

import pytest

import gcwsim
from gcwsim.games import game_of
from gcwsim.runs.job import Job
from gcwsim.runs.replay import replay_job
from tests.greece.random_rules import SWITCHES, house_rules, random_switches
from tests.greece.referee import Foul, referee
from tests.greece.scene import SMALL
from tests.refereeing import project_imports

GREECE = game_of(SMALL)
MODIFIED = {"modifiers": [{"terrain": "remote", "die": -1}, {"doctrine": "area", "shift": 1}]}
HOUSE = {
    "house_rules": [{"roll": "6", "units": [{"region": "Vitsi", "type": "cadre", "count": 3}]}]
}


def test_the_referee_imports_nothing_from_gcwsim():
    assert project_imports(Path(__file__).parent / "referee") == {"tests.refereeing"}


def test_every_alternative_in_the_rules_file_is_among_the_switches_played():
    for key, mark in gcwsim.load("greece").marks.items():
        assert set(mark.alternatives) <= set(SWITCHES.get(key, ())), key


def test_200_games_across_all_policies_and_switches_are_accepted():
    rng, played, kinds = random.Random(1), set(), set()
    pairings = cycle(product(*(player.built_in for player in GREECE.players)))
    for number in range(200):
        switches = random_switches(rng)
        rules = gcwsim.load(
            SMALL if number % 3 else "greece", switches | (MODIFIED if number % 2 else {})
        )
        rules = gcwsim.load(rules, {"house_rules": [] if number % 4 else house_rules(rng, rules)})
        policies = dict(zip(GREECE.sides, next(pairings), strict=True))
        events = replay_job(Job.of(rules, policies), number).events
        referee(rules.to_data(), events)
        played |= switches.items()
        kinds |= {event["event"] for event in events}
    assert played == {(key, value) for key, values in SWITCHES.items() for value in values}
    assert kinds == {kind.label for kind in GREECE.all_events} - {"draw"}


@pytest.fixture(scope="module")
def games():
    """Random play tries everything, and does not change when the policies are tuned."""
    optional = {key: True for key in SWITCHES if key.startswith("optional.")}
    rules = gcwsim.load(
        SMALL, optional | MODIFIED | HOUSE | {"start.government": 75, "start.dse": 80}
    )
    job = Job.of(rules, dict.fromkeys(GREECE.sides, "random"))
    return rules, [replay_job(job, number).events for number in range(150)]


def samples(logs, kind):
    places = [(log, i) for log in logs for i, event in enumerate(log) if event["event"] == kind]
    assert places, f"no game has a {kind}"
    return random.Random(kind).sample(places, min(5, len(places)))


# A log without one of these can still be legal, as they are choices that may change nothing later.
# Every other event is obligatory, or has consequences that are.
CHOICES = {"draw", "move", "lok_mode", "conventional_warfare", "airstrike", "terror"}


@pytest.mark.parametrize("kind", sorted({kind.label for kind in GREECE.all_events} - CHOICES))
def test_a_log_with_an_event_left_out_or_repeated_is_rejected(games, kind):
    data = games[0].to_data()
    for log, index in samples(games[1], kind):
        for copies in (0, 2):
            with pytest.raises(Foul):
                referee(data, log[:index] + [log[index]] * copies + log[index + 1 :])


FIGURES = {
    "start": ["government", "dse"],
    "politics": ["limit", "duration"],
    "budget": ["limit", "aid"],
    "buy": ["cost", "aid"],
    "enter": ["level"],
    "level": ["level"],
    "resettle": ["dse_roll", "government_roll"],
    "stalin": ["roll", "total"],
    "attack": ["attack", "defence", "column"],
    "modifier": ["number", "die", "shift", "column"],
    "airstrike": ["column"],
    "result": ["row", "modifier"],
    "control": ["points"],
    "shortfall": ["points"],
    "no_conventional": ["roll"],
    "house_missing": ["units"],
    "score": ["points", "score", "turn"],
    "victory_check": ["lead", "running"],
    "game_over": ["government", "dse"],
}


@pytest.mark.parametrize("kind", FIGURES)
def test_a_log_with_a_figure_off_by_one_is_rejected(games, kind):
    data = games[0].to_data()
    for (log, index), field, step in product(samples(games[1], kind), FIGURES[kind], (1, -1)):
        doctored = log[index] | {field: log[index][field] + step}
        with pytest.raises(Foul):
            referee(data, [*log[:index], doctored, *log[index + 1 :]])


@pytest.mark.parametrize(
    ("key", "value", "complaint"),
    [
        ("turn_limit", 2, "expected game_over"),
        ("pi.overflow", "lost", "opponent_overflow"),
        ("initiative.first", "dse", "expected initiative"),
        ("politics.rolls", "linked", "linked rolls differ"),
        ("garrison.die_under", "area", "expected shortfall"),
        ("garrison.area", 2, "expected shortfall"),
        ("percentages.method", "table", "expected budget"),
        ("costs.band", 3, "costs 3"),
        ("counters.airstrike", 1, "beyond the counter mix"),
        ("counters.partisan", 1, "beyond the counter mix"),
        ("mobilization.aid_level", 2, "needs Aid"),
        ("mobilization.front_replaces_cadre", True, "expected leave"),
        ("resettlement.regions", 0, "too many Regions"),
        ("stalin.closes_at", 10, "wrong score"),
        ("movement.box", 2, "cannot get there"),
        ("units.cadre.infiltrates", False, "cannot get there"),
        ("units.band.fragile", False, "expected level 1"),
        ("conflict.points", "deducted", "expected score"),
        ("conflict.civic_action", "conventional", "needs a conventional attacker"),
        ("conflict.below_level_one", "eliminated", "should be eliminated"),
        ("modifiers", [{"terrain": "rural", "die": -1}], "expected (modifier|result)"),
        ("stacking.limit", 2, "overstacked|expected house_missing|no refuge"),
        ("movement.terrain.remote", 2, "cannot get there"),
        ("conflict.attacks_a_phase", 1, "too many attacks"),
        ("conflict.unconventional_at_risk", "attacking", "expected level|should be eliminated"),
        ("house_rules", [], "expected phase"),
        ("airstrike.cap", 3, "expected score"),
        ("control.pays_at_once", True, "control should pay"),
        ("control.counts_twice", True, "expected score"),
        ("tables.kinetic.<1-1.1", "MD", "expected score"),
        ("tables.guerrilla.<1-1.1", "½ D(+2)+", "expected terror"),
    ],
)
def test_games_played_under_other_rules_are_rejected(games, key, value, complaint):
    data = gcwsim.load(games[0], {key: value}).to_data()
    with pytest.raises(Foul, match=complaint):
        for log in games[1]:
            referee(data, log)
