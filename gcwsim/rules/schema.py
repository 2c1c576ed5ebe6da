"""What a game tells the loader about its rules files."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Generic, Literal, NamedTuple, TypeVar

from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_serializer

from gcwsim.rules.limits import MAX_COUNTERS, MAX_SCORE, MAX_TURNS
from gcwsim.tables.grid import Grid
from gcwsim.tables.meaning import Meaning, Study

BOARD = "board"
"""The key that chooses among a game's boards, if it has any."""

Resolved = TypeVar("Resolved")
"""Stands for `Rules`, which holds a schema and so cannot be imported here."""


class Section(BaseModel):
    """A table of a rules file. No key is unknown and no value is converted."""

    model_config = ConfigDict(
        extra="forbid", strict=True, frozen=True, allow_inf_nan=False, defer_build=True
    )


class Sparse(Section):
    """A table whose keys may be left out. Those that are stay out of its data too."""

    @model_serializer(mode="wrap")
    def _as_given(self, plain: Callable[[Any], dict[str, Any]]) -> dict[str, Any]:
        return {key: value for key, value in plain(self).items() if value is not None}


# Bounds this small keep every sum and product in a kernel far inside 64 bits.
Amount = Annotated[int, Field(ge=0, le=999)]
Positive = Annotated[int, Field(ge=1, le=999)]
DiceCount = Annotated[int, Field(ge=0, le=20)]
Score = Annotated[int, Field(ge=1, le=MAX_SCORE)]
Turns = Annotated[int, Field(ge=1, le=MAX_TURNS)]
Counters = Annotated[int, Field(ge=0, le=MAX_COUNTERS)]
AtTurnLimit = Literal["undecided", "higher_score"]
Name = Annotated[str, StringConstraints(min_length=1, max_length=80)]


class Unread(NamedTuple):
    """Some keys or sections, whether these rules leave them unread, and why."""

    keys: str | tuple[str, ...]
    """Text has spaces between them."""
    holds: bool
    why: str


@dataclass(frozen=True)
class TableSpec:
    title: str
    dice: Callable[[Any], str]
    """The dice rolled on this table, given the validated values."""
    read_cell: Callable[[Any, str, str], str]
    """From the values, a column's label and a cell's text to the cell's proper spelling.

    It raises `InputError` for a cell that the game cannot play.
    """
    check: Callable[[Any, Grid], Iterable[str]]
    """The problems with a grid's columns and rows."""
    choices: Callable[[Any, Grid, int], Iterable[str]]
    """The cells that a designer might print in a column, given by its index."""
    conflict: bool = False
    """Whether its rolls are rows of `Run.conflicts`."""
    modified: bool = False
    """Whether modifiers apply, so that rows beyond the bare dice can be reached."""


@dataclass(frozen=True)
class Exact(Generic[Resolved]):
    """What a game can say of its tables without playing."""

    meaning: Callable[[Resolved, str, Grid], Meaning] = lambda rules, name, grid: Meaning()
    """Of a grid that stands in for the named table. It may hold cells that the game cannot play."""
    studies: Callable[[Resolved], Iterable[Study]] = lambda rules: ()


@dataclass(frozen=True, eq=False)
class Schema(Generic[Resolved]):
    game: str
    folder: Path
    rule_sets: tuple[str, ...]
    """The built-in rule sets, each a TOML file in `folder`."""
    model: type[Section]
    """Validates everything but `extends`, `tables` and `cells`. It has a `turn_limit`."""
    tables: Mapping[str, TableSpec]
    check: Callable[[Resolved], Iterable[tuple[str, str]]]
    """Problems between values that are each valid alone, as (key, message)."""
    exact: Exact[Resolved] = field(default_factory=Exact)
    implied: Callable[[Mapping[str, Any], Collection[str]], Mapping[str, Any]] | None = None
    """From the values, and the keys that a file or overrides just gave, to what else they mean."""
    idle: Callable[[Resolved], Iterable[tuple[str, str]]] = lambda rules: ()
    """What valid rules hold that can never act, or that nothing reads, in the form of `check`."""
    unread: Callable[[Resolved], Iterable[Unread]] = lambda rules: ()
    boards: tuple[int, ...] = ()
    """The values of the key `board`. 0 is the rule set itself, and N is `boards/N.toml` over it."""
    first_board: int = 0
    """The board of rules that were stored before the key existed."""
    upgrade: Callable[[Mapping[str, Any]], Mapping[str, Any]] = dict
    """From stored values to ones that play the same, and that today's checks accept."""
    terms: Mapping[str, str] = field(default_factory=dict)
    """What a list of changes calls a list or an item, by a pattern for its key.

    `many TYPE` gives the plural of a type of unit, if an s would not.
    """
    sheets: Mapping[str, str] = field(default_factory=dict)
    """The title of a workbook's sheet, by the key that it holds, where the key will not do."""
    beside_units: Mapping[str, str] = field(default_factory=dict)
    """Further columns of the sheet of units, each with the section that it stands for."""
    content: Mapping[str, Any] | None = None
    """What the built-in rules file would hold, if the game's own file declares its values."""
    file: str = ""
    """That file, if it is not installed, and so a command must name it."""
