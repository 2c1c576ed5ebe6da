"""Telling an author what is wrong, by file and line, in a few plain lines."""

import ast
import builtins
import os
import re
import traceback
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext
from numbers import Real
from types import FunctionType, ModuleType
from typing import Any

import numpy as np

from gcwsim.engine.codes import CodeType
from gcwsim.engine.jit.arguments import unpacked
from gcwsim.engine.kernel import Entry
from gcwsim.engine.output import Output
from gcwsim.engine.seam import Unanswered
from gcwsim.errors import InputError, suggest
from gcwsim.kit.guards import MOST_ROUNDS, returns_a_value
from gcwsim.kit.script import Script

NUMBERS_ONLY = "A game's functions work only with numbers, tuples, and the fields of the game."
NOT_COMPILED: dict[Any, str] = {
    (ast.List, ast.ListComp): "a list cannot be compiled: use a tuple, or an array in Position",
    (ast.Dict, ast.DictComp): "a dict cannot be compiled: use a tuple, or an array in Values",
    (ast.Set, ast.SetComp): "a set cannot be compiled: use a tuple",
    (ast.GeneratorExp, ast.Yield, ast.YieldFrom): "a generator cannot be compiled: use a loop",
    (ast.Lambda, ast.FunctionDef, ast.ClassDef): "declare this at the top level of the file",
    (ast.Global, ast.Nonlocal): "a global cannot change: keep it in Position",
    (ast.Import, ast.ImportFrom): "import at the top of the file",
    (ast.Try, ast.With, ast.Match): "this statement cannot be compiled: use `if`",
}
TEXT = "a string cannot be compiled: declare some Names, and use those"
PLAIN_BUILTINS = {"abs", "bool", "divmod", "enumerate", "float", "int", "len", "max", "min"}
PLAIN_BUILTINS |= {"pow", "range", "round", "sum", "zip"}


def at(script: Script, file: str, line: int, problem: str) -> str:
    name = script.path.parent / os.path.relpath(file, script.folder)
    quoted = script.sources.get(file, "").split("\n")[line - 1 : line]
    return "\n    ".join([f"{name}, line {line}: {problem}", *filter(None, map(str.strip, quoted))])


def blame(script: Script, error: BaseException, when: str = "") -> InputError:
    """The error, placed at the last line of the author's that led to it."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(f.filename, f.lineno or 0) for f in frames if f.filename in script.sources]
    problem = str(error)
    if not (problem and isinstance(error, IndexError | OverflowError | ValueError | InputError)):
        problem = f"{type(error).__name__}: {problem}".rstrip(": ")
    if isinstance(error, SyntaxError):
        places, problem = [(error.filename or str(script.path), error.lineno or 1)], error.msg
    elif isinstance(error, TimeoutError):
        places = [script.loops[error.args[0]]]
        problem = f"this loop went round {MOST_ROUNDS:,} times, so the turn may never end"
    elif isinstance(error, OverflowError) and "a turn has" in problem:
        problem += ", so it may never end"
    elif isinstance(error, ZeroDivisionError | FloatingPointError):
        problem = "division by zero"
    elif field := re.match(r"\w+\.(\w+)\b", problem if isinstance(error, InputError) else ""):
        places = places or _declaring(script, field[1])
    problem += when
    return InputError(at(script, *places[-1], problem) if places else f"{script.path}: {problem}")


def _declaring(script: Script, field: str) -> list[tuple[str, int]]:
    """The first line of a class that gives this field, if there is one."""
    return [
        (file, line.lineno)
        for file, text in script.sources.items()
        for node in ast.walk(ast.parse(text))
        if isinstance(node, ast.ClassDef)
        for line in node.body
        if re.match(rf"{field} ?[:=]", ast.unparse(line))
    ][:1]


def uncompilable(script: Script, functions: Collection[Any]) -> Iterator[str]:
    """What these functions hold that no kernel may, found by reading them."""
    for file, text in script.sources.items():
        own = {f.__code__.co_name: f for f in functions if f.__code__.co_filename == file}
        defined = [node for node in ast.parse(text).body if isinstance(node, ast.FunctionDef)]
        by_line = dict(_wrong_returns(defined))
        for node in (node for node in defined if node.name in own):
            for line, problem in (each for s in node.body for each in _slips(s, own[node.name])):
                by_line.setdefault(line, problem)
        yield from (at(script, file, *each) for each in sorted(by_line.items()))


def _wrong_returns(defined: Sequence[ast.FunctionDef]) -> Iterator[tuple[int, str]]:
    nodes = [node for function in defined for node in ast.walk(function)]
    discarded = {node.value for node in nodes if isinstance(node, ast.Expr | ast.Return)}
    calls = [node for node in nodes if isinstance(node, ast.Call) and node not in discarded]
    used = {ast.unparse(call.func) for call in calls}
    for function in defined:
        roles = {re.sub(r".*?\.(\w+).*", r"\1", ast.unparse(d)) for d in function.decorator_list}
        if roles & {"decision", "yes_or_no"}:
            if returns_a_value(function):
                yield function.lineno, "a decision returns nothing: answer it with a `standard`"
        elif (function.name in used or "standard" in roles) and not returns_a_value(function):
            yield function.lineno, f"what {function.name} gives is used, but it has no return"


def _slips(node: Any, function: Any) -> Iterator[tuple[int, str]]:
    is_text = isinstance(node, ast.JoinedStr) or isinstance(getattr(node, "value", 0), str | bytes)
    problem = next((why for kinds, why in NOT_COMPILED.items() if isinstance(node, kinds)), "")
    if isinstance(node, ast.Name) and node.id not in _locals_of(function):
        problem = _about_global(node.id, function)
    elif isinstance(node, ast.Compare) and re.search(r" is (not )?None$", ast.unparse(node)):
        problem = "nothing here is ever None: test with == NONE or != NONE"
    elif isinstance(node, ast.Attribute | ast.Subscript):
        path = ast.unparse(node)
        if isinstance(node.ctx, ast.Store) and re.match(r"(\w+\.)?rules\.", path):
            problem = "the rules cannot change in a game: keep this in Position"
        elif re.match(r"(np|numpy)\.random\b", path):
            problem = _about_global("random", function)
    elif isinstance(node, ast.AugAssign) and isinstance(node.op, ast.Div):
        problem = "" if isinstance(node.target, ast.Name) else "/= may leave a fraction: use //="
    if problem or is_text:
        yield node.lineno, problem or TEXT
        return
    # A docstring, an annotation and the message of an error are no part of the game.
    ignored = [getattr(node, name, None) for name in ("annotation", "msg", "exc")]
    for child in ast.iter_child_nodes(node):
        is_docstring = isinstance(node, ast.Expr) and isinstance(child, ast.Constant)
        if not is_docstring and not any(child is each for each in ignored):
            yield from _slips(child, function)


def _locals_of(function: Any) -> tuple[str, ...]:
    return (*function.__code__.co_varnames, *function.__code__.co_cellvars)


def _about_global(name: str, function: Any) -> str:
    found = function.__globals__.get(name)
    if name == "random" or getattr(found, "__module__", None) == "random":
        return "a seed must fix every game, so use roll or roll_on for anything random"
    if name in function.__globals__:
        if isinstance(found, ModuleType | FunctionType | CodeType) or _is_constant(found):
            return ""
        kind = type(found).__name__
        return f"{name} is a {kind} that cannot be compiled: use a tuple of numbers, or Values"
    if name == "print":
        return "print cannot be compiled: `gcwsim replay` tells every change to the position"
    if hasattr(builtins, name):
        return "" if name in PLAIN_BUILTINS else f"{name} cannot be compiled. {NUMBERS_ONLY}"
    known = [*function.__globals__, *_locals_of(function)]
    return f"nothing is named '{name}'{_nearest(name, known)}"


def _is_constant(value: Any) -> bool:
    if isinstance(value, tuple):
        return all(map(_is_constant, value))
    return isinstance(value, Real | np.ndarray | np.generic | None)


def _nearest(name: str, known: Collection[str]) -> str:
    hint = suggest(name, [each for each in known if each != name])
    return hint if "did you mean" in hint else ""


class CheckedEntry(Entry):
    """The batch loop of an author's game. Whatever goes wrong in it is traced to a line."""

    def __init__(
        self, function: Callable[..., int], script: Script, names: Collection[str]
    ) -> None:
        super().__init__(function)
        self.script, self.names = script, names

    def prepare(
        self, while_compiling: Callable[[], AbstractContextManager[Any]] = nullcontext
    ) -> None:
        try:
            super().prepare(while_compiling)
        except (InputError, OSError):
            raise
        except Exception as error:
            raise self._not_compiled(_in_words(error)) from None

    def _not_compiled(self, text: str) -> InputError:
        """numba tells only in words where it stopped, and tells the innermost place first."""
        text = re.sub(r"\x1b\[[0-9;]*m", "", text)
        problem = f"this cannot be compiled. {NUMBERS_ONLY}"
        for pattern, words in (
            (
                r"(?:attribute|KeyError:|AttributeError:) '?(\w+)",
                "there is no field or name '{0}' here{hint}",
            ),
            (r"Cannot resolve setattr: \(.*?\)\.(\w+) =", "there is no field '{0}' here{hint}"),
            (r"unexpected keyword", "no argument has that name; a decision's go by position"),
            (r"(?:missing|too many|multiple)[\w ]*argument[^\n]*", "in this call: {}"),
            (r"[Cc]annot unify|Can't unify", "a name or a result here holds two kinds of thing"),
            (
                r"wrong tuple length|failed to unpack",
                "this gives more or fewer numbers than are named",
            ),
            (r"NRT required", "this copies or makes a whole array: is an index missing?"),
            (r"function len>", "this has no len: count it in a loop"),
            (
                r"[gs]etitem",
                "this is no array, or no tuple of one kind of number, or its index is not whole",
            ),
            (r"recursion", "a function may not call itself: use a loop"),
        ):
            if found := re.search(pattern, text):
                named = found[found.lastindex or 0]
                problem = words.format(named, hint=_nearest(named, self.names))
                break
        files = {os.path.basename(file): file for file in self.script.sources}
        for name, line, other in re.findall(r'([^/\\\s"]+\.py)(?:", line (\d+)| \((\d+)\))', text):
            if name in files:
                return InputError(at(self.script, files[name], int(line or other), problem))
        return InputError(f"{self.script.path}: {problem}")

    def __call__(self, *arguments: Any) -> int:
        self.prepare()
        try:
            return super().__call__(*arguments)
        except (InputError, Unanswered):
            raise
        except Exception as error:
            game = unpacked(arguments[0])
            when = f", on turn {game.position.turn} of game {game.journal.number}"
            if not isinstance(error, TimeoutError):
                self.uncompiled(arguments[0], _only(arguments[1], game.journal.number))
            raise blame(self.script, error, when) from None

    def uncompiled(self, *arguments: Any) -> int:
        """Only Python knows the line that it is on. The dice are the same, so it fails alike."""
        game = unpacked(arguments[0])
        try:
            with np.errstate(over="ignore", divide="raise", invalid="raise"):
                return self.function(_Checked(game, "game"), arguments[1])
        except (InputError, Unanswered):
            raise
        except Exception as error:
            when = f", on turn {game.position.turn} of game {game.journal.number}"
            raise blame(self.script, error, when) from None


def _in_words(error: Exception) -> str:
    """For some errors numba gives no place, but its frames still hold the line in hand."""
    frames = (frame for frame, _ in traceback.walk_tb(error.__traceback__))
    places = [getattr(frame.f_locals.get("self"), "loc", "") for frame in frames]
    return "\n".join([f"{type(error).__name__}: {error}", *map(str, reversed(places))])


def _only(out: Output, number: int) -> Output:
    chosen = out.numbers == number
    return out._replace(numbers=out.numbers[chosen], keep=out.keep[chosen])


class _Checked:
    """A part of the state that refuses an index below 0, as compiled code does."""

    def __init__(self, held: Any, name: str) -> None:
        vars(self).update(_held=held, _name=name)

    def __getattr__(self, name: str) -> Any:
        found = getattr(self._held, name)
        is_authors = self._name != "game" or name in ("position", "rules")
        is_whole = isinstance(found, np.ndarray | np.void)
        return _Checked(found, name) if is_authors and is_whole else found

    def __setattr__(self, name: str, value: Any) -> None:
        setattr(self._held, name, value)

    def __len__(self) -> int:
        return len(self._held)

    def __getitem__(self, index: Any) -> Any:
        found = self._held[self._within(index)]
        return _Checked(found, self._name) if isinstance(found, np.ndarray | np.void) else found

    def __setitem__(self, index: Any, value: Any) -> None:
        self._held[self._within(index)] = value

    def _within(self, index: Any) -> Any:
        indices = index if isinstance(index, tuple) else (index,)
        for each, size in zip(indices, self._held.shape, strict=False):
            if not isinstance(each, slice) and not 0 <= each < size:
                span = f"there, {self._name} runs from 0 to {size - 1}"
                raise IndexError(f"index {int(each)} is out of range: {span}")
        return index
