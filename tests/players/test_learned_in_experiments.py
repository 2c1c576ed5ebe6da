"""Learned players in `exploit`, `tournament`, `restrict` and mixes. No test pins their strength."""

import json
from dataclasses import replace

import pytest

import gcwsim
from gcwsim import InputError
from gcwsim.experiments.mixes import Mix, load_mixes, mix_files
from gcwsim.experiments.policy_files import write_texts
from gcwsim.experiments.train.learner import beginner
from gcwsim.games import GAMES
from gcwsim.players.trained import Trained
from gcwsim.runs.pool import Pool
from tests.players.test_python_policies import LEARNED, decline
from tests.trust.arena import PASSIVE, race
from tests.trust.test_commands import SHORT, run

pytestmark = pytest.mark.slow

GREECE = GAMES["greece"]
DSE = GREECE.players[1]


@pytest.fixture(scope="module")
def rules():
    return gcwsim.load("greece", race(3))


@pytest.fixture(scope="module")
def reply(rules):
    return gcwsim.exploit(rules, "dse", 400, policies={"government": "garrison"}, search="training")


def test_training_carries_on_from_the_expert_and_is_measured_against_it(reply):
    assert reply.start == DSE.load("expert")
    assert (str(reply.baseline), str(reply.opponent)) == ("expert", "garrison")
    assert reply.policy.networks != reply.start.networks
    assert reply.to_json()["search"] == "training"
    assert "networks" not in json.dumps(reply.to_json())


def test_training_improves_a_novice():
    """In a short race, one who spends at random loses, and only the results can tell it so."""
    rules = gcwsim.load("greece", race(3) | {"start.government": 48, "start.dse": 52})
    networks = Trained.of(GREECE.players, beginner(GREECE, 3) / 10).networks["dse"]
    novice = replace(DSE.load("expert"), networks=networks)
    assert gcwsim.exploit(rules, "dse", 2000, policies=PASSIVE | {"dse": novice}).gain.low > 0


@pytest.mark.parametrize("name", ["reply.json", "reply.toml"])
def test_the_written_reply_repeats_the_confirming_games(rules, reply, tmp_path, name):
    path, data = reply.write_policy(tmp_path / name), reply.to_json()
    players = {"government": "garrison", "dse": path}
    again = gcwsim.simulate(rules, data["confirming_games"], data["confirming_seed"], players)
    assert again.job.policies[1].networks == reply.policy.networks
    assert (again.wins["dse"] + again.undecided / 2) / len(again) == reply.score.value


def test_trained_players_load_with_their_keys_in_any_order(reply, tmp_path):
    path = reply.write_policy(tmp_path / "reply.json")
    path.write_text(json.dumps(dict(reversed(json.loads(path.read_text()).items()))))
    assert DSE.load(path).networks == reply.policy.networks


def test_a_trained_reply_is_presentable_and_replaces_no_file(reply, tmp_path):
    (tmp_path / "dse-reply.json").write_text("mine")
    assert reply.save(tmp_path)[0].name == "dse-reply-2.json"
    assert reply.summary and len(reply.frame) and reply.plot().alt


def test_training_keeps_the_budget_and_meets_a_mix_in_its_shares(rules, monkeypatch):
    work, stream = [], Pool.map
    monkeypatch.setattr(Pool, "map", lambda p, ws: stream(p, (work.append(w) or w for w in ws)))
    mix = {"government": {"passive": 7, "expert": 1}}
    found = gcwsim.exploit(rules, "dse", 1200, mix=mix, search="training")
    assert sum(each.games for each in work) == found.games <= 1200
    met = [each.job.policies[0].name for each in work if hasattr(each, "modes")]
    assert met.count("passive") > 2 * met.count("expert") > 0


def test_a_learned_start_is_trained_and_keeps_its_bans_in_the_file(rules, tmp_path):
    players = {"government": "standard", "dse": {"extends": "expert", "forbid": ["band"]}}
    found = gcwsim.exploit(rules, "dse", 100, policies=players, keep_bans=True)
    _, short = found.write_policies(tmp_path)
    assert (DSE.load(short).forbid, DSE.load(short).networks) == (("band",), found.policy.networks)


def test_the_weights_search_starts_from_a_style_if_given_a_learned_player(rules):
    players = dict.fromkeys(GREECE.sides, "expert")
    found = gcwsim.exploit(rules, "dse", 100, policies=players, search="weights")
    assert found.start.name in DSE.styles and not found.policy.networks
    assert str(found.baseline) == "expert"
    assert "--search training" in found.summary


def test_the_weights_search_meets_no_expert_unasked(rules):
    found = gcwsim.exploit(rules, games=600, rounds=1)
    mixes = [*load_mixes(GREECE, experts=False), *found.tournament.mixes]
    assert not any(policy.networks for mix in mixes for policy in mix.policies)


def test_rounds_of_training_enter_each_reply(rules):
    found = gcwsim.exploit(rules, "dse", 400, rounds=1, search="training")
    assert all("expert" in names for names in found.tournament.names)
    assert all(own[-1].networks for own in found.tournament.field)


@pytest.mark.parametrize("game", LEARNED)
def test_the_command_writes_trained_players(capsys, tmp_path, game):
    file = tmp_path / "reply.json"
    search = ["exploit", game, "--search", "training", "--games", 100, *SHORT, "--out", file]
    assert [run(capsys, *search)[0] for _ in range(2)] == [0, 2]
    assert run(capsys, "run", game, "--games", 2, *SHORT, "--policy", f"government={file}")[0] == 0
    assert "did you mean 'training'" in run(capsys, "exploit", "--search", "trainig")[2]


def test_the_experts_enter_a_tournament_unless_left_out(rules):
    entered, left_out = (gcwsim.tournament(rules, 49, experts=e).names for e in (True, False))
    assert [{*a} - {*b} for a, b in zip(entered, left_out, strict=True)] == [{"expert"}] * 2


def test_a_written_mix_carries_learned_members_but_no_code(reply, tmp_path):
    banned = replace(DSE.load({"extends": "expert", "forbid": ["band"]}), name="banned")
    members = [DSE.load("expert"), banned, reply.policy]
    mixes = [reply.opponent, Mix.of(members, [2, 1, 1])]
    written = write_texts(mix_files(GREECE, mixes, tmp_path / "mix.toml", ""), False, ())
    assert sum(path.suffix == ".json" for path in written) == 1
    assert load_mixes(GREECE, tmp_path / "mix.toml") == mixes
    mixes[1] = Mix.pure(DSE.load(gcwsim.python_policy(decline)))
    with pytest.raises(InputError, match="never holds code"):
        mix_files(GREECE, mixes, tmp_path / "other.toml", "")


def test_a_stored_run_does_not_resume_with_other_networks(rules, reply, tmp_path):
    gcwsim.simulate(rules, 2, policies={"dse": "expert"}, out=tmp_path)
    with pytest.raises(InputError, match="different run"):
        gcwsim.simulate(rules, 4, policies={"dse": reply.policy}, out=tmp_path)


@pytest.mark.parametrize("name", LEARNED)
def test_a_ban_binds_the_expert(name):
    rules = gcwsim.load(name, {"turn_limit": 6})
    experts = dict.fromkeys(GAMES[name].sides, "expert")
    found = gcwsim.restrict(rules, 120, policies=experts)
    assert {worth.side for worth in found.worths if worth.changed.value} == set(experts)
