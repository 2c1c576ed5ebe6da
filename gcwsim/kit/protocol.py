"""What a game declares, so that the code above it never needs the game's name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from gcwsim.engine.codes import HOUSE_DICE, Code, Ending, SharedEvent, TrackSource, labels
from gcwsim.engine.fields import Field
from gcwsim.engine.jit.source import Source
from gcwsim.engine.kernel import Entry
from gcwsim.errors import InputError, suggest
from gcwsim.kit.script import Script
from gcwsim.players.policy import Player
from gcwsim.rules.entries import is_under
from gcwsim.rules.house_rules import named_rules, roll_names
from gcwsim.rules.limits import MAX_SCORE
from gcwsim.rules.marks import Assumptions, nearest
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import BOARD, Schema
from gcwsim.rules.unread import unread_keys

PROGRAMS = ("play", "respond", "watch")
"""The parts of a game that are compiled."""
HOMES = {
    **{"pack": "pack", "play": "batch", "Ask": "decisions", "DEEDS": "deeds"},
    **dict.fromkeys(("respond", "GameMind", "UNLEARNT", "UNLISTED"), "expert"),
    **{"watch": "onlooker", "describe": "positions", "saved": "positions"},
    **dict.fromkeys(("uses", "result_key", "TYPES"), "play_in_words"),
    **{"narrate": "replay.narrator", "in_words": "replay.rolls", "tabletop": "replay.table"},
}
"""Every part of a game, and its module in a package. docs/architecture.md says what each does."""
TRACK_TITLES = {
    TrackSource.ABOVE_MAXIMUM.label: "gains past the top of the track",
    TrackSource.OPPONENT_OVERFLOW.label: "the opponent's gains past the top of the track",
    TrackSource.BELOW_ZERO.label: "losses past the foot of the track",
}


def in_package(package: str) -> Callable[[str], Any]:
    """The parts of a game that writes its own. Each is imported only when it is needed."""
    return lambda name: getattr(import_module(f"{package}.{HOMES[name]}"), name)


@dataclass(frozen=True)
class Place:
    """A Region, as a map chart needs it. x runs east and y north."""

    name: str
    terrain: str
    x: float
    y: float
    neighbours: tuple[str, ...]
    is_abroad: bool = False


class Piece(NamedTuple):
    side: str
    place: str
    words: str
    number: int = 1


class Tabletop(NamedTuple):
    """A position, as the replay page draws it."""

    pieces: Sequence[Piece]
    control: Mapping[str, Sequence[str]]
    """By side, the places that it controls."""
    facts: Sequence[str]
    """What the map does not show."""
    badges: Sequence[tuple[str, str, str]] = ()
    """What else it shows: a place, a short label, and that in words."""


@dataclass(frozen=True)
class Factor:
    """A key that a study forces, and its values by their labels."""

    name: str
    key: str
    levels: Callable[[Rules], Mapping[str, Any]]


@dataclass(frozen=True)
class ForcedDesign:
    """How `doctrine` studies a table that sets one side's stance, by forcing its results."""

    table: str
    side: str
    crossed: tuple[Factor, Factor]
    """Forced together, in every combination."""
    alone: tuple[Factor, ...]
    """Each forced by itself, with all else left to the dice."""
    outlays: Mapping[str, str]
    """The side's losses to follow, as a label and the source in its ledger."""


@dataclass(frozen=True)
class Use:
    """Something that the rules let a side do, and how often it did so in a run."""

    side: str
    words: str
    count: int | None
    """None if a run does not record it."""
    option: str = ""
    """What a policy calls it, if one can forbid it."""
    is_tactic: bool = True
    """False for buying, which is not a way of playing."""
    why: str = ""
    """What in the rules makes it pay, if that is known."""


@dataclass(frozen=True)
class Lesson:
    """One course in the making of a game's experts."""

    player: str
    games: int
    seed: int
    rate: float
    start: tuple[str, str] | None = None
    """For a new player, the scripted style that each side copies first."""
    forbid: tuple[str, ...] = ()
    """What is done without, so that another plan has to be found."""
    repriced: float = 0.25
    """The share of its rules that are the main ones at other prices."""
    levelled: bool = False
    """Whether head starts are found beforehand. A beginner's would soon be out of date."""


def free_round(players: Sequence[str], first_seed: int, **course: Any) -> list[Lesson]:
    """All the players take the same course, each on dice of its own."""
    return [Lesson(name, seed=seed, **course) for seed, name in enumerate(players, first_seed)]


@dataclass(frozen=True)
class Practice:
    """What training needs to know of a game."""

    batch_games: int
    """About 300 turns' worth."""
    default_games: int
    """For `gcwsim train`: about two minutes on two cores."""
    recipe: Sequence[Sequence[Lesson]]
    """In each round, a player carries on, and meets all the players of the round before."""
    other_board: Callable[[Rules, Random], Mapping[str, Any]]
    """Changes that give another map, set-up or head start, so that the experts meet many."""
    main_rules: Sequence[tuple[str, Mapping[str, Any]]]
    """The rule sets, with any changes, on which most verdicts are given."""


@dataclass(frozen=True)
class Game:
    """The kit derives one from a single file. A game in a package fills it in by hand."""

    title: str
    part: Callable[[str], Any]
    """Gives each of `HOMES` by its name."""
    sides: tuple[str, str]
    side_names: tuple[str, str]
    score_name: str
    caveat: str
    """What every report must say about how far its figures can be trusted."""
    schema: Schema
    players: tuple[Player, Player]
    places: Callable[[Rules], Sequence[Place]]
    purposes: type[Code]
    sources: type[Code]
    metrics: type[Code]
    """Counts kept for each game. They become columns of `Run.games`."""
    turn_fields: tuple[Field, ...]
    roll_fields: tuple[Field, ...]
    purchase_fields: tuple[Field, ...]
    """What `note_purchase` is given after the cost, starting with the `type` bought."""
    events: Mapping[Code, tuple[Field, ...]]
    comeback: int
    """A winner who once trailed by this many points has come back."""
    max_score: int | str = MAX_SCORE
    """The top of the score track, or the key that holds it."""
    endings: tuple[str, ...] = labels(Ending)
    markers: Mapping[str, str] = field(default_factory=dict)
    """What can lie in a Region, by its key in a position. The frames follow the first."""
    map_key: str = ""
    """What else the marks on a replay's map mean."""
    acronyms: tuple[str, ...] = ()
    """The words of its labels that are written in capitals."""
    switches: tuple[str, ...] = ()
    """The keys or sections that hold its optional rules."""
    start_key: Callable[[Rules, str], str] | None = None
    """The key of a side's starting score, by which a lopsided game can be made even."""
    levers: tuple[str, ...] = ()
    """The keys or sections that a designer would change to balance it, beside its tables."""
    prices: tuple[str, ...] = ()
    """Keys or sections, which practice varies and a handout lists. That else lists `levers`."""
    is_over: Callable[[int, int, int], bool] = lambda first, second, top: not min(first, second)
    """Whether these scores end a game, on a track with that top."""
    results_key: str = ""
    """The section that gives its results their meaning."""
    extremes: Mapping[str, Sequence[Any]] = field(default_factory=dict)
    """By key, the values at the edge of what a rules file may give, for `verify` to try."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Sections of the built-in rules that are not the published game's, each with its name."""
    practice: Practice | None = None
    first_player_key: str = ""
    """The key that, set to a side, has it play first in every turn. Empty if the order is fixed."""
    forced_design: ForcedDesign | None = None
    designer: str = ""
    event_table: str = ""
    """A table of random events, whose effects the report sets apart."""
    scenarios: tuple[Any, ...] = ()
    """The values of `board_key` that the report sets side by side."""
    has_scenario: Callable[[Rules, int], bool] = lambda rules, scenario: True
    board_key: str = BOARD
    """The key that chooses a board or a scenario."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """The words for a count or a source of points, where its label would not do."""
    moved_counts: Callable[[Rules], Mapping[str, str]] = lambda rules: {}
    """The columns of `Run.games` whose counts go by another name under these rules."""
    assumptions: Assumptions = field(default_factory=Assumptions)
    set_up_note: Callable[[Rules], str] | None = None
    """How the forces were placed, if there is a choice. It is said beside every win rate."""
    set_up_advice: Callable[[Rules, Rules], str] | None = None
    """What to do if two rule sets that are compared differ in that note."""
    script: Script | None = None
    """The author's code, if the kit derived this game from it."""

    @property
    def name(self) -> str:
        return self.schema.game

    @property
    def boards(self) -> tuple[int, ...]:
        """The values of the key `board`, the default first. Empty if the game has no such key."""
        return self.schema.boards

    @property
    def ledger_sources(self) -> tuple[str, ...]:
        return labels(TrackSource, self.sources)

    def house_sources(self, rules: Rules) -> list[str]:
        """A house rule's name in the ledger is its own, unless the game has such a source."""
        names = named_rules(rules.values)
        return [f"{name} (house rule)" if name in self.ledger_sources else name for name in names]

    def sources_under(self, *variants: Rules) -> list[str]:
        """The game's own sources of points, and then the house rules of any of these."""
        houses = (name for rules in variants for name in self.house_sources(rules))
        return [*self.ledger_sources, *dict.fromkeys(houses)]

    @property
    def all_events(self) -> dict[Code, tuple[Field, ...]]:
        own = [purpose.label for purpose in self.purposes]
        unused = [None] * (HOUSE_DICE - len(own) - 1)
        purpose = Field("purpose", ("policy", *own, *unused, "house_rule"))
        source = Field("source", self.sources_under)
        rule = Field("name", lambda rules: list(named_rules(rules.values)))
        rolled = Field("name", lambda rules: roll_names(rules.values))
        return {
            SharedEvent.DRAW: (purpose, Field("place"), Field("occurrence")),
            SharedEvent.SCORE: (source, Field("points"), Field("score")),
            SharedEvent.VICTORY_CHECK: (Field("lead"), Field("running")),
            SharedEvent.GAME_OVER: (Field("ending", self.endings), *map(Field, self.sides)),
            SharedEvent.HOUSE_ROLL: (rolled, Field("roll")),
            SharedEvent.HOUSE_RULE: (rule,),
            SharedEvent.HOUSE_MISSING: (rule, Field("units"), Field("row"), Field("no_counter")),
            **self.events,
        }

    @cached_property
    def code(self) -> str:
        """All of an author's code that a game can reach. That of a built-in game is gcwsim's."""
        return (
            Source(self.program("play").function).text + self.script.digest if self.script else ""
        )

    @property
    def has_experts(self) -> bool:
        return self.players[0].folder is not None

    @property
    def has_boards(self) -> bool:
        return bool(self.boards or self.scenarios)

    def is_like(self, other: "Game") -> bool:
        """Whether the same players and columns suit both, as when only an author's code differs."""

        def outline(game: Game) -> Any:
            columns = game.ledger_sources, labels(game.metrics), list(game.schema.tables)
            return game.sides, game.players[0].signature, columns

        return outline(self) == outline(other)

    def top_score(self, rules: Rules) -> int:
        top = self.max_score
        return int(rules.flat.get(top, MAX_SCORE) if isinstance(top, str) else top)

    def prices_in(self, rules: Rules) -> dict[str, Any]:
        """By key, those that some rule reads."""
        unread = unread_keys(rules)
        keys = (key for key in rules.flat if any(is_under(key, each) for each in self.prices))
        return {key: rules[key] for key in keys if not nearest(unread, key)}

    def words(self, label: str) -> str:
        """A column or a source of points, for a reader."""
        words = {**TRACK_TITLES, **self.titles}.get(label, label).split("_")
        return " ".join(word.upper() if word in self.acronyms else word for word in words)

    def scenarios_of(self, rules: Rules) -> list[int]:
        return [each for each in self.scenarios if self.has_scenario(rules, each)]

    def program(self, name: str) -> Entry:
        """One of `PROGRAMS`."""
        entry: Entry = self.part(name)
        return entry

    def side_index(self, side: str) -> int:
        if side.lower() not in self.sides:
            raise InputError(f"{self.title} has no side '{side}'{suggest(side, self.sides)}")
        return self.sides.index(side.lower())

    def side_name(self, side: str) -> str:
        return self.side_names[self.side_index(side)]

    def opponent(self, side: str) -> str:
        return self.sides[1 - self.side_index(side)]


@dataclass(frozen=True)
class Topic:
    title: str
    whole: str = ""
    """What its deeds add up to, such as "attacks", if each is one of several alternatives."""
    in_shares: bool = False
    """Whether a deed is told as its share of that whole. If not, as a count in ten turns."""


BUYING = Topic("What it buys", "purchases")
OTHER = Topic("What else it does")


@dataclass(frozen=True)
class Deed:
    """Something that a side chooses to do, which is counted from the event log."""

    topic: Topic
    words: str
    """A plural, such as "{} attacks". Any braces take the label of the field `by`."""
    event: Code
    by: str = ""
    """A field of the event. Each of its labels is counted apart."""
    when: Callable[[Mapping[str, Any]], Any] | None = None
    """Which of the events count, given an array of codes for each field."""
    but: tuple[str, ...] = ()
    """Labels that no player can choose here."""
