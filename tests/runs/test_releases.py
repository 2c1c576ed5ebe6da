"""What a user stored outlives the release that wrote it."""

import hashlib
import json
import shutil
from dataclasses import replace

import pytest

from gcwsim import InputError, game_feel, load, read_run, simulate
from gcwsim.games import LOADER
from gcwsim.players.trained import decoded, read_trained
from gcwsim.runs.store.manifest import write_manifest
from gcwsim.runs.store.snapshot import revive, snapshot
from gcwsim.runs.versions import ENGINE_VERSION
from tests.runs import record
from tests.runs.helpers import contents, short

SAMPLES = sorted(path.parent for path in record.HERE.glob("format-*/*/manifest.json"))
RELEASED = record.HERE / "release-ffb43f2"
"""Files that that release wrote, and JSON of what it read from them. Never write them again."""


def read_then(name):
    return json.loads((RELEASED / f"{name}.json").read_text(encoding="utf-8"))


def digest(data):
    return hashlib.sha256(data).hexdigest()[:16]


def test_a_changed_playthrough_raises_the_engine_version():
    recorded = json.loads(record.HASHES.read_text())
    assert recorded.get(str(ENGINE_VERSION)) == record.playthrough_hashes(), (
        "raise ENGINE_VERSION in gcwsim/runs/versions.py, then run: python -m tests.runs.record"
    )


def test_changed_hashes_are_not_recorded_under_the_same_version(tmp_path, monkeypatch):
    monkeypatch.setattr(record, "HASHES", tmp_path / "hashes.json")
    record.HASHES.write_text(json.dumps({ENGINE_VERSION: {"greece": "earlier"}}))
    with pytest.raises(SystemExit, match="raise ENGINE_VERSION"):
        record.record_hashes(replace=False)


def test_format_1_has_a_sample():
    assert record.HERE / "format-1" / "greece" in SAMPLES


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: f"{path.parent.name}-{path.name}")
def test_every_format_still_opens(sample):
    assert record.facts(read_run(sample)) == json.loads(sample.with_suffix(".json").read_text())


@pytest.mark.parametrize("game", ["greece", "algeria"])
def test_stored_rules_that_lack_a_later_key_keep_their_position_and_modifiers(game):
    rules = load(RELEASED / f"{game}-position.toml", {"modifiers": [{"die": 1}]})
    stored = snapshot(rules)
    del stored["values"]["at_turn_limit"], stored["values"]["house_rules"]
    assert revive(game, stored).values == rules.values


@pytest.mark.parametrize("game", ["greece", "algeria"])
def test_a_released_run_keeps_its_positions_and_purchases(game):
    run = read_run(RELEASED / game)
    assert record.facts(run) == read_then(game)
    for name in ("positions", "purchases"):
        then = read_then("frames")[game][name]
        frame = getattr(run, name)[then["columns"]]
        text = frame.to_csv(index=False, lineterminator="\n")
        assert (len(frame), digest(text.encode())) == (then["rows"], then["digest"])


@pytest.mark.parametrize("game", ["greece", "algeria"])
@pytest.mark.parametrize("kind", ["edited.xlsx", "position.toml", "position.xlsx"])
def test_a_released_workbook_or_position_gives_the_same_rules(game, kind):
    rules, edits = load(RELEASED / f"{game}-{kind}"), read_then("rules")[f"{game}-{kind}"]
    assert rules.flat == {**load(game).flat, **edits}
    assert rules.notes == ()


def test_released_trained_players_keep_their_weights_and_play():
    path = RELEASED / "players.json"
    networks = read_trained(path, "greece").networks
    weights = {name: decoded(text).astype("<f4").tobytes() for name, text in networks.items()}
    assert {name: digest(data) for name, data in weights.items()} == read_then("networks")
    run = simulate(short(), 4, policies={"government": path, "dse": path})
    assert [policy.networks for policy in run.job.policies] == [
        networks["government"],
        networks["dse"],
    ]


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("stored") / "run"
    simulate(short(), 20, out=folder)
    return folder


@pytest.fixture
def aged(original, tmp_path):
    """Makes the run as a release that differed from this one would have written it."""

    def rewrite(change):
        folder = shutil.copytree(original, tmp_path / "run")
        data = json.loads((folder / "manifest.json").read_text())
        del data["checksum"]
        change(data)
        write_manifest(folder, data)
        return folder

    return rewrite


def another_engine(data):
    data["engine_version"] = 0


def other_columns(data):
    data["layout"]["ledger_sources"][-1] = "bribes"
    data["layout"]["metrics"][-1] = "mutinies"


def other_weights(data):
    weights = data["policies"]["dse"]["weights"]
    weights["zeal"] = weights.pop(next(iter(weights)))


def other_keys(data):
    for rules in (data["rules"], data["rules"]["base"]):
        del rules["values"]["costs"]["brigade"]
        rules["values"]["costs"]["cavalry"] = 7
        rules["values"]["map"]["regions"][0]["altitude"] = 300


def other_dice(data):
    data["seed"] += 1


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        (another_engine, "engine version 0"),
        (other_columns, "counted other things"),
        (other_weights, "this engine refuses"),
        (other_keys, "this engine refuses"),
        (other_dice, "now goes differently"),
    ],
)
def test_another_engine_s_run_opens_but_is_not_played(aged, original, change, cause):
    folder = aged(change)
    run, before = read_run(folder), contents(folder)
    assert record.facts(run) | {"seed": 1} == record.facts(read_run(original))
    assert game_feel(run, 0).listings()[1].rows
    assert read_run(original).can_replay and not run.can_replay
    for play in (
        lambda: run.replay(3),
        lambda: run.detail([3]),
        lambda: simulate(short(), 30, seed=run.seed, out=folder),
    ):
        with pytest.raises(InputError, match=cause):
            play()
    assert contents(folder) == before


def test_totals_go_by_the_stored_columns(aged, original):
    run, today = read_run(aged(other_columns)), read_run(original)
    assert run.mean("mutinies") == today.mean(today.games.columns[-1])
    assert list(game_feel(run, 0).ledger["dse"])[-1] == "bribes"


def test_rules_go_by_the_stored_keys(aged):
    rules = read_run(aged(other_keys)).rules
    assert rules["costs.cavalry"] == 7
    assert "costs.brigade" not in rules.flat
    assert rules.values.map.regions[0].name == load().values.map.regions[0].name


def test_changes_to_the_built_in_rules_do_not_reach_a_stored_run(original, monkeypatch):
    before = read_run(original)
    later = load("greece", {"costs.brigade": 9, "turn_limit": 6, "tables.kinetic.4-1.3": "VE*"})
    monkeypatch.setitem(LOADER._built_in, "greece", replace(later, parent=None, marks={}))
    run = read_run(original)
    assert run.rules.flat == before.rules.flat
    assert [change.key for change in run.rules.changes()] == ["turn_limit"]
    assert run.rules.mark("costs.brigade").kind == "printed"
    assert run.can_replay


def test_stored_rules_are_validated_before_they_reach_a_kernel(aged):
    folder = aged(lambda data: data["rules"]["values"].update(turn_limit=10**6))
    with pytest.raises(InputError, match="turn_limit"):
        simulate(read_run(folder).rules, 1)
