"""Storing, resuming and extending a run. A refusal leaves the folder as it was."""

import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

from gcwsim import InputError, read_run, simulate
from gcwsim.games import GAMES
from gcwsim.locks import writer_lock
from gcwsim.runs.store import manifest, write
from gcwsim.runs.store.read import is_run_folder
from tests.runs.helpers import contents, short
from tests.runs.record import FRAMES


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    """Two parts, of games 0 to 19 and 20 to 49."""
    folder = tmp_path_factory.mktemp("stored") / "run"
    for games in (20, 50):
        simulate(short(), games, out=folder)
    return folder


@pytest.fixture
def folder(original, tmp_path):
    return shutil.copytree(original, tmp_path / "run")


def refused(folder, cause, rules=None, games=60, **options):
    before = contents(folder)
    with pytest.raises(InputError, match=cause):
        simulate(rules or short(), games, out=folder, **options)
    assert contents(folder) == before


@pytest.mark.slow(after=1)
@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("detail", [0, 25])
def test_an_extended_run_equals_one_held_in_memory(game, detail, tmp_path):
    simulate(game, 3, detail=detail, out=tmp_path)
    simulate(game, 30, detail=detail, out=tmp_path)
    simulate(game, 40, out=tmp_path)
    stored, held = read_run(tmp_path), simulate(game, 40, detail=detail)
    assert stored.to_json() | {"seconds": 0} == held.to_json() | {"seconds": 0}
    assert stored.rules == held.rules
    for name in FRAMES:
        pd.testing.assert_frame_equal(getattr(stored, name), getattr(held, name), obj=name)
    assert stored.replay(35).text == held.replay(35).text
    assert stored.detail([35]).turns.equals(held.detail([35]).turns)


def test_pandas_reads_the_labels_directly(folder):
    games, conflicts = (pd.read_parquet(folder / table) for table in ("games", "conflicts"))
    assert games["game"].tolist() == list(range(50))
    assert set(games["winner"]) <= {"government", "dse", "undecided"}
    assert set(conflicts["table"]) <= {"civic", "guerrilla", "kinetic"}
    assert set(conflicts["region"]) <= {region.name for region in short().values.map.regions}
    assert len(conflicts) == len(read_run(folder).conflicts) > 0


def test_a_finished_run_is_left_as_it_is(folder):
    before = contents(folder)
    assert len(simulate(short(), 50, out=folder)) == 50
    assert contents(folder) == before


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"rules": short(**{"tables.kinetic.4-1.3": "VE*"})}, r"tables.kinetic.4-1.3: .* → VE"),
        ({"rules": "algeria"}, "Greek Civil War → Algeria"),
        ({"seed": 2}, "seed: 1 → 2"),
        ({"policies": {"dse": "random"}}, "dse policy: standard → random"),
        ({"games": 49}, "already holds 50 games"),
        ({"detail": 10}, "begun with a detail of 10000"),
    ],
)
def test_another_run_is_refused(folder, options, cause):
    refused(folder, cause, **options)


@pytest.mark.parametrize("name", ["notes.txt", "manifest.json"])
def test_a_folder_of_the_user_s_own_is_refused(tmp_path, name):
    (tmp_path / name).write_text("{}")
    refused(tmp_path, "not a stored run")
    assert [path.name for path in tmp_path.iterdir()] == [name]


@pytest.mark.parametrize("table", ["games", "rolls"])
def test_a_damaged_part_is_named_and_once_deleted_is_played_again(folder, original, table):
    part = folder / table / "000000000.parquet"
    content = bytearray(part.read_bytes())
    content[len(content) // 2] ^= 1
    part.write_bytes(content)
    refused(folder, "000000000.parquet is damaged")
    with pytest.raises(InputError, match="is damaged"):
        read_run(folder)
    part.unlink()
    with pytest.raises(InputError, match="is missing"):
        read_run(folder)
    simulate(short(), 50, out=folder)
    assert contents(folder) == contents(original)


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda text: text[:500], "not JSON"),
        (lambda text: text.replace('"seed": 1', '"seed": 2'), "was edited"),
        (lambda text: text.replace('"format_version": 1', '"format_version": 9'), "upgrade"),
    ],
)
def test_a_spoilt_manifest_is_refused(folder, spoil, cause):
    path = folder / "manifest.json"
    path.write_text(spoil(path.read_text()))
    refused(folder, cause)


def test_a_manifest_may_be_saved_again_by_an_editor(folder, original):
    path = folder / "manifest.json"
    text = json.dumps(json.loads(path.read_text()), indent=4, ensure_ascii=False)
    path.write_text(text, encoding="utf-8-sig", newline="\r\n")
    assert read_run(folder).digest == read_run(original).digest


def test_a_stop_between_a_part_and_its_manifest_counts_nothing_twice(folder, monkeypatch):
    def stop_at_new_games(where, data, write=manifest.write_manifest):
        if data["games"] > 50:
            raise KeyboardInterrupt
        write(where, data)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(manifest, "write_manifest", stop_at_new_games)
        simulate(short(), 80, out=folder)
    assert (folder / "turns" / "000000050.parquet").exists()
    assert "holds 50 of the 80 games" in read_run(folder).notes[0]
    resumed = simulate(short(), 70, detail=50, out=folder)
    assert (resumed.digest, resumed.notes) == (simulate(short(), 70).digest, ())
    assert len(pd.read_parquet(folder / "games")) == 70
    assert pd.read_parquet(folder / "turns")["game"].max() == 49


def test_parts_are_written_as_they_fill(tmp_path, monkeypatch):
    monkeypatch.setattr(write, "PART_BYTES", 1)
    simulate(short(turn_limit=1), 2500, detail=1, out=tmp_path)
    assert sorted(int(path.stem) for path in (tmp_path / "games").iterdir()) == [0, 1000, 2000]


def test_a_folder_is_told_from_rules(folder, monkeypatch):
    monkeypatch.chdir(folder.parent)
    shutil.copytree(folder, "greece")
    (folder.parent / "variant.toml").touch()
    assert all(map(is_run_folder, ["run", folder, "./greece"]))
    assert not any(map(is_run_folder, ["greece", "variant.toml", "absent", "", short()]))


def test_a_run_is_stored_on_a_disk_that_cannot_lock_files(folder, no_locks):
    assert len(simulate(short(), 55, out=folder)) == 55
    with writer_lock(folder):
        refused(folder, r"cannot lock files.* delete .*\.in-use")
    assert len(simulate(short(), 60, out=folder)) == 60


def test_a_reader_that_holds_the_manifest_only_delays_the_run(folder, monkeypatch):
    """Windows refuses to replace a file while another program has it open."""
    refusals, replace = [True] * 3, Path.replace

    def unless_held(path, target):
        if target.name == "manifest.json" and refusals and refusals.pop():
            raise PermissionError(13, "Access is denied")
        return replace(path, target)

    monkeypatch.setattr(Path, "replace", unless_held)
    assert len(simulate(short(), 55, out=folder)) == 55 and not refusals
    refusals.append(True)
    monkeypatch.setattr(manifest, "PATIENCE_SECONDS", 0)
    refused(folder, "close any program that has it open. The run holds 55 games")
