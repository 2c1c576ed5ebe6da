"""The Greek game's declaration."""

from pathlib import Path

from gcwsim.games import insurgency
from gcwsim.games.greece.codes import SIDES, Metric, Purpose, Source
from gcwsim.games.greece.spec.assumptions import ASSUMPTIONS
from gcwsim.games.greece.spec.checks import check
from gcwsim.games.greece.spec.events import EVENTS, PURCHASE_FIELDS, ROLL_FIELDS, TURN_FIELDS
from gcwsim.games.greece.spec.exact import EXACT
from gcwsim.games.greece.spec.idle import idle, unread
from gcwsim.games.greece.spec.politics_design import POLITICS_DESIGN
from gcwsim.games.greece.spec.practice import PRACTICE
from gcwsim.games.greece.spec.schema import BOARDS, Values
from gcwsim.games.greece.spec.sheet import TABLES
from gcwsim.games.greece.spec.weights import PLAYERS
from gcwsim.kit.protocol import Game, Place, in_package
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema

TERMS = insurgency.TERMS | {
    "map.regions": "Map",
    r"map\.regions\.(.+)": r"Region \1",
    "setup.units": "Set-up",
    r"results\.(.+)": r"Result \1",
    "many lok": "lok",
}


def _places(rules: Rules) -> list[Place]:
    return [
        Place(r.name, r.terrain, r.x, r.y, tuple(r.neighbours), r.terrain == "foreign")
        for r in rules.values.map.regions
    ]


GREECE = Game(
    title="Greek Civil War",
    part=in_package(__package__),
    sides=SIDES,
    side_names=("Government", "DSE"),
    score_name="PI",
    caveat=(
        "Only the chart sheet is the published game's. The built-in map, counters and set-up are "
        "a stand-in, adjusted until standard play gave a live game, so its win rate says nothing "
        "about the published game. What carries over is the exact table analysis, and differences "
        "between variants that hold across the assumptions."
    ),
    schema=Schema(
        "greece",
        Path(__file__).parent / "data",
        ("greece",),
        Values,
        TABLES,
        check,
        EXACT,
        idle=idle,
        unread=unread,
        boards=BOARDS,
        first_board=1,
        terms=TERMS,
        **insurgency.WORKBOOK,
    ),
    players=PLAYERS,
    places=_places,
    purposes=Purpose,
    sources=Source,
    metrics=Metric,
    turn_fields=TURN_FIELDS,
    roll_fields=ROLL_FIELDS,
    purchase_fields=PURCHASE_FIELDS,
    events=EVENTS,
    assumptions=ASSUMPTIONS,
    forced_design=POLITICS_DESIGN,
    max_score="pi.maximum",
    start_key=lambda _, side: f"start.{side}",
    prices=("costs",),
    results_key="results",
    levers=("costs", "garrison", "control"),
    stand_ins={"map": "map", "counters": "counter mix", "setup": "set-up"},
    practice=PRACTICE,
    first_player_key="initiative.first",
    acronyms=("dse", "lok"),
    map_key=insurgency.MAP_KEY,
    **insurgency.FAMILY,
)
