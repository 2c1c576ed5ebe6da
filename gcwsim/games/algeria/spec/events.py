"""The fields of each logged event, and of the rows kept for turns and table rolls.

Units of one type in one box are alike, so the log counts them and gives them no numbers. The
position changes only by `enter`, `leave`, `move`, `convert`, `neutralize` and `recover`.
"""

from gcwsim.engine.codes import Code, labels
from gcwsim.engine.fields import YES_NO, Field
from gcwsim.games.algeria.codes import (
    SIDES,
    Box,
    Cause,
    Event,
    Grade,
    Phase,
    Purpose,
    Stock,
)
from gcwsim.games.algeria.spec.kinds import code_names, types_in
from gcwsim.rules.ruleset import Rules


def _areas(rules: Rules) -> list[str]:
    return [area.name for area in rules.values.map.areas]


def _codes(rules: Rules) -> list[str]:
    return code_names(rules.values)


def _types(rules: Rules) -> list[str]:
    return list(types_in(rules.values))


def _numbers(names: str) -> tuple[Field, ...]:
    return tuple(map(Field, names.split()))


COUNT, ROLL, MODIFIER, COST = _numbers("count roll modifier cost")
AREA, TO_AREA = Field("area", _areas), Field("to_area", _areas)
BOX, TO_BOX = Field("box", labels(Box)), Field("to_box", labels(Box))
TYPE, TO_TYPE = Field("type", _codes), Field("to_type", _codes)
NEUTRALIZED, RECOVERED = Field("neutralized", YES_NO), Field("recovered", YES_NO)
CAUSE = Field("cause", labels(Cause))
STOCK = Field("stock", labels(Stock))
MISSION = Field("mission", lambda rules: rules.values.mission_names)
PURPOSE = Field("purpose", ("policy", *(purpose.label for purpose in Purpose)))
ORDER = Field("order", _codes)
WILAYA = Field("wilaya", lambda rules: rules.values.map.wilayas)
NAME = Field("name", lambda rules: list(rules.values.events))

EVENTS: dict[Code, tuple[Field, ...]] = {
    Event.START: tuple(map(Field, SIDES)),
    Event.PHASE: (Field("phase", labels(Phase)),),
    # An amount that was rolled for: the `total` of so many d6.
    Event.DICE: (PURPOSE, *_numbers("dice total")),
    Event.ENTER: (TYPE, COUNT, AREA, BOX, CAUSE),
    Event.LEAVE: (TYPE, COUNT, AREA, BOX, NEUTRALIZED, CAUSE),
    Event.MOVE: (TYPE, COUNT, AREA, BOX, NEUTRALIZED, TO_AREA, TO_BOX, CAUSE),
    # One unit is turned over, or exchanged for a counter of another type.
    Event.CONVERT: (TYPE, AREA, BOX, NEUTRALIZED, TO_TYPE, CAUSE),
    Event.NEUTRALIZE: (TYPE, COUNT, AREA, BOX, CAUSE),
    Event.RECOVER: (TYPE, COUNT, AREA, BOX),
    # The Border Zone is counted in steps built.
    Event.STOCK: (STOCK, *_numbers("change total"), CAUSE),
    # An event that does not apply is treated as No Event.
    Event.RANDOM_EVENT: (ROLL, NAME, Field("applies", YES_NO)),
    Event.INDEPENDENCE_ROLL: (NAME, ROLL, Field("comes", YES_NO)),
    Event.INDEPENDENCE: (AREA,),
    # One of the two is given.
    Event.PURGE: (WILAYA, AREA),
    Event.OAS_ARRIVES: (),
    Event.OAS_LEAVES: (),
    Event.OAS_CONTROL: (ROLL,),
    Event.OAS_PLACED: (AREA,),
    # The Government's slow reaction ends.
    Event.ALARM: (),
    # `free` orders are paid from the award of a coup.
    Event.ORDER: (ORDER, AREA, COST, Field("free", YES_NO)),
    # It follows the moves from OC to OPS that it pays for.
    Event.ACTIVATION: (COST, Field("border_zone", YES_NO)),
    # It follows the loss of whatever was not paid for.
    Event.UPKEEP: (COST,),
    # Steps of one country's own Border Zone.
    Event.ZONE: (AREA, *_numbers("change total"), CAUSE),
    Event.INCOME: _numbers("areas foreign intercepted"),
    Event.PASS: (),
    Event.DEFER: (),
    # The units that take part follow, as moves to OC. Only a Move has a `to_area`.
    Event.MISSION: (MISSION, AREA, TO_AREA, COST),
    # The unit of the next move is airmobile.
    Event.AIRLIFT: (TYPE, AREA, BOX, COST),
    # One for each of a designer's that applies to the next roll, by its place in the rules from 0.
    Event.MODIFIER: _numbers("number die shift"),
    # The natural roll, five signed modifiers, the index of the row reached, and a designer's total.
    Event.SUCCESS: (ROLL, *_numbers("patrols terror assistance border_zone amnesty row added")),
    Event.SPLIT: _numbers("points from_government"),
    Event.CONTACT: (
        *(TYPE, BOX, NEUTRALIZED, ROLL, MODIFIER),
        *(Field("contact"), Field("contacted", YES_NO)),
    ),
    Event.EVASION: (TYPE, NEUTRALIZED, ROLL, Field("escaped", YES_NO)),
    # An elite unit rolls after its mission, to stay ready.
    Event.FATIGUE: (TYPE, ROLL, Field("stays", YES_NO)),
    Event.TARGET: (TYPE, BOX, NEUTRALIZED),
    # `firepower` is the units' own, after any halving. `column` is an index, after Air points.
    Event.FIRE: _numbers("firepower air air_firepower column roll hits added"),
    Event.TERROR: (AREA, Field("placed", YES_NO)),
    Event.RESETTLE: (AREA,),
    # Logged where control changes or is rolled for. Its side controls; rolls are 0 if not made.
    Event.CONTROL: (AREA, *_numbers("government fln government_roll fln_roll")),
    Event.DEPRECIATION: (STOCK, Field("loss_number"), ROLL, MODIFIER),
    Event.RECOVERY_ROLL: (TYPE, AREA, BOX, ROLL, MODIFIER, RECOVERED),
    Event.TERROR_ROLL: (AREA, ROLL, MODIFIER, RECOVERED),
    Event.COUP_CHECK: (ROLL, MODIFIER, Field("attempted", YES_NO)),
    Event.COUP: (ROLL, MODIFIER, Field("row")),
    Event.GRADE: (Field("grade", labels(Grade)),),
}

TURN_FIELDS = (
    Field("event", NAME.labels),
    *(Field(f"{side}_units") for side in SIDES),
    *_numbers("ap air helicopters navy resettled"),
    Field("oas", YES_NO),
)
# A roll's `roll` is natural, and `attacker` is the side whose mission it belongs to.
ROLL_FIELDS = (
    *(Field("attacker", SIDES), MISSION, MODIFIER, *_numbers("firepower air shift")),
    *(Field(f"{side}_types", _types, is_set=True) for side in SIDES),
)
PURCHASE_FIELDS = (TYPE, Field("free", YES_NO))
