"""The vocabulary of Algeria."""

from gcwsim.engine.codes import Code
from gcwsim.rules.limits import MAX_NEW_TYPES

GOVERNMENT, FLN = 0, 1
SIDES = ("government", "fln")
SIDE_NAMES = ("Government", "FLN")

MAX_OF_A_KIND = 63
MAX_EVENTS = 64
MAX_STEPS = 8
"""Of the Border Zone."""
MAX_BONUS = 12
"""That the Government can buy for Civil Affairs."""
MAX_POINTS = 99
"""Of AP, and of Air, Helicopter or Naval points."""
MAX_FIREPOWER = 999
"""The highest figure that may head a column of the Combat Results Table."""
LOWEST_ROLL, HIGHEST_ROLL = -20, 66
"""The rows of every table lie between these."""


class Kind(Code):
    """The nine unit types. A division has two faces: concentrated, and dispersed."""

    DIVISION = 0
    DISPERSED = 1
    BRIGADE = 2
    ELITE = 3
    ALGERIAN = 4
    POLICE = 5
    CADRE = 6
    BAND = 7
    FAILEK = 8
    FRONT = 9


COUNTERS = tuple(kind for kind in Kind if kind != Kind.DISPERSED)


class Order(Code):
    """What a side can order in Reinforcement, besides a new unit of a `Kind`."""

    AIR = 10
    HELICOPTER = 11
    NAVAL = 12
    BORDER_ZONE = 13
    LIFT_POLICE = 14
    BAND_FROM_CADRE = 15
    CADRE_FROM_FRONT = 16


FIRST_NEW_TYPE = len(Kind) + len(Order)
"""The codes of a designer's own types of unit follow those of the orders."""
ORDERS = FIRST_NEW_TYPE + MAX_NEW_TYPES
FORCE_BITS = 62


class Terrain(Code):
    URBAN = 0
    RURAL = 1
    REMOTE = 2
    ABROAD = 3


class Stock(Code):
    """What is counted on a track. The first four are in the sequence of their `Order`."""

    AIR = 0
    HELICOPTER = 1
    NAVAL = 2
    BORDER_ZONE = 3
    AP = 4


class Box(Code):
    UG = 0
    OPS = 1
    OC = 2
    PTL = 3


class Mission(Code):
    PROPAGANDA = 0
    STRIKE = 1
    MOVE = 2
    RAID = 3
    INTIMIDATION = 3
    """Rules that have it have no Raid, and it takes that place."""
    HARASS = 4
    FLUSH = 5
    REACT = 6
    INTELLIGENCE = 7
    CIVIL_AFFAIRS = 8
    SUPPRESSION = 9
    RESETTLEMENT = 10
    OAS = 11
    """The free Suppression that the OAS runs."""


PASS, DEFER = -1, len(Mission)
"""In place of a mission. To defer is to make the Government choose."""

FIRST_MISSION_BAN = ORDERS
"""A policy's bans are bits: each type or `Order`, each `Mission` from here, then `Ban`."""


class Ban(Code):
    PATROL = FIRST_MISSION_BAN + len(Mission)
    FRANCE = PATROL + 1
    INTIMIDATION = PATROL + 2


class Table(Code):
    COMBAT = 0
    EVENTS = 1
    SUCCESS = 2
    COUP = 3


class Effect(Code):
    """What a random event can do."""

    NOTHING = 0
    ARMS_SHIPMENT = 1
    ELECTIONS = 2
    UN_DEBATE = 3
    PURGE = 4
    INDEPENDENCE = 5
    NATO = 6
    SUEZ = 7
    AMNESTY = 8
    CONDEMNATION = 9
    RIVALRY = 10


class Grade(Code):
    MARGINAL = 0
    SUBSTANTIAL = 1
    DECISIVE = 2


class Purpose(Code):
    SET_UP = 1
    EVENT = 2
    EVENT_AMOUNT = 3
    INDEPENDENCE = 4
    OAS = 5
    SUCCESS = 6
    STRIKE = 7
    UNANSWERED_STRIKE = 8
    CONTACT = 9
    EVASION = 10
    AIR = 11
    COMBAT = 12
    BACKLASH = 13
    RESETTLEMENT = 14
    CONTROL = 15
    DEPRECIATION = 16
    RECOVERY = 17
    TERROR = 18
    COUP_CHECK = 19
    COUP = 20
    COUP_PSP = 21
    COUP_UNITS = 22
    COUP_ELITES = 23
    NO_PRESENCE = 24
    FATIGUE = 25


class Source(Code):
    """Where PSL comes from and goes."""

    EVENTS = 3
    MOBILIZATION = 4
    ACTIVATION = 5
    MISSION_COSTS = 6
    PROPAGANDA = 7
    STRIKE = 8
    GOVERNMENT_CASUALTIES = 9
    FLN_CASUALTIES = 10
    CIVIL_AFFAIRS = 11
    SUPPRESSION = 12
    RESETTLEMENT = 13
    COUP = 14
    OAS = 15
    TERROR = 16
    NO_PRESENCE = 17
    ARMY_ABROAD = 18
    CONTROL = 19


class Metric(Code):
    """The first twelve follow `Mission`, and the last three `Grade`."""

    MISSIONS_PROPAGANDA = 0
    MISSIONS_STRIKE = 1
    MISSIONS_MOVE = 2
    MISSIONS_RAID = 3
    MISSIONS_HARASS = 4
    MISSIONS_FLUSH = 5
    MISSIONS_REACT = 6
    MISSIONS_INTELLIGENCE = 7
    MISSIONS_CIVIL_AFFAIRS = 8
    MISSIONS_SUPPRESSION = 9
    MISSIONS_RESETTLEMENT = 10
    MISSIONS_OAS = 11
    COMBATS = 12
    HITS_ON_GOVERNMENT = 13
    HITS_ON_FLN = 14
    AIR_POINTS_USED = 15
    AIRLIFTS = 16
    BORDER_CROSSINGS = 17
    AP_GAINED = 18
    TERROR_PLACED = 19
    OAS_TURNS = 20
    COUPS = 21
    WIN_MARGINAL = 22
    WIN_SUBSTANTIAL = 23
    WIN_DECISIVE = 24


class Phase(Code):
    """The last six are the steps of the Interphase."""

    RANDOM_EVENT = 0
    REINFORCEMENT = 1
    DEPLOYMENT = 2
    OPERATIONS = 3
    CONTROL = 4
    DEPRECIATION = 5
    RECOVERY = 6
    REDEPLOYMENT = 7
    COUP_CHECK = 8
    FINAL_ADJUSTMENT = 9


class Cause(Code):
    """Why units or points changed."""

    SET_UP = 0
    EVENT = 1
    NATO = 2
    SUEZ = 3
    ORDER = 4
    INCOME = 5
    ACTIVATION = 6
    DEPLOYMENT = 7
    MISSION = 8
    """Units that take part in a mission, and its cost."""
    RESULT = 9
    """What a mission's roll did."""
    CONTACT = 10
    EVASION = 11
    HIT = 12
    COMBAT = 13
    DEPRECIATION = 14
    RECOVERY = 15
    REDEPLOYMENT = 16
    COUP = 17
    UPKEEP = 18
    NEUTRALIZATION = 19
    """It sends a unit to OC."""
    REGROUPING = 20
    """An elite unit stays ready after a mission."""
    HOUSE_RULE = 21


class Event(Code):
    START = 7
    PHASE = 8
    DICE = 9
    ENTER = 10
    LEAVE = 11
    MOVE = 12
    CONVERT = 13
    NEUTRALIZE = 14
    RECOVER = 15
    STOCK = 16
    RANDOM_EVENT = 17
    INDEPENDENCE_ROLL = 18
    INDEPENDENCE = 19
    PURGE = 20
    OAS_ARRIVES = 21
    OAS_LEAVES = 22
    OAS_CONTROL = 23
    OAS_PLACED = 24
    ALARM = 25
    ORDER = 26
    ACTIVATION = 27
    INCOME = 28
    PASS = 29
    DEFER = 30
    MISSION = 31
    AIRLIFT = 32
    SUCCESS = 33
    SPLIT = 34
    CONTACT = 35
    EVASION = 36
    TARGET = 37
    FIRE = 38
    TERROR = 39
    RESETTLE = 40
    CONTROL = 41
    DEPRECIATION = 42
    RECOVERY_ROLL = 43
    TERROR_ROLL = 44
    COUP_CHECK = 45
    COUP = 46
    GRADE = 47
    MODIFIER = 48
    UPKEEP = 49
    ZONE = 50
    FATIGUE = 51
