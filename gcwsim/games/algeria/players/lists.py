"""The lists in which a policy hands the rules a choice of several parts."""

from gcwsim.engine.kernel import kernel
from gcwsim.engine.state import Record


@kernel
def post(
    game: Record, area: int, box: int, kind: int, to_area: int, to_box: int, to_kind: int
) -> None:
    """Say where one unit is to deploy."""
    entry = game.plan.posting[game.plan.postings]
    entry[0], entry[1], entry[2] = area, box, kind
    entry[3], entry[4], entry[5] = to_area, to_box, to_kind
    game.plan.postings += 1


@kernel
def enlist(game: Record, home: int, box: int, kind: int, airmobile: int) -> None:
    """Add one unit to the group for a Flush, a React or a Suppression."""
    entry = game.plan.group[game.plan.group_size]
    entry[0], entry[1], entry[2], entry[3] = home, box, kind, airmobile
    game.plan.group_size += 1
