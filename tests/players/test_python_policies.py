"""Policies written in Python, and given as mappings."""

import re
import traceback
from pathlib import Path

import pytest

import gcwsim
from gcwsim import InputError, python_policy
from gcwsim.games import GAMES
from gcwsim.players.questions import declarations
from tests.trust.arena import race

PAGE = Path(__file__).parents[2] / "docs" / "python-policies.md"
RESERVE = {"extends": "guerrilla", "weights": {"reserve": 25}}
LEARNED = [name for name, game in GAMES.items() if "expert" in game.players[0].built_in]


def play(policy, game="greece", games=3, **options):
    rules = gcwsim.load(game, {"turn_limit": 4})
    return gcwsim.simulate(rules, games, 5, {"government": policy}, **options)


def decline(decision):
    return None


def last_option(decision):
    return decision.options[-1]


def seen(game="greece", **options):
    decisions = []
    play(python_policy(decisions.append, **options), game, 1)
    return decisions


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("kind", [ZeroDivisionError, RuntimeError, OSError, TimeoutError])
def test_an_exception_keeps_its_traceback_and_names_the_game_and_turn(game, kind):
    def clumsy(decision):
        if (decision.game, decision.turn) == (1, 2):
            raise kind("my own words")

    with pytest.raises(kind, match="my own words") as caught:
        play(python_policy(clumsy), game)
    assert traceback.extract_tb(caught.tb)[-1].name == "clumsy"
    assert "'clumsy'" in caught.value.__notes__[0]
    assert "in game 1, turn 2" in caught.value.__notes__[0]


def test_an_exception_in_a_stored_run_is_not_taken_for_a_full_disk(tmp_path):
    def needs_a_file(decision):
        (tmp_path / "missing.txt").read_text()

    with pytest.raises(FileNotFoundError):
        play(python_policy(needs_a_file), out=tmp_path / "run")


@pytest.mark.parametrize("answer", [0, True, "civic", {"table": "civic"}, [], float("nan")])
def test_an_illegal_answer_names_the_function_game_and_turn(answer):
    with pytest.raises(InputError, match=r"test_python_policies.py.*'attack'.*game 0, turn \d"):
        play(python_policy(lambda _: answer, kinds=["attack"]))


def test_a_copy_of_an_option_will_do():
    copying = python_policy(lambda decision: dict(decision.options[-1]), kinds="attack")
    assert play(copying).digest == play(python_policy(last_option, kinds=["attack"])).digest


def test_only_the_kinds_named_are_asked_and_an_unknown_one_is_refused_before_any_play():
    assert {decision.kind for decision in seen(kinds=["purchase", "move"])} == {"purchase", "move"}
    with pytest.raises(InputError, match="did you mean 'attack'"):
        gcwsim.tournament(policies={"dse": python_policy(decline, kinds=["atack"])})
    with pytest.raises(InputError, match="no kind of decision 'attack'"):
        play(python_policy(decline, kinds=["attack"]), "algeria")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: python_policy("standard"), "must be a function"),
        (lambda: python_policy(decline, kinds=3), "list of names"),
        (lambda: python_policy(decline, "standerd"), "did you mean 'standard'"),
        (lambda: decline, "python_policy"),
        (lambda: {"weights": {"reserv": 1}}, "did you mean 'reserve'"),
        (lambda: {"reserve": 1}, r"under \[weights\]"),
        (lambda: {"extends": "expert", "weights": {"reserve": 1}}, "no weights"),
    ],
)
def test_a_bad_policy_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        play(make())


@pytest.mark.parametrize("game", LEARNED)
def test_the_expert_as_a_base_suggests_its_own_choices(game):
    agreeing = python_policy(lambda decision: decision.suggested, "expert")
    expert = play("expert", game).games
    assert play(agreeing, game).games.equals(expert)
    assert not play(python_policy(last_option, "expert"), game).games.equals(expert)


def test_two_functions_can_lie_on_the_expert_and_be_replayed():
    twice = python_policy(decline, python_policy(decline, "expert", "attack"), "purchase")
    rules, sides = gcwsim.load("greece", {"turn_limit": 2}), GAMES["greece"].sides
    own, plain = (gcwsim.replay(rules, 0, 1, dict.fromkeys(sides, p)) for p in (twice, "expert"))
    assert own.events == plain.events


@pytest.mark.parametrize("game", GAMES)
def test_a_decision_cannot_be_changed_and_keeps_its_own_position(game):
    first, *_, last = seen(game)
    assert first.position.turn == first.turn < last.position.turn
    for owner, name in [(first, "options"), (first.position, "turn"), (first.suggested, "yes")]:
        with pytest.raises(AttributeError):
            setattr(owner, name, 1)
    for owner, key in [(last.position.scores, "government"), (last.position.units[0], "type")]:
        with pytest.raises(TypeError):
            owner[key] = 1


def test_a_stored_run_opens_but_holds_no_code(tmp_path):
    policy = python_policy(last_option, kinds=["attack"])
    play(policy, out=tmp_path)
    with pytest.raises(InputError, match="only its name is stored"):
        play("standard", games=5, out=tmp_path)
    stored = gcwsim.read_run(tmp_path)
    assert stored.digest == play(policy).digest
    assert stored.job.policies[0].name == "last_option"
    assert not stored.can_replay
    with pytest.raises(InputError, match="only its name is stored"):
        stored.replay(0)


def test_a_mapping_plays_as_the_same_file_does(tmp_path):
    (file := tmp_path / "mine.toml").write_text('extends = "guerrilla"\n[weights]\nreserve = 25\n')
    mapped, filed, plain = (
        gcwsim.simulate(games=10, policies={"dse": each}).digest
        for each in (RESERVE, file, "guerrilla")
    )
    assert mapped == filed != plain


EXPERIMENTS = {
    "compare": {"games": 4},
    "sweep": {"vary": {"start.dse": [40, 50]}, "games": 4},
    "tune": {"vary": {"start.dse": [40, 50]}, "games": 400},
    "leverage": {"games": 4, "edits": 1, "edit_games": 4},
    "doctrine": {"games": 2, "roll_games": 4},
    "tournament": {"games": 14, "only": True},
    "exploit": {"games": 100},
    "restrict": {"side": "government", "games": 20},
    "sensitivity": {"games": 100, "vary": {"start.dse": (40, 50)}, "only": True},
    "robust": {"games": 16},
}


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("name", EXPERIMENTS)
def test_every_experiment_takes_a_function_on_a_mapping(name):
    asked = []
    policies = {"government": python_policy(asked.append, {"forbid": ["lok"]}, ["purchase"])}
    rules = gcwsim.load("greece", race(3))
    variants = [{"start.dse": 40}] * (name in ("compare", "robust"))
    found = getattr(gcwsim, name)(rules, *variants, policies=policies, **EXPERIMENTS[name])
    assert asked and found.summary and found.to_json()


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_page_lists_every_decision_and_field(game):
    section = PAGE.read_text(encoding="utf-8").split(f"\n## {game.title}\n")[1].split("\n## ")[0]
    rows = (line.split("|") for line in section.splitlines() if line.startswith("| `"))
    listed = [[re.findall(r"`(\w+)`", cell) for cell in row[1:4]] for row in rows]
    assert listed == [
        [[each.kind.label], [f.name for f in each.about], [f.name for f in each.option]]
        for each in declarations(game.part("Ask"))
    ]
    position = seen(game.name)[-1].position
    assert [name for name in (*position, *position.units[0]) if f"`{name}`" not in section] == []
