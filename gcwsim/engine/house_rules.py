"""A designer's house rules, as a turn starts. A set of them is the bits of one integer."""

from collections.abc import Callable
from typing import Any

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import HOUSE_DICE, NONE, SharedEvent
from gcwsim.engine.dice import OCCURRENCE_BITS, bits_for
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import settle
from gcwsim.engine.state import HouseRule, SharedState


def house_rules_step(
    set_marker: Callable[[Any, int, bool], None],
    take_off: Callable[[Any, Any], None],
    bring_on: Callable[[Any, Any], tuple[int, bool]],
) -> Callable[[Any, int], None]:
    """A game's kernel that applies them, given the stance in force, from its own three verbs.

    The last two take some `Units`. `bring_on` returns how many of them did arrive, and whether
    the rest lacked counters. If not, they lacked a place.
    """

    @apart
    def apply_house_rules(game: SharedState, stance: int) -> None:
        rolled = 0
        for number in each(_conditions_met(game, stance)):
            rule = game.rules.house_rules.rules[number]
            if rule.roll_number != NONE:
                acts = _roll_for(game, rule, has(rolled, rule.roll_number))
                rolled |= bit(rule.roll_number)
                if not acts:
                    continue
            _announce_and_score(game, number)
            for index in range(rule.departure_count):
                take_off(game, rule.departures[index])
            for index in range(rule.arrival_count):
                arrived, no_counter = bring_on(game, rule.arrivals[index])
                if arrived < rule.arrivals[index].count:
                    missing = rule.arrivals[index].count - arrived
                    game.journal.house_missing[number] += missing
                    fields = number, missing, index, int(no_counter)
                    log(game, SharedEvent.HOUSE_MISSING, NONE, fields)
            for region in each(rule.unmarks | rule.marks):
                set_marker(game, region, has(rule.marks, region))
        settle(game)

    @inlined
    def house_rules(game: SharedState, stance: int) -> None:
        if seldom(game.rules.house_rules.due[game.position.turn]):
            apply_house_rules(game, stance)

    return house_rules


@kernel
def _conditions_met(game: SharedState, stance: int) -> int:
    position, met = game.position, 0
    for number in each(game.rules.house_rules.due[position.turn] & ~position.house_rules_done):
        rule = game.rules.house_rules.rules[number]
        holds = rule.stance in (NONE, stance)
        for side in range(2):
            score = position.score[side]
            holds &= rule.least_score[side] <= score <= rule.most_score[side]
            holds &= rule.leader != side or score > position.score[1 - side]
            holds &= rule.controls[side] & ~position.control[side] == 0
        met |= bit(number) if holds else 0
    return met


@kernel
def _roll_for(game: SharedState, rule: HouseRule, is_told: bool) -> bool:
    """Its dice follow from its name, so that no other rule and no order of them disturbs them."""
    place, occurrence = rule.dice_key >> OCCURRENCE_BITS, rule.dice_key % 2**OCCURRENCE_BITS
    drawn = bits_for(game.dice.key, game.position.turn, 0, HOUSE_DICE, place, occurrence)
    throw = 0
    while drawn >= rule.limits[throw]:
        throw += 1
    if not is_told:
        log(game, SharedEvent.DRAW, 0, (HOUSE_DICE, place, occurrence))
        log(game, SharedEvent.HOUSE_ROLL, NONE, (rule.roll_number, rule.rolls[throw]))
    surprise = rule.acts_on[throw] - rule.chance
    for side in range(2):
        game.journal.house_surprises[side] += surprise * rule.points[side]
    return bool(rule.acts_on[throw])


@kernel
def _announce_and_score(game: SharedState, number: int) -> None:
    """The ledger has a rule's points by how many times it acted."""
    house, score = game.rules.house_rules, game.position.score
    rule = house.rules[number]
    log(game, SharedEvent.HOUSE_RULE, NONE, (number,))
    game.journal.house_acts[number] += 1
    game.position.house_rules_done |= bit(number) if rule.once else 0
    for side in range(2):
        if rule.points[side]:
            score[side] += rule.points[side]
            fields = house.first_source + number, rule.points[side], score[side]
            log(game, SharedEvent.SCORE, side, fields)


@inlined
def loss_due(game: SharedState, side: int) -> int:
    """For players: the points that are sure to go as the next turn starts, unless that is fatal."""
    points = game.rules.house_rules.sure_losses[game.position.turn + 1, side]
    return points if points < game.position.score[side] else 0
