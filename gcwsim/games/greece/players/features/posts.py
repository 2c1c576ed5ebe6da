"""Decisions about where a unit stands: moving, entering play, and retreating."""

from gcwsim.engine.bits import bit, each, has, size
from gcwsim.engine.codes import NONE
from gcwsim.engine.kernel import apart, inlined
from gcwsim.games.greece.codes import ATTACKER, DEFENDER, OPEN, Option, Table
from gcwsim.games.greece.decisions import Ask
from gcwsim.games.greece.play.garrisons import counts_in_garrison, garrison_shortfall
from gcwsim.games.greece.play.odds import legal_tables
from gcwsim.games.greece.players.attack_odds import attack_odds, force_in
from gcwsim.games.greece.players.features.memory import GameMind
from gcwsim.games.greece.players.features.places import (
    OWN_REGION,
    boxes_without,
    keep_noted,
    keep_survey,
    moment,
    note_region,
    survey,
    traits,
    value_of,
)
from gcwsim.games.greece.state import ODDS_STEPS, State
from gcwsim.players.mind import NOWHERE
from gcwsim.players.network import consider, squashed, weigh


@apart
def weigh_posts(game: State, mind: GameMind, side: int, kind: int, about: int) -> None:
    """`about` is the unit, or a new one's kind. Each post is judged as if it stood nowhere."""
    position, seam = game.position, game.seam
    code, level, home, home_box, home_boxes, done = about, 1, NONE, NONE, 0, 0.0
    if kind != Ask.SITE:
        unit = position.units[about]
        code, level, home, home_box = unit.kind, unit.level, unit.region, unit.box
        home_boxes, done = boxes_without(game, unit), unit.slot / position.unit_count[side]
    consider(mind, side, kind, (*traits(game, code, level), *moment(game, side), done))
    if kind == Ask.RETREAT:
        survey(game, mind, side)
    keep_survey(game, mind, side)
    if home != NONE:
        note_region(game, mind, side, home, about)
    factor, counts_for = game.rules.kinds[code].factor[level], counts_in_garrison(game, code)
    region, slot, held, wanted, garrison = NONE, NOWHERE, 0, 0, 0.0
    for option in range(seam.option_count):
        box = OPEN if kind == Ask.RETREAT else seam.options[option, 1]
        if seam.options[option, 0] != region:
            region = slot = seam.options[option, 0]
            held = position.stacks[region, side].boxes
            if region == home:
                slot, held = OWN_REGION, home_boxes
            else:
                keep_noted(game, mind, side, region)
            wanted = _distinct_boxes(game, side, region, held)
            lacking = garrison_shortfall(game, region) + counts_for * (region == home)
            garrison = 0.0
            if lacking > 0 and has(mind.garrisons, region):
                garrison = mind.penalty * min(counts_for, lacking) / lacking
        stays = region == home and (box == home_box or kind == Ask.RETREAT)
        if not (stays or has(wanted, box)):
            continue
        sighting = mind.sightings[region]
        beside = position.stacks[region, side].strength[box] - factor * (
            region == home and box == home_box
        )
        danger = sighting.near / (sighting.near + 2 * (beside + factor))
        if box != OPEN:
            weigh(
                mind,
                option,
                slot,
                (stays, False, garrison, danger, *_box(game, side, region, held, box)),
            )
        elif not sighting.defence:
            weigh(mind, option, slot, (stays, True, garrison, danger))
        else:
            attack = _attack(game, mind, side, region, code, beside, factor)
            weigh(mind, option, slot, (stays, True, garrison, danger, 0.0, 0.0, 0.0, 0.0, *attack))


@inlined
def _distinct_boxes(game: State, side: int, region: int, held: int) -> int:
    """Empty boxes are all alike. With none empty, only the weakest held is worth joining."""
    own, weakest = game.position.stacks[region, side], OPEN
    empty = (
        game.rules.regions[region].boxes
        & ~own.boxes
        & ~game.position.stacks[region, 1 - side].boxes
    )
    for box in each(0 if empty else held):
        weakest = box if weakest == OPEN or own.strength[box] < own.strength[weakest] else weakest
    return bit(OPEN) | empty & -empty | bit(weakest)


@inlined
def _box(game: State, side: int, region: int, held: int, box: int) -> tuple[float, ...]:
    """Whether it is one more box, and what that does for control."""
    if has(held, box):
        return 0.0, 0.0, 0.0, 0.0
    boxes, theirs = (
        size(game.rules.regions[region].boxes),
        size(game.position.stacks[region, 1 - side].boxes),
    )
    worth, to_win = value_of(game, side, region), boxes - size(held)
    denial = 0.0 if held else value_of(game, 1 - side, region) / (boxes - theirs)
    return 1.0, worth * (to_win == 1), denial, worth / (to_win + 2 * theirs)


@inlined
def _attack(
    game: State, mind: GameMind, side: int, region: int, code: int, beside: int, factor: int
) -> tuple[float, ...]:
    """The attack that the unit would join, and how much better it makes the odds."""
    sighting = mind.sightings[region]
    odds, before = (beside + factor) / sighting.defence, beside / sighting.defence
    step = min(int(odds), ODDS_STEPS - 1)
    row = 4 * step + 2 * (beside == 0) + game.rules.kinds[code].conventional
    if game.rules.modifiers.live or not has(sighting.known, row):
        sighting.known |= bit(row)
        _best_attack(game, mind, side, region, code, row)
    figures = sighting.attacks
    return (
        1.0,
        step / 4,
        (step - min(int(before), ODDS_STEPS - 1)) / 4,
        figures[row, 0],
        figures[row, 1],
        figures[row, 2],
        figures[row, 3],
        figures[row, 4],
        figures[row, 5],
        figures[row, 6],
    )


@apart
def _best_attack(game: State, mind: GameMind, side: int, region: int, code: int, row: int) -> None:
    """A rough guess picks the CRT. The network then makes what it will of that CRT's figures."""
    sighting, value = mind.sightings[region], game.rules.regions[region].value
    enemy = force_in(game, 1 - side, region, sighting.box)
    conventional, figures = row & 1, sighting.attacks
    tables = legal_tables(game, sighting.box, conventional == 1, False)
    best, most_points = -1e9, -1.0
    for table in each(
        tables & ~(game.policies[side].forbidden >> Option.CIVIC) | bit(Table.GUERRILLA)
    ):
        kinds = bit(code) | enemy.kinds
        odds = attack_odds(game, table, side, region, max(1, row // 4 * 2), 2, kinds)
        ours, theirs = (
            odds.fates[ATTACKER, row >> 1 & 1],
            odds.fates[DEFENDER, int(enemy.units == 1)],
        )
        points = squashed(ours.points * value[side] - theirs.points * value[1 - side], 1)
        cleared = theirs.routed + (0.0 if enemy.sturdy else theirs.broken)
        terror = -odds.removes_terror if has(game.position.terror, region) else odds.places_terror
        levels = conventional * (ours.rise - ours.fall)
        harm = theirs.lost + (theirs.fall * enemy.fall - theirs.rise * enemy.rise) / enemy.worth
        guess = points + cleared + harm - ours.lost + levels / 3 + terror * (2 * side - 1)
        most_points = max(most_points, points)
        if guess > best:
            best = guess
            for index, figure in enumerate((points, cleared, terror, levels, harm, ours.lost)):
                figures[row, index] = figure
    figures[row, 6] = most_points
