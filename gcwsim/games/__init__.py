"""The built-in games, and the way to any game's rules."""

import copyreg
from collections.abc import Mapping
from typing import Any

from gcwsim.defaults import DEFAULT_RULES
from gcwsim.games.algeria.game import ALGERIA
from gcwsim.games.greece.game import GREECE
from gcwsim.games.plugins import Plugins
from gcwsim.kit.protocol import Game
from gcwsim.rules.loader import Loader, RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema

GAMES = {game.name: game for game in (GREECE, ALGERIA)}
PLUGINS = Plugins(GAMES.values())
LOADER = Loader((game.schema for game in GAMES.values()), PLUGINS)


def load(rules: RulesSource = DEFAULT_RULES, overrides: Mapping[str, Any] | None = None) -> Rules:
    """Read a rule set and check it.

    Parameters
    ----------
    rules
        A game's name, the path of a rules file or of a game's Python file, or `Rules` to change
        further. Once a game's file has been loaded, data files can name that game.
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
    PLUGINS.expect(rules)
    return LOADER.load(rules, overrides or {})


def game_of(rules: Rules) -> Game:
    return PLUGINS.by_schema[rules.schema]


def game_named(name: str) -> Game:
    return PLUGINS.by_schema[LOADER.schema_named(name)]


def restore(data: Mapping[str, Any], schema: Schema[Rules] | None = None) -> Rules:
    """The rules that `Rules.to_data` wrote."""
    return LOADER.restore(data, schema)


def _schema_named(name: str) -> Schema[Rules]:
    return LOADER.schema_named(name)


# A schema is code, so rules are pickled with only the name of theirs.
copyreg.pickle(Schema, lambda schema: (_schema_named, (schema.game,)))
