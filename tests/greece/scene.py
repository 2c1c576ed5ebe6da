"""Scripted positions on the small map. Only this module knows the engine's inner names.

A unit is written "band Vitsi" (level 1, in the Open) or "band-2 Vitsi/1" (level 2, in box 1),
and is referred to by its place in the list that set the scene. Both sides are passive unless a
script speaks for them.
"""

import re
from functools import lru_cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

import gcwsim
from gcwsim.engine import dice
from gcwsim.engine.codes import NONE, POLICY_NOISE
from gcwsim.engine.parts import copied
from gcwsim.games.greece import decisions
from gcwsim.games.greece.codes import SIDES, Doctrine, Kind, Politics
from gcwsim.games.greece.play import (
    attrition,
    conflict,
    control,
    initiative,
    mobilization,
    movement,
)
from gcwsim.games.greece.play.reach import reach
from gcwsim.games.greece.play.set_up import set_up
from gcwsim.games.greece.play.turn import play_turn
from gcwsim.players.questions import Questions
from gcwsim.runs.job import Job
from gcwsim.runs.replay import decode_events
from tests.scripting import Refused, scripted

FROZEN = Path(__file__).parent / "frozen"
SMALL = gcwsim.load(FROZEN / "small-map.toml")
REGIONS = [region.name for region in SMALL.values.map.regions]


def parse(unit):
    kind, level, region, box = re.fullmatch(r"(\w+)-?(\d?) (\w+)/?(\d?)", unit).groups()
    return {"type": kind, "level": int(level or 1), "region": region, "box": int(box or 0)}


def spell(unit):
    level = f"-{unit['level']}" if unit["level"] > 1 else ""
    return f"{unit['type']}{level} {unit['region']}" + (f"/{unit['box']}" if unit["box"] else "")


def regions_in(bits):
    return {name for number, name in enumerate(REGIONS) if bits >> number & 1}


@lru_cache(maxsize=1)
def _job(units, overrides):
    values = {key: list(v) if isinstance(v, tuple) else v for key, v in overrides}
    rules = gcwsim.load(SMALL, {**values, "setup.units": [parse(unit) for unit in units]})
    return Job.of(rules, dict.fromkeys(SIDES, "passive"))


class Scene:
    def __init__(self, *units, rules=None, pi=(50, 40), doctrine="aggressive", limit=30, **marks):
        """`marks` are `terror` and `resettled` (Regions), `airstrikes`, `declared` and `turn`."""
        self.job = _job(units, tuple((rules or {}).items()))
        self.states = copied(self.job.packed)
        self.game, self.position = game, position = self.states[0], self.states[0].position
        game.journal.logging, game.dice.epoch, position.check_leader = 1, 1, NONE
        self.units, self.events, self.rolls, self.choices = {}, [], [], {}
        self._play(set_up)
        self.numbers = list(self.units)
        position.score[:], position.turn = pi, marks.pop("turn", 3)
        position.politics[Politics.DOCTRINE] = Doctrine[doctrine.upper()]
        position.politics[Politics.LIMIT] = limit
        position.in_play[Kind.AIRSTRIKE] = marks.pop("airstrikes", 0)
        position.declared = marks.pop("declared", False)
        for mark, regions in marks.items():
            position[mark] = sum(1 << REGIONS.index(region) for region in regions)

    # What stands on the table.

    @property
    def board(self):
        return sorted(map(spell, self.units.values()))

    @property
    def pi(self):
        return tuple(self.position.score.tolist())

    @property
    def terror(self):
        return regions_in(self.position.terror)

    @property
    def airstrikes(self):
        return self.position.in_play[Kind.AIRSTRIKE]

    @property
    def winner(self):
        """None while play goes on."""
        return (*SIDES, "nobody")[self.position.winner] if self.position.over else None

    def logged(self, kind, *fields):
        """These fields of each such event in the last phase played."""
        found = [tuple(e[field] for field in fields) for e in self.events if e["event"] == kind]
        return [row[0] for row in found] if len(fields) == 1 else found

    # Scripting.

    def roll(self, *faces):
        """Load the d6s of the next phase, which must use exactly these."""
        self.rolls = list(faces)
        return self

    def choose(self, **answers):
        """Fix the answer to a kind of decision: the value of its first field."""
        self.choices |= {kind: lambda _, a=answer: (a,) for kind, answer in answers.items()}
        return self

    def retreat_to(self, region):
        return self.choose(retreat=region)

    # Phases.

    def turn(self, number):
        self.position.turn = number
        return self._play(play_turn)

    def initiative(self, turn):
        self.position.turn = turn
        return self._play(initiative.initiative_phase)

    def mobilize(self, side, *purchases, resettle=()):
        """A purchase is a new unit, "airstrike", or a unit to improve: its place, or "newest"."""
        script, regions = list(purchases), list(resettle)

        def purchase(_):
            if not script:
                return (None,)
            if (item := script.pop(0)) == "newest" or isinstance(item, int):
                number = self._newest() if item == "newest" else self.numbers[item]
                return Kind(self.position.units[number].kind).label, number
            unit = parse(f"airstrike {REGIONS[0]}" if item == "airstrike" else item)
            self.choices["site"] = lambda _: (unit["region"], unit["box"])
            return unit["type"], None

        self.choices["purchase"] = purchase
        self.choices["resettle"] = lambda _: (regions.pop(0) if regions else None,)
        return self._play(mobilization.mobilization_phase, side, scripts=(script, regions))

    def reach(self, index):
        """The Regions where a unit can end in the Open, and those where it can end in a box."""
        return tuple(map(regions_in, reach(self.game, self.position.units[self.numbers[index]])))

    def move(self, index, to):
        number, place = self.numbers[index], parse(f"unit {to}")
        script = {number: (place["region"], place["box"])}
        self.choices["move"] = lambda about: script.pop(about.unit, None)
        return self._play(movement.movement_phase, self.units[number]["side"], scripts=(script,))

    def attack(self, side, *attacks):
        """An attack is a CRT, the box attacked, and the places of the attackers."""
        script, parties = list(attacks), []

        def attack(_):
            in_hand = self.position.conflict
            ready = set(in_hand.ready[: in_hand.ready_count].tolist())
            party = {self.numbers[index] for index in script[0][2]} if script else set()
            if not party or not party <= ready:
                return None, None
            table, box, _ = script.pop(0)
            parties.append(party)
            return box, table, "everyone" if party == ready else "picked"

        self.choices |= {"attack": attack, "join": lambda about: (about.unit in parties[-1],)}
        self._play(conflict.conflict_phase, side, scripts=(script,))
        if sorted(self.logged("join", "unit")) != sorted(n for party in parties for n in party):
            raise Refused
        return self

    def control(self):
        return self._play(control.control_phase)

    def attrition(self, first="government"):
        """Follows a Control Phase, as it does in the turn."""
        self.position.first = SIDES.index(first)
        return self._play(attrition.attrition_phase)

    def _play(self, phase, *side, scripts=()):
        self.game.journal.event_count = self.game.journal.roll_count = 0
        with (
            patch.object(dice, "draw", self._draw),
            np.errstate(over="ignore"),
            scripted(self.states, Questions(decisions.Ask, self.job.rules), self.choices),
        ):
            phase(self.game, *map(SIDES.index, side))
        if any(scripts):
            raise Refused
        assert not self.rolls, "dice were left unrolled"
        self._read_log()
        return self

    def _draw(self, _game, _side, purpose, _place):
        if purpose == POLICY_NOISE:
            return 0
        assert self.rolls, "a die was rolled that the script did not expect"
        return (2 * self.rolls.pop(0) - 1 << dice.DRAW_BITS) // 12

    def _log(self):
        journal = self.game.journal
        return list(decode_events(self.job, journal.events[: journal.event_count]))

    def _newest(self):
        return [event["unit"] for event in self._log() if event["event"] == "enter"][-1]

    def _read_log(self):
        self.events = self._log()
        for event in self.events:
            if event["event"] == "leave":
                del self.units[event["unit"]]
            elif event["event"] in ("enter", "level", "move", "lok_mode"):
                self.units.setdefault(event["unit"], {}).update(event)
