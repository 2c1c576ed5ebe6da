"""Scripted positions on the real map, played by the kernels as plain Python.

Units are written as "2 cadre ops, police ptl, band ug*", where * marks a neutralized one. Unless a
test chooses otherwise, each side takes its awards from the other.
"""

import re
import sys
from contextlib import ExitStack
from dataclasses import replace
from functools import cache
from unittest.mock import patch

import numpy as np

from gcwsim.engine import dice
from gcwsim.engine.codes import NONE, POLICY_NOISE
from gcwsim.games import load
from gcwsim.games.algeria.codes import SIDES, Box, Cause, Kind, Mission, Order, Stock
from gcwsim.games.algeria.play import board, operations, set_up, turn
from gcwsim.games.algeria.play.forces import count, one
from gcwsim.games.algeria.players.lists import enlist
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.games.algeria.state import NEUTRALIZED, PILES
from gcwsim.runs.job import Job
from gcwsim.runs.replay import decode_events

AREAS = [area.name for area in load("algeria").values.map.areas]
ILLEGAL = "illegal choice"


def at(name):
    return AREAS.index(name.replace("_", " "))


def areas(*names):
    return sum(1 << at(name) for name in names)


def names(bits):
    return {name for index, name in enumerate(AREAS) if bits >> index & 1}


def parse(text):
    """The number, kind and pile of each entry."""
    for entry in filter(None, text.split(", ")):
        number, kind, box, star = re.fullmatch(r"(\d*) ?(\w+) ?(\w*)(\*?)", entry).groups()
        pile = Box[box.upper() or "UG"] + NEUTRALIZED * bool(star)
        yield int(number or 1), Kind[kind.upper()], pile


def force(text):
    return sum(number * one(kind) for number, kind, _ in parse(text))


def order_code(name):
    return (Kind.__members__ | Order.__members__)[name.upper()]


@cache
def _job(edition, overrides):
    fln = PLAYERS[1].load("standard")
    weights = {**fln.weights, "safe_psl": 0, "rivalry": 0, "cadre": 2, "front": 4}
    rules = load(edition, dict(overrides))
    return Job.of(rules, {"government": "passive", "fln": replace(fln, weights=weights)})


class Position:
    def __init__(self, edition="algeria", rules=None, psl=(50, 50), ap=10, **units):
        self.job = _job(edition, tuple((rules or {}).items()))
        packed = self.job.packed
        self.game = game = packed.view(np.uint8).copy().view(packed.dtype)[0]
        set_up.clear_board(game)
        game.score[:], game.stock[Stock.AP], game.slow = psl, ap, game.scenario.slow
        game.turn = game.epoch = 1
        game.check_leader = NONE
        for area, text in units.items():
            for number, kind, pile in parse(text):
                board.enter(game, number * one(kind), at(area), pile % NEUTRALIZED, Cause.SET_UP)
                if pile >= NEUTRALIZED:
                    board.neutralize(game, number * one(kind), at(area), pile % NEUTRALIZED, 0)
        game.logging = True
        self.faces, self.choices, self.events = [], {}, []
        self.choose(keeps_award=False)

    def given(self, **facts):
        """Set tracks, sets of areas (as lists of names) and any other field of the state."""
        for name, value in facts.items():
            if name.upper() in Stock.__members__:
                self.game.stock[Stock[name.upper()]] = value
            else:
                self.game[name] = areas(*value) if isinstance(value, list) else value
        return self

    def roll(self, *faces):
        """The next step must use exactly these d6."""
        self.faces = list(faces)
        return self

    def choose(self, **answers):
        """Fix what policy functions return. A list gives one answer for each call."""
        for name, answer in answers.items():
            script = iter(answer) if isinstance(answer, list) else None
            self.choices[name] = lambda *_, s=script, a=answer: next(s) if s else a
        return self

    def play(self, step, *arguments):
        real_draw = dice.draw

        def draw(game, side, purpose, place):
            if purpose == POLICY_NOISE:
                return real_draw(game, side, purpose, place)
            assert self.faces, "more dice were rolled than the test gave"
            return (2 * self.faces.pop(0) - 1) * 2**32 // 12

        self.game.event_count = self.game.roll_count = 0
        with ExitStack() as stack, np.errstate(over="ignore"):
            stack.enter_context(patch.object(dice, "draw", draw))
            modules = [m for n, m in sys.modules.items() if n.startswith("gcwsim.games.algeria.")]
            for name, answer in self.choices.items():
                users = [module for module in modules if name in vars(module)]
                assert users, f"no policy function is named {name}"
                for module in users:
                    stack.enter_context(patch.object(module, name, answer))
            step(self.game, *arguments)
        assert not self.faces, f"dice left over: {self.faces}"
        self.events = list(decode_events(self.job, self.game.events[: self.game.event_count]))
        return self

    def group(self, *members):
        """Each is an area and one unit, such as ("Setif", "elite ops"), and 1 if airmobile."""
        self.game.plan.group_size = 0
        for area, unit, *airmobile in members:
            ((_, kind, box),) = parse(unit)
            enlist(self.game, at(area), box, kind, len(airmobile))
        return self.choose(choose_to_react=True)

    def fln(self, mission, area, units, target=None):
        """`target` is a Move's destination, or the unit Harassed."""
        if mission == "harass":
            ((_, kind, pile),) = parse(target)
            code = kind * PILES + pile
        else:
            code = at(target) if target else NONE
        mission = Mission[mission.upper()]
        return self.play(operations.fln_mission, mission, at(area), force(units), code)

    def government(self, mission, area):
        return self.play(operations.government_mission, Mission[mission.upper()], at(area))

    def next_turn(self):
        self.game.turn += 1
        return self.play(turn.begin_turn)

    def __getitem__(self, area):
        """The units in an area, by kind and then by pile."""
        entries = []
        for kind, pile in np.ndindex(len(Kind), PILES):
            if number := count(self.game.units[at(area), pile], kind):
                where = Box(pile % NEUTRALIZED).label + "*" * (pile >= NEUTRALIZED)
                entries.append(f"{f'{number} ' * int(number > 1)}{Kind(kind).label} {where}")
        return ", ".join(entries)

    @property
    def psl(self):
        return tuple(self.game.score.tolist())

    @property
    def ap(self):
        return self.game.stock[Stock.AP]

    @property
    def terror(self):
        return names(self.game.terror)

    @property
    def winner(self):
        return (*SIDES, "nobody")[self.game.winner] if self.game.over else None

    def free(self, kind):
        return count(self.game.pool, Kind[kind.upper()])

    def logged(self, kind, field):
        return [event[field] for event in self.events if event["event"] == kind]
