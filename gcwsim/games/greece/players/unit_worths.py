"""What a new counter of each kind is worth to a policy, and what a level is.

A policy has a weight for each of the game's own kinds. A designer's type takes the weight of the
kind that it is like, scaled by how much better or worse it fights and moves.
"""

from statistics import fmean

from gcwsim.engine.bits import has
from gcwsim.games.greece.codes import ATTACKER, CRTS, DEFENDER, SIDES, Kind, Option
from gcwsim.games.greece.players.attack_odds import column_odds
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.state import State, UnitType
from gcwsim.players.policy import Policy
from gcwsim.rules.modifiers import Modifier
from gcwsim.rules.ruleset import Rules

FOR_STRENGTH = 0.5
"""The share of a unit's worth that lies in fighting. The rest is for holding a box or a post."""
SLOWEST = 6
"""Worth grows as movement plus this, so that a point more than the usual 3 adds a ninth."""
POINTS_A_DOUBLING = 0.4
"""About what twice the strength adds to an attack's net points, on the printed CRTs."""
MOST_DOUBLINGS = 2


def pack_worths(game: State, rules: Rules, policy: Policy) -> None:
    side, kinds = SIDES.index(policy.side), game.rules.kinds
    notes, names = game.notes[side], list(kinds_in(rules.values))
    notes.sort_count = 2
    for code, name in enumerate(names):
        kind, like = kinds[code], Kind(kinds[code].like)
        if kind.side != side:
            continue
        notes.own_kinds |= 1 << code
        notes.sort_of[code] = kind.conventional
        if game.rules.modifiers.with_unit[code]:
            notes.sort_of[code], notes.kind_of[notes.sort_count] = notes.sort_count, code
            notes.sort_count += 1
        notes.allowed_kinds |= (not has(game.policies[side].forbidden, like)) << code
        # A commando has no weight of its own, since it is bought as a LOK unit.
        weighted = kinds[like].counter if code != like else like
        worth = policy.weights.get(f"build_{names[weighted]}", 0)
        edge = _edge(game, rules, code, name)
        notes.build_worth[code] = worth * _merit(kind, kinds[weighted], edge)
        gain = (kind.factor[kind.levels] - kind.factor[1]) / max(1, kind.levels - 1)
        notes.level_worth[code] = policy.weights["improve"] * gain * edge
        if notes.level_worth[code] > 0 and not has(
            game.policies[side].forbidden, Option.IMPROVEMENT
        ):
            notes.improvable_kinds |= 1 << code


def _merit(kind: UnitType, usual: UnitType, edge: float) -> float:
    """Exactly 1 for one of the game's own kinds that no modifier names."""
    if not kind.levels:
        return 1
    strength = edge * kind.factor[1] / usual.factor[1]
    pace, usual_pace = (SLOWEST + each.movement * (not each.static) for each in (kind, usual))
    return (1 + FOR_STRENGTH * (strength - 1)) * (pace / usual_pace)


def _edge(game: State, rules: Rules, kind: int, name: str) -> float:
    """How many times stronger the modifiers that name a kind make it, on the whole."""
    live, side = game.rules.modifiers.live, SIDES[game.rules.kinds[kind].side]
    points, last = 0.0, rules.values.turn_limit
    for number, modifier in enumerate(rules.values.modifiers):
        # One that helps whoever attacks hurts as often as it helps.
        if has(live, number) and modifier.unit == name and modifier.attacker:
            # A unit attacks in about half of its conflicts, and each other condition halves that.
            share = 0.5 ** len(modifier.conditions.keys() - {"unit", "table", "turns", "every"})
            share *= len(modifier.turns_up_to(last)) / last
            points += (
                share * modifier_gain(game, modifier) * (1 if modifier.attacker == side else -1)
            )
    return float(2 ** min(max(points / POINTS_A_DOUBLING, -MOST_DOUBLINGS), MOST_DOUBLINGS))


def modifier_gain(game: State, modifier: Modifier) -> float:
    """In net points to the attacker, over all columns of the CRTs that it applies to."""

    def net_points(table: int, column: int, die: int) -> float:
        last = game.rules.crts[table].columns - 1
        fates = column_odds(game, table, min(max(column, 0), last), die).fates
        return fates[ATTACKER, 0].points - fates[DEFENDER, 0].points

    die, shift = modifier.effect
    return fmean(
        net_points(table, column + shift, die) - net_points(table, column, 0)
        for table in CRTS
        if modifier.table in (None, table.label)
        for column in range(game.rules.crts[table].columns)
    )
