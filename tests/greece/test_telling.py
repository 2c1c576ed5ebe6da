"""What a replay's text and a run's frames say, against the game's own log and positions."""

import re

import gcwsim


def test_the_log_and_the_map_agree_on_control():
    told, regained = gcwsim.replay("greece", 7), 0
    turns = re.split(r"\nTurn \d+\. ", told.text)[1:]
    for text, position in zip(turns[:-1], told.positions[1:], strict=False):
        for side, name in (("government", "Government"), ("dse", "DSE")):
            lines = "".join(re.findall(rf"The {name} controls (.+)\.", text))
            named = re.findall(r"(?:^|, )(.+?) \(.+?\)", lines)
            assert sorted(named) == sorted(position["control"][side])
        regained += "pays nothing this turn" in text
    assert regained > 5


def test_conflicts_have_the_types_of_unit_on_each_side():
    run = gcwsim.simulate("greece", 3, policies="random")
    units, attackers, found = {}, set(), []
    for event in run.replay(2).events:
        if event["event"] in ("enter", "move", "lok_mode"):
            units[event["unit"]] = units.get(event["unit"], {}) | event
        elif event["event"] == "leave":
            del units[event["unit"]]
        elif event["event"] == "join":
            attackers.add(units[event["unit"]]["type"])
        elif event["event"] == "attack":
            here = (
                u
                for u in units.values()
                if (u["region"], u["box"]) == (event["region"], event["box"])
            )
            defenders = {unit["type"] for unit in here if unit["side"] != event["side"]}
            found.append((attackers, defenders)[:: 1 if event["side"] == "government" else -1])
            attackers = set()
    rows = run.conflicts.query("game == 2")[["government_types", "dse_types"]].to_numpy()
    assert [tuple(set(types.split(" + ")) for types in row) for row in rows] == found != []


def test_a_ban_on_cadre_attacks_is_kept_by_every_kind_of_player():
    for player in ("standard", "random", "expert"):
        counts = []
        for forbid in ([], ["cadre_attacks"]):
            policy = {"extends": player, "side": "dse", "forbid": forbid, "description": "mine"}
            attacks = gcwsim.simulate("greece", 10, policies={"dse": policy}).conflicts
            counts.append(len(attacks.query("attacker == 'dse' and dse_types == 'cadre'")))
        assert counts[0] > 0 == counts[1]
