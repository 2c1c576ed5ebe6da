"""Running a game's file, and the files beside it that it imports, always as they now stand."""

import ast
import hashlib
import importlib
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from importlib.abc import MetaPathFinder
from importlib.machinery import ModuleSpec, PathFinder, SourceFileLoader
from importlib.util import decode_source, spec_from_file_location
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any

from gcwsim.errors import InputError
from gcwsim.kit.guards import WHILE_DECLARING, Guarding
from gcwsim.tables.text import MOST_TEXT_BYTES, read_bytes

MAIN = "gcwsim_game"
"""The module's name while a game's file runs."""

_importing = threading.RLock()


@dataclass(eq=False)
class Script(MetaPathFinder):
    """A game's code: a file, or with `module` one that is installed."""

    path: Path
    module: str = ""
    sources: dict[str, str] = field(default_factory=dict)
    """The text of each file that was run, by its full path."""
    loops: list[tuple[str, int]] = field(default_factory=list)
    """The file and line of each loop, by the number that its guard raises."""

    def __post_init__(self) -> None:
        self.folder = self.path.absolute().parent

    @property
    def digest(self) -> str:
        """Comments, docstrings and layout do not count."""
        texts = sorted(map(_bare_code, self.sources.values()))
        return hashlib.sha256(repr(texts).encode()).hexdigest()[:16]

    @contextmanager
    def running(self) -> Iterator[ModuleType]:
        """Python's own caches would miss an edit, so its modules are hidden meanwhile."""
        with _importing:
            hidden = self._withdrawn()
            sys.meta_path.insert(0, self)
            importlib.invalidate_caches()
            try:
                yield importlib.import_module(self.module or MAIN)
            finally:
                sys.meta_path.remove(self)
                self._withdrawn()
                sys.modules |= hidden

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if not self._owns(name):
            return None
        if name == MAIN:
            loader = _Loader(name, str(self.folder / self.path.name), self)
            return spec_from_file_location(name, loader=loader)
        spec = PathFinder.find_spec(name, path or (None if self.module else [str(self.folder)]))
        if spec and spec.origin and isinstance(spec.loader, SourceFileLoader):
            spec.loader = _Loader(name, spec.origin, self)
            return spec
        return spec if spec and spec.origin is None else None  # a folder with no __init__.py

    def _owns(self, name: str) -> bool:
        top = name.partition(".")[0]
        if self.module:
            return top == self.module.partition(".")[0]
        if top in ("gcwsim", *sys.stdlib_module_names):
            return False
        is_beside = (self.folder / f"{top}.py").exists() or any((self.folder / top).glob("*.py"))
        return is_beside or name == MAIN

    def _withdrawn(self) -> dict[str, ModuleType]:
        tops = set(filter(self._owns, {name.partition(".")[0] for name in list(sys.modules)}))
        names = [name for name in list(sys.modules) if name.partition(".")[0] in tops]
        return {name: sys.modules.pop(name) for name in names}


def _bare_code(text: str) -> str:
    tree = ast.parse(text)
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return ast.unparse(tree)


class _Loader(SourceFileLoader):
    def __init__(self, name: str, path: str, script: Script) -> None:
        super().__init__(name, path)
        self.script = script

    def exec_module(self, module: ModuleType) -> None:
        vars(module).update(WHILE_DECLARING)
        super().exec_module(module)

    def get_code(self, fullname: str) -> CodeType:
        if len(data := read_bytes(Path(self.path), MOST_TEXT_BYTES)) > MOST_TEXT_BYTES:
            raise InputError(f"{self.path} is over the limit of 1 MB for a text file")
        self.script.sources[self.path] = decode_source(data)
        tree = ast.parse(data, self.path)
        for node in tree.body:
            if isinstance(node, ast.FunctionDef):
                Guarding(self.path, self.script.loops).visit(node)
        return compile(tree, self.path, "exec", dont_inherit=True)
