"""An author's decisions, with the `random`, `passive` and `standard` answers to them."""

from collections.abc import Callable
from typing import Any

from gcwsim.engine.bits import has
from gcwsim.engine.codes import NONE, Style
from gcwsim.engine.dice import pick
from gcwsim.engine.instructions import put
from gcwsim.engine.kernel import apart, kernel
from gcwsim.engine.log import log
from gcwsim.engine.seam import consult
from gcwsim.kit.state import DECISIONS, FIRST_DECISION_EVENT, MOST_FIELDS, State
from gcwsim.kit.verbs import check_field, check_side, offer

ABOUT, ANSWER = 0, 1
"""The rows of `Kit.question`."""


def asker(
    kind: int, offer_options: Any, answers: int, is_yes_or_no: bool
) -> tuple[Callable[..., Any], Callable[[Any], None]]:
    """The function that asks a decision, and one that gives it the standard player's answer."""
    standard: Any = _no_answer
    as_option: Any = _as_it_is
    has_standard = False
    fields: Any = 0 if answers == 1 else slice(answers)
    offered: Any = _no_and_yes if is_yes_or_no else offer_options
    result: Any = bool if is_yes_or_no else _as_it_is

    def ask(game: State, side: int, *about: int) -> Any:
        put(game.kit.question, ABOUT, 0, (side, *about))
        _open(game, side, kind, len(about))
        offered(game, side, *about)
        is_scripted = has_standard and game.policies[side].style == Style.WEIGHTED
        if is_scripted:
            put(game.kit.question, ANSWER, 0, as_option(standard(game, side, *about)))
        row = _choose(game, side, kind, is_scripted)
        return result(_row(game.seam.options, row)[fields])

    def attach(script: Any) -> None:
        nonlocal standard, as_option, has_standard
        standard, as_option, has_standard = script, _alone if answers == 1 else _as_it_is, True

    # Compiled functions are told apart by name.
    ask.__name__ = ask.__qualname__ = f"ask_{offer_options.__name__}"
    return kernel(ask), attach


@kernel
def _no_and_yes(game: State, *_: int) -> None:
    offer(game, 0)
    offer(game, 1)


@kernel
def _no_answer(game: State, *_: int) -> tuple[int]:
    return (NONE,)


@kernel
def _as_it_is(answer: Any) -> Any:
    return answer


@kernel
def _alone(answer: int) -> tuple[int]:
    return (answer,)


@kernel
def _row(rows: Any, at: int) -> tuple[int, ...]:
    first = rows[at, 0], rows[at, 1], rows[at, 2], rows[at, 3]
    return (*first, rows[at, 4], rows[at, 5], rows[at, 6])


@apart
def _open(game: State, side: int, kind: int, given: int) -> None:
    check_side(game, side)
    kit, seam = game.kit, game.seam
    decision = kit.decisions[kind]
    if given != decision.about:
        raise ValueError("a decision needs one number for each argument that it declares")
    for index in range(1 + given):
        seam.question[index] = kit.question[ABOUT, index]
    for index in range(given):
        check_field(decision.fields[index], seam.question[1 + index])
    kit.asking, seam.option_count = kind, 0


@apart
def _choose(game: State, side: int, kind: int, is_scripted: bool) -> int:
    """The row of the option that is taken. To forbid a decision leaves only its first option."""
    seam, policy = game.seam, game.policies[side]
    game.kit.asking, seam.suggested = NONE, 0
    if not seam.option_count:
        raise ValueError("this decision has no options: offer one to do nothing, or do not ask")
    if has(policy.forbidden, kind):
        seam.option_count = 1
    elif is_scripted:
        seam.suggested = _standard_row(game, kind)
    elif policy.style != Style.PASSIVE and not has(seam.unscripted[side], kind):
        seam.suggested = pick(game, side, kind, seam.option_count)
    if has(seam.passed_on[side], kind):
        consult(game, side, kind)
    game.journal.metrics[DECISIONS] += 1
    game.journal.metrics[DECISIONS + 1 + 2 * kind + side] += seam.suggested > 0
    if game.journal.logging and seam.option_count > 1:
        _log_choice(game, side, kind)
    return seam.suggested


@kernel
def _standard_row(game: State, kind: int) -> int:
    answers = game.kit.decisions[kind].answers
    for row in range(game.seam.option_count):
        same = 0
        for index in range(answers):
            same += game.seam.options[row, index] == game.kit.question[ANSWER, index]
        if same == answers:
            return row
    raise ValueError("the standard player's answer to this decision is not among its options")


@kernel
def _log_choice(game: State, side: int, kind: int) -> None:
    told, decision = game.kit.question, game.kit.decisions[kind]
    for index in range(MOST_FIELDS):
        answer = index - decision.about
        told[ANSWER, index] = game.seam.question[1 + index] if answer < 0 else 0
        if 0 <= answer < decision.answers:
            told[ANSWER, index] = game.seam.options[game.seam.suggested, answer]
    log(game, FIRST_DECISION_EVENT + kind, side, _row(told, ANSWER))
