"""Scripted positions on the small map. Only this module knows the engine's inner names.

A unit is written "band Vitsi" (level 1, in the Open) or "band-2 Vitsi/1" (level 2, in box 1),
and is referred to by its place in the list that set the scene. Both sides are passive unless a
script speaks for them.
"""

import re
import sys
from contextlib import ExitStack
from functools import lru_cache
from pathlib import Path
from unittest.mock import patch

import numpy as np

import gcwsim
from gcwsim.engine import dice
from gcwsim.engine.codes import NONE, POLICY_NOISE
from gcwsim.games.greece.codes import SIDES, Doctrine, Kind, Politics, Table
from gcwsim.games.greece.play import (
    attrition,
    conflict,
    control,
    initiative,
    mobilization,
    movement,
)
from gcwsim.games.greece.play.purchases import NO_PURCHASE, Purchase
from gcwsim.games.greece.play.set_up import set_up
from gcwsim.games.greece.play.turn import play_turn
from gcwsim.runs.job import Job
from gcwsim.runs.replay import decode_events

FROZEN = Path(__file__).parent / "frozen"
SMALL = gcwsim.load(FROZEN / "small-map.toml")
REGIONS = [region.name for region in SMALL.values.map.regions]


class Refused(Exception):
    """The engine rejected a scripted choice, or never offered it."""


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
        packed = self.job.packed
        self.game = game = packed.view(np.uint8).copy().view(packed.dtype)[0]
        game.logging, game.epoch, game.check_leader = 1, 1, NONE
        self.units, self.events, self.rolls, self.choices = {}, [], [], {}
        self._play(set_up)
        self.numbers = list(self.units)
        game.score[:], game.turn = pi, marks.pop("turn", 3)
        game.politics[Politics.DOCTRINE], game.politics[Politics.LIMIT] = (
            Doctrine[doctrine.upper()],
            limit,
        )
        game.in_play[Kind.AIRSTRIKE] = marks.pop("airstrikes", 0)
        game.declared = marks.pop("declared", False)
        for mark, regions in marks.items():
            game[mark] = sum(1 << REGIONS.index(region) for region in regions)

    # What stands on the table.

    @property
    def board(self):
        return sorted(map(spell, self.units.values()))

    @property
    def pi(self):
        return tuple(self.game.score.tolist())

    @property
    def terror(self):
        return regions_in(self.game.terror)

    @property
    def airstrikes(self):
        return self.game.in_play[Kind.AIRSTRIKE]

    @property
    def winner(self):
        """None while play goes on."""
        return (*SIDES, "nobody")[self.game.winner] if self.game.over else None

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
        """Fix the answers of the policies' `choose_*` and `chooses_*` functions."""
        self.choices |= {name: lambda *_, a=answer: a for name, answer in answers.items()}
        return self

    def retreat_to(self, region):
        return self.choose(choose_retreat=REGIONS.index(region))

    # Phases.

    def turn(self, number):
        self.game.turn = number
        return self._play(play_turn)

    def initiative(self, turn):
        self.game.turn = turn
        return self._play(initiative.initiative_phase)

    def mobilize(self, side, *purchases, resettle=()):
        """A purchase is a new unit, "airstrike", or a unit to improve: its place, or "newest"."""
        script, regions = list(purchases), [REGIONS.index(region) for region in resettle]

        def choose_purchase(game, _):
            if not script:
                return NO_PURCHASE
            if (item := script.pop(0)) == "newest" or isinstance(item, int):
                number = self._newest() if item == "newest" else self.numbers[item]
                return Purchase(game.units[number].kind, number, NONE, NONE)
            unit = parse(f"airstrike {REGIONS[0]}" if item == "airstrike" else item)
            kind, region = Kind[unit["type"].upper()], REGIONS.index(unit["region"])
            return Purchase(kind, NONE, region, unit["box"])

        self.choices["choose_purchase"] = choose_purchase
        self.choices["choose_resettlement"] = lambda *_: regions.pop(0) if regions else NONE
        return self._play(mobilization.mobilization_phase, side, scripts=(script, regions))

    def reach(self, index):
        """The Regions where a unit can end in the Open, and those where it can end in a box."""
        return tuple(
            map(regions_in, movement.reach(self.game, self.game.units[self.numbers[index]]))
        )

    def move(self, index, to):
        number, place = self.numbers[index], parse(f"unit {to}")
        self.choices["might_move"] = lambda _, unit, *__: unit.number == number
        self.choose(choose_move=(REGIONS.index(place["region"]), place["box"]))
        return self._play(movement.movement_phase, self.units[number]["side"])

    def attack(self, side, *attacks):
        """An attack is a CRT, the box attacked, and the places of the attackers."""
        script = list(attacks)

        def choose_attack(game, targets):
            ready = game.conflict.ready[: game.conflict.ready_count].tolist()
            party = {self.numbers[index] for index in script[0][2]} if script else set()
            if not party or not party <= set(ready):
                return int(targets & -targets).bit_length() - 1, NONE
            game.notes.chosen[: len(ready)] = [number in party for number in ready]
            table, box, _ = script.pop(0)
            return box, Table[table.upper()]

        self.choices["choose_attack"] = choose_attack
        return self._play(conflict.conflict_phase, side, scripts=(script,))

    def control(self):
        return self._play(control.control_phase)

    def attrition(self, first="government"):
        """Follows a Control Phase, as it does in the turn."""
        self.game.first = SIDES.index(first)
        return self._play(attrition.attrition_phase)

    def _play(self, phase, *side, scripts=()):
        self.game.event_count = self.game.roll_count = 0
        with ExitStack() as stack, np.errstate(over="ignore"):
            stack.enter_context(patch.object(dice, "draw", self._draw))
            for name, choice in self.choices.items():
                for module in _modules_with(name):
                    stack.enter_context(patch.object(module, name, choice))
            try:
                phase(self.game, *map(SIDES.index, side))
            except AssertionError as error:
                raise Refused if "illegal choice" in str(error) else error from None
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
        return list(decode_events(self.job, self.game.events[: self.game.event_count]))

    def _newest(self):
        return [event["unit"] for event in self._log() if event["event"] == "enter"][-1]

    def _read_log(self):
        self.events = self._log()
        for event in self.events:
            if event["event"] == "leave":
                del self.units[event["unit"]]
            elif event["event"] in ("enter", "level", "move", "lok_mode"):
                self.units.setdefault(event["unit"], {}).update(event)


def _modules_with(name):
    modules = [m for key, m in list(sys.modules.items()) if key.startswith("gcwsim.games.greece.")]
    found = [module for module in modules if hasattr(module, name)]
    assert found, f"the engine has no {name}"
    return found
