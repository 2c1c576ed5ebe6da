"""The seam between the rules, which ask, and the players, who answer.

A game's `decisions.py` declares each decision with `decision` or `yes_or_no`. A phase calls the
result as a function, and does not know who answers:

1. The scripted player, which `script_for` attaches, answers first. It needs no list of options.
2. If answerers are seated for this side and kind of decision, the legal options are listed,
   unless none of them needs that. Each answerer in turn then sees the choice so far as a
   suggestion, and may pick another option.
3. The answer is checked, whoever gave it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ParamSpec, TypeVar

import numpy as np

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE, Code
from gcwsim.engine.fields import YES_NO, Field
from gcwsim.engine.instructions import call_at, put, seldom
from gcwsim.engine.jit.source import INLINING
from gcwsim.engine.kernel import apart, inlined, kernel
from gcwsim.engine.state import MAX_OPTION_FIELDS, MAX_OPTIONS, SharedState

Question = ParamSpec("Question")
Script = TypeVar("Script", bound=Callable[..., Any])

END_OF_TURN = NONE
"""Stands for the kind of decision when answerers are called to review a turn."""
PADDING = (NONE,) * MAX_OPTION_FIELDS


class Unanswered(RuntimeError):
    """An answerer failed. Its own exception cannot cross compiled code."""


@dataclass(frozen=True)
class Declaration:
    kind: Code
    meaning: str
    about: Sequence[Field]
    """Names the leading arguments of the question, after the side."""
    option: Sequence[Field]
    """The fields of an answer, then any that only describe the option."""
    attach: Callable[[Callable[..., Any]], None]


DECLARATIONS: dict[Callable[..., Any], Declaration] = {}
"""By the function that a phase calls."""


@kernel
def require(legal: bool) -> None:
    if seldom(not legal):
        raise AssertionError("a policy made an illegal choice")


@kernel
def offer(game: SharedState, fields: tuple[int, ...]) -> None:
    """List one legal option of the decision in hand."""
    seam = game.seam
    if seam.option_count == MAX_OPTIONS:
        raise OverflowError("a decision has more options than the list holds")
    put(seam.options, seam.option_count, 0, fields)
    seam.option_count += 1


def decision(
    kind: Code,
    answer: Sequence[Field],
    check: Callable[..., bool],
    about: Sequence[Field] = (),
    details: Sequence[Field] = (),
) -> Callable[[Callable[Question, None]], Callable[Question, Any]]:
    """Declare a decision, on the function that offers its legal options.

    That function takes the game, the side that decides, and then integers. The result takes the
    same, and returns an answer: an integer if `answer` has one field, or a tuple of up to five.
    `check(game, answer, side, ...)` says whether an answer is legal, without listing the options.
    """
    return lambda lister: _declare(kind, lister, kernel(lister), check, about, answer, details)


def yes_or_no(
    kind: Code, about: Sequence[Field] = ()
) -> Callable[[Callable[Question, None]], Callable[Question, bool]]:
    """Declare a decision whose two answers are always legal, on a function with no body."""
    yes = (Field("yes", YES_NO),)
    return lambda signature: _declare(kind, signature, None, None, about, yes, ())


def script_for(ask: Callable[..., Any]) -> Callable[[Script], Script]:
    """Make a kernel the scripted players' answer to a decision. It takes the same arguments."""

    def attach(script: Script) -> Script:
        DECLARATIONS[ask].attach(script if script in INLINING else kernel(script))
        return script

    return attach


def _declare(
    kind: Code,
    declared: Callable[..., None],
    list_options: Any,
    check: Any,
    about: Sequence[Field],
    answer: Sequence[Field],
    details: Sequence[Field],
) -> Any:
    script: Any = None
    code, width = int(kind), len(answer)
    fields: Any = 0 if width == 1 else slice(width)
    padded: Any = _padded_number if width == 1 else _padded
    unanswered = PADDING[fields]

    def ask(game: SharedState, *question: int) -> Any:
        choice = unanswered
        if not seldom(has(game.seam.unscripted[question[0]], code)):
            choice = script(game, *question)
        if seldom(has(game.seam.passed_on[question[0]], code)):
            choice = ask_others(game, choice, *question)
        require(check(game, choice, *question))
        return choice

    @apart
    def ask_others(game: SharedState, scripted: Any, *question: int) -> Any:
        game.seam.option_count = 0
        if has(game.seam.listed[question[0]], code):
            list_options(game, *question)
        return _pass_on(game, code, _padded(question), padded(scripted), width)[fields]

    def ask_yes_or_no(game: SharedState, *question: int) -> bool:
        is_scripted = not seldom(has(game.seam.unscripted[question[0]], code))
        yes = is_scripted and script(game, *question)
        if seldom(has(game.seam.passed_on[question[0]], code)):
            return _pass_on_yes(game, code, _padded(question), yes)
        return yes

    def attach(function: Callable[..., Any]) -> None:
        nonlocal script
        script = function

    asking: Any = ask if list_options else ask_yes_or_no
    # Compiled functions are told apart by name.
    asking.__name__ = asking.__qualname__ = f"ask_{declared.__name__}"
    ask_others.__name__ = ask_others.__qualname__ = f"ask_others_{declared.__name__}"
    meaning = asking.__doc__ = declared.__doc__ or ""
    DECLARATIONS[asking] = Declaration(kind, meaning, about, (*answer, *details), attach)
    return inlined(asking)


@inlined
def _padded(values: tuple[int, ...]) -> tuple[int, ...]:
    return (values + PADDING)[:MAX_OPTION_FIELDS]


@inlined
def _padded_number(value: int) -> tuple[int, ...]:
    return _padded((np.int64(value),))  # type: ignore[arg-type]


@apart
def _pass_on_yes(game: SharedState, kind: int, question: tuple[int, ...], yes: bool) -> bool:
    seam = game.seam
    seam.option_count, seam.options[0, 0], seam.options[1, 0] = 2, False, True
    return _pass_on(game, kind, question, _padded_number(int(yes)), 1)[0] == 1


@apart
def _pass_on(
    game: SharedState, kind: int, question: tuple[int, ...], scripted: tuple[int, ...], width: int
) -> tuple[int, ...]:
    """The option that the last answerer picks."""
    seam, side = game.seam, question[0]
    seam.suggested = 0
    for index, value in enumerate(question):
        seam.question[index] = value
    if not has(seam.unscripted[side], kind):
        seam.suggested = index_of(game, scripted, width)
    consult(game, side, kind)
    row, options = seam.suggested, seam.options
    return options[row, 0], options[row, 1], options[row, 2], options[row, 3], options[row, 4]


@kernel
def consult(game: SharedState, side: int, kind: int) -> None:
    """Let each answerer in turn change the option that is suggested."""
    seam = game.seam
    seam.kind = kind
    for index in range(seam.answerer_count):
        if has(seam.answerers[index].kinds[side], kind):
            seam.suggested = _call(game, index)
    require(0 <= seam.suggested < seam.option_count)


@kernel
def index_of(game: SharedState, answer: tuple[int, ...], width: int) -> int:
    """Where an answer of so many fields is among the options. With none listed, it is the first."""
    if not game.seam.option_count:
        offer(game, answer)
        return 0
    for row in range(game.seam.option_count):
        same = 0
        for index in range(width):
            same += game.seam.options[row, index] == answer[index]
        if same == width:
            return row
    raise AssertionError("a policy made an illegal choice")


@kernel
def _call(game: SharedState, index: int) -> int:
    """An answerer returns its option plus 1, since one that fails returns 0 or less."""
    answerer = game.seam.answerers[index]
    reply = call_at(answerer.address, game.seam.address, answerer.memory)
    if reply <= 0:
        game.seam.failed = answerer.address
        raise Unanswered("a player failed to answer")
    return reply - 1


@kernel
def review_turn(game: SharedState) -> None:
    """Show the end of a turn, or of the set-up, to the answerers that learn from it."""
    game.seam.kind = END_OF_TURN
    for index in range(game.seam.answerer_count):
        if game.seam.answerers[index].reviews:
            _call(game, index)
