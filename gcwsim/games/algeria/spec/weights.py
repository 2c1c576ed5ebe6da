"""What an Algerian policy file may hold. Worths are in PSP."""

from pathlib import Path

from gcwsim.engine.codes import Code
from gcwsim.games.algeria.codes import (
    FIRST_MISSION_BAN,
    FLN,
    GOVERNMENT,
    SIDES,
    Ban,
    Kind,
    Mission,
    Order,
)
from gcwsim.players.policy import Player, Weights, weight, weights_of


class GovernmentWeights(Weights):
    reserve: float = weight(1, 70, "PSL below which it buys nothing but Police")
    floor: float = weight(1, 50, "PSL below which it pays for nothing at all")
    thrift: float = weight(0.2, 3, "worth of a point of its own PSL, against one of the FLN's")
    urgency: float = weight(0, 2, "how far that worth rises as it falls behind")
    horizon: float = weight(0, 16, "turns over which a new unit must repay its cost")
    control: float = weight(0, 6, "weight on the PSP that control of an area brings")
    patrol: float = weight(0, 6, "weight on what a patrol takes from the FLN's missions")
    hunt: float = weight(0, 4, "weight on the combats that a ready unit can expect")
    airborne: float = weight(0, 4, "worth a turn of a ready elite brigade that has a helicopter")
    station: float = weight(0, 6, "worth a turn of Police in an area that has none")
    build_division: float = weight(0, 3, "liking for new divisions")
    build_brigade: float = weight(0, 3, "liking for new French and Algerian brigades")
    build_elite: float = weight(0, 4, "liking for new elite brigades")
    air: float = weight(0, 10, "worth of a first Air point")
    helicopter: float = weight(0, 16, "worth of a first Helicopter point, if it has elite brigades")
    naval: float = weight(0, 8, "worth of a Naval point, while foreign AP still get through")
    border_zone: float = weight(
        0, 4, "worth of a step of the Border Zone, for each FLN unit abroad"
    )
    kill: float = weight(0, 8, "worth of a hit on the FLN, beyond the PSP that it scores")
    neutralize: float = weight(0, 6, "worth of neutralizing a unit")
    suppress: float = weight(
        0, 3, "worth of silencing Cadres and Fronts, for each point of their count"
    )
    least_gain: float = weight(-1, 4, "least expected gain for which it Reacts")
    patience: float = weight(0, 3, "weight on the Flush that it gives up by Reacting")
    intelligence: float = weight(0, 3, "weight on the Flush that Intelligence would set up")
    terror: float = weight(0, 9, "cost of a Terror marker")
    resettle: float = weight(0, 30, "worth of resettling an area that has a Front")
    stakeout: float = weight(0, 12, "worth a turn of each of three Police who watch a Front")
    surplus: float = weight(0, 99, "PSL below which it runs Civil Affairs only against Terror")
    ambush: float = weight(0, 12, "weight on the Flush that Police at a Front would set up")
    lift: float = weight(0, 6, "what a Helicopter point must add, to be used now and not saved")
    readiness: float = weight(0, 4, "what `hunt` gains where units have upkeep and no activation")


class FlnWeights(Weights):
    safe_psl: float = weight(0, 99, "PSL up to which it takes awards for itself")
    rivalry: float = weight(
        0, 2, "how far that level rises with each point of the Government's PSL"
    )
    ap: float = weight(0, 3, "worth of an AP")
    war_chest: float = weight(
        0, 2, "share of the AP that its missions could use which it keeps back"
    )
    build_front: float = weight(0, 20, "worth of a new Front")
    build_cadre: float = weight(0, 20, "worth of a new Cadre")
    build_band: float = weight(0, 16, "worth of a new Band in Algeria")
    build_abroad: float = weight(0, 4, "worth of a point of firepower in Morocco or Tunisia")
    crowding: float = weight(0, 3, "how fast a new unit's worth falls with its like in the area")
    cities: float = weight(0, 6, "liking for Urban areas, in building and moving")
    control: float = weight(0, 8, "weight on what control of an area brings")
    spread: float = weight(0, 10, "worth of bringing a Cadre to an area with no Cadre or Front")
    infiltrate: float = weight(0, 8, "worth of bringing a Band or Failek to an area with none")
    france: float = weight(0, 6, "worth of a Cadre in France")
    cadre: float = weight(0, 8, "cost of losing a Cadre or Band, beyond the PSP that it scores")
    front: float = weight(0, 12, "cost of a Front or Failek demoted, beyond the PSP that it scores")
    endgame: float = weight(1, 80, "PSL, of either side, below which those two costs dwindle")
    caution: float = weight(0, 3, "weight on the risk of a React or Flush")
    airmobile: float = weight(0, 3, "weight, within that risk, on elite brigades that could fly in")
    strike: float = weight(0, 3, "weight on what a Strike brings")
    terror: float = weight(-2, 6, "worth of a Terror marker")
    neutralize: float = weight(0, 6, "worth of neutralizing a unit")
    harass: float = weight(0, 3, "weight on what Harassment brings")


def _player(side: int, weights: type[Weights], missions: range, *others: Code) -> Player:
    bans = {Mission(mission).label: FIRST_MISSION_BAN + mission for mission in missions}
    bans |= {other.label: int(other) for other in others}
    folder = Path(__file__).parents[1] / "data" / "policies" / SIDES[side]
    return Player(SIDES[side], "algeria", folder, weights_of(weights), bans)


PLAYERS = (
    _player(
        GOVERNMENT,
        GovernmentWeights,
        range(Mission.FLUSH, Mission.OAS),
        *(kind for kind in Kind if kind < Kind.CADRE),
        *(order for order in Order if order <= Order.LIFT_POLICE),
        Ban.PATROL,
    ),
    _player(
        FLN,
        FlnWeights,
        range(Mission.FLUSH),
        *(kind for kind in Kind if kind >= Kind.CADRE),
        Ban.FRANCE,
        Ban.INTIMIDATION,
    ),
)
