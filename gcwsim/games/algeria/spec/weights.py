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
from gcwsim.players.policy import Player, Weight

GOVERNMENT_WEIGHTS = {
    "reserve": Weight(1, 70, "PSL below which it buys nothing but Police"),
    "floor": Weight(1, 50, "PSL below which it pays for nothing at all"),
    "thrift": Weight(0.2, 3, "worth of a point of its own PSL, against one of the FLN's"),
    "urgency": Weight(0, 2, "how far that worth rises as it falls behind"),
    "horizon": Weight(0, 16, "turns over which a new unit must repay its cost"),
    "control": Weight(0, 6, "weight on the PSP that control of an area brings"),
    "patrol": Weight(0, 6, "weight on what a patrol takes from the FLN's missions"),
    "hunt": Weight(0, 4, "weight on the combats that a ready unit can expect"),
    "airborne": Weight(0, 4, "worth a turn of a ready elite brigade that has a helicopter"),
    "station": Weight(0, 6, "worth a turn of Police in an area that has none"),
    "build_division": Weight(0, 3, "liking for new divisions"),
    "build_brigade": Weight(0, 3, "liking for new French and Algerian brigades"),
    "build_elite": Weight(0, 4, "liking for new elite brigades"),
    "air": Weight(0, 10, "worth of a first Air point"),
    "helicopter": Weight(0, 16, "worth of a first Helicopter point, if it has elite brigades"),
    "naval": Weight(0, 8, "worth of a Naval point, while foreign AP still get through"),
    "border_zone": Weight(0, 4, "worth of a step of the Border Zone, for each FLN unit abroad"),
    "kill": Weight(0, 8, "worth of a hit on the FLN, beyond the PSP that it scores"),
    "neutralize": Weight(0, 6, "worth of neutralizing a unit"),
    "suppress": Weight(0, 3, "worth of silencing Cadres and Fronts, for each point of their count"),
    "least_gain": Weight(-1, 4, "least expected gain for which it Reacts"),
    "patience": Weight(0, 3, "weight on the Flush that it gives up by Reacting"),
    "intelligence": Weight(0, 3, "weight on the Flush that Intelligence would set up"),
    "terror": Weight(0, 9, "cost of a Terror marker"),
    "resettle": Weight(0, 30, "worth of resettling an area that has a Front"),
}
FLN_WEIGHTS = {
    "safe_psl": Weight(0, 99, "PSL up to which it takes awards for itself"),
    "rivalry": Weight(0, 2, "how far that level rises with each point of the Government's PSL"),
    "ap": Weight(0, 3, "worth of an AP"),
    "war_chest": Weight(0, 2, "share of the AP that its missions could use which it keeps back"),
    "build_front": Weight(0, 20, "worth of a new Front"),
    "build_cadre": Weight(0, 20, "worth of a new Cadre"),
    "build_band": Weight(0, 16, "worth of a new Band in Algeria"),
    "build_abroad": Weight(0, 4, "worth of a point of firepower in Morocco or Tunisia"),
    "crowding": Weight(0, 3, "how fast a new unit's worth falls with its like in the area"),
    "cities": Weight(0, 6, "liking for Urban areas, in building and moving"),
    "control": Weight(0, 8, "weight on what control of an area brings"),
    "spread": Weight(0, 10, "worth of bringing a Cadre to an area with no Cadre or Front"),
    "infiltrate": Weight(0, 8, "worth of bringing a Band or Failek to an area with none"),
    "france": Weight(0, 6, "worth of a Cadre in France"),
    "cadre": Weight(0, 8, "cost of losing a Cadre or Band, beyond the PSP that it scores"),
    "front": Weight(0, 12, "cost of a Front or Failek demoted, beyond the PSP that it scores"),
    "endgame": Weight(1, 80, "PSL, of either side, below which those two costs dwindle"),
    "caution": Weight(0, 3, "weight on the risk of a React or Flush"),
    "airmobile": Weight(0, 3, "weight, within that risk, on elite brigades that could fly in"),
    "strike": Weight(0, 3, "weight on what a Strike brings"),
    "terror": Weight(-2, 6, "worth of a Terror marker"),
    "neutralize": Weight(0, 6, "worth of neutralizing a unit"),
    "harass": Weight(0, 3, "weight on what Harassment brings"),
}


def _player(side: int, weights: dict[str, Weight], missions: range, *others: Code) -> Player:
    bans = {Mission(mission).label: FIRST_MISSION_BAN + mission for mission in missions}
    bans |= {other.label: int(other) for other in others}
    folder = Path(__file__).parents[1] / "data" / "policies" / SIDES[side]
    return Player(SIDES[side], folder, weights, bans)


PLAYERS = (
    _player(
        GOVERNMENT,
        GOVERNMENT_WEIGHTS,
        range(Mission.FLUSH, Mission.OAS),
        *(kind for kind in Kind if kind < Kind.CADRE),
        *(order for order in Order if order <= Order.LIFT_POLICE),
        Ban.PATROL,
    ),
    _player(
        FLN,
        FLN_WEIGHTS,
        range(Mission.FLUSH),
        *(kind for kind in Kind if kind >= Kind.CADRE),
        Ban.FRANCE,
    ),
)
