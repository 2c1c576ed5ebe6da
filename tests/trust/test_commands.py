import json

import pytest

from gcwsim.cli import main

SHORT = ["--set", "turn_limit=3"]
COMMANDS = {
    "tournament": (["tournament", "--games", "200"], "equilibrium"),
    "exploit": (["exploit", "--games", "200"], "gain"),
    "rounds": (["exploit", "--games", "600", "--rounds", "1"], "gain"),
    "restrict": (["restrict", "--games", "200", "--side", "government"], "options"),
    "sensitivity": (
        ["sensitivity", "--games", "200", "--vary", "start.government=5:90", "--only"],
        "factors",
    ),
    "robust": (
        ["compare", "--change", "start.government=5", "--robust", "--games", "80"],
        "comparisons",
    ),
}


def run(capsys, *arguments):
    with pytest.raises(SystemExit) as ended:
        main(list(map(str, arguments)))
    return ended.value.code, *capsys.readouterr()


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(("arguments", "key"), COMMANDS.values(), ids=COMMANDS)
def test_a_command_prints_words_and_saves_its_files(capsys, tmp_path, arguments, key):
    code, out, _ = run(capsys, *arguments, *SHORT, "--out", tmp_path)
    assert code == 0
    assert "Government" in out
    assert {".csv", ".json", ".png"} <= {path.suffix for path in tmp_path.iterdir()}
    assert json.loads(next(tmp_path.glob("*.json")).read_text())[key]


@pytest.mark.slow(after=1)
@pytest.mark.parametrize(("arguments", "key"), COMMANDS.values(), ids=COMMANDS)
def test_a_command_prints_json_for_algeria(capsys, tmp_path, monkeypatch, arguments, key):
    monkeypatch.chdir(tmp_path)
    code, out, _ = run(capsys, *arguments, "algeria", *SHORT, "--json")
    assert code == 0
    assert json.loads(out)[key]


def test_exploit_writes_a_policy_that_loads_and_does_not_replace_it(capsys, tmp_path):
    search = ["exploit", "--games", 100, *SHORT, "--out", file := tmp_path / "reply.toml"]
    assert run(capsys, *search)[0] == 0
    assert run(capsys, "run", "--games", 5, "--policy", f"government={file}")[0] == 0
    file.write_text("# mine")
    assert run(capsys, *search)[0] == 2
    assert file.read_text() == "# mine"
    assert run(capsys, *search, "--force")[0] == 0
    assert "[weights]" in file.read_text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("tournament --games 3", "whole budget"),
        ("tournament --policy dse=nobody", "unknown policy"),
        ("exploit --games 5", "from 100"),
        ("exploit --side fln", "no side 'fln'"),
        ("exploit --rounds 0", "rounds must be"),
        ("exploit --rounds 9 --games 500", "whole budget"),
        ("exploit --rounds 2 --out reply.toml", "a folder"),
        ("exploit --mix missing.toml", "missing.toml"),
        ("exploit --mix missing.toml --policy dse=random", "not both"),
        ("restrict --option airstrik", "did you mean 'airstrike'"),
        ("sensitivity --only", "nothing to vary"),
        ("sensitivity --games 50", "whole budget"),
        ("sensitivity --vary turn_limit=1:9:2", "from 2 to 4 values"),
        ("sensitivity --vary turn_limit=0:9", "turn_limit"),
        ("sensitivity --vary turn_limit=9", "from 2 to 4 values"),
        ("sensitivity --sobol 500", "sobol must be"),
    ],
)
def test_bad_input_is_named(capsys, tmp_path, monkeypatch, line, cause):
    monkeypatch.chdir(tmp_path)
    code, out, err = run(capsys, *line.split())
    assert (code, out) == (2, "")
    assert cause in err
