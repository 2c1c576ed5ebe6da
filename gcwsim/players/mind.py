"""What a learned player keeps while it plays: its networks, and its work on the decision in hand.

There is a network for each side and kind of decision, and one that judges who is winning. Each has
one hidden layer, and scores an option from four groups of numbers, its *features*:

- totals: the whole position, as it stood when the turn began;
- question: what the decision is about;
- place: where the option leads, which many options may share;
- option: the rest.

Each group has a fixed number of rows of weights, and unused rows are 0. So a game can add a feature
at the end of a group, and players trained before that still play as they did.
"""

from typing import Any

from gcwsim.engine.codes import Code
from gcwsim.engine.parts import Array, Part, array
from gcwsim.engine.state import MAX_OPTIONS
from gcwsim.engine.vectors import WIDTH
from gcwsim.rules.limits import MAX_REGIONS

MOST_TOTALS, MOST_FEATURES = 64, 40
OUTPUT_ROW, BIAS_ROW, TOTALS_ROW = 0, 1, 2
QUESTION_ROW = TOTALS_ROW + MOST_TOTALS
PLACE_ROW = QUESTION_ROW + MOST_FEATURES
OPTION_ROW = PLACE_ROW + MOST_FEATURES
ROWS = OPTION_ROW + MOST_FEATURES

MOST_KINDS = 48
VALUE_NETWORK = 0
"""The network of the chance of winning. That of a side and a kind is 1 + 2 * kind + side."""
NETWORKS = 1 + 2 * MOST_KINDS

PLACES = 90 * MAX_REGIONS
NOWHERE, QUESTION, TOTALS, MATCHUP = range(PLACES, PLACES + 4)
"""The slots that follow those which a game numbers as it likes. `NOWHERE` stays empty."""
SLOTS = PLACES + 4


class Mode(Code):
    ABSENT = 0
    PLAYS = 1
    """Takes the option with the best score."""
    EXPLORES = 2
    """Draws an option by its score, and learns from how the game goes."""
    IMITATES = 3
    """Takes the scripted player's suggestion, and learns to choose it."""


class Mind(Part):
    """A game may extend it, with what its features keep from one decision to the next."""

    # The vectors come first, so that each fills one line of the cache.
    weights: Array[float] = array(NETWORKS * ROWS, WIDTH, stored_as="f4")
    contexts: Array[float] = array(NETWORKS, WIDTH, stored_as="f4")
    """What the totals add to each network's hidden layer."""
    sums: Array[float] = array(SLOTS, WIDTH, stored_as="f4")
    """What each slot's features add to it."""
    hidden: Array[float] = array(MAX_OPTIONS, WIDTH, stored_as="f4")
    context_trace: Array[float] = array(NETWORKS, WIDTH, stored_as="f4")
    traces: Array[float] = array(NETWORKS * ROWS, WIDTH, stored_as="f4")
    """The eligibility trace: how each weight would make the recent choices likelier."""
    gradient: Array[float] = array(NETWORKS * ROWS, WIDTH, stored_as="f4")

    has_context: Array[bool] = array(NETWORKS)
    modes: Array[int] = array(2)
    network: int
    is_learning: bool
    count: int
    options: Array[int] = array(MAX_OPTIONS)
    scores: Array[float] = array(MAX_OPTIONS)
    features: Array[float] = array(SLOTS, MOST_TOTALS, stored_as="f4")
    feature_counts: Array[int] = array(SLOTS)
    bases: Array[int] = array(SLOTS)
    """The slot that each slot adds to."""
    first_rows: Array[int] = array(SLOTS)
    """Within a network, that of each slot's first feature."""

    # The rest serves only learning.
    lambdas: Array[float] = array(2)
    """λ: how much of its trace a policy keeps from one turn to the next, and the value network."""
    chance: float
    """The first side's chance of winning, when the turn began."""
    is_new_game: bool
    head_start: int
    """Points that the first side takes from the second as a practice game begins."""
    games: int
    opening: float
    """The mean of that chance after the set-up, over the games so far."""
    option_features: Array[float] = array(MAX_OPTIONS, MOST_FEATURES, stored_as="f4")
    option_feature_counts: Array[int] = array(MAX_OPTIONS)
    slots: Array[int] = array(MAX_OPTIONS)
    groups: Array[int] = array(MAX_OPTIONS)
    """The two slots that each option's own features were added to."""
    has_trace: Array[bool] = array(NETWORKS)


def by_network(rows: Any) -> Any:
    """A view of `Mind.weights` or `Mind.gradient` by network, row and hidden unit."""
    return rows.reshape(NETWORKS, ROWS, WIDTH)
