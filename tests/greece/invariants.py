"""What must hold in any game. `python -m tests.greece.invariants N` checks N random rule sets."""

import random
import sys
from collections import Counter

from gcwsim.engine.output import Keep
from gcwsim.runs.chunk import Task, play_chunk
from gcwsim.runs.columns import game_fields, ledger_column
from gcwsim.runs.replay import decode_events, replay_job
from tests.greece.random_rules import random_job
from tests.greece.referee import referee


def check_game(job, number, *, compiled):
    """Play and check one game, and return its events."""
    chunk = play_chunk(Task(job, [number], Keep.EVENTS), compiled=compiled)
    events = list(decode_events(job, chunk.events))
    draws = [tuple(event.values()) for event in events if event["event"] == "draw"]
    assert len(set(draws)) == len(draws), "a random draw was used twice"
    events = [event for event in events if event["event"] != "draw"]
    position = referee(job.rules.to_data(), events)

    row = dict(
        zip((field.name for field in game_fields(job.game, job.rules)), chunk.games[0], strict=True)
    )
    assert row["length"] == events[-1]["turn"]
    ledger = Counter()
    for event in events:
        if event["event"] == "score":
            ledger[event["side"], event["source"]] += event["points"]
    for side, pi in position.pi.items():
        assert 0 <= pi <= job.rules["pi.maximum"]
        assert row[side] == pi
        for source in job.game.sources_under(job.rules):
            assert row[ledger_column(side, source)] == ledger[side, source]
    kinds = Counter(event["event"] for event in events)
    assert (row["conflicts"], row["airstrikes"]) == (kinds["attack"], kinds["airstrike"])

    for unit in position.units.values():
        assert position.may_enter(unit.side, unit.region)
        sides = {
            u.side for u in position.units.values() if (u.region, u.box) == (unit.region, unit.box)
        }
        assert unit.box == 0 or len(sides) == 1, "a box holds both sides"
    return events


def check_resumed(job, seed):
    """Saved at some turn, a game goes on exactly as it did, and the referee accepts it."""
    whole = replay_job(job, 0)
    turn = random.Random(seed).randint(1, whole.events[-1]["turn"])
    events = check_game(job.under(whole.rules_at(turn)), 0, compiled=True)
    assert [e for e in events if e["turn"] >= turn] == [
        e for e in whole.events if e["turn"] >= turn
    ]


def main(count):
    for seed in range(count):
        print(f"seed {seed}", flush=True)  # so that a crash names its rules
        job = random_job(seed)
        events = check_game(job, 0, compiled=True)
        assert list(job.game.part("narrate")(job.rules, events))
        check_resumed(job, seed)
        # A game must not see what an earlier one left in the state.
        together = play_chunk(Task(job, range(20))).games
        assert (together[-1] == play_chunk(Task(job, [19])).games[0]).all()


if __name__ == "__main__":
    main(int(sys.argv[1]))
