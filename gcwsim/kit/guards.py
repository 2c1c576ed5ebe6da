"""Checks that are written into an author's functions, for slips that compiled code would hide."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from gcwsim.engine.instructions import from_zero, whole
from gcwsim.engine.kernel import kernel

MOST_ROUNDS = 100_000
"""Of any one loop. Compiled code is deaf to Ctrl-C, so a loop must not be endless."""
COUNTING = """{name} = 0
{name} += 1
if {name} > {most}:
    raise TimeoutError({loop})
"""


@kernel
def _no_return(_: int) -> None:
    raise ValueError("this function reached its end with no return, though it has one elsewhere")


IN_PLAY: dict[str, Callable[[Any], Any]] = {
    "_whole": whole,
    "_from_zero": from_zero,
    "_no_return": _no_return,
}
WHILE_DECLARING = dict.fromkeys(IN_PLAY, lambda given: given)
"""A function that only helps to declare the game is ordinary Python."""


def returns_a_value(function: ast.FunctionDef) -> bool:
    return any(isinstance(node, ast.Return) and node.value for node in ast.walk(function))


@dataclass
class Guarding(ast.NodeTransformer):
    path: str
    loops: list[tuple[str, int]]

    def visit_FunctionDef(self, function: ast.FunctionDef) -> ast.FunctionDef:
        self.generic_visit(function)
        if returns_a_value(function):
            check = _through("_no_return", ast.copy_location(ast.Constant(0), function))
            function.body.append(ast.copy_location(ast.Expr(check), function))
        return function

    def visit_While(self, loop: ast.While | ast.For) -> list[ast.stmt]:
        """Each loop counts its rounds. It raises its own number, so a comment changes no code."""
        self.generic_visit(loop)
        name = f"_rounds_{len(self.loops)}"
        text = COUNTING.format(name=name, most=MOST_ROUNDS, loop=len(self.loops))
        start, *checks = added = ast.parse(text).body
        for node in (node for statement in added for node in ast.walk(statement)):
            ast.copy_location(node, loop.test if isinstance(loop, ast.While) else loop.target)
        self.loops.append((self.path, loop.lineno))
        loop.body[:0] = checks
        return [start, loop]

    visit_For = visit_While  # type: ignore[assignment]

    def visit_Assign(self, node: ast.Assign | ast.AugAssign) -> ast.stmt:
        """The position holds whole numbers, and would drop a fraction."""
        self.generic_visit(node)
        for target in node.targets if isinstance(node, ast.Assign) else [node.target]:
            several = isinstance(target, ast.Tuple)
            targets = target.elts if isinstance(target, ast.Tuple) else [target]
            values = getattr(node.value, "elts", []) if several else [node.value]
            checked = [
                _through("_whole", value)
                if isinstance(to, ast.Attribute | ast.Subscript)
                else value
                for to, value in zip(targets, values, strict=False)
            ]
            if several:
                values[: len(checked)] = checked
            else:
                node.value = checked[0]
        return node

    visit_AugAssign = visit_Assign

    def visit_Subscript(self, node: ast.Subscript) -> ast.expr:
        """As an index, `NONE` would count from the end."""
        self.generic_visit(node)
        if isinstance(node.slice, ast.Tuple):
            node.slice.elts = [*map(_as_index, node.slice.elts)]
        else:
            node.slice = _as_index(node.slice)
        return node


def _as_index(index: ast.expr) -> ast.expr:
    is_plain = isinstance(index, ast.Slice | ast.Constant | ast.Starred)
    return index if is_plain else _through("_from_zero", index)


def _through(check: str, value: ast.expr) -> ast.expr:
    name = ast.copy_location(ast.Name(check, ast.Load()), value)
    return ast.copy_location(ast.Call(name, [value], []), value)
