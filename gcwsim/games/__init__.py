"""The registry. A game is one folder and one entry here."""

import copyreg
from collections.abc import Mapping
from typing import Any

from gcwsim.games.algeria.game import ALGERIA
from gcwsim.games.greece.game import GREECE
from gcwsim.games.protocol import Game
from gcwsim.rules.loader import Loader, RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema

GAMES = {game.name: game for game in (GREECE, ALGERIA)}
LOADER = Loader(game.schema for game in GAMES.values())
DEFAULT_RULES = next(iter(LOADER.schemas))


def load(rules: RulesSource = DEFAULT_RULES, overrides: Mapping[str, Any] | None = None) -> Rules:
    """Read a rule set and check it.

    Parameters
    ----------
    rules
        A built-in name, the path of a rules file, or `Rules` to change further.
    overrides
        New values, by the keys that `--set` takes.

    Returns
    -------
    Rules
        `rules[key]` reads a value, and `.changes()` lists what differs from the built-in rules.

    Examples
    --------
    >>> load("greece", {"costs.brigade": 3})["costs.brigade"]
    3
    """
    return LOADER.load(rules, overrides or {})


def game_of(rules: Rules) -> Game:
    return GAMES[rules.game]


def restore(data: Mapping[str, Any]) -> Rules:
    """The rules that `Rules.to_data` wrote."""
    return LOADER.restore(data)


def _schema_named(name: str) -> Schema[Rules]:
    return GAMES[name].schema


# A schema is code, so rules are pickled with only the name of theirs.
copyreg.pickle(Schema, lambda schema: (_schema_named, (schema.game,)))
