"""Policies written in Python, which the compiled game calls back at each of their decisions."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from gcwsim.errors import InputError
from gcwsim.players.policy import STANDARD, Chooser, PolicySource, PythonPolicy


@dataclass(frozen=True, repr=False)
class Decision:
    """What a Python policy is asked. All of it is read-only.

    Attributes
    ----------
    kind : str
        Such as "attack" or "move". docs/python-policies.md lists each game's kinds.
    side : str
        The side that decides.
    about : mapping
        What the decision concerns, such as `about.unit` or `about.region`.
    options : tuple
        The legal answers, each with named fields, such as `option.table`.
    suggested
        The one of `options` that the base policy would take.
    game, turn : int
        The game's number in its run, and the turn being played.
    position : mapping
        What is on the table: `position.units`, `position.scores` and so on.
    """

    kind: str
    side: str
    about: Mapping[str, Any]
    options: tuple[Any, ...]
    suggested: Any
    game: int
    turn: int
    _describe: Callable[[], Any]

    @cached_property
    def position(self) -> Any:
        return self._describe()

    def __repr__(self) -> str:
        return f"<Decision '{self.kind}' for {self.side}, {self.when}: {len(self.options)} options>"

    @property
    def when(self) -> str:
        return f"in game {self.game}, turn {self.turn}"


def python_policy(
    choose: Callable[[Decision], Any],
    base: PolicySource = STANDARD,
    kinds: Iterable[str] | None = None,
) -> PythonPolicy:
    """Make a policy out of a Python function. Nothing is compiled for it.

    Parameters
    ----------
    choose : function
        Takes a `Decision`, and returns one of its `options`, or None to leave the choice to `base`.
        It is not called where there is only one option. Games are played in no fixed order, so a
        seed gives the same games only if the answer depends on the decision alone.
    base : name, path, mapping or policy
        Suggests an answer to every decision, and takes those that `choose` does not.
    kinds : list of str, optional
        The kinds of decision to ask about. By default all of them, which is much slower.

    Returns
    -------
    A policy, to give for a side wherever `policies` are taken.

    Examples
    --------
    >>> import gcwsim
    >>> def civic_action_only(decision):
    ...     return next((option for option in decision.options if option.table == "civic"), None)
    >>> gentle = gcwsim.python_policy(civic_action_only, kinds=["attack"])
    >>> run = gcwsim.simulate("greece", games=5, policies={"government": gentle})
    >>> set(run.conflicts.query("attacker == 'government'")["table"])
    {'civic'}
    """
    if not callable(choose):
        raise InputError(f"choose must be a function that takes a decision, not {choose!r}")
    if not isinstance(kinds, Iterable | None):
        raise InputError(f"kinds must be a list of names, such as ['attack'], not {kinds!r}")
    named = None if kinds is None else (kinds,) if isinstance(kinds, str) else tuple(kinds)
    return PythonPolicy(Chooser(getattr(choose, "__name__", "python"), choose, named), base)


def answer(chooser: Chooser, decision: Decision) -> int:
    """The index of the option that the user's function picks."""
    asked = f"a decision of kind '{decision.kind}' for {decision.side}, {decision.when}"
    try:
        choice = chooser.choose(decision)
    except Exception as error:
        error.add_note(f"The Python policy '{chooser.name}' raised this at {asked}.")
        raise
    choice = decision.suggested if choice is None else choice
    for index, option in enumerate(decision.options):
        if option is choice:
            return index
    if isinstance(choice, Mapping) and choice in decision.options:
        return decision.options.index(choice)
    code = getattr(chooser.choose, "__code__", None)
    where = f" ({code.co_filename}, line {code.co_firstlineno})" if code else ""
    raise InputError(
        f"the Python policy '{chooser.name}'{where} gave an illegal answer to {asked}: "
        f"{choice!r} is not one of decision.options. Return one of them, such as "
        f"{decision.suggested!r}, or None"
    )
