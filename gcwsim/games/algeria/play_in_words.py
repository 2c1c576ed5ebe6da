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
EVENT_EFFECTS = {
    "arms_shipment": "the FLN gains {} AP, less what Naval points intercept",
    "elections": "the Government's PSL moves by a roll on the Coup Table, with no effect on units",
    "un_debate": "the side with the higher PSL raises the FLN's, or lowers the Government's, by {}",
    "purge": "{} FLN units are neutralized, where the Government chooses",
    "independence": "both PSLs rise by {}, and the FLN may build there",
    "nato": "French units worth {} are withdrawn",
    "suez": "{} elite units leave until the next turn",
    "amnesty": "+{} to Civil Affairs and Suppression this turn",
    "condemnation": "the Government loses {} PSP",
    "rivalry": "no FLN unit may cross from one wilaya to another this turn",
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


def result_key(rules: Rules) -> Iterator[tuple[str, str]]:
    yield "a number, in combat", "hits on the other side"
    yield f"{NO_HITS}, in combat", "no hits"
    yield "a number, on a mission", "how much it achieves, such as PSP, AP or units neutralized"
    yield "+ after the number", "most often a setback, such as a hit on the unit that tried"
    yield "@ after the number", "a further success, such as Police or Cadres neutralized"

    rolled = rules.tables["events"].column(0)
    for name, event in rules.values.events.items():
        if name in rolled and event.effect in EVENT_EFFECTS:
            once = " Only once a game." if event.once else ""
            yield (
                name.replace("_", " "),
                f"{event.title}: {EVENT_EFFECTS[event.effect].format(event.amount)}.{once}",
            )
