"""Which doctrine the Government adopts, where the rules let it choose."""

from gcwsim.engine.codes import Style
from gcwsim.engine.dice import pick
from gcwsim.engine.seam import script_for
from gcwsim.games.greece import decisions as ask
from gcwsim.games.greece.codes import GOVERNMENT, SIDES, Doctrine
from gcwsim.games.greece.players.features.totals import missing_garrisons
from gcwsim.games.greece.players.posts import mean_penalty
from gcwsim.games.greece.players.unit_worths import modifier_gain
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.games.greece.state import State
from gcwsim.rules.house_rules import named_rules
from gcwsim.rules.ruleset import Rules

ATTACKS_A_PHASE = 3
"""About what a side makes, on the built-in boards."""
DOCTRINES = len(Doctrine)


def pack_doctrine_worths(game: State, rules: Rules) -> None:
    """What the modifiers and house rules that name a doctrine give the Government in a turn."""
    values, worths = rules.values, game.notes[GOVERNMENT].doctrine_worth
    kinds, last = kinds_in(values), values.turn_limit
    for modifier in values.modifiers:
        if modifier.doctrine and modifier.attacker:
            others = modifier.conditions.keys() - {"doctrine", "attacker", "turns", "every"}
            share = 0.5 ** len(others) * len(modifier.turns_up_to(last)) / last
            gain = ATTACKS_A_PHASE * share * modifier_gain(game, modifier)
            is_own = modifier.attacker == SIDES[GOVERNMENT]
            worths[Doctrine[modifier.doctrine.upper()]] += gain if is_own else -gain
    for rule in named_rules(values).values():
        if doctrine := rule.given("doctrine"):
            gains = [rule.given("points").get(side, 0) for side in SIDES]
            for key, sign in (("units", 1), ("units_leave", -1)):
                for row in rule.given(key):
                    gains[kinds[row["type"]].side] += sign * row["count"] * kinds[row["type"]].cost
            turns = len(rule.turns_up_to(last)[: 1 if rule.once else None])
            share = 0.5 ** (len(rule.conditions) - 1) * float(rule.chance) * turns / last
            worths[Doctrine[doctrine.upper()]] += share * (gains[0] - gains[1])


@script_for(ask.choose_doctrine)
def best_doctrine(game: State, side: int) -> int:
    """The one that pays best, less the garrisons that it lacks now. Of equals, the least bound."""
    if game.policies[side].style == Style.RANDOM:
        return pick(game, side, 0, DOCTRINES)
    worth, (area, tight) = game.notes[side].doctrine_worth, missing_garrisons(game)
    best, most = int(Doctrine.AGGRESSIVE), worth[Doctrine.AGGRESSIVE]
    for doctrine, missing in ((Doctrine.AREA, area), (Doctrine.TIGHT, tight)):
        net = worth[doctrine] - missing * mean_penalty(game, doctrine)
        if net > most:
            best, most = doctrine, net
    return best
