"""What every game must do. A game is tested here by being registered."""

import ast
import random
import subprocess
import sys

import pytest

import gcwsim
from gcwsim.games import GAMES
from gcwsim.players.questions import declarations
from gcwsim.runs.columns import ledger_column

LAYOUT = {"data", "spec", "play", "players", "replay"}
FILES = {"game.py", "codes.py", "state.py", "decisions.py", "batch.py", "positions.py"}
SECRETS = ("game.dice.key", "game.dice.draws", "game.journal")


@pytest.fixture(params=GAMES.values(), ids=GAMES)
def game(request):
    return request.param


def folder_of(game):
    return game.schema.folder.parent


def short(game, turns=6):
    return gcwsim.load(game.name, {"turn_limit": turns})


def pairings(game):
    """Every built-in policy plays at least once."""
    first, second = (player.built_in for player in game.players)
    for index in range(max(len(first), len(second))):
        names = first[index % len(first)], second[index % len(second)]
        yield dict(zip(game.sides, names, strict=True))


def test_it_has_the_common_layout(game):
    assert {path.name for path in folder_of(game).iterdir()} >= LAYOUT | FILES


def test_the_rules_import_no_player_and_read_no_notes(game):
    for path in [*(folder_of(game) / "play").glob("*.py"), folder_of(game) / "decisions.py"]:
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            assert "players" not in getattr(node, "module", ""), path
            assert getattr(node, "attr", "") not in ("notes", "policies"), path


def test_no_player_reads_the_dice_or_the_journal(game):
    for path in (folder_of(game) / "players").rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Attribute):
                assert ast.unparse(node) not in SECRETS, path


def test_its_declaration_loads_without_numba(game):
    code = f"import sys, gcwsim.games.{game.name}.game; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_each_kind_of_decision_is_declared_once(game):
    kinds = game.part("Ask")
    assert [each.kind for each in declarations(kinds)] == list(kinds)
    assert all(each.meaning for each in declarations(kinds))


def test_games_are_the_same_on_any_workers(game):
    for policies in pairings(game):
        one, two = (gcwsim.simulate(short(game), 40, 5, policies, workers=n) for n in (1, 2))
        assert one.digest == two.digest


def test_the_ledger_sums_to_the_scores_and_a_replay_is_the_batch_s_game(game):
    for policies in pairings(game):
        run = gcwsim.simulate(short(game), 12, 5, policies)
        for side in game.sides:
            ledger = run.games[[ledger_column(side, source) for source in game.ledger_sources]]
            start = run.trajectories.query("turn == 0 and side == @side")["mean"].item()
            assert (start + ledger.sum(axis=1) == run.games[side]).all()
        last, row = run.replay(11).events[-1], run.games.iloc[11]
        assert [last[key] for key in ("turn", *game.sides)] == list(row[["length", *game.sides]])


def test_a_replay_has_the_position_after_every_turn(game):
    run = gcwsim.simulate(short(game), 2, 5)
    start, *later = run.replay(1).positions
    assert start["turn"] == 0
    assert start["units"]
    rows = run.turns.query("game == 1")[["turn", *game.sides, "terror"]].to_numpy().tolist()
    assert [[p["turn"], *p["scores"].values(), len(p["terror"])] for p in later] == rows


def test_it_passes_what_a_designer_s_game_must(game):
    assert [check for check in gcwsim.verify(short(game, 2), 4).checks if check.problem] == []


@pytest.mark.slow(after=1)
def test_a_python_player_that_declines_plays_its_base_s_games(game):
    """So each base's every answer is among the options that the rules list."""
    for policies in pairings(game):
        asked = []
        wrapped = {
            side: gcwsim.python_policy(asked.append, name) for side, name in policies.items()
        }
        base, python = (gcwsim.simulate(short(game, 4), 2, 5, p) for p in (policies, wrapped))
        assert python.digest == base.digest
        assert {decision.side for decision in asked} == set(game.sides)
        assert all(decision.position.turn == decision.turn for decision in asked[::25])


@pytest.mark.slow(after=2)
@pytest.mark.parametrize("share", [0.2, 1])
def test_every_option_is_legal_and_any_base_can_be_overruled(game, share):
    rng = random.Random(1)

    def meddle(decision):
        return rng.choice(decision.options) if rng.random() < share else None

    for policies in pairings(game):
        wrapped = {side: gcwsim.python_policy(meddle, name) for side, name in policies.items()}
        runs = (gcwsim.simulate(short(game), 2, 5, p, workers=1) for p in (policies, wrapped))
        assert len({run.digest for run in runs}) == 2


@pytest.mark.slow
def test_mypy_knows_the_fields_of_the_state(tmp_path):
    api = pytest.importorskip("mypy.api")
    lines = [f"import gcwsim.games.{game.name}.state as {name}" for name, game in GAMES.items()]
    for name in GAMES:
        lines += [f"def {name}_phase(game: {name}.State) -> None:", "    game.position.turn += 1"]
        lines += ["    game.position.trun += 1"]
    (tmp_path / "phase.py").write_text("\n".join(lines))
    flags = ["--config-file=", "--follow-imports=silent", "--no-site-packages"]
    report, _, _ = api.run([*flags, f"--cache-dir={tmp_path}", str(tmp_path / "phase.py")])
    assert report.count("error:") == report.count('has no attribute "trun"') == len(GAMES)
