"""What `bench` plays and reports. How fast it goes is for the benchmarks."""

import json

import pytest

from gcwsim import InputError, bench, simulate
from tests.runs.helpers import short


def test_every_row_times_the_same_games(tmp_path):
    rules, policies = short("algeria", turn_limit=2), {"government": "passive", "fln": "passive"}
    result = bench(rules, 2, policies=policies, workers=3, repeats=2)
    frame, run = result.frame, simulate(rules, 2, policies=policies)
    labels = [row[1] for row in result.listings()[0].rows]
    assert labels == ["1 worker", "2 workers", "3 workers", "uncompiled"]
    assert set(frame["digest"][frame["games"] == 2]) == {run.digest}
    assert frame["turns_per_second"][0] == run.totals.turns_played / frame["seconds"][0]
    assert [path.suffix for path in result.save(tmp_path)] == [".csv", ".json", ".png"]
    assert len(json.loads((tmp_path / "bench.json").read_text())["timings"]) == 4


@pytest.mark.parametrize("options", [{"rules": ["greece", "greece"]}, {"repeats": 0}, {"games": 0}])
def test_bad_arguments(options):
    with pytest.raises(InputError, match=next(iter(options))):
        bench(**options)
