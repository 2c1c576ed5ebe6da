"""Telling releases and builds apart."""

import json
import shutil
from pathlib import Path

import pytest

import gcwsim
from gcwsim.runs import versions
from gcwsim.runs.store.manifest import write_manifest
from tests.runs.helpers import short


@pytest.mark.parametrize(
    ("version", "engine", "today", "advice"),
    [
        ("0.1.0", 1, 2, "git checkout c7d5e29"),
        ("0.1.0", 1, 3, "git checkout c7d5e29"),
        ("0.1.0", 2, 3, "git checkout ffb43f2"),
        ("0.4.0", 9, 3, r"the commit that stored it \(0\.4\.0, with engine 9\)"),
    ],
)
def test_an_old_run_names_what_to_install(tmp_path, monkeypatch, version, engine, today, advice):
    gcwsim.simulate(short(), 2, out=tmp_path)
    data = json.loads((tmp_path / "manifest.json").read_text())
    assert data["package_version"] == gcwsim.__version__ != "0.1.0"
    del data["checksum"]
    write_manifest(tmp_path, data | {"package_version": version, "engine_version": engine})
    monkeypatch.setattr("gcwsim.runs.store.read.ENGINE_VERSION", today)
    with pytest.raises(gcwsim.InputError, match=f"{advice}.*pip install"):
        gcwsim.read_run(tmp_path).replay(0)


def test_the_build_covers_every_module_and_no_line_endings(tmp_path, monkeypatch):
    package = tmp_path / "gcwsim"
    shutil.copytree(Path(gcwsim.__file__).parent, package, ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(versions, "__file__", str(package / "runs" / "versions.py"))
    build = versions.build.__wrapped__
    seen = [build()]
    (file := package / "runs" / "job.py").write_bytes(file.read_bytes().replace(b"\n", b"\r\n"))
    assert build() == seen[0]
    for name in ("experiments/compare/batch.py", "experiments/train/lesson.py", "new/work.py"):
        (package / name).parent.mkdir(exist_ok=True)
        with (package / name).open("a") as source:
            source.write("# changed")
        assert build() not in seen
        seen.append(build())
