"""Reading playtesters' records, and how sure the likeness claims to be."""

import functools
from dataclasses import replace

import numpy as np
import openpyxl
import pytest

import gcwsim
from gcwsim import InputError
from gcwsim.experiments.playtests.play import judged, simulated
from gcwsim.experiments.playtests.records import Record, read_records
from gcwsim.games import GAMES
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from tests.cli.test_tables import run_json

CLEAN = "game,turn,government,dse,winner\n1,1,44,35,\n1,2,47,0,government\n2,1,38,41,\n2,3,30,45,\n"
READ = [({1: (44, 35), 2: (47, 0)}, 0), ({1: (38, 41), 3: (30, 45)}, None)]


def read(tmp_path, content, encoding="utf-8"):
    (path := tmp_path / "night.csv").write_bytes(content.encode(encoding))
    return read_records(path, GAMES["greece"], 99)


@pytest.mark.parametrize(
    "text",
    [
        CLEAN,
        CLEAN.replace("1,2,47", "〃,2,47").replace("winner", "Who won?"),
        CLEAN.replace("1,1,44", "１,１,４４"),
        "Club night, Friday\n\nGame #;Turn;DSE PI;Gov't PI;Notes;Winner\n"
        "1;T1;35;44;slow, careful;\n;T2;0,0;47;;Govt wins\n\n"
        "2;T1;41;38;;\n;T2;?;-;;\n;T3;45;30;;n/a\n",
        "Round\tGovernment (PI)\tdse_score\tResult\n1\t44\t35\n2\t47\t-2\tGOVERNMENT\n"
        "Round\tGovernment (PI)\tdse_score\tResult\n1\t38\t41\n3\t30\t45\tunfinished\n"
        "Total\t159\t121\n",
        "turn,game,gov,dse,won by\n2,Game 1,47,0,gov\n3,2,30,45,\n1,#1,44,35,gov\n1,2.0,38,41,\n",
    ],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_records_are_read_as_people_keep_them(tmp_path, text, encoding):
    assert [(each.scores, each.winner) for each in read(tmp_path, text, encoding).games] == READ


def test_a_game_whose_name_is_mistyped_draws_a_note(tmp_path):
    (note,) = read(tmp_path, CLEAN.replace("1,1,44", "l,1,44")).notes
    assert note.endswith("one goes on where the other stops: l with 1")


def test_a_workbook_may_have_a_sheet_for_each_game(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Nothing but notes"])
    for name, (scores, winner) in zip(("Friday", "Sunday"), READ, strict=True):
        (sheet := book.create_sheet(name)).append(["Turn", "Government", "DSE", "Winner"])
        for turn, both in scores.items():
            sheet.append([turn, *both, "Government" if winner == 0 else None])
    book.save(path := tmp_path / "night.xlsx")
    assert [(e.scores, e.winner) for e in read_records(path, GAMES["greece"], 99).games] == READ
    assert len(read_records(path, GAMES["greece"], 99, "sunday").games) == 1


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("dse,", "fln,", "no row has the headings"),
        ("38,41", "38,4l", "cell D4 holds '4l'"),
        ("38,41", "380,41", "cell C4 holds '380'"),
        ("2,3,", "2,1,", "already has other scores for turn 1"),
        ("2,3,", "2,,", "cell B5 is empty"),
        ("2,1,", ",1,", "cell A4 is empty, but the turns start again"),
        (",government\n", ",Maria\n", "the winner is government, dse"),
        ("35,\n", "35,dse\n", "another winner"),
        ("2,3,", "#REF!,3,", "cell A5 holds an error"),
        ("38,41", "+4,-2", "and not its change"),
        ("government,dse", "Gov (change),dse", "no row has the headings"),
        (",government\n", ",Gov (lost)\n", "the winner is"),
        ("winner", "Govt", "are all headed government"),
    ],
)
def test_an_ambiguous_record_is_refused(tmp_path, old, new, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, CLEAN.replace(old, new, 1))


@functools.cache
def samples(seed, games):
    with open_pool() as pool:
        return simulated(pool, Job.of(gcwsim.load("greece", {"turn_limit": 14}), seed=seed), games)


def judge(courses, change=0, every=1, last=99):
    known = samples(1, 450)
    records = [
        Record(str(name), {t: (int(c.scores[t, 0]), int(c.scores[t, 1]) + change) for t in turns})
        for name, c in enumerate(courses)
        for turns in [{*range(every, min(last, c.length), every), min(last, c.length)}]
    ]
    return judged(replace(known["standard"][0].job, seed=1), records, known)


@pytest.mark.slow
@pytest.mark.parametrize("patchy", [{}, {"every": 2, "last": 7}])
def test_it_is_right_as_often_as_it_claims_and_seldom_rules_out_the_truth(patchy):
    found = [
        (judge(own[0].courses[start : start + 2], **patchy), name)
        for name, own in samples(2, 100).items()
        for start in range(0, 24, 2)
    ]
    named = [
        (result.chance, result.resembles == name) for result, name in found if result.resembles
    ]
    claimed, right = np.mean(named, axis=0)
    assert len(named) >= 57 and right > 0.6 and abs(claimed - right) < 0.12
    assert all("Little is known from 2 games" in r.summary for r, _ in found if r.resembles)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["random", "standard", "expert"])
def test_many_games_make_it_sure(name):
    found = judge(samples(2, 100)[name][0].courses[:25])
    assert (found.resembles, found.is_sure) == (name, True)


@pytest.mark.slow
def test_games_like_none_are_said_to_be_so_with_what_differs():
    found = judge(samples(2, 100)["standard"][0].courses[:12], change=25)
    assert found.to_json()["resembles"] is None and "but here the DSE" in found.summary


def test_the_command_reads_a_run_s_own_turns(capsys, tmp_path):
    played = gcwsim.simulate("greece", 12, 5, "random", overrides={"turn_limit": 5})
    played.turns.to_csv(path := tmp_path / "night.csv")
    words = "--set", "turn_limit=5", "--games", 100, "--out", tmp_path
    assert run_json(capsys, "playtests", path, "greece", *words)["resembles"] == "random"
    assert (tmp_path / "playtests.png").exists()
