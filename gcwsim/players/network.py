"""Scoring options with a network. A game's features call these, and then `choose`.

Features are tuples of numbers or switches, each best kept within about -1 to 1. They must use only
+, -, * and /, which give the same bits on every CPU, and only what a player could see.
"""

from collections.abc import Sequence

from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.engine.vectors import (
    Rows,
    Vector,
    plus,
    row,
    set_row,
    spread,
    times,
    total,
    weighted_rows,
    where_positive,
    write,
)
from gcwsim.players.mind import (
    BIAS_ROW,
    NOWHERE,
    OPTION_ROW,
    OUTPUT_ROW,
    PLACE_ROW,
    QUESTION,
    QUESTION_ROW,
    ROWS,
    TOTALS,
    TOTALS_ROW,
    Mind,
    Mode,
)

Features = Sequence[float]


@inlined
def squashed(amount: float, typical: float) -> float:
    """An amount of any size, brought within -1 to 1. A `typical` one gives a half."""
    return amount / (abs(amount) + typical)


@inlined
def note_totals(mind: Mind, features: Features) -> None:
    """Describe the whole position, as a turn ends."""
    write(mind.features, TOTALS, features)
    mind.feature_counts[TOTALS] = len(features)


@inlined
def consider(mind: Mind, side: int, kind: int, features: Features) -> None:
    """Begin a decision, with the features that all its options share."""
    mind.is_learning = mind.modes[side] != Mode.PLAYS
    open_network(mind, 1 + 2 * kind + side)
    _keep(mind, QUESTION, row(mind.contexts, mind.network), QUESTION_ROW, features)


@inlined
def keep_question(mind: Mind, slot: int) -> None:
    set_row(mind.sums, slot, row(mind.sums, QUESTION))


@inlined
def consider_again(mind: Mind, slot: int) -> None:
    """Begin a decision of the same kind as the last, with a question that was kept."""
    mind.count = 0
    set_row(mind.sums, QUESTION, row(mind.sums, slot))


@inlined
def note_place(mind: Mind, slot: int, features: Features) -> None:
    """Describe a place. Later decisions of the same side and kind may use the slot again."""
    _keep(mind, slot, spread(0.0), PLACE_ROW, features)


@apart
def note_listed_place(mind: Mind, slot: int, rows: Rows, index: int) -> None:
    """As `note_place`, from one of some rows whose length is a multiple of four."""
    count, first = rows.shape[1], mind.network * ROWS + PLACE_ROW
    # Sums side by side take less time than one.
    one = other = spread(0.0)
    for at in range(0, count, 4):
        one = weighted_rows(one, mind.weights, first + at, (rows[index, at], rows[index, at + 1]))
        pair = rows[index, at + 2], rows[index, at + 3]
        other = weighted_rows(other, mind.weights, first + at + 2, pair)
    set_row(mind.sums, slot, plus(one, other))
    mind.feature_counts[slot], mind.bases[slot], mind.first_rows[slot] = count, NOWHERE, PLACE_ROW
    for at in range(count if mind.is_learning else 0):
        mind.features[slot, at] = rows[index, at]


@inlined
def extend_place(mind: Mind, slot: int, base: int, features: Features) -> None:
    """Describe a place as the one in the slot `base`, followed by more features."""
    _keep(mind, slot, row(mind.sums, base), PLACE_ROW + mind.feature_counts[base], features)
    mind.bases[slot] = base


@inlined
def note_part(mind: Mind, slot: int, base: int, first: int, features: Features) -> None:
    """Add some of an option's features, from its `first`, to a place or to `QUESTION`.

    Options can share such a part, and one that has not changed serves the next decision too.
    """
    _keep(mind, slot, row(mind.sums, base), OPTION_ROW + first, features)
    mind.bases[slot] = base


@inlined
def weigh_parts(mind: Mind, option: int, group: int, slot: int) -> None:
    """Score an option from a `group` that adds to the question, and a slot that does not."""
    if mind.is_learning:
        mind.option_feature_counts[mind.count] = 0
    score(mind, option, slot, plus(row(mind.sums, group), row(mind.sums, slot)), group)


@inlined
def weigh(mind: Mind, option: int, slot: int, features: Features) -> float:
    """Score an option, such as an index in the seam. One that is not weighed is never chosen."""
    start = plus(row(mind.sums, QUESTION), row(mind.sums, slot))
    inputs = weighted_rows(start, mind.weights, mind.network * ROWS + OPTION_ROW, features)
    if mind.is_learning:
        write(mind.option_features, mind.count, features)
        mind.option_feature_counts[mind.count] = len(features)
    return score(mind, option, slot, inputs, QUESTION)


@inlined
def weigh_as_nothing(mind: Mind, option: int) -> None:
    """Give the option of doing nothing a score of 0, which the others then have to beat."""
    weigh_as(mind, option, 0.0)


@inlined
def weigh_as(mind: Mind, option: int, value: float) -> None:
    """Give an option a score that is known already. Nothing is learned from it."""
    mind.options[mind.count], mind.scores[mind.count], mind.slots[mind.count] = option, value, NONE
    mind.count += 1


@inlined
def score(mind: Mind, option: int, slot: int, inputs: Vector, group: int) -> float:
    hidden, index = where_positive(inputs, inputs), mind.count
    value = total(times(hidden, row(mind.weights, mind.network * ROWS + OUTPUT_ROW)))
    mind.options[index], mind.scores[index] = option, value
    if mind.is_learning:
        set_row(mind.hidden, index, hidden)
        mind.slots[index], mind.groups[index] = slot, group
    mind.count = index + 1
    return value


@inlined
def _keep(mind: Mind, slot: int, start: Vector, first: int, features: Features) -> None:
    set_row(
        mind.sums, slot, weighted_rows(start, mind.weights, mind.network * ROWS + first, features)
    )
    mind.feature_counts[slot], mind.bases[slot] = len(features), NOWHERE
    if mind.is_learning:
        mind.first_rows[slot] = first
        write(mind.features, slot, features)


@apart
def open_network(mind: Mind, network: int) -> None:
    mind.network, mind.count = network, 0
    if not mind.has_context[network]:
        mind.has_context[network] = True
        bias = row(mind.weights, network * ROWS + BIAS_ROW)
        set_row(mind.contexts, network, with_slot(mind, bias, TOTALS, TOTALS_ROW))


@inlined
def with_slot(mind: Mind, start: Vector, slot: int, first: int) -> Vector:
    """`start`, plus what a slot's features give through the open network's rows from `first`."""
    count, weights = mind.feature_counts[slot], mind.network * ROWS + first
    # Two sums side by side take half as long as one. Features past the count are 0.
    other = spread(0.0)
    for index in range(0, count, 2):
        start = weighted_rows(start, mind.weights, weights + index, (mind.features[slot, index],))
        following = (mind.features[slot, index + 1],)
        other = weighted_rows(other, mind.weights, weights + index + 1, following)
    return plus(start, other)
