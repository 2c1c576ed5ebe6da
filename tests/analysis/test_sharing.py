"""Runs and results travel: as JSON, in pickles, and between threads."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from threading import Event

import matplotlib as mpl
import pytest

import gcwsim
from gcwsim.analysis.result import json_text
from gcwsim.charts.style import new_chart, styled
from tests.runs.helpers import short

CHANGE = {"costs.brigade": 2}
ENTRANTS = {"government": "standard", "dse": "passive"}
ASKED = {
    "run": lambda run: run,
    "stored": lambda _: gcwsim.read_run(Path(__file__).parents[1] / "runs/format-1/algeria"),
    "replay": lambda run: run.replay(),
    **{
        name: getattr(gcwsim, name)
        for name in ("outcomes", "trajectories", "table_use", "control_map", "game_feel")
    },
    "greek odds": lambda _: gcwsim.exact_odds("greece"),
    "algerian odds": lambda _: gcwsim.exact_odds("algeria"),
    "compare": lambda run: gcwsim.compare(run.rules, CHANGE, games=2),
    "robust": lambda run: gcwsim.robust(run.rules, CHANGE, games=8),
    "sweep": lambda run: gcwsim.sweep(run.rules, "costs.brigade=2,3", games=2),
    "doctrine": lambda run: gcwsim.doctrine(run.rules, games=2),
    "leverage": lambda run: gcwsim.leverage(run.rules, table="civic", games=5, edits=1),
    "tune": lambda run: gcwsim.tune(run.rules, vary="costs.brigade=2,3", games=10),
    "tournament": lambda run: gcwsim.tournament(run.rules, 2, policies=ENTRANTS, only=True),
    "exploit": lambda run: gcwsim.exploit(run.rules, games=100),
    "restrict": lambda run: gcwsim.restrict(run.rules, 40),
    "sensitivity": lambda run: gcwsim.sensitivity(
        run.rules, 60, vary={"start.dse": (5, 60)}, only=True
    ),
    "bench": lambda run: gcwsim.bench(short(turn_limit=1), 1, workers=1, repeats=1),
}


@pytest.fixture(scope="module")
def run():
    return gcwsim.simulate(short(), 5)


@pytest.mark.slow(after=3)
@pytest.mark.parametrize("name", ASKED)
def test_a_result_pickles_and_its_json_is_what_is_printed(run, name):
    result = ASKED[name](run)
    data = result.to_json()
    assert data == json.loads(json_text(data)) and "schema_version" in data
    assert pickle.loads(pickle.dumps(result)).to_json() == data


def test_an_unpickled_run_is_small_and_plays_on(run):
    assert len(pickle.dumps(run)) < 500_000
    again = pickle.loads(pickle.dumps(run))
    assert again.turns.equals(run.turns) and again.replay(2).events == run.replay(2).events


def test_charts_drawn_at_once_leave_the_user_s_settings():
    first_in, second_in, first_out = Event(), Event(), Event()

    @styled
    def draw(arrived, awaited):
        arrived.set()
        awaited.wait(0.2)
        return new_chart("A chart", "Nothing.")

    with mpl.rc_context({"font.size": 21}), ThreadPoolExecutor(2) as threads:
        first = threads.submit(draw, first_in, second_in)
        first_in.wait()
        second = threads.submit(draw, second_in, first_out)
        first.result(), first_out.set(), second.result()
        assert mpl.rcParams["font.size"] == 21
