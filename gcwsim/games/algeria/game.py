"""Algeria's declaration."""

from pathlib import Path

from gcwsim.games import insurgency
from gcwsim.games.algeria.codes import SIDE_NAMES, SIDES, Metric, Purpose, Source
from gcwsim.games.algeria.spec.assumptions import ASSUMPTIONS
from gcwsim.games.algeria.spec.checks import check, without_idle_scenarios
from gcwsim.games.algeria.spec.events import EVENTS, PURCHASE_FIELDS, ROLL_FIELDS, TURN_FIELDS
from gcwsim.games.algeria.spec.exact import EXACT
from gcwsim.games.algeria.spec.idle import idle, unread
from gcwsim.games.algeria.spec.placement import implied, set_up_advice, set_up_note
from gcwsim.games.algeria.spec.practice import PRACTICE
from gcwsim.games.algeria.spec.schema import Map, Values
from gcwsim.games.algeria.spec.sheet import TABLES
from gcwsim.games.algeria.spec.weights import PLAYERS
from gcwsim.kit.protocol import Game, Place, in_package
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema

EDITIONS = ("algeria", "algeria-2000", "algeria-2015")
INTIMIDATION = "intimidation.replaces_raid"
TERMS = insurgency.TERMS | {
    "map.areas": "Map",
    r"map\.areas\.(.+)": r"Area \1",
    r"scenarios\.(.+)\.forces": r"Set-up of \1",
    r"scenarios\.(.+)": r"Scenario \1",
    r"events\.(.+)": r"Event \1",
    "many (elite|algerian)": r"\1 brigades",
    "many dispersed": "dispersed divisions",
}


def _places(rules: Rules) -> list[Place]:
    """An area's neighbours are those that it borders, and as a rule the rest of its wilaya."""
    board: Map = rules.values.map
    places = []
    for area in board.areas:
        mates = [] if rules["move.by_areas"] else board.wilaya_of(area)
        near = [other.name for other in mates] + area.borders
        neighbours = tuple(name for name in dict.fromkeys(near) if name != area.name)
        terrain = "foreign" if area.abroad else area.terrain
        places.append(Place(area.name, terrain, area.x, area.y, neighbours, area.abroad))
    return places


def _start_key(rules: Rules, side: str) -> str:
    """A number under `start` overrides the scenario's."""
    own = f"start.{side}"
    return own if isinstance(rules[own], int) else f"scenarios.{rules['scenario']}.{side}"


def _moved_counts(rules: Rules) -> dict[str, str]:
    # The rules of a run stored by an earlier release lack the key.
    return {"missions_raid": "missions_intimidation"} if rules.flat.get(INTIMIDATION) else {}


ALGERIA = Game(
    title="Algeria",
    part=in_package(__package__),
    sides=SIDES,
    side_names=SIDE_NAMES,
    score_name="PSL",
    caveat=(
        "algeria-2000 and algeria-2015 are published editions. The rule set algeria is a mixture "
        "of the two, and no published game. Nothing is adjusted to balance the win rates."
    ),
    schema=Schema(
        "algeria",
        Path(__file__).parent / "data",
        EDITIONS,
        Values,
        TABLES,
        check,
        EXACT,
        implied,
        idle=idle,
        unread=unread,
        terms=TERMS,
        **insurgency.WORKBOOK,
        upgrade=without_idle_scenarios,
    ),
    players=PLAYERS,
    places=_places,
    max_score="psl.maximum",
    prices=("costs", "activation", "upkeep", "intimidation.cost"),
    results_key="events",
    levers=("costs", "income", "adjustment"),
    start_key=_start_key,
    purposes=Purpose,
    sources=Source,
    metrics=Metric,
    turn_fields=TURN_FIELDS,
    roll_fields=ROLL_FIELDS,
    purchase_fields=PURCHASE_FIELDS,
    events=EVENTS,
    event_table="events",
    scenarios=(1954, 1958, 1960),
    assumptions=ASSUMPTIONS,
    practice=PRACTICE,
    set_up_note=set_up_note,
    set_up_advice=set_up_advice,
    board_key="scenario",
    has_scenario=lambda rules, year: str(year) in rules.values.scenarios,
    titles={"activation": "activation or upkeep", "missions_raid": "missions raid or intimidation"},
    moved_counts=_moved_counts,
    acronyms=("ap", "fln", "nato", "oas", "un"),
    map_key=f"{insurgency.MAP_KEY} N counts the neutralized units among them.",
    **insurgency.FAMILY,
)
