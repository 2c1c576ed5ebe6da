"""Every decision that Algeria's rules ask of a player: its options, and the check on its answer."""

from gcwsim.engine.bits import bit, each, has
from gcwsim.engine.codes import NONE, Code
from gcwsim.engine.fields import YES_NO, Field
from gcwsim.engine.kernel import inlined, kernel
from gcwsim.engine.seam import decision, offer, yes_or_no
from gcwsim.games.algeria.codes import DEFER, FLN, GOVERNMENT, PASS, Box, Mission
from gcwsim.games.algeria.play import options, task_force
from gcwsim.games.algeria.play.forces import count, kinds_in, one
from gcwsim.games.algeria.spec import events
from gcwsim.games.algeria.spec.events import AREA, BOX, CAUSE, COST, MISSION, ORDER, TYPE
from gcwsim.games.algeria.state import NEUTRALIZED, PILES, State

YES, POINTS = Field("yes", YES_NO), Field("points")
A_UNIT = (TYPE, AREA, BOX, events.NEUTRALIZED)
NO_UNIT = (NONE, NONE, NONE, NONE)


class Ask(Code):
    PURGE = 0
    UN_DEBATE = 1
    GIVE_UP = 2
    OAS = 3
    MOBILIZE = 4
    ACTIVATE = 5
    BUILD = 6
    DISPERSE = 7
    DEPLOY = 8
    TRAVEL = 9
    STEP_UP = 10
    FLN_MISSION = 11
    JOIN = 12
    MOVE = 13
    TARGET = 14
    GOVERNMENT_MISSION = 15
    REACT = 16
    ENLIST = 17
    AIR = 18
    SPLIT = 19
    CASUALTY = 20
    KEEP_AWARD = 21
    PLACE = 22
    UPKEEP = 23
    STATION = 24
    REGROUP = 25
    FUND = 26


@kernel
def _offer_each(game: State, members: int) -> None:
    for member in each(members):
        offer(game, (member,))


@kernel
def _offer_units(game: State, force: int, area: int, pile: int) -> None:
    for kind in each(kinds_in(game, force)):
        offer(game, (kind, area, pile % NEUTRALIZED, pile // NEUTRALIZED))


@inlined
def _is_among(game: State, answer: int, *question: int) -> bool:
    return has(question[-1], answer)


@inlined
def _is_up_to(game: State, answer: int, *question: int) -> bool:
    return 0 <= answer <= question[-1]


# The set-up


@decision(Ask.PLACE, [AREA], _is_among, about=[TYPE, Field("listed_area", AREA.labels)])
def choose_start(game: State, side: int, kind: int, listed: int, areas: int) -> None:
    """Where a unit starts. `listed_area` is where the scenario's list has it."""
    _offer_each(game, areas)


# Random events and the OAS


@kernel
def _is_purge(game: State, target: tuple[int, int], side: int, cities: int) -> bool:
    wilaya, city = target
    return has(cities, city) if wilaya == NONE else 0 <= wilaya < game.rules.map.wilayas


@decision(Ask.PURGE, [events.WILAYA, AREA], _is_purge)
def choose_purge(game: State, side: int, cities: int) -> None:
    """Which wilaya, or on the sheet which Urban area, the Factional Purge strikes."""
    for wilaya in range(game.rules.map.wilayas):
        offer(game, (wilaya, NONE))
    for city in each(cities):
        offer(game, (NONE, city))


@yes_or_no(Ask.UN_DEBATE, [POINTS])
def raises_fln(game: State, side: int, points: int) -> None:
    """Whether the UN debate raises the FLN's PSL. If not, it lowers the Government's."""


@kernel
def _is_liable(game: State, unit: tuple[int, int, int, int], *question: int) -> bool:
    (kind, area, box, neutralized), (side, cause, _, areas, kinds) = unit, question
    is_there = (
        has(areas, area)
        and count(game, game.position.units[area, box + NEUTRALIZED * neutralized] & kinds, kind)
        > 0
    )
    return is_there and (options.is_withdrawal(side, cause) or not neutralized)


@decision(Ask.GIVE_UP, A_UNIT, _is_liable, about=[CAUSE, Field("due")])
def choose_unit(game: State, side: int, cause: int, due: int, areas: int, kinds: int) -> None:
    """Which unit a side withdraws, or has neutralized. NATO still wants `due`."""
    for pile in range(PILES if options.is_withdrawal(side, cause) else NEUTRALIZED):
        for area in each(areas & game.position.occupied[side, pile]):
            _offer_units(game, game.position.units[area, pile] & kinds, area, pile)


@decision(Ask.OAS, [AREA], _is_among)
def choose_oas_area(game: State, side: int, areas: int) -> None:
    """Where the OAS stands this turn."""
    _offer_each(game, areas)


# Reinforcement


@kernel
def _is_order(game: State, answer: tuple[int, int], *question: int) -> bool:
    order, area = answer
    if order == NONE:
        return True
    areas = options.order_areas(game, order)
    return has(question[-1], order) and (has(areas, area) if areas else area == NONE)


@decision(Ask.MOBILIZE, [ORDER, AREA], _is_order, [Field("grant"), Field("given")], [COST])
def choose_order(game: State, side: int, grant: int, given: int, legal: int) -> None:
    """The Government's next order, or with none, to stop. Any `grant` of a coup pays for it."""
    offer(game, (NONE, NONE, 0))
    for order in each(legal):
        areas, cost = options.order_areas(game, order), game.rules.order_cost[0, order]
        if not areas:
            offer(game, (order, NONE, cost))
        for area in each(areas):
            offer(game, (order, area, cost))


@inlined
def _is_affordable(game: State, yes: int, side: int, item: int, *_: int) -> bool:
    return not yes or options.can_activate(game, item)


@decision(Ask.ACTIVATE, [YES], _is_affordable, about=[Field("type", ORDER.labels), AREA])
def activates(game: State, side: int, item: int, area: int) -> None:
    """Whether to activate one mobile unit, or the Border Zone."""
    _offer_each(game, 3 if options.can_activate(game, item) else 1)


@decision(
    Ask.UPKEEP, [YES], _is_affordable, [Field("type", ORDER.labels), AREA, events.NEUTRALIZED]
)
def keeps(game: State, side: int, item: int, area: int, neutralized: int) -> None:
    """Whether to pay the upkeep of one unit, one point, or a Border Zone."""
    _offer_each(game, 3 if options.can_activate(game, item) else 1)


@inlined
def _is_fln_order(game: State, answer: tuple[int, int], side: int, given: int) -> bool:
    return answer[0] == NONE or options.is_fln_order(game, answer[0], answer[1])


@decision(Ask.BUILD, [ORDER, AREA], _is_fln_order, [Field("given")], [COST])
def choose_fln_order(game: State, side: int, given: int) -> None:
    """What the FLN builds or converts next, or with no order, to stop."""
    offer(game, (NONE, NONE, 0))
    for area in each(game.position.occupied[FLN, Box.UG] | game.position.independent):
        for order in each(options.fln_orders(game, area)):
            offer(game, (order, area, options.fln_order_cost(game, order, area)))


# Deployment


@yes_or_no(Ask.DISPERSE, A_UNIT)
def disperses(game: State, side: int, kind: int, area: int, box: int, neutralized: int) -> None:
    """Whether a division is dispersed this turn. If not, it is concentrated."""


@inlined
def _is_post(game: State, post: tuple[int, int], side: int, kind: int, area: int) -> bool:
    to_area, box = post
    if box == Box.PTL and not game.rules.deployment.patrol_anywhere:
        return to_area == area
    return box in (Box.OPS, Box.PTL) and has(game.rules.map.algeria, to_area)


@decision(Ask.DEPLOY, [AREA, BOX], _is_post, about=[TYPE, AREA])
def choose_post(game: State, side: int, kind: int, area: int) -> None:
    """Where a mobile unit goes: to OPS in any area, or to PTL, as a rule in its own."""
    offer(game, (area, Box.PTL))
    for to_area in each(game.rules.map.algeria):
        offer(game, (to_area, Box.OPS))
    if game.rules.deployment.patrol_anywhere:
        for to_area in each(game.rules.map.algeria & ~bit(area)):
            offer(game, (to_area, Box.PTL))


@inlined
def _is_station(game: State, to_area: int, side: int, kind: int, area: int) -> bool:
    return to_area == NONE or has(options.stations_for(game, kind, area), to_area)


@decision(Ask.STATION, [AREA], _is_station, about=[TYPE, AREA])
def choose_station(game: State, side: int, kind: int, area: int) -> None:
    """In Redeployment, the area to whose PTL an Algerian unit goes, if it moves at all."""
    offer(game, (NONE,))
    _offer_each(game, options.stations_for(game, kind, area))


@inlined
def _is_trip(game: State, area: int, side: int) -> bool:
    return area == NONE or has(options.trips(game), area)


@decision(Ask.TRAVEL, [AREA], _is_trip)
def choose_trip(game: State, side: int) -> None:
    """The area that a Cadre leaves for France, or that the one in France returns to, if any."""
    offer(game, (NONE,))
    _offer_each(game, options.trips(game))


@yes_or_no(Ask.STEP_UP, [TYPE, AREA])
def steps_up(game: State, side: int, kind: int, area: int) -> None:
    """Whether an FLN unit steps from UG to OPS, where it can run a mission and be Flushed."""


# Operations


@inlined
def _is_fln_mission(game: State, answer: tuple[int, int, int], side: int, may_defer: int) -> bool:
    mission, area, kind = answer
    if not 0 <= mission < Mission.FLUSH:
        return mission == PASS or (mission == DEFER and may_defer > 0)
    is_there = count(game, game.position.units[area, Box.OPS], kind) > 0
    return is_there and options.is_fln_mission(game, mission, area, one(game, kind))


MISSION_OR_DEFER = Field("mission", lambda rules: [*rules.values.mission_names, "defer"])


@decision(Ask.FLN_MISSION, [MISSION_OR_DEFER, AREA, TYPE], _is_fln_mission)
def choose_fln_mission(game: State, side: int, may_defer: int) -> None:
    """The FLN's next mission and who leads it. None passes; "defer" makes the Government choose."""
    offer(game, (PASS, NONE, NONE))
    if may_defer:
        offer(game, (DEFER, NONE, NONE))
    for area in each(game.position.occupied[FLN, Box.OPS]):
        for kind in each(
            kinds_in(game, game.position.units[area, Box.OPS] & ~game.rules.government)
        ):
            for mission in range(Mission.FLUSH):
                if options.is_fln_mission(game, mission, area, one(game, kind)):
                    offer(game, (mission, area, kind))


@yes_or_no(Ask.JOIN, [MISSION, AREA, TYPE])
def joins(game: State, side: int, mission: int, area: int, kind: int) -> None:
    """Whether one more FLN unit joins a Strike, a Raid or a Failek's Harass."""


@decision(Ask.MOVE, [AREA], _is_among, about=[TYPE, AREA])
def choose_destination(game: State, side: int, kind: int, area: int, areas: int) -> None:
    """Where a Move is bound."""
    _offer_each(game, areas)


@kernel
def _is_target(game: State, unit: tuple[int, int, int, int], side: int, area: int) -> bool:
    kind, its_area, box, neutralized = unit
    there = game.position.units[area, box + NEUTRALIZED * neutralized] & game.rules.harassed
    return its_area == area and count(game, there, kind) > 0


@decision(Ask.TARGET, A_UNIT, _is_target, about=[AREA])
def choose_target(game: State, side: int, area: int) -> None:
    """Which Government unit is Harassed."""
    for pile in range(PILES):
        _offer_units(game, game.position.units[area, pile] & game.rules.harassed, area, pile)


@inlined
def _is_government_mission(game: State, answer: tuple[int, int], side: int) -> bool:
    return answer[0] == PASS or task_force.can_run(game, answer[0], answer[1])


@decision(Ask.GOVERNMENT_MISSION, [MISSION, AREA], _is_government_mission)
def choose_government_mission(game: State, side: int) -> None:
    """The Government's next mission, or with none, to pass."""
    offer(game, (PASS, NONE))
    stations = options.police_areas(game, Box.PTL)
    for area in each(options.exposed_areas(game) * options.can_afford(game, Mission.FLUSH)):
        if task_force.can_muster(game, Mission.FLUSH, area):
            offer(game, (Mission.FLUSH, area))
    for mission in range(Mission.INTELLIGENCE, Mission.RESETTLEMENT + 1):
        for area in each(stations & options.police_mission_areas(game, mission)):
            offer(game, (mission, area))


@inlined
def _can_react(game: State, yes: int, side: int, mission: int, area: int) -> bool:
    return not yes or task_force.can_muster(game, Mission.REACT, area)


@decision(Ask.REACT, [YES], _can_react, about=[MISSION, AREA])
def reacts(game: State, side: int, mission: int, area: int) -> None:
    """Whether the Government Reacts to the FLN's mission."""
    _offer_each(game, 3 if task_force.can_muster(game, Mission.REACT, area) else 1)


@inlined
def _can_enlist(
    game: State, unit: tuple[int, int, int, int], side: int, mission: int, area: int
) -> bool:
    if unit[0] == NONE:
        return task_force.is_enough(game, mission)
    return task_force.may_enlist(game, mission, area, unit)


@decision(Ask.ENLIST, [TYPE, AREA, BOX, Field("airmobile", YES_NO)], _can_enlist, [MISSION, AREA])
def choose_member(game: State, side: int, mission: int, area: int) -> None:
    """One more mobile unit for a Flush, a React or a Suppression; or with no type, no more."""
    if task_force.is_enough(game, mission):
        offer(game, NO_UNIT)
    for box in (Box.OPS, Box.PTL):
        for home in each(game.position.occupied[GOVERNMENT, box]):
            units = game.position.units[home, box] & game.rules.army
            for kind in each(
                kinds_in(game, units if home == area else units & game.rules.airmobile)
            ):
                for airmobile in range(int(home != area), 2):
                    if task_force.may_enlist(game, mission, area, (kind, home, box, airmobile)):
                        offer(game, (kind, home, box, airmobile))


@yes_or_no(Ask.REGROUP, [TYPE, AREA])
def regroups_on_patrol(game: State, side: int, kind: int, area: int) -> None:
    """Whether an elite unit that stays ready after its mission goes to PTL. If not, to OPS."""


@decision(Ask.FUND, [POINTS], _is_up_to, about=[AREA])
def choose_funding(game: State, side: int, area: int, most: int) -> None:
    """How many more PSP go into Civil Affairs, each for +1 to the roll."""
    for points in range(most + 1):
        offer(game, (points,))


# Combat and losses


@decision(Ask.AIR, [POINTS], _is_up_to, about=[MISSION, AREA, Field("firepower")])
def choose_air(
    game: State, side: int, mission: int, area: int, firepower: int, available: int
) -> None:
    """How many Air points support the Government's roll."""
    for points in range(available + 1):
        offer(game, (points,))


@decision(Ask.SPLIT, [Field("from_government")], _is_up_to, about=[POINTS])
def choose_split(game: State, side: int, points: int) -> None:
    """How much of an award the FLN takes from the Government. It adds the rest to its own PSL."""
    for taken in range(points + 1):
        if options.is_plain_split(taken, points):
            offer(game, (taken,))


@inlined
def _is_engaged(game: State, unit: tuple[int, int], side: int, cause: int, area: int) -> bool:
    return count(game, game.position.engaged[unit[1]], unit[0]) > 0


@decision(Ask.CASUALTY, [TYPE, events.NEUTRALIZED], _is_engaged, about=[CAUSE, AREA])
def choose_casualty(game: State, side: int, cause: int, area: int) -> None:
    """Which FLN unit takes a hit, or is neutralized as the result of its Raid."""
    for neutralized in range(2):
        for kind in each(kinds_in(game, game.position.engaged[neutralized])):
            offer(game, (kind, neutralized))


@yes_or_no(Ask.KEEP_AWARD)
def keeps_award(game: State, side: int) -> None:
    """Whether a lost Cadre or Band raises the Government's PSL. If not, it lowers the FLN's."""
