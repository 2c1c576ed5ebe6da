"""`leverage` and the sway of a roll, on planted effects."""

from types import SimpleNamespace

import numpy as np
import pytest

import gcwsim
from gcwsim.engine.output import Keep
from gcwsim.engine.state import ROLL_COLUMNS
from gcwsim.experiments.shared.roll_effects import SwayTally
from gcwsim.runs.chunk import Chunk
from gcwsim.runs.columns import roll_fields
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from tests.cli.test_tables import run, run_json
from tests.experiments.quick import JACKPOT, POLICIES, assert_presentable, quick

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def planted():
    return gcwsim.leverage(quick(JACKPOT), games=8000, size=0.05, edits=2, policies=POLICIES)


def test_a_planted_cell_is_the_strongest(planted):
    top = planted.strongest.iloc[0]
    assert (top["table"], top["column"], top["row"]) == ("kinetic", "1-1", "6")
    # It pays whoever rolls it.
    assert top["sway"] * (1 if top["roller"] == "government" else -1) > 0.15


def test_the_strongest_cell_is_really_edited(planted):
    edit = planted.edits[0]
    assert (edit.key, edit.before) == ("tables.kinetic.1-1.6", "JACKPOT")
    assert edit.difference.low * edit.difference.high > 0
    assert edit.difference.value * edit.predicted > 0


def test_visits_are_those_of_the_run(planted):
    counts = gcwsim.simulate(quick(JACKPOT), 8000, policies=POLICIES, detail=0).cell_counts
    by_cell = counts.groupby(["table", "column", "row"], observed=True)["count"].sum()
    assert planted.frame["visits"].sum() == by_cell.sum()
    assert set(planted.never_reached) == set(by_cell.index[by_cell == 0])


def test_it_is_presentable(planted, tmp_path):
    assert planted.negligible
    assert ("kinetic", "1-1", "6") not in planted.negligible
    assert_presentable(planted, tmp_path)


def confounded_games(job, random, games=400):
    """Strong positions roll more often, at +2, and win more. Only row 6 itself is worth anything.

    On its first roll a game gains 0.3 for a modified 6, which has one chance in six either way.
    """
    names = [field.name for field in roll_fields(job.game)]
    strong = random.random(games) < 0.5
    game = np.repeat(np.arange(games), np.where(strong, 3, 1))
    total = random.integers(1, 7, len(game)) + 2 * strong[game]
    rolls = np.zeros((len(game), len(names)), np.int32)
    rolls[:, : ROLL_COLUMNS.index("roll")] = [0, 1, list(job.rules.tables).index("success"), 0, 0]
    rolls[:, 0], rolls[:, names.index("row")] = game, total + 1
    rolls[:, names.index("modifier")] = 2 * strong[game]
    first = total[np.searchsorted(game, np.arange(games))]
    won = random.random(games) < 0.1 + 0.5 * strong + 0.3 * (first == 6)
    rows = np.stack([np.arange(games), ~won, np.ones(games, int)], axis=1)
    totals = SimpleNamespace(scores=np.zeros((1, 2, 100)))
    return Chunk(rows, np.zeros((games, 4), int), rolls, None, totals)


def test_sway_covers_the_truth_despite_modifiers_and_repeated_visits():
    job, random = Job.of("algeria"), np.random.default_rng(1)
    tally = SwayTally(job, "government", ["success"], [1])
    whole = tally.stage_size + tally.offsets[list(job.rules.tables).index("success")]
    # Half of all rolls are first rolls, and a third of those of strong games, which alone reach 8.
    truths = {6: 0.3 * 5 / 6 / 2, 8: -0.3 / 6 / 3, 1: -0.3 / 6}
    held = []
    for _ in range(300):
        tally = SwayTally(job, "government", ["success"], [1])
        tally.add(confounded_games(job, random))
        found = tally.effects.estimates()
        held += [found[whole + r + 1, 1] <= t <= found[whole + r + 1, 2] for r, t in truths.items()]
    assert 0.93 <= np.mean(held) <= 0.99


@pytest.mark.parametrize("rules", ["greece", "algeria"])
def test_the_chances_assumed_are_those_that_the_game_rolls(rules):
    job = Job.of(rules)
    tally = SwayTally(job, "government", None, [1])
    with open_pool() as pool:
        for chunk in pool.chunks(job, range(600), Keep.TURNS | Keep.ROLLS):
            tally.add(chunk)
    expected = tally.effects.bottoms
    assert expected.sum() == pytest.approx(tally.visits.sum())
    assert not tally.visits[expected == 0].any()
    assert (np.abs(tally.visits - expected) <= 3 + 4.5 * np.sqrt(expected)).all()


def test_a_planted_event_is_found(capsys):
    # The Government starts well ahead, and this one event ruins it.
    planted = ["events.sartre.amount=99", "start.government=80", "start.fln=30"]
    flags = [word for text in planted for word in ("--set", text)]
    asked = ["--table", "events", "--side", "fln", "--games", 800, "--edits", 0]
    cells = run_json(capsys, "leverage", "algeria", *asked, *flags)["cells"]
    top = max(cells, key=lambda cell: cell["sway"]["value"])
    assert (top["result"], top["clear"]) == ("sartre", True)


def test_an_unknown_table_is_refused(capsys):
    code, _, error = run(capsys, "leverage", "--table", "kinetik")
    assert code == 2
    assert "did you mean 'kinetic'" in error
