"""The steps of the Interphase, but for Redeployment."""

from gcwsim.engine.bits import bit, each, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.dice import d6
from gcwsim.engine.instructions import seldom
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.log import log
from gcwsim.engine.score import add_points, settle
from gcwsim.games.algeria.codes import (
    FLN,
    GOVERNMENT,
    Cause,
    Event,
    Kind,
    Metric,
    Purpose,
    Source,
    Stock,
)
from gcwsim.games.algeria.play.board import (
    active_areas,
    change_stock,
    recover,
    remove_terror,
)
from gcwsim.games.algeria.play.forces import first_kind, like, one, total
from gcwsim.games.algeria.play.modifiers import is_outright
from gcwsim.games.algeria.play.oas import oas_in_france
from gcwsim.games.algeria.play.options import everyone
from gcwsim.games.algeria.play.random_events import withdraw
from gcwsim.games.algeria.play.reinforcement import mobilize
from gcwsim.games.algeria.play.rolls import coup_roll, throw, throw_for
from gcwsim.games.algeria.state import NEUTRALIZED, State


@apart
def determine_control(game: State) -> None:
    """Only an area whose units have changed, or that was rolled for, needs another look."""
    position = game.position
    areas, position.recount = position.recount & game.rules.map.algeria, 0
    for area in each(areas):
        government, fln = position.strength[GOVERNMENT, area], position.strength[FLN, area]
        holder, government_roll, fln_roll = NONE, 0, 0
        if government == fln:
            pass
        elif is_outright(game, max(government, fln), min(government, fln)):
            holder = GOVERNMENT if government > fln else FLN
        else:
            position.recount |= bit(area)
            government_roll = d6(game, GOVERNMENT, Purpose.CONTROL, area)
            fln_roll = d6(game, FLN, Purpose.CONTROL, area)
            difference = abs(government - fln)
            if (government_roll <= difference) != (fln_roll <= difference):
                holder = GOVERNMENT if government_roll <= difference else FLN
        control, here = position.control, bit(area)
        before = control[GOVERNMENT], control[FLN]
        control[GOVERNMENT] = before[0] & ~here | (here if holder == GOVERNMENT else 0)
        control[FLN] = before[1] & ~here | (here if holder == FLN else 0)
        if seldom(game.journal.logging) and (
            fln_roll or before != (control[GOVERNMENT], control[FLN])
        ):
            log(game, Event.CONTROL, holder, (area, government, fln, government_roll, fln_roll))


@kernel
def depreciate(game: State) -> None:
    position, rules, psl = game.position, game.rules.depreciation, game.rules.psl
    for stock in (Stock.AIR, Stock.HELICOPTER, Stock.AP):
        liable = position.stock[stock]
        if rules.unused_only and stock != Stock.AP:
            liable -= position.air_used if stock == Stock.AIR else position.helicopters_used
        loss = game.rules.loss_number[liable]
        if loss:
            side = FLN if stock == Stock.AP else GOVERNMENT
            score = game.position.score[side]
            modifier = rules.low * (score <= psl.low) + rules.high * (score >= psl.high)
            die = d6(game, side, Purpose.DEPRECIATION, stock)
            log(game, Event.DEPRECIATION, side, (stock, loss, die, modifier))
            if die + modifier <= loss:
                if rules.product:
                    loss = max(die + modifier, 1) * throw(
                        game, side, Purpose.DEPRECIATION, stock, 1
                    )
                change_stock(game, stock, -min(loss, liable), Cause.DEPRECIATION)


@apart
def recover_units(game: State) -> None:
    position = game.position
    rules, psl = game.rules.recovery, game.rules.psl
    for side in range(2):
        low, high = position.score[side] <= psl.low, position.score[side] >= psl.high
        for box in range(NEUTRALIZED):
            for area in each(position.occupied[side, box + NEUTRALIZED]):
                units = position.units[area, box + NEUTRALIZED]
                units &= game.rules.fln if side == FLN else game.rules.government
                while units:
                    kind = first_kind(game, units)
                    units -= one(game, kind)
                    bonus = rules.high * high
                    if like(game, kind) == Kind.ELITE:
                        adds = rules.cumulative or not high
                        bonus = bonus + rules.elite if adds else max(bonus, rules.elite)
                    modifier = bonus + rules.low * low
                    die = d6(game, side, Purpose.RECOVERY, area)
                    recovers = 1 if die + modifier >= rules.needs else 0
                    log(game, Event.RECOVERY_ROLL, side, (kind, area, box, die, modifier, recovers))
                    if recovers:
                        recover(game, one(game, kind), area, box)


@kernel
def recover_from_terror(game: State) -> None:
    for area in each(game.position.terror):
        modifier = 0 if game.position.force[0, area] & game.rules.fln else game.rules.recovery.calm
        die = d6(game, GOVERNMENT, Purpose.TERROR, area)
        recovers = 1 if die + modifier >= game.rules.recovery.needs else 0
        log(game, Event.TERROR_ROLL, NONE, (area, die, modifier, recovers))
        if recovers:
            remove_terror(game, area)


@apart
def coup_check(game: State) -> None:
    if game.position.score[GOVERNMENT] > game.rules.psl.low:
        return
    modifier = game.rules.coup.oas_in_france if oas_in_france(game) else 0
    die = d6(game, GOVERNMENT, Purpose.COUP_CHECK, 0)
    attempted = 1 if die + modifier >= game.rules.coup.attempted_on else 0
    log(game, Event.COUP_CHECK, GOVERNMENT, (die, modifier, attempted))
    if not attempted:
        return
    game.journal.metrics[Metric.COUPS] += 1
    row, points = coup_roll(game, modifier)
    add_points(game, GOVERNMENT, points, Source.COUP)
    settle(game)
    if game.position.over:
        return
    result = game.rules.tables.coup[row]
    grant = throw_for(game, GOVERNMENT, Purpose.COUP_UNITS, result.free_units)
    if grant:
        mobilize(game, grant)
    for _ in range(throw_for(game, GOVERNMENT, Purpose.COUP_ELITES, result.elites_lost)):
        withdraw(game, game.rules.elites, Cause.COUP, 0)


@inlined
def oas_penalty(game: State) -> int:
    rules = game.rules.adjustment
    if game.position.oas_area == NONE:
        return 0
    return rules.oas_in_france if oas_in_france(game) else rules.oas_in_algeria


@inlined
def terror_penalty(game: State) -> int:
    position, rules = game.position, game.rules.adjustment
    resettled = position.resettled if rules.resettled_costs else 0
    scarred = size(position.terror | resettled)
    if rules.counts_twice:
        scarred += size(position.terror & resettled)
    return rules.terror * scarred


@kernel
def final_adjustment(game: State) -> None:
    position = game.position
    rules = game.rules.adjustment
    adjust(game, GOVERNMENT, -oas_penalty(game), Source.OAS)
    adjust(game, GOVERNMENT, -terror_penalty(game), Source.TERROR)

    if not position.over and not fln_is_in_the_field(game):
        loss = throw(game, FLN, Purpose.NO_PRESENCE, 0, rules.no_presence_dice)
        adjust(game, FLN, -loss, Source.NO_PRESENCE)
    firepower = 0
    for country in each(position.independent if rules.pays_abroad else 0):
        firepower += total(
            game, everyone(game, country) & game.rules.mobile_fln, game.rules.firepower
        )
    adjust(game, FLN, firepower // rules.abroad_divisor, Source.ARMY_ABROAD)

    lead = size(position.control[GOVERNMENT]) - size(position.control[FLN])
    leader = GOVERNMENT if lead > 0 else FLN
    rounding = rules.control_divisor - 1 if rules.control_rounds_up else 0
    adjust(game, leader, (abs(lead) + rounding) // rules.control_divisor, Source.CONTROL)
    if not position.over:
        settle(game)


@kernel
def adjust(game: State, side: int, points: int, source: int) -> None:
    if points and not game.position.over:
        add_points(game, side, points, source)
        if not game.rules.adjustment.together:
            settle(game)


@kernel
def fln_is_in_the_field(game: State) -> bool:
    """Whether it has an active mobile unit in Algeria."""
    for area in each(active_areas(game, FLN) & game.rules.map.algeria):
        if game.position.force[0, area] & game.rules.mobile_fln:
            return True
    return False
