"""What must be said about how far a rule set's figures can be trusted."""

from gcwsim.games import game_of
from gcwsim.rules.entries import is_under
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.job import Job, players_note
from gcwsim.stats.figures import listed

OWN_SHARE = 1 / 3
"""A stand-in with this share of its values changed is no longer the stand-in."""


def caveat(rules: Rules, *jobs: Job) -> str:
    """What the figures of these jobs rest on: the rules, and those who played."""
    if not jobs:
        return _on_rules(rules)
    return " ".join([_on_rules(rules), players_note(*jobs)])


def _on_rules(rules: Rules) -> str:
    """The game's own caveat, unless the user has replaced a stand-in that it speaks of."""
    game = game_of(rules)
    own = [name for section, name in game.stand_ins.items() if is_replaced(rules, section)]
    if not own:
        return game.caveat
    text = f"This win rate rests on your own {listed(own)}"
    if left := [name for name in game.stand_ins.values() if name not in own]:
        text += f", but still on the {listed(left)} that gcwsim made up"
    return (
        f"{text}. The win rate also depends on the rules that gcwsim had to guess, which are "
        "marked assumed."
    )


def is_replaced(rules: Rules, section: str) -> bool:
    mine, theirs = (
        {key: value for key, value in each.flat.items() if is_under(key, section)}
        for each in (rules, rules.base)
    )
    keys = mine.keys() | theirs.keys()
    return sum(mine.get(key) != theirs.get(key) for key in keys) > OWN_SHARE * len(keys)
