"""What the Government keeps paying for, and where its units go when moving them is free."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.seam import script_for
from gcwsim.games.algeria import decisions as ask
from gcwsim.games.algeria.codes import GOVERNMENT, Ban, Box, Kind, Order, Stock
from gcwsim.games.algeria.notes import Role
from gcwsim.games.algeria.play.forces import like, total
from gcwsim.games.algeria.play.options import can_activate, stations_for
from gcwsim.games.algeria.players.area_worths import (
    appraise,
    best_post,
    earnings,
    role_of,
    station_worth,
    survey,
)
from gcwsim.games.algeria.players.forced_choices import any_of
from gcwsim.games.algeria.players.government_building import (
    border_worth,
    mode_for,
    use_of_point,
)
from gcwsim.games.algeria.players.worths import least_psl
from gcwsim.games.algeria.state import State

INERTIA = 0.05
"""What a new post must gain over the old, so that units do not trade places for nothing."""


@script_for(ask.keeps)
def keeps(game: State, side: int, item: int, area: int, neutralized: int) -> int:
    weights, position = game.government, game.position
    if weights.style == Style.PASSIVE or not can_activate(game, item):
        return 0
    if weights.style == Style.RANDOM:
        return pick(game, side, max(area, 0), 2)
    if position.upkeep_due + game.rules.upkeep[item] > 100 * (
        position.score[GOVERNMENT] - least_psl(game)
    ):
        return 0
    return 1 if repays_upkeep(game, item, neutralized) else 0


@apart
def repays_upkeep(game: State, item: int, neutralized: int) -> bool:
    """Each unit that is kept takes its best post, so the next is weighed for a lesser one."""
    notes, rules, weights = game.government_notes, game.rules, game.government
    if notes.upkeep_planned != game.dice.epoch:
        notes.upkeep_planned = game.dice.epoch
        survey_for_posting(game, rules.army & ~rules.algerians)
    upkeep = rules.upkeep[item] * 0.01 * notes.price
    if item == Order.BORDER_ZONE:
        return notes.unrest * border_worth(game) > weights.horizon * upkeep
    if item == Order.HELICOPTER:
        seats = notes.elites_kept * rules.helicopters.elite
        is_needed = game.position.stock[Stock.HELICOPTER] <= seats
        return is_needed and weights.airborne * notes.unrest > upkeep * rules.helicopters.elite
    if not has(rules.mobilized | bit(Kind.DISPERSED), item):
        return notes.unrest * use_of_point(game, item) > weights.horizon * upkeep

    kind = mode_for(game, item)
    area = best_post(game, role_of(game, kind))
    # One that is neutralized is out of action this turn, and most likely for two more.
    if earnings(game, kind, area) * (0.5 if neutralized else 1.0) <= upkeep:
        return False
    if not neutralized and like(game, kind) != Kind.POLICE:
        take_post(game, kind, area, Box.OPS)
        notes.elites_kept += like(game, kind) == Kind.ELITE
    return True


@apart
def survey_for_posting(game: State, kinds: int) -> None:
    """Look over the map as if its units of these kinds had no posts yet."""
    notes = game.government_notes
    survey(game)
    notes.elites_kept = 0
    for area in each(game.rules.map.algeria):
        free = game.position.force[0, area] & kinds
        if free:
            notes.counts[area] -= total(game, free, game.rules.control_count)
            appraise(game, area)


@kernel
def take_post(game: State, kind: int, area: int, box: int) -> None:
    notes = game.government_notes
    notes.counts[area] += game.rules.control_count[kind]
    notes.patrols[area] += box == Box.PTL
    notes.hunters[area] += 1
    notes.besiegers[area] += like(game, kind) == Kind.ELITE
    appraise(game, area)


@apart
def best_free_post(game: State, kind: int) -> tuple[int, int]:
    """With no activation to plan, each unit in turn takes the best post that is left."""
    notes, rules = game.government_notes, game.rules
    if notes.posts_planned != game.dice.epoch:
        notes.posts_planned, notes.led = game.dice.epoch, 0
        survey_for_posting(game, rules.army)
    area = best_post(game, role_of(game, kind))
    # A Flush may need one unit in OPS. The others can join it from PTL, and patrol meanwhile.
    leads = rules.flush.from_ops and notes.prey[area] > 0 and not has(notes.led, area)
    may_patrol = rules.deployment.patrol_anywhere and not has(game.government.forbidden, Ban.PATROL)
    box = Box.PTL if may_patrol and not leads else Box.OPS
    notes.led |= bit(area)
    take_post(game, kind, area, box)
    return area, box


@script_for(ask.choose_station)
def choose_station(game: State, side: int, kind: int, area: int) -> int:
    """A mobile unit stays, since it can go anywhere as it next deploys."""
    notes, style, areas = (
        game.government_notes,
        game.government.style,
        stations_for(game, kind, area),
    )
    if style == Style.RANDOM and areas and pick(game, side, area, 2):
        return any_of(game, side, areas)
    if style != Style.WEIGHTED or like(game, kind) != Kind.POLICE:
        return NONE
    if notes.stations_planned != game.dice.epoch or notes.last_post != NONE:
        notes.stations_planned = game.dice.epoch
        survey_for_posting(game, game.rules.army)
    best = best_post(game, Role.POLICE)
    gains = notes.posts[Role.POLICE].appeal[best] > station_worth(game, area) + INERTIA
    notes.last_post = best if gains and best != area else NONE
    return notes.last_post
