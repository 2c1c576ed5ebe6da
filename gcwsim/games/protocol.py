"""What a game declares, so that the code above it never needs the game's name."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from pathlib import Path
from random import Random
from types import ModuleType
from typing import Any

from gcwsim.engine.codes import Code, Ending, SharedEvent, TrackSource, labels
from gcwsim.engine.fields import Field
from gcwsim.engine.kernel import Entry
from gcwsim.errors import InputError, suggest
from gcwsim.players.policy import Player
from gcwsim.rules.groups import Assumptions
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Schema

PROGRAMS = {"batch": "play", "expert": "respond", "onlooker": "watch"}
"""The modules of a game that are compiled, each with the name of its `Entry`."""


@dataclass(frozen=True)
class Place:
    """A Region, as a map chart needs it. x runs east and y north."""

    name: str
    terrain: str
    x: float
    y: float
    neighbours: tuple[str, ...]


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
class Practice:
    """What training needs to know of a game."""

    lesson_games: int
    """About 600 turns' worth."""
    default_games: int
    """For `gcwsim train`: about two minutes on two cores."""
    shipped_games: int
    other_board: Callable[[Rules, Random], Mapping[str, Any]]
    """Changes that give another map, set-up or head start, so that the experts meet many."""


@dataclass(frozen=True)
class Game:
    """A game's folder holds these modules besides its declaration, each imported only when needed.

    `batch` has `pack(rules, policies)`, which makes the state, and the `Entry` named `play`.
    `decisions` has `Ask`, the kinds of decision, and declares each.
    `deeds` has `DEEDS`: what players do, for telling how two of them differ.
    `expert` has `GameMind`, and the `Entry` named `respond` through which learned players answer.
    `onlooker` has the `Entry` named `watch`, which notes what the dice gave in each turn.
    `play_in_words` has `uses(run)`, `result_key(rules)` and `TYPES`, for the report.
    `positions` has `describe(rules, position)`, which gives a position as plain data, and
    `saved(rules, position)`, which gives the `[position]` table from which the next turn is played.
    `replay.narrator` has `narrate(rules, events)`, which yields the lines of a replay.
    `replay.rolls` has `in_words`, which names the rolls behind a swing.
    `replay.table` has `piece(unit)`, `badges(position)` and `facts(position)`, for the replay page.
    """

    title: str
    package: str
    sides: tuple[str, str]
    side_names: tuple[str, str]
    score_name: str
    """Such as "PI"."""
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
    max_score_key: str = ""
    """The key that holds the top of the score track, if the rules can lower it."""
    start_key: Callable[[Rules, str], str] | None = None
    """The key of a side's starting score, by which a lopsided game can be made even."""
    levers: tuple[str, ...] = ()
    """The sections whose numbers a designer would change to balance the game, beside its tables."""
    stand_ins: Mapping[str, str] = field(default_factory=dict)
    """Sections of the built-in rules that are not the published game's, each with its name."""
    practice: Practice | None = None
    first_player_key: str = ""
    """The key that, set to a side, has it play first in every turn. Empty if the order is fixed."""
    forced_design: ForcedDesign | None = None
    designer: str = "Brian Train"
    event_table: str = ""
    """A table of random events, whose effects the report sets apart."""
    scenarios: tuple[Any, ...] = ()
    """The values of the key `scenario`, which the report sets side by side."""
    assumptions: Assumptions = field(default_factory=Assumptions)
    set_up_note: Callable[[Rules], str] | None = None
    """How the forces were placed, if there is a choice. It is said beside every win rate."""

    @property
    def name(self) -> str:
        return self.schema.game

    @property
    def boards(self) -> tuple[int, ...]:
        """The values of the key `board`, the default first. Empty if the game has no such key."""
        return self.schema.boards

    @property
    def folder(self) -> Path:
        return self.schema.folder

    @property
    def ledger_sources(self) -> tuple[str, ...]:
        return labels(TrackSource, self.sources)

    @property
    def all_events(self) -> dict[Code, tuple[Field, ...]]:
        purpose = Field("purpose", ("policy", *(purpose.label for purpose in self.purposes)))
        source = Field("source", self.ledger_sources)
        return {
            SharedEvent.DRAW: (purpose, Field("place"), Field("occurrence")),
            SharedEvent.SCORE: (source, Field("points"), Field("score")),
            SharedEvent.VICTORY_CHECK: (Field("lead"), Field("running")),
            SharedEvent.GAME_OVER: (Field("ending", labels(Ending)), *map(Field, self.sides)),
            **self.events,
        }

    def module(self, name: str) -> ModuleType:
        return import_module(f"{self.package}.{name}")

    def program(self, name: str) -> Entry:
        """One of `PROGRAMS`."""
        entry: Entry = getattr(self.module(name), PROGRAMS[name])
        return entry

    def side_index(self, side: str) -> int:
        if side.lower() not in self.sides:
            raise InputError(f"{self.title} has no side '{side}'{suggest(side, self.sides)}")
        return self.sides.index(side.lower())

    def side_name(self, side: str) -> str:
        return self.side_names[self.side_index(side)]

    def opponent(self, side: str) -> str:
        return self.sides[1 - self.side_index(side)]
