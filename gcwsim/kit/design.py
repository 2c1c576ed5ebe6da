"""What an author declares of a game, besides its values, its position and its functions."""

import inspect
import re
from collections.abc import Callable, Iterable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from textwrap import dedent
from typing import Any, TypeVar, get_type_hints

from gcwsim.errors import InputError
from gcwsim.kit.asking import asker
from gcwsim.kit.fields import Names, is_names
from gcwsim.kit.state import MOST_DECISIONS, MOST_FIELDS
from gcwsim.players.onlooker import MOST_TABLES
from gcwsim.tables.dice import dice_for
from gcwsim.tables.grid import Grid
from gcwsim.tables.reader import read_table

Function = TypeVar("Function", bound=Callable[..., Any])

MOST_SOURCES = 24
RESERVED_FIELDS = ("turn", "event", "side")
"""Every event of a replay has these."""


@dataclass(frozen=True)
class TableDesign:
    title: str
    dice: str
    grid: Grid
    results: type[Names] | None
    worths: Mapping[Names, float]


@dataclass
class DecisionDesign:
    meaning: str
    about: Mapping[str, Any]
    answer: Mapping[str, Any]
    """Both have int, bool or some `Names`, by the name of the field."""
    is_yes_or_no: bool
    ask: Callable[..., Any]
    attach: Callable[[Any], None]
    has_standard: bool = False


@dataclass(eq=False)
class Design:
    """A two-sided dice game. Its file also holds `Values`, `Position`, `set_up` and `play_turn`.

    Parameters
    ----------
    title
        As reports name the game. Data files name it by its file, without `.py`.
    sides
        Two `Names`.
    score_name, max_score, start
        Each side's score runs from 0 to `max_score`, which is a number or the name of a value.
    zero_loses, top_wins
        Whether the ends of the score track end the game.
    turn_limit, at_turn_limit
        The last turn, and whether the game is then "undecided" or goes to the "higher_score".
    borders
        The map: some of a Region's neighbours, by Region. Each border need be given only once.
    sources
        `Names` for where points come from, which `award` takes.
    designer
        Whom reports credit.

    Examples
    --------
    >>> class Side(Names):
    ...     RED, BLUE = "Red Army", "Blue Army"
    >>> Design("Kriegsspiel", Side, turn_limit=12, at_turn_limit="higher_score").title
    'Kriegsspiel'
    """

    title: str
    sides: type[Names]
    _: KW_ONLY
    score_name: str = "score"
    max_score: int | str = 99
    start: tuple[int, int] = (0, 0)
    zero_loses: bool = False
    top_wins: bool = False
    turn_limit: int = 100
    at_turn_limit: str = "undecided"
    borders: Mapping[Any, Iterable[Any]] = field(default_factory=dict)
    sources: type[Names] | None = None
    designer: str = ""
    tables: dict[str, TableDesign] = field(default_factory=dict, init=False)
    decisions: dict[str, DecisionDesign] = field(default_factory=dict, init=False)

    def __post_init__(self) -> None:
        if not (is_names(self.sides) and len(self.sides) == 2):
            raise InputError("sides must be a class of two Names")
        if not (isinstance(self.start, tuple) and len(self.start) == 2):
            raise InputError("start is a score for each side, as in (10, 10)")
        if self.sources and not (is_names(self.sources) and len(self.sources) <= MOST_SOURCES):
            raise InputError(f"sources must be a class of Names, with at most {MOST_SOURCES}")
        self.borders = {
            one: (others,) if isinstance(others, Names) else tuple(others)
            for one, others in self.borders.items()
        }
        named = [each for one, others in self.borders.items() for each in (one, *others)]
        if named and not (is_names(self.regions) and {*map(type, named)} == {self.regions}):
            raise InputError("borders join members of one class of Names, as in Region.FORD")

    @property
    def regions(self) -> Any:
        """Their `Names`, or nothing if there is no map."""
        return type(next(iter(self.borders))) if self.borders else ()

    def neighbours(self, region: Names) -> list[Names]:
        pairs = [{one, other} for one, others in self.borders.items() for other in others]
        return [other for other in self.regions if other != region and {region, other} in pairs]

    def table(
        self,
        name: str,
        text: str,
        *,
        dice: str = "",
        title: str = "",
        results: type[Names] | None = None,
        worths: Mapping[Any, float] | None = None,
    ) -> int:
        """Declare a dice table as a text grid, and get what `roll_on` takes for it.

        Its cells are whole numbers, or else `results`. `worths` says what each of those is worth
        to the side that rolls, for expected values and warnings. Unless `dice` are given, they
        are those that its corner names, or else that its rows fit.
        """
        _check_name("table", name, self.tables, MOST_TABLES)
        if results and not is_names(results):
            raise InputError("results must be a class of Names")
        if worths and (not results or {*worths} != {*results}):
            raise InputError("worths needs a number for each of the table's results")
        grid = read_table(dedent(text).strip("\n") + "\n", name=name)
        title = title or f"{name.replace('_', ' ').title()} Table"
        self.tables[name] = TableDesign(
            title, dice or dice_for(grid).name, grid, results, worths or {}
        )
        return len(self.tables) - 1

    def decision(self, **answer: Any) -> Callable[[Callable[..., None]], Callable[..., Any]]:
        """Declare a choice, on a function that calls `offer` for each option.

        `answer` names the fields of an option. Each is int, bool or some `Names`. Calling the
        function then asks the side, and gives the field of its choice, or a tuple of several.
        """
        if not answer:
            raise InputError("name the fields of an option, as in decision(to=Region)")
        return lambda offer_options: self._declare(offer_options, answer, is_yes_or_no=False)

    def yes_or_no(self, question: Callable[..., None]) -> Callable[..., bool]:
        """Declare a choice of no or yes, on a function that has only a docstring."""
        return self._declare(question, {"yes": bool}, is_yes_or_no=True)

    def standard(self, ask: Callable[..., Any]) -> Callable[[Function], Function]:
        """Make a function the `standard` player's answer to a decision, with its arguments."""
        found = next((each for each in self.decisions.values() if each.ask is ask), None)
        if found is None:
            raise InputError("standard takes one of this design's decisions")
        wanted = ["game", "side", *found.about]

        def attach(script: Function) -> Function:
            if len(inspect.signature(script).parameters) != len(wanted):
                raise InputError(
                    f"{script.__name__} must take {', '.join(wanted)}, as its decision does"
                )
            found.attach(script)
            found.has_standard = True
            return script

        return attach

    def _declare(self, function: Any, answer: Mapping[str, Any], is_yes_or_no: bool) -> Any:
        name, hints = function.__name__, get_type_hints(function)
        _check_name("decision", name, self.decisions, MOST_DECISIONS)
        if len(arguments := list(inspect.signature(function).parameters)) < 2:
            raise InputError(f"the decision {name} must take the game, and the side that decides")
        about = {argument: hints.get(argument, int) for argument in arguments[2:]}
        fields = [*about.items(), *answer.items()]
        for index, (field_name, kind) in enumerate(fields):
            if field_name in (*RESERVED_FIELDS, *dict(fields[:index])):
                raise InputError(f"in {name}, the name '{field_name}' is taken; choose another")
            if kind not in (int, bool) and not is_names(kind):
                raise InputError(f"in {name}, {field_name} must be int, bool or some Names")
        if len(fields) > MOST_FIELDS:
            raise InputError(f"{name} has {len(fields)} fields, and the limit is {MOST_FIELDS}")
        ask, attach = asker(len(self.decisions), function, len(answer), is_yes_or_no)
        meaning = inspect.getdoc(function) or ""
        self.decisions[name] = DecisionDesign(meaning, about, answer, is_yes_or_no, ask, attach)
        return ask


def _check_name(what: str, name: str, declared: Mapping[str, Any], most: int) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or name in declared:
        raise InputError(f"each {what} needs a name of its own, in lower case, not '{name}'")
    if len(declared) == most:
        raise InputError(f"a game may have at most {most} {what}s")
