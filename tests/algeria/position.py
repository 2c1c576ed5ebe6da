"""Scripted positions on the real map, played by the kernels as plain Python.

Units are written as "2 cadre ops, police ptl, band ug*", where * marks a neutralized one. Unless a
test chooses otherwise, each side takes its awards from the other.
"""

import json
import re
from dataclasses import replace
from functools import cache
from itertools import product
from unittest.mock import patch

import numpy as np

from gcwsim.engine import dice
from gcwsim.engine.codes import NONE, POLICY_NOISE
from gcwsim.engine.parts import copied
from gcwsim.engine.seating import EVERY_KIND, address_of, seat
from gcwsim.games import load
from gcwsim.games.algeria import decisions
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, PASS, SIDES, Box, Cause, Kind, Stock
from gcwsim.games.algeria.play import board, operations, set_up, turn
from gcwsim.games.algeria.play.forces import count, headcount, one
from gcwsim.games.algeria.players import scripted  # noqa: F401  (it answers the decisions)
from gcwsim.games.algeria.spec.kinds import types_in
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.games.algeria.state import NEUTRALIZED, PILES
from gcwsim.players.questions import Questions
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
        yield int(number or 1), kind, pile


@cache
def _job(edition, overrides):
    fln = PLAYERS[1].load("standard")
    weights = {**fln.weights, "safe_psl": 0, "rivalry": 0, "cadre": 2, "front": 4}
    rules = load(edition, json.loads(overrides))
    return Job.of(rules, {"government": "passive", "fln": replace(fln, weights=weights)})


class Position:
    def __init__(self, edition="algeria", rules=None, psl=(50, 50), ap=10, **units):
        self.job = _job(edition, json.dumps(rules or {}))
        self.states = copied(self.job.packed)
        self.game = game = self.states[0]
        self.now = now = game.position
        self.areas = [area.name for area in self.job.rules.values.map.areas]
        self.types = types_in(self.job.rules.values)
        set_up.clear_board(game)
        set_up.resume(game)
        now.score[:], now.stock[Stock.AP], now.slow = psl, ap, game.rules.scenario.slow
        now.turn, now.check_leader = 1, NONE
        for area, text in units.items():
            for number, kind, pile in parse(text):
                force = number * one(game, self.types[kind].code)
                board.enter(game, force, self.at(area), pile % NEUTRALIZED, Cause.SET_UP)
                if pile >= NEUTRALIZED:
                    board.neutralize(game, force, self.at(area), pile % NEUTRALIZED, 0)
        game.journal.logging = True
        self.faces, self.choices, self.events = [], {"keep_award": False}, []
        self.questions, self.unplaced = Questions(decisions.Ask, self.job.rules), []

    def at(self, area):
        return self.areas.index(area.replace("_", " "))

    def given(self, **facts):
        """Set tracks, sets of areas (as lists of names) and any other field of the position."""
        for name, value in facts.items():
            if name.upper() in Stock.__members__:
                self.now.stock[Stock[name.upper()]] = value
            else:
                self.now[name] = (
                    sum(1 << self.at(area) for area in value) if isinstance(value, list) else value
                )
        return self

    def played_by(self, side, policy):
        """Let a built-in policy answer for a side."""
        player = PLAYERS[SIDES.index(side)]
        player.pack(player.load(policy), self.game[side])
        self.choices.clear()
        return self

    def roll(self, *faces):
        """The next step must use exactly these d6."""
        self.faces = list(faces)
        return self

    def choose(self, **answers):
        """Answer kinds of decision with an option's leading fields, or a function of the question.

        A list has an answer for each time, all of which must be asked for; then the first option.
        """
        self.choices |= {k: list(a) if isinstance(a, list) else a for k, a in answers.items()}
        return self

    def _answer(self):
        seam = self.game.seam
        if (kind := self.questions.kinds[seam.kind]) not in self.choices:
            return seam.suggested
        if (wanted := self.choices[kind]) == []:
            return 0
        if isinstance(wanted, list):
            wanted = wanted[0]
        elif callable(wanted):
            wanted = wanted(self.questions.about(seam))
        wanted = wanted if isinstance(wanted, tuple) else (wanted,)
        offered = [tuple(each.values())[: len(wanted)] for each in self.questions.options(seam)]
        if wanted not in offered:
            raise ValueError(f"{ILLEGAL}: {wanted} is not among {offered}")
        if isinstance(self.choices[kind], list):
            self.choices[kind].pop(0)
        return offered.index(wanted)

    def play(self, step, *arguments):
        real_draw, game = dice.draw, self.game

        def draw(game, side, purpose, place):
            if purpose == POLICY_NOISE:
                return real_draw(game, side, purpose, place)
            if self.unplaced:
                raise ValueError(f"{ILLEGAL}: {self.unplaced} could not join")
            assert self.faces, "more dice were rolled than the test gave"
            return (2 * self.faces.pop(0) - 1) * 2**32 // 12

        game.journal.event_count = game.journal.roll_count = game.seam.answerer_count = 0
        game.dice.epoch += 1
        loaded_dice = patch.object(dice, "draw", draw)
        with loaded_dice, np.errstate(over="ignore"), address_of(self._answer) as address:
            seat(self.states, address, [EVERY_KIND] * 2)
            step(game, *arguments)
        if unasked := [a for a in self.choices.values() if isinstance(a, list) and a]:
            raise ValueError(f"{ILLEGAL}: {unasked} was never on offer")
        assert not self.faces, f"dice left over: {self.faces}"
        self.events = list(decode_events(self.job, game.journal.events[: game.journal.event_count]))
        return self

    def group(self, *members):
        """Each is an area and one unit, such as ("Setif", "elite ops"), and 1 if airmobile."""
        named = [(unit.split()[0], area, unit.split()[1], bool(f)) for area, unit, *f in members]
        return self.choose(
            react=True, enlist=lambda _: [*named, None][headcount(self.game, self.now.task_force)]
        )

    def fln(self, mission, area, units, target=None):
        """`target` is a Move's destination, or the unit Harassed."""
        team = [kind for number, kind, _ in parse(units) for _ in range(number)]
        team.sort(key=lambda kind: self.types[kind].like < Kind.FAILEK)
        self.unplaced = team[1:]

        def joins(unit):
            if is_wanted := unit.type in self.unplaced:
                self.unplaced.remove(unit.type)
            return is_wanted

        if mission == "harass":
            ((_, kind, pile),) = parse(target)
            target = kind, area, Box(pile % NEUTRALIZED).label, pile >= NEUTRALIZED
        self.choose(fln_mission=(mission, area, team[0]), join=joins, move=target, target=target)
        return self.play(self._run, operations.fln_mission, decisions.choose_fln_mission, FLN, 1)

    def government(self, mission, area):
        self.choose(government_mission=(mission, area))
        ask = decisions.choose_government_mission
        return self.play(self._run, operations.government_mission, ask, GOVERNMENT)

    @staticmethod
    def _run(game, run, ask, *question):
        if (answer := ask(game, *question))[0] == PASS:
            raise ValueError(f"{ILLEGAL}: no mission was on offer")
        run(game, *answer)

    def next_turn(self):
        self.now.turn += 1
        return self.play(turn.begin_turn)

    def __getitem__(self, area):
        """The units in an area, by kind and then by pile."""
        entries = []
        for kind, pile in product(self.types, range(PILES)):
            if number := count(
                self.game, self.now.units[self.at(area), pile], self.types[kind].code
            ):
                where = Box(pile % NEUTRALIZED).label + "*" * (pile >= NEUTRALIZED)
                entries.append(f"{f'{number} ' * int(number > 1)}{kind} {where}")
        return ", ".join(entries)

    @property
    def psl(self):
        return tuple(self.now.score.tolist())

    @property
    def ap(self):
        return self.now.stock[Stock.AP]

    @property
    def terror(self):
        return {name for index, name in enumerate(self.areas) if self.now.terror >> index & 1}

    @property
    def winner(self):
        return (*SIDES, "nobody")[self.now.winner] if self.now.over else None

    def free(self, kind):
        return count(self.game, self.now.pool, self.types[kind].code)

    def logged(self, kind, field):
        return [event[field] for event in self.events if event["event"] == kind]
