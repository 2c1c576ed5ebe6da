"""The Greek game's vocabulary."""

from gcwsim.engine.codes import Code

GOVERNMENT, DSE = 0, 1
SIDES = ("government", "dse")
SIDE_NAMES = ("Government", "DSE")
ATTACKER, DEFENDER = 0, 1

OPEN = 0
"""A Region's Open box. Its Infrastructure boxes count from 1, and units there are Underground."""

MAX_BOXES = 8
MAX_LEVELS = 8
MAX_MOVEMENT = 99
MAX_ROLL = 100
MAX_ODDS = 2048
"""The columns of the CRTs, each counted once for every way in which a modified roll can fall."""


class Kind(Code):
    """What can be mobilized: the Government's units, the DSE's, and airstrikes.

    The codes of a designer's own types follow on.
    """

    DIVISION = 0
    BRIGADE = 1
    LOK = 2
    COMMANDO = 3
    POLICE = 4
    CADRE = 5
    FRONT = 6
    BAND = 7
    PARTISAN = 8
    AIRSTRIKE = 9


def side_of(kind: Kind) -> int:
    return DSE if Kind.CADRE <= kind <= Kind.PARTISAN else GOVERNMENT


def counter_of(kind: Kind) -> Kind:
    """The two modes of a LOK unit are two faces of one counter, at one cost."""
    return Kind.LOK if kind == Kind.COMMANDO else kind


class Table(Code):
    CIVIC = 0
    GUERRILLA = 1
    KINETIC = 2
    POLITICS = 3


CRTS = (Table.CIVIC, Table.GUERRILLA, Table.KINETIC)
CRT_NAMES = {"civic": "Civic Action CRT", "guerrilla": "Guerrilla CRT", "kinetic": "Kinetic CRT"}


class Politics(Code):
    """The three columns of the Politics Table."""

    DOCTRINE = 0
    LIMIT = 1
    DURATION = 2


class Doctrine(Code):
    TIGHT = 0
    AREA = 1
    AGGRESSIVE = 2


DOCTRINE_NAMES = ("Tight Defence", "Area Defence", "Aggressive")


class Terrain(Code):
    URBAN = 0
    RURAL = 1
    REMOTE = 2
    FOREIGN = 3


class Share(Code):
    NONE = 0
    HALF = 1
    ALL = 2


class Terror(Code):
    UNCHANGED = 0
    PLACE = 1
    REMOVE = 2


class Party(Code):
    """Which of the units that are ready in a Region join an attack."""

    EVERYONE = 0
    NO_FRONT = 1
    CONVENTIONAL = 2
    UNCONVENTIONAL = 3
    ALONE = 4
    """The first of them by itself."""
    PICKED = 5
    """Their owner is asked about each in turn."""


class Target(Code):
    """What a move might set up an attack on, as a policy sorts them."""

    OPEN_STACK = 0
    CONVENTIONAL_BOX = 1
    UNCONVENTIONAL_BOX = 2


class Option(Code):
    """What a policy can forbid itself, besides mobilizing a `Kind`. These continue its codes."""

    CIVIC = 10
    GUERRILLA = 11
    KINETIC = 12
    RESETTLEMENT = 13
    BREAK_DOWN = 14
    IMPROVEMENT = 15
    CADRE_ATTACKS = 16
    """Those made by Cadres with no other unit."""


class Purpose(Code):
    POLITICS = 1
    CONFLICT = 2
    RESETTLEMENT = 3
    STALIN = 4
    GARRISON = 5
    NO_CONVENTIONAL = 6


class Source(Code):
    CONTROL = 3
    CIVIC = 4
    GUERRILLA = 5
    KINETIC = 6
    MOBILIZATION = 7
    RESETTLEMENT = 8
    TERROR = 9
    GARRISON = 10
    NO_CONVENTIONAL = 11


class Metric(Code):
    GOVERNMENT_FIRST = 0
    """Turns on which the Government was First Player."""
    CONFLICTS = 1
    AIRSTRIKES = 2
    AID_SPENT = 3
    BREAKDOWNS = 4
    REFORMS = 5
    LOK_SWITCHES = 6
    RESETTLEMENTS = 7
    CONVENTIONAL_WARFARE = 8
    """1 if it was declared."""
    RETREATS = 9
    TERROR_PLACED = 10
    ATTRITION = 11
    GOVERNMENT_LOSSES = 12
    DSE_LOSSES = 13


class Phase(Code):
    INITIATIVE = 0
    MOBILIZATION = 1
    MOVEMENT = 2
    CONFLICT = 3
    CONTROL = 4
    ATTRITION = 5


class Cause(Code):
    """Why a unit entered play, moved, changed level or left."""

    SET_UP = 0
    MOBILIZATION = 1
    REORGANIZATION = 2
    RESETTLEMENT = 3
    BORDER_CLOSED = 4
    MOVEMENT = 5
    CONFLICT = 6
    RETREAT = 7
    ADVANCE = 8
    ATTRITION = 9
    HOUSE_RULE = 10


class Event(Code):
    START = 7
    PHASE = 8
    INITIATIVE = 9
    POLITICS_ROLL = 10
    POLITICS = 11
    BUDGET = 12
    BUY = 13
    ENTER = 14
    LEAVE = 15
    LEVEL = 16
    MOVE = 17
    LOK_MODE = 18
    BREAK_DOWN = 19
    REFORM = 20
    RESETTLE = 21
    CONVENTIONAL_WARFARE = 22
    STALIN = 23
    JOIN = 24
    ATTACK = 25
    AIRSTRIKE = 26
    RESULT = 27
    TERROR = 28
    CONTROL = 29
    SHORTFALL = 30
    NO_CONVENTIONAL = 31
    MODIFIER = 32
