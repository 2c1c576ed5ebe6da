"""What Algeria's players do, for telling how one differs from another."""

from math import inf

from gcwsim.games.algeria.codes import Box, Cause, Event
from gcwsim.kit.protocol import BUYING, OTHER, Deed, Topic

MISSIONS = Topic("Which missions it runs", "missions")
FIREPOWER = Topic("With what firepower it fights", "combat rolls", in_shares=True)
DEPLOYING = Topic("Where it deploys")


def _rolls(firepower: str, low: int, high: float) -> Deed:
    return Deed(
        FIREPOWER,
        f"combat rolls with {firepower}",
        Event.FIRE,
        when=lambda e: (low <= e["firepower"]) & (e["firepower"] <= high),
    )


def _deployments(box: Box) -> Deed:
    return Deed(
        DEPLOYING,
        f"deployments to {box.name}",
        Event.MOVE,
        when=lambda e: (e["cause"] == Cause.DEPLOYMENT) & (e["to_box"] == box),
    )


DEEDS = (
    Deed(BUYING, "{} purchases", Event.ORDER, "order", but=("dispersed",)),
    # The OAS runs its mission unasked.
    Deed(MISSIONS, "{} missions", Event.MISSION, "mission", but=("oas",)),
    _rolls("under 5", 0, 4),
    _rolls("5 to 14", 5, 14),
    _rolls("15 or more", 15, inf),
    _deployments(Box.OPS),
    _deployments(Box.PTL),
    Deed(OTHER, "airlifts", Event.AIRLIFT),
    Deed(OTHER, "combat rolls with air support", Event.FIRE, when=lambda e: e["air"] > 0),
)
