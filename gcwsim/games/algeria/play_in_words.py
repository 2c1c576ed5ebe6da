"""The options that Algeria's players have, and the result codes, in a report's words."""

from collections.abc import Iterator
from typing import Any

from gcwsim.games.algeria.codes import SIDES
from gcwsim.games.algeria.replay import phrases
from gcwsim.games.algeria.spec.sheet import NO_HITS
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.kit.protocol import Use
from gcwsim.rules.ruleset import Rules

TYPES = phrases.UNITS
PURCHASES = {
    **{kind: f"new {phrases.UNITS[kind]}s" for kind in phrases.UNITS if kind != "dispersed"},
    **{stock: f"buying {words}" for stock, words in phrases.STOCKS.items()},
    "lift_police": "lifting Police units",
}
UNCOUNTED = {"dispersed": "dispersing divisions", "patrol": "patrols", "france": "Cadres in France"}


def uses(run: Any) -> Iterator[Use]:
    """From a `Run` whose games are all kept in detail."""
    bought, missions = run.purchases["type"].value_counts(), run.rules.values.mission_names
    for side, player in zip(SIDES, PLAYERS, strict=True):
        for option in player.options:
            if option in missions:
                count = run.games[f"missions_{option}"].sum()
                yield Use(side, f"{phrases.mission(option)} missions", count, option)
            elif option in UNCOUNTED:
                yield Use(side, UNCOUNTED[option], None, option)
            elif run.rules.flat.get(f"counters.{option}", option in PURCHASES):
                yield Use(side, PURCHASES[option], bought[option], option, is_tactic=False)


def result_key(_: Rules) -> Iterator[tuple[str, str]]:
    yield "a number, in combat", "hits on the other side"
    yield f"{NO_HITS}, in combat", "no hits"
    yield "a number, on a mission", "how much it achieves, such as PSP, AP or units neutralized"
    yield "+ after the number", "most often a setback, such as a hit on the unit that tried"
    yield "@ after the number", "a further success, such as Police or Cadres neutralized"
