"""Decisions about where a unit stands: moving, entering play, and retreating.

A post is a Region and a box. Those of one sort are scored in one loop, which has no branch for the
processor to guess wrong.
"""

import numpy as np

from gcwsim.engine.bits import bit, each
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.engine.parts import Array
from gcwsim.engine.seam import index_of
from gcwsim.games.greece.codes import MAX_BOXES, OPEN
from gcwsim.games.greece.decisions import Ask
from gcwsim.games.greece.play.garrisons import counts_in_garrison
from gcwsim.games.greece.play.purchases import building_sites
from gcwsim.games.greece.players.features.memory import (
    MOVERS,
    OWN_REGION,
    GameMind,
    Ranking,
    sort_of,
)
from gcwsim.games.greece.players.features.prospects import prospect
from gcwsim.games.greece.players.features.regions import box_gains, keep_noted, note_region, survey
from gcwsim.games.greece.players.features.units import boxes_without, moment, traits
from gcwsim.games.greece.players.posts import share_of_garrison
from gcwsim.games.greece.players.survey import needless_openings
from gcwsim.games.greece.state import State
from gcwsim.players.learning import choose
from gcwsim.players.mind import MOST_KINDS
from gcwsim.players.network import consider, consider_again, keep_question, weigh, weigh_as

POSTS_A_REGION = MAX_BOXES + 1
NO_BOX_GAINS = (0.0, 0.0, 0.0, 0.0)


@apart
def choose_post(game: State, mind: GameMind, side: int, kind: int, about: int) -> int:
    """The index of the post in the seam. `about` is the unit, or a new one's kind."""
    seam, width = game.seam, 1 if kind == Ask.RETREAT else 2
    occasion = (game.position.phase * MOST_KINDS + kind) * 2 + side + 1
    if kind == Ask.RETREAT or mind.occasion != occasion:
        mind.occasion = occasion
        survey(game, mind, side)
    _weigh_posts(game, mind, side, kind, about)
    suggested = POSTS_A_REGION * seam.options[seam.suggested, 0]
    post = choose(game, mind, suggested + seam.options[seam.suggested, 1] * (width == 2), False)
    return index_of(game, (post // POSTS_A_REGION, post % POSTS_A_REGION), width)


@inlined
def _weigh_posts(game: State, mind: GameMind, side: int, kind: int, about: int) -> None:
    """Each post is judged as if the unit stood nowhere."""
    position = game.position
    code, level, home, home_box = about, 1, NONE, OPEN
    if kind == Ask.SITE:
        to_open = building_sites(game, code)
        to_boxes = to_open & position.filled  # a new unit may join a box, but not take one
    else:
        unit = position.units[about]
        code, level, home = unit.kind, unit.level, unit.region
        to_open, to_boxes = game.seam.question[2], 0
        if kind == Ask.MOVE:
            home_box, to_boxes = unit.box, game.seam.question[3]
    ranking, here = _ranking(game, mind, side, kind, code, level), 0 if home == NONE else bit(home)
    keep_noted(game, mind, side, to_open & ~here)
    with_box = mind.with_box & ~here
    if here:
        note_region(game, mind, side, home, about)
        other_box = mind.vacancies[OWN_REGION].box
        with_box |= here * ((other_box != OPEN) & (other_box != home_box))
    factor, counts_for = game.rules.kinds[code].factor[level], counts_in_garrison(game, code)
    if home_box != OPEN:
        held = boxes_without(game, position.units[about])
        strength = position.stacks[home, side].strength[home_box]
        needs = _needs(mind, home, OWN_REGION, counts_for, strength)
        kept = box_gains(game, side, home, held, home_box)
        weigh(mind, POSTS_A_REGION * home + home_box, OWN_REGION, (True, False, *needs, *kept))

    to_boxes &= with_box
    known = to_boxes & ranking.boxes_known & ~here
    for region in each(to_boxes & ~known):
        slot = OWN_REGION if region == home else region
        vacancy = mind.vacancies[slot]
        needs = _needs(mind, region, slot, counts_for, vacancy.in_the_box + factor)
        gains = vacancy.gains[0], vacancy.gains[1], vacancy.gains[2], vacancy.gains[3]
        post = POSTS_A_REGION * region + vacancy.box
        ranking.boxes[slot] = weigh(mind, post, slot, (False, False, *needs, *gains))
    if known:
        region = _best_of(ranking.boxes, known)
        weigh_as(mind, POSTS_A_REGION * region + mind.vacancies[region].box, ranking.boxes[region])

    if kind == Ask.MOVE:
        to_open &= ~needless_openings(game, side)
    known, stays_in = to_open & ranking.open_known & ~here, home if home_box == OPEN else NONE
    for region in each(to_open & ~known & ~position.present[1 - side]):
        slot = OWN_REGION if region == home else region
        needs = _needs(mind, region, slot, counts_for, mind.vacancies[slot].in_the_open + factor)
        post = POSTS_A_REGION * region
        ranking.open[slot] = weigh(mind, post, slot, (region == stays_in, True, *needs))
    for region in each(to_open & ~known & position.present[1 - side]):
        slot = OWN_REGION if region == home else region
        beside = mind.vacancies[slot].in_the_open
        needs = _needs(mind, region, slot, counts_for, beside + factor)
        attack = prospect(game, mind, side, region, code, beside, factor)
        features = (region == stays_in, True, *needs, *NO_BOX_GAINS, *attack)
        ranking.open[slot] = weigh(mind, POSTS_A_REGION * region, slot, features)
    if known:
        region = _best_of(ranking.open, known)
        weigh_as(mind, POSTS_A_REGION * region, ranking.open[region])
    if not mind.is_learning:  # a learner needs the workings of every score
        ranking.boxes_known |= to_boxes & ~here
        ranking.open_known |= to_open & ~here


@inlined
def _ranking(game: State, mind: GameMind, side: int, kind: int, code: int, level: int) -> Ranking:
    """Begin the decision. In a Movement Phase, units of one sort share their scores."""
    sort = sort_of(code, level)
    ranking = mind.rankings[sort]
    if kind == Ask.MOVE and ranking.occasion == mind.occasion:
        consider_again(mind, MOVERS + sort)
        return ranking
    consider(mind, side, kind, traits(game, code, level) + moment(game, side))
    ranking.open_known = ranking.boxes_known = 0
    if kind == Ask.MOVE and not mind.is_learning:
        keep_question(mind, MOVERS + sort)
        ranking.occasion, mind.ranked[mind.ranked_count] = mind.occasion, sort
        mind.ranked_count += 1
    return ranking


@inlined
def _best_of(scores: Array[float], regions: int) -> int:
    best, top = NONE, -np.inf
    for region in each(regions):
        value = scores[region]
        best, top = region if value > top else best, value if value > top else top
    return best


@inlined
def _needs(
    mind: GameMind, region: int, slot: int, counts_for: int, strength: int
) -> tuple[float, float]:
    """What the unit adds to the garrison, and how far the enemy near by outweighs its stack."""
    near, lacking = mind.sightings[region].near, mind.vacancies[slot].lacking
    return mind.penalty * share_of_garrison(counts_for, lacking), near / (near + 2 * strength)
