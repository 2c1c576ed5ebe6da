"""What things are worth to the weighted policies, in PSP."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import kernel
from gcwsim.games.algeria.codes import FIRST_MISSION_BAN, FLN, GOVERNMENT, Kind, Mission
from gcwsim.games.algeria.notes import MOST_COUNT
from gcwsim.games.algeria.play.forces import AGITATORS, count, first_kind, one, total
from gcwsim.games.algeria.play.modifiers import column_for, contact_modifier, urban_multiplier
from gcwsim.games.algeria.players.odds import MEAN_D6
from gcwsim.games.algeria.state import State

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
def fln_shortfall(game: State) -> int:
    """How far the FLN's PSL is below the level at which it feels safe."""
    safe = int(game.fln.safe_psl + game.fln.rivalry * game.position.score[GOVERNMENT])
    return max(0, safe - game.position.score[FLN])


@kernel
def loss_of(game: State, kind: int) -> float:
    """What a hit on one of its units costs the FLN."""
    rules = game.rules.combat
    if kind >= Kind.FAILEK:
        return game.fln_notes.care * game.fln.front + rules.demotion_gain + rules.demotion_loss
    return game.fln_notes.care * game.fln.cadre + rules.removal_award


@kernel
def siege_worth(game: State, area: int) -> float:
    """To the Government, of a Suppression that neutralizes all the Cadres and Fronts there."""
    if game.position.slow or not allows(game.government.forbidden, Mission.SUPPRESSION):
        return 0.0
    silenced = total(game.position.force[0, area] & AGITATORS, game.rules.control_count)
    # In a city they would Strike as well as make Propaganda.
    voice = urban_multiplier(game, area) + MEAN_D6 * has(game.rules.map.urban, area)
    return game.government.suppress * silenced * voice


@kernel
def chance(number: int) -> float:
    """Of rolling this or less on a d6."""
    return min(max(number, 0), 6) * (1 / 6)


@kernel
def column_with_air(game: State, firepower: int, air: int) -> int:
    """The Government's column with so many Air points, if their dice roll average."""
    column = column_for(game, firepower + int(air * game.rules.combat.air_dice * MEAN_D6))
    return min(column + air * game.rules.combat.air_shift, game.rules.tables.last_column)


@kernel
def hunt_worth(game: State, area: int, prey: int, firepower: int, contact: int) -> float:
    """What the Government can expect from a Flush, or from a React if `contact` is NONE."""
    units = strength = leaders = 0.0
    none_caught = 1.0
    while prey:
        kind = first_kind(prey)
        number = count(prey, kind)
        prey -= number * one(kind)
        if contact == NONE:
            caught = 1 - chance(game.rules.evasion[kind])
        else:
            caught = chance(contact - contact_modifier(game, area, kind, contact))
        units += number * caught
        leaders += number * caught * (kind >= Kind.FAILEK)
        strength += number * caught * game.rules.firepower[kind]
        for _ in range(number):
            none_caught *= 1 - caught
    if units == 0:
        return 0.0
    # One combat with the average catch stands for all the combats that there could be.
    scale = 1 / (1 - none_caught)
    own, enemy = column_for(game, firepower), column_for(game, int(strength * scale + 0.5))
    hits = game.odds.hits[own, min(int((units + leaders) * scale + 0.5), MOST_COUNT)]
    rules, weights = game.rules.combat, game.government
    points = (rules.demotion_gain + rules.demotion_loss) * leaders + rules.removal_award * units
    gain = hits * (weights.kill + points / (units + leaders))
    gain -= game.odds.hits[enemy, MOST_COUNT] * rules.hit_award * game.government_notes.price
    survivors = max(0.0, (units + leaders) * scale - hits)
    swing = game.odds.outshoots[own, enemy] * survivors - game.odds.outshoots[enemy, own]
    return (1 - none_caught) * (gain + weights.neutralize * swing)
