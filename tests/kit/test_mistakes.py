"""A mistake is told by its file and line, in a few plain lines."""

import pytest

import gcwsim
from tests.cli.test_tables import run
from tests.kit.games import RACE, with_lines, write


def complaint(text):
    with pytest.raises(gcwsim.InputError) as caught:
        gcwsim.simulate(write(text), 50)
    told = str(caught.value)
    assert len(told.splitlines()) <= 3 and "numba" not in told.lower()
    return told


def assert_told(text, line, words):
    told, number = complaint(text), [*map(str.strip, text.splitlines())].index(line) + 1
    assert f"race.py, line {number}: " in told and words in told and told.endswith(line)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("seen = [1, 2]", "a list cannot be compiled"),
        ('name = "hare"', "a string cannot be compiled"),
        ("print(side)", "gcwsim replay"),
        ("game.rules.bonus = 1", "the rules cannot change"),
        ("awrad(game, side, 1)", "did you mean 'award'"),
        ("side = random.random()", "use roll"),
        ('print("side", side)', "gcwsim replay"),
        ("best = max(game.position.rests[side] for _ in Side)", "a generator cannot"),
        ("if side is None: pass", "== NONE"),
        ("game.position.rests[side] /= 2", "use //="),
        ("if side", "expected ':'"),
    ],
)
def test_what_reading_finds(line, words):
    assert_told(with_lines(line), line, words)


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("game.position.rets[side] = 1", "did you mean 'rests'"),
        ("game.position.rests[side + 1] = 1", "index 2 is out of range"),
        ("game.position.rests[side - 1] = 1", "index -1 is out of range"),
        ("side = game.rules.bonsu", "did you mean 'bonus'"),
        ("side = Side.HAIR", "did you mean 'HARE'"),
        ("game.rests[side] = 1", "no field or name 'rests' here"),
        ("game.position.laps = 1", "'laps'"),
        ("award(game, side)", "missing a required argument: 'points'"),
        ("award(game, 2, 1)", "a side is 0 or 1"),
        ("side = 6 // game.rules.bonus", "division by zero"),
        ("while side == 0: pass", "may never end"),
        ("while side == 0: pace(game, side)", "may never end"),
        ("award(game, side, (10, 20)[side - 1])", "-1 is NONE"),
        ("award(game, side, 0.5)", "0.5 is a fraction"),
        ("game.position.rests[side] += 1.5", "1.5 is a fraction"),
        ("game.position.rests[0], side = 2.9, 0", "2.9 is a fraction"),
        ("game.position.rests[:] += 1", "is an index missing?"),
        ("a, b, c = side, side", "more or fewer numbers"),
        ("pace(game, side, fast=1)", "go by position"),
        ("offer(game, 3)", "offer belongs in a decision"),
    ],
)
def test_what_compiling_or_playing_finds(line, words):
    assert_told(with_lines(line), line, words)


@pytest.mark.slow(after=2)
@pytest.mark.parametrize(
    ("more", "line", "words"),
    [
        ("    side + 1", "def extra(side):", "it has no return"),
        (
            "    return 1\n@RACE.yes_or_no\ndef rest(game, side):\n    return True",
            "def rest(game, side):",
            "returns nothing",
        ),
        (
            "    return 1\n@RACE.standard(pace)\ndef slow(game): return 1",
            "@RACE.standard(pace)",
            "must take game, side",
        ),
        ("    if side:\n        return 1", "def extra(side):", "reached its end"),
    ],
)
def test_a_return_that_is_missing_or_wasted(more, line, words):
    assert_told(
        with_lines("award(game, side, extra(side))") + f"def extra(side):\n{more}", line, words
    )


@pytest.mark.slow
def test_what_is_no_mistake():
    declaring = "def halves(to):\n    to[-1] = 0.5\n    if not to:\n        return 1\nhalves({})"
    text = with_lines("game.position.rests[side] = 4 / 2", "award(game, side, 0.5 * 2)") + declaring
    same = with_lines("award(game, side, 1)")
    first, second = (gcwsim.simulate(write(each), 50).digest for each in (text, same))
    assert first == second


def test_a_field_s_fault_is_told_at_its_line():
    assert_told(RACE.replace("= array(Side)", "= 3"), "rests: Array[int] = 3", "write an array")


@pytest.mark.slow
def test_a_decision_with_no_options():
    text = RACE.replace("    offer(game, 1)\n    offer(game, 2)", "    pass")
    assert_told(text, RACE.splitlines()[-1].strip(), "has no options")


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("def set_up", "def setup", "needs the function set_up(game)"),
        ("bonus: int", "bonus", "Values.bonus needs a type"),
        ("bonus: int", "turn_limit: int", "is taken"),
        ("Array[int] = array(Side)", "str", "must be int, bool"),
        ("value(0, 0, 5)", "value(9, 0, 5)", "bonus"),
        ("max_score=30", 'max_score="gaol"', "gaol"),
        ("dice=int", "", "name the fields"),
    ],
)
def test_a_wrong_declaration(old, new, words):
    told = complaint(RACE.replace(old, new))
    assert "race" in told and words in told


@pytest.mark.slow
def test_verify_finds_a_game_that_changes_its_rules(capsys):
    file = write(with_lines("values = game.rules", "values.bonus = (values.bonus + 1) % 5"))
    code, out, _ = run(capsys, "verify", file)
    assert code == 1 and "One game affects the next" in out


@pytest.mark.slow
def test_verify_tries_each_value_at_its_bounds():
    found = gcwsim.verify(write(with_lines("game.position.rests[game.rules.bonus] = 1")))
    assert found.passed
    assert [note for note in found.notes if "bonus may be set to 5" in note and "line 32" in note]


@pytest.mark.slow
@pytest.mark.parametrize(
    "track, note",
    [
        ("max_score=30, top_wins=True", ""),
        ("max_score=999, turn_limit=5", "but the track runs to 999"),
        ("max_score=30, turn_limit=9", "a score reached 30, where the track ends"),
    ],
)
def test_verify_says_if_the_track_does_not_fit_the_scores(track, note):
    found = gcwsim.verify(write(RACE.replace("max_score=30, top_wins=True", track)), games=50)
    about_the_track = " ".join(each for each in found.notes if "track" in each)
    assert note in about_the_track and bool(note) == bool(about_the_track)


@pytest.mark.slow
def test_training_warns_that_a_side_which_never_wins_learns_little():
    lopsided = gcwsim.load(write(RACE), {"start.hare": 29})
    assert "The Tortoise almost never wins" in gcwsim.train(lopsided, games=64).summary
    assert "almost never" not in gcwsim.train("race.py", games=64).summary
