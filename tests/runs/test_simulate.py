"""A run is the same however it is split, and its frames agree with its totals."""

from functools import reduce
from operator import add

import numpy as np
import pytest

from gcwsim import InputError, load, simulate
from gcwsim.games import GAMES
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.columns import ledger_column
from gcwsim.runs.job import Job
from gcwsim.runs.luck.watching import watch_batch
from gcwsim.runs.pool import open_pool
from tests.runs.helpers import short


@pytest.fixture(scope="module", params=GAMES)
def run(request):
    return simulate(request.param, 120, seed=3)


@pytest.mark.parametrize("game", GAMES)
def test_workers_do_not_change_the_games(game):
    one, two = (simulate(short(game), 1100, workers=count, detail=0) for count in (1, 2))
    assert one.digest == two.digest
    assert one.games.equals(two.games)


@pytest.mark.parametrize("size", [1, 7, 119])
def test_chunk_size_and_order_do_not_change_the_totals(run, size):
    with open_pool(2) as pool:
        chunks = pool.map(
            Task(run.job, range(120)[::-1][n : n + size]) for n in range(0, 120, size)
        )
        totals = reduce(add, (chunk.totals for chunk in chunks))
    for name, array in vars(totals).items():
        assert np.array_equal(array, getattr(run.totals, name)), name


def test_the_digest_tells_runs_apart(run):
    others = [simulate(run.rules, 119, seed=3), simulate(run.rules, 120, seed=4)]
    assert len({run.digest, *(other.digest for other in others)}) == 3


def test_games_agree_with_the_totals(run):
    games = run.games
    assert games["game"].tolist() == list(range(120))
    assert games["winner"].value_counts().to_dict() == run.wins | {"undecided": run.undecided}
    assert games["ending"].value_counts().to_dict() == run.to_json()["endings"]
    assert games["length"].sum() == run.totals.turns_played == len(run.turns)
    assert run.mean("length").value == pytest.approx(games["length"].mean())


def test_the_last_turn_holds_the_final_scores(run):
    sides, last = list(run.game.sides), run.turns.groupby("game").last()
    assert last[["turn", *sides]].values.tolist() == run.games[["length", *sides]].values.tolist()


def test_cell_counts_count_the_rolls(run):
    cell = ["table", "side", "column", "row", "result"]
    counted = run.cell_counts.set_index(cell)["count"]
    assert run.rolls.groupby(cell, observed=True).size().to_dict() == counted[counted > 0].to_dict()
    assert 0 < len(run.conflicts) < len(run.rolls)


def test_the_ledger_sums_to_the_change_in_score(run):
    starts = run.trajectories.query("turn == 0").set_index("side")["mean"]
    for side in run.game.sides:
        ledger = run.games[[ledger_column(side, source) for source in run.game.ledger_sources]]
        assert (ledger.sum(axis=1) == run.games[side] - starts[side]).all()


def test_trajectories_carry_final_scores_forward(run):
    assert run.games["length"].nunique() > 1
    for side in run.game.sides:
        scores = run.turns.pivot(index="turn", columns="game", values=side)
        path = run.trajectories.query("side == @side and turn > 0")
        assert path["mean"].tolist() == pytest.approx(scores.ffill().mean(axis=1).tolist())
        assert path["running"].tolist() == scores.count(axis=1).tolist()


def test_rows_are_bounded_but_summaries_are_not(run):
    lean = simulate(run.rules, 120, seed=3, detail=5, outcomes=False)
    assert set(lean.turns["game"]) == set(range(5))
    assert lean.games.empty
    assert lean.digest == run.digest
    assert lean.cell_counts.equals(run.cell_counts)


def test_detail_and_replay_tell_the_run_s_own_games(run):
    turns, conflicts = run.detail([17, 90])
    assert turns.equals(run.turns.query("game in (17, 90)").reset_index(drop=True))
    assert len(conflicts) == len(run.conflicts.query("game in (17, 90)"))
    end, row = run.replay(90).events[-1], run.games.iloc[90]
    assert (end["turn"], end["ending"]) == (row["length"], row["ending"])
    assert [end[side] for side in run.game.sides] == [row[side] for side in run.game.sides]


def test_only_a_few_chunks_are_in_hand_at_once():
    job, asked = Job.of(short()), []

    def tasks():
        for number in range(1000):
            asked.append(number)
            yield Task(job, [number])

    with open_pool(2) as pool:
        next(pool.map(tasks()))
    assert len(asked) <= 5


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 10**9 + 1}, "1,000,000,000"),
        ({"games": 2.5}, "games"),
        ({"seed": -1}, "seed"),
        ({"detail": "some"}, "detail"),
        ({"policies": ["random"]}, "by side"),
        ({"out": ""}, "folder"),
    ],
)
def test_bad_arguments_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        simulate(load(), **options)


def test_long_games_keep_less_detail_unless_it_is_asked_for(monkeypatch):
    monkeypatch.setattr("gcwsim.runs.chunk.CHUNK_TURNS", 60)
    monkeypatch.setattr("gcwsim.runs.simulate.DETAIL_BYTES", 100_000)
    bounded, other, whole = (
        simulate(short(), 200, detail=detail, workers=workers)
        for detail, workers in ((None, 1), (None, 3), (200, 1))
    )
    kept = bounded.turns["game"].nunique()
    assert 0 < kept < 200 and f"only the first {kept} " in bounded.summary
    assert bounded.rolls.equals(other.rolls) and bounded.games.equals(whole.games)
    assert bounded.turns.equals(whole.turns[whole.turns["game"] < kept])
    assert whole.turns["game"].nunique() == 200 and not whole.notes


def test_no_more_threads_start_than_the_cores_can_use(monkeypatch):
    monkeypatch.setattr("gcwsim.runs.threads.cores", lambda: 2)
    with open_pool(1024) as pool:
        assert pool.backend.workers == 8


@pytest.mark.parametrize("game", GAMES)
def test_a_state_that_is_played_again_keeps_nothing_that_shows(game):
    stop, job = np.zeros(1, np.int64), Job.of(short(game))
    fresh, seen = watch_batch(Task(Job.of(short(game)), range(30)), stop)
    watch_batch(Task(job, range(50, 60)), stop)
    play_chunk(Task(job, range(100, 300)))
    again, seen_again = watch_batch(Task(job, range(30)), stop)
    assert (again.games == fresh.games).all()
    assert (seen_again.surprises == seen.surprises).all()
