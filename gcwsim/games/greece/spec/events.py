"""The fields of each logged event, and of the rows kept for turns and table rolls."""

from gcwsim.engine.codes import Code, labels
from gcwsim.engine.fields import YES_NO, Field
from gcwsim.games.greece.codes import SIDES, Cause, Doctrine, Event, Phase, Politics, Table
from gcwsim.games.greece.spec.kinds import kinds_in
from gcwsim.rules.ruleset import Rules


def _region_names(rules: Rules) -> list[str]:
    return [region.name for region in rules.values.map.regions]


UNIT, BOX, LEVEL, ROLL, POINTS = map(Field, ("unit", "box", "level", "roll", "points"))
REGION = Field("region", _region_names)
TYPE = Field("type", lambda rules: list(kinds_in(rules.values)))
CAUSE = Field("cause", labels(Cause))
DOCTRINE = Field("doctrine", labels(Doctrine))
TABLE = Field("table", labels(Table))
COLUMN = Field("column")
MODIFIER = Field("modifier", signed=True)

EVENTS: dict[Code, tuple[Field, ...]] = {
    Event.START: tuple(map(Field, SIDES)),
    Event.PHASE: (Field("phase", labels(Phase)),),
    Event.INITIATIVE: (Field("first", SIDES),),
    Event.POLITICS_ROLL: (Field("part", labels(Politics)), ROLL),
    Event.POLITICS: (DOCTRINE, Field("limit"), Field("duration")),
    Event.BUDGET: (Field("limit"), Field("aid")),
    Event.BUY: (TYPE, Field("cost"), Field("aid")),
    Event.ENTER: (UNIT, TYPE, LEVEL, REGION, BOX, CAUSE),
    Event.LEAVE: (UNIT, CAUSE),
    Event.LEVEL: (UNIT, LEVEL, CAUSE),
    Event.MOVE: (UNIT, REGION, BOX, CAUSE),
    Event.LOK_MODE: (UNIT, TYPE),
    Event.BREAK_DOWN: (REGION,),
    Event.REFORM: (REGION,),
    Event.RESETTLE: (REGION, Field("dse_roll"), Field("government_roll")),
    Event.CONVENTIONAL_WARFARE: (),
    Event.STALIN: (ROLL, Field("total"), Field("closes", YES_NO)),
    Event.JOIN: (UNIT,),
    Event.ATTACK: (
        *(REGION, BOX, TABLE),
        *(Field("attack"), Field("defence"), COLUMN),
    ),
    # One for each that applies, by its place in the rules from 0. `column` is the one now reached.
    Event.MODIFIER: (Field("number"), Field("die"), Field("shift"), COLUMN),
    Event.AIRSTRIKE: (Field("shift"), COLUMN),
    Event.RESULT: (ROLL, Field("row"), MODIFIER),
    Event.TERROR: (REGION, Field("placed", YES_NO)),
    Event.CONTROL: (REGION, POINTS),
    Event.SHORTFALL: (REGION, POINTS, Field("rolled", YES_NO)),
    Event.NO_CONVENTIONAL: (ROLL,),
}

TURN_FIELDS = (
    *(DOCTRINE, Field("limit"), Field("duration"), Field("first", SIDES)),
    *(Field(f"{side}_units") for side in SIDES),
)
PURCHASE_FIELDS = (TYPE, LEVEL, Field("aid"))
ROLL_FIELDS = (
    *(Field("underground", YES_NO), Field("airstrike"), Field("attack"), Field("defence")),
    *(MODIFIER, Field("shift")),
    *(Field(f"{side}_types", TYPE.labels, is_set=True) for side in SIDES),
)
