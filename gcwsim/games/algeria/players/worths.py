"""What things are worth to the weighted policies, in PSP."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE
from gcwsim.engine.house_rules import loss_due
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.memo import look_up
from gcwsim.games.algeria.codes import FIRST_MISSION_BAN, FLN, GOVERNMENT, Box, Kind, Mission
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import count, first_kind, like, one, total
from gcwsim.games.algeria.play.interphase import oas_penalty, terror_penalty
from gcwsim.games.algeria.play.modifiers import conditions_in, contact_modifier, urban_multiplier
from gcwsim.games.algeria.players.odds import MEAN_D6, aim, mean_hits, outshoots
from gcwsim.games.algeria.state import State

HuntOdds = tuple[float, float, float, float, float]
"""The chance of a combat. Then, if there is one: the hits scored, the PSP for each, the PSP for
the FLN's own hits, and the FLN units neutralized less the Government's."""

LEAST_PRICE = 0.1


@kernel
def allows(forbidden: int, mission: int) -> bool:
    return not has(forbidden, FIRST_MISSION_BAN + mission)


@kernel
def psp_price(game: State) -> float:
    """What a point of its own PSL is worth to the Government, in points of the FLN's."""
    own, enemy = max(game.position.score[GOVERNMENT], 1), max(game.position.score[FLN], 1)
    behind = (enemy - own) / (enemy + own)
    return game.government.thrift * max(LEAST_PRICE, 1 + game.government.urgency * behind)


@kernel
def least_psl(game: State) -> float:
    """The Government pays for nothing that would take it below this."""
    floor = game.government.floor
    if game.rules.reinforcement.upkeep or loss_due(game, GOVERNMENT):
        return max(floor, outlasts_penalties(game))
    return floor


@kernel
def outlasts_penalties(game: State) -> int:
    """The least PSL that is not all taken by the OAS, Terror and the next house rules."""
    return oas_penalty(game) + terror_penalty(game) + loss_due(game, GOVERNMENT) + 1


@kernel
def fln_shortfall(game: State) -> int:
    """How far the FLN's PSL is below the level at which it feels safe."""
    safe = int(game.fln.safe_psl + game.fln.rivalry * game.position.score[GOVERNMENT])
    return max(0, max(safe, 2 * loss_due(game, FLN)) - game.position.score[FLN])


@kernel
def loss_of(game: State, kind: int) -> float:
    """What a hit on one of its units costs the FLN."""
    rules = game.rules.combat
    if like(game, kind) >= Kind.FAILEK:
        return game.fln_notes.care * game.fln.front + rules.demotion_gain + rules.demotion_loss
    return game.fln_notes.care * game.fln.cadre + rules.removal_award


@kernel
def siege_worth(game: State, area: int) -> float:
    """To the Government, of a Suppression that neutralizes all the Cadres and Fronts there."""
    rules = game.rules
    if game.position.slow or not allows(game.government.forbidden, Mission.SUPPRESSION):
        return 0.0
    silenced = total(game, game.position.force[0, area] & rules.agitators, rules.control_count)
    # In a city they would Strike as well as make Propaganda.
    voice = urban_multiplier(game, area) + MEAN_D6 * has(rules.map.urban, area)
    return game.government.suppress * silenced * voice


@kernel
def chance(number: int) -> float:
    """Of rolling this or less on a d6."""
    return min(max(number, 0), 6) * (1 / 6)


@inlined
def hunt_odds(game: State, area: int, prey: int, force: int, contact: int) -> HuntOdds:
    """For a Flush, or for a React if `contact` is NONE."""
    slot, is_known = look_up(game.memos.hunts, (prey + force, contact, conditions_in(game, area)))
    odds = game.memos.hunts[slot].values
    if seldom(not is_known):
        odds[0], odds[1], odds[2], odds[3], odds[4] = _hunt_odds(game, area, prey, force, contact)
    return odds[0], odds[1], odds[2], odds[3], odds[4]


@apart
def _hunt_odds(game: State, area: int, prey: int, force: int, contact: int) -> HuntOdds:
    units = strength = leaders = 0.0
    none_caught, fighting = 1.0, prey + force
    while prey:
        kind = first_kind(game, prey)
        number = count(game, prey, kind)
        prey -= number * one(game, kind)
        if contact == NONE:
            caught = 1 - chance(game.rules.evasion[kind])
        else:
            caught = chance(contact - contact_modifier(game, area, kind, contact, Box.OC))
        units += number * caught
        leaders += number * caught * (like(game, kind) >= Kind.FAILEK)
        strength += number * caught * game.rules.firepower[kind]
        for _ in range(number):
            none_caught *= 1 - caught
    if units == 0:
        return 0.0, 0.0, 0.0, 0.0, 0.0
    # One combat with the average catch stands for all the combats that there could be.
    scale = 1 / (1 - none_caught)
    mission = Mission.REACT if contact == NONE else Mission.FLUSH
    own = aim(
        game, GOVERNMENT, mission, area, fighting, total(game, force, game.rules.firepower), 0
    )
    enemy = aim(game, FLN, mission, area, fighting, int(strength * scale + 0.5), 0)
    hits = mean_hits(game, own, int((units + leaders) * scale + 0.5))
    rules = game.rules.combat
    points = (rules.demotion_gain + rules.demotion_loss) * leaders + rules.removal_award * units
    taken = mean_hits(game, enemy, MOST_COUNT) * rules.hit_award
    survivors = max(0.0, (units + leaders) * scale - hits)
    swing = outshoots(game, own, enemy) * survivors - outshoots(game, enemy, own)
    return 1 - none_caught, hits, points / (units + leaders), taken, swing


@kernel
def hunt_worth(game: State, area: int, prey: int, force: int, contact: int) -> float:
    caught, hits, points, taken, swing = hunt_odds(game, area, prey, force, contact)
    gain = hits * (game.government.kill + points) - taken * game.government_notes.price
    return caught * (gain + game.government.neutralize * swing)


@inlined
def prize_in(game: State, area: int) -> float:
    """What house rules give for control of an area, to whichever side has it."""
    house = game.rules.house_rules
    return house.prizes[0, area] + house.prizes[1, area] if seldom(house.has_prizes) else 0.0


@inlined
def stake_at(game: State, area: int) -> float:
    """To the Government, of turning an area from the FLN's to contested, or on to its own."""
    return game.government_notes.stake + game.government.control * prize_in(game, area)
