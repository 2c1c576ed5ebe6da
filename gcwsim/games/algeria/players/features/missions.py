"""Which mission the Government runs next, and what it puts into Civil Affairs."""

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.games.algeria.codes import FLN, GOVERNMENT, Mission
from gcwsim.games.algeria.decisions import Ask
from gcwsim.games.algeria.play.forces import headcount
from gcwsim.games.algeria.play.modifiers import police_in
from gcwsim.games.algeria.play.options import everyone, exposed, hidden_in
from gcwsim.games.algeria.play.task_force import free_helicopters, ready, ready_anywhere
from gcwsim.games.algeria.players.features.areas import (
    area_slot,
    chance_found,
    may_pay,
    moment,
    price_of,
    psl_to_spare,
)
from gcwsim.games.algeria.players.features.hunting import (
    NO_HUNT,
    group_hunt,
    likely_hunt,
    pacification,
    reserves_of,
)
from gcwsim.games.algeria.players.features.memory import GROUP, GameMind, is_stale, part_slot
from gcwsim.games.algeria.players.odds import mission_odds
from gcwsim.games.algeria.players.worths import allows
from gcwsim.games.algeria.state import State
from gcwsim.players.mind import NOWHERE, QUESTION
from gcwsim.players.network import (
    consider,
    note_part,
    squashed,
    weigh,
    weigh_as_nothing,
    weigh_parts,
)

AFTER_DEAL, AFTER_SITE = 7, 25
"""Where each part of a mission's features begins."""
NO_PACIFICATION: tuple[float, ...] = (0.0,) * 6


@apart
def weigh_missions(game: State, mind: GameMind) -> None:
    rules, seam = game.rules, game.seam
    elites = ready_anywhere(game) & rules.elites
    consider(mind, GOVERNMENT, Ask.GOVERNMENT_MISSION, moment(game) + reserves_of(game, elites))
    weigh_as_nothing(mind, 0)
    means = min(free_helicopters(game), 255) << 8 | min(headcount(game, elites), 255)
    mission, is_open = NONE, False
    for option in range(1, seam.option_count):
        area = seam.options[option, 1]
        if seam.options[option, 0] != mission:
            mission = seam.options[option, 0]
            is_open = _note_deal(game, mind, mission, area)
        is_hunt = mission in (Mission.FLUSH, Mission.INTELLIGENCE)
        has_point = mission == Mission.CIVIL_AFFAIRS or everyone(game, area) & rules.fln
        if not is_open or not has_point:
            continue
        place, slot = area_slot(game, mind, GOVERNMENT, area), part_slot(GOVERNMENT, area, mission)
        if is_stale(mind, slot, place, means * is_hunt):
            mind.is_futile[slot] = not _note_site(game, mind, slot, place, mission, area, elites)
        if not mind.is_futile[slot]:
            weigh_parts(mind, option, GROUP + 2 * mission, slot)


@apart
def _note_deal(game: State, mind: GameMind, mission: int, area: int) -> bool:
    """What a mission is and costs. Returns whether it may be run."""
    rules, score, group = game.rules, game.position.score, GROUP + 2 * mission
    cost, taken = rules.mission_cost[mission], 0.0
    if mission == Mission.CIVIL_AFFAIRS:
        taken = _civil_affairs(game, area, 0)[0]
    deal = (
        mission == Mission.FLUSH,
        mission == Mission.INTELLIGENCE,
        mission == Mission.CIVIL_AFFAIRS,
        mission == Mission.SUPPRESSION,
        squashed(cost, 1),
        cost / max(psl_to_spare(game), 1),
        score[GOVERNMENT] > rules.psl.low >= score[GOVERNMENT] - cost,
    )
    note_part(mind, group + 1, QUESTION, 0, deal)
    note_part(mind, group, group + 1, AFTER_SITE, _bargain(game, cost, taken))
    may_run = may_pay(game, cost) or taken >= score[FLN]
    return may_run and allows(game.government.forbidden, mission)


@kernel
def _bargain(game: State, cost: int, taken: float) -> tuple[float, ...]:
    """Paying to take PSP from the FLN: the price, the profit, and who would run out first."""
    own, enemy = psl_to_spare(game), max(game.position.score[FLN], 1)
    race = squashed(taken * own - cost * enemy, enemy) * (taken > 0)
    return (
        *price_of(game, cost),
        squashed(taken - cost, 1) * (taken > 0),
        race,
        min(taken / enemy, 1.0),
    )


@apart
def _note_site(
    game: State, mind: GameMind, slot: int, place: int, mission: int, area: int, elites: int
) -> bool:
    """Returns whether anything could come of it."""
    if mission not in (Mission.FLUSH, Mission.INTELLIGENCE):
        helpers = ready(game, area) & game.rules.elites
        calm = (*NO_HUNT, 0.0, *pacification(game, mission, area, helpers))
        note_part(mind, slot, place, AFTER_DEAL, calm)
        return True
    prey, found = exposed(game, area), 1.0
    if mission == Mission.INTELLIGENCE:
        prey, found = hidden_in(game, area), chance_found(game, area, 0)
    likely = likely_hunt(game, Mission.FLUSH, area, prey, elites)
    group = group_hunt(game, area, prey, elites)
    has_front = 1.0 * (prey & game.rules.fronts > 0)
    hunts = (*_discounted(likely, found), found, *NO_PACIFICATION, *_discounted(group, found))
    note_part(mind, slot, place, AFTER_DEAL, (*hunts, has_front))
    return mission == Mission.FLUSH or found * group[0] > 0


@inlined
def _discounted(features: tuple[float, ...], share: float) -> tuple[float, ...]:
    """Those of a `hunt` that comes about only that `share` of the time."""
    caught, hits, points, taken, swing = features
    return share * caught, share * hits, share * points, share * taken, share * swing


@kernel
def _civil_affairs(game: State, area: int, bonus: int) -> tuple[float, float]:
    """The PSP that it takes on average, and the chance that it lifts Terror."""
    odds, modifier = game.odds, game.position.amnesty + bonus
    roll = mission_odds(game, Mission.CIVIL_AFFAIRS, area, police_in(game, area), modifier)
    calms = odds.setback[roll] * game.rules.pacification.setback_calms + odds.triumph[roll]
    return odds.number[roll], min(calms, 1.0) * has(game.position.terror, area)


@apart
def weigh_funding(game: State, mind: GameMind, area: int) -> None:
    consider(mind, GOVERNMENT, Ask.FUND, moment(game))
    weigh_as_nothing(mind, 0)
    unfunded = last = _civil_affairs(game, area, 0)
    for points in range(1, game.seam.option_count):
        funded = _civil_affairs(game, area, points)
        if not may_pay(game, points) or (funded == last and points > 2):
            break
        gain, last = funded[0] - unfunded[0], funded
        weigh(
            mind,
            points,
            NOWHERE,
            (*_bargain(game, points, gain), gain / 2, funded[1] - unfunded[1]),
        )
