"""Finding a rule set by name or path, and following its chain of `extends`."""

import os
from collections.abc import Iterable, Mapping
from copy import deepcopy
from dataclasses import replace
from pathlib import Path
from typing import Any, Protocol

from gcwsim.errors import InputError, suggest
from gcwsim.inputs import note_read, recording
from gcwsim.rules.boards import board_named, change_board, keys_given, read_board
from gcwsim.rules.draft import Draft, plain_value
from gcwsim.rules.files import is_file, locate, read_shipped
from gcwsim.rules.keys import flatten
from gcwsim.rules.limits import MAX_EXTENDS
from gcwsim.rules.revisions import GIT, at_revision, revision_and_file
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import BOARD, Schema
from gcwsim.rules.sources import Content, is_script, read_rules, refuse_script
from gcwsim.rules.validation import validate
from gcwsim.rules.workbook.book import Book
from gcwsim.rules.workbook.reader import read_changes

DROPS = "drops"
"""In a built-in rule set: the parts of the one that it extends which it does not have."""
RulesSource = str | os.PathLike[str] | Rules


class OwnGames(Protocol):
    """Designers' games, which `games/plugins.py` finds."""

    def from_file(self, path: Path) -> Schema: ...

    def named(self, name: str) -> Schema | None: ...


class Loader:
    def __init__(self, schemas: Iterable[Schema], own: OwnGames) -> None:
        self.schemas = {name: schema for schema in schemas for name in schema.rule_sets}
        self.own = own
        self._built_in: dict[tuple[Schema, str], Rules] = {}
        self._boards: dict[tuple[str, int], Rules] = {}

    def load(self, source: RulesSource, overrides: Mapping[str, Any]) -> Rules:
        with recording() as read:
            rules = self._load(source, overrides)
        return rules if rules.inputs == read else replace(rules, inputs=frozenset(read))

    def _load(self, source: RulesSource, overrides: Mapping[str, Any]) -> Rules:
        files: list[tuple[Path, Content]]
        if not isinstance(source, str | os.PathLike | Rules) or not isinstance(overrides, Mapping):
            raise InputError("give rules by name or path, and overrides as {key: value}")
        if isinstance(source, Rules):
            start, files = source, []
            note_read(*source.inputs)
        elif isinstance(source, str) and source.startswith(GIT):
            revision, file = revision_and_file(source)
            note_read(file)
            then = at_revision(lambda path: self.load(path, {}), revision, file)
            rules = self.load(replace(then, origin=(source, ())), overrides)
            return replace(rules, notes=tuple(dict.fromkeys((*then.notes, *rules.notes))))
        else:
            start, files = self._chain(os.fspath(source))
        if not files and not overrides:
            return start
        draft, base, given = Draft.of(start), start.base, start.given
        for path, content in reversed(files):
            if isinstance(content, Book):
                self._match_workbook(draft, content, base, given)
                draft.apply_workbook(content)
            else:
                draft.apply_file(content, path)
            given |= keys_given(draft, {})
            base = self._lay_board(draft, base, given)
        draft.apply_overrides(overrides)
        given |= keys_given(draft, overrides)
        base = self._lay_board(draft, base, given)
        rules = validate(draft, files[0][0].stem if files else start.name, base)
        rules = replace(rules, given=given)
        loaded, earlier = (str(files[0][0]), ()) if files else start.origin
        return replace(rules, origin=(loaded, (*earlier, *plain_value(overrides).items())))

    def files(self, source: str) -> list[Path]:
        """The user's files behind a rule set: its own, then each that it extends."""
        if source.startswith(GIT):
            raise InputError(f"a rules file cannot extend {source}; check that revision out first")
        return [path for path, _ in self._chain(source)[1]]

    def restore(self, data: Mapping[str, Any], schema: Schema | None = None) -> Rules:
        """Stored values lie over the built-in ones, so that keys added since get their defaults."""
        name = data["extends"]
        schema = schema or self.schema_named(name)
        base = self._board(self.built_in(schema, name), board_named(schema, data["values"]) or 0)
        draft = Draft.of(base)
        draft.apply_overrides(schema.upgrade(data["values"]))
        return validate(draft, data["name"], base)

    def schema_named(self, name: str) -> Schema:
        if schema := self.schemas.get(name) or self.own.named(name):
            return schema
        raise InputError(
            f"gcwsim does not know the game '{name}'. Install it, or give its file: as "
            f'--plugin {name}.py in a command, or to gcwsim.load("{name}.py") in Python'
        )

    def built_in(self, schema: Schema, name: str) -> Rules:
        if (schema, name) not in self._built_in:
            path = Path(schema.file) if schema.content else schema.folder / f"{name}.toml"
            content = schema.content or read_shipped(path)
            parent = content.get("extends")
            draft = Draft.of(self.built_in(schema, parent)) if parent else Draft(schema)
            for section, _, part in (key.partition(".") for key in content.get(DROPS, ())):
                del draft.data[section][part]
            draft.apply_file({key: each for key, each in content.items() if key != DROPS}, path)
            rules = validate(draft, name, None)
            self._built_in[schema, name] = replace(rules, origin=(schema.file or name, ()))
        return self._built_in[schema, name]

    def _board(self, base: Rules, number: int) -> Rules:
        """Another board of the same built-in rules."""
        default = self.built_in(base.schema, base.name)
        if number and (base.name, number) not in self._boards:
            self._boards[base.name, number] = read_board(default, number)
        return self._boards[base.name, number] if number else default

    def _lay_board(self, draft: Draft, base: Rules, given: frozenset[str]) -> Rules:
        """Put the board that a draft names under its edits, and return that as its base."""
        if draft.schema.boards and BOARD not in base.flat and BOARD not in given:
            draft.data[BOARD] = draft.schema.first_board
        number = board_named(draft.schema, draft.data)
        if number in (None, base.flat.get(BOARD)):
            return base
        chosen = self._board(base, number or 0)
        change_board(draft.data, base, chosen, given)
        return chosen

    def _match_workbook(self, draft: Draft, book: Book, base: Rules, given: frozenset[str]) -> None:
        """Give a draft the values of the board that a workbook was written from.

        A workbook shows every value, so its edits are what differs from that board. It is the one
        that the workbook names, unless that cell was changed since: then the other is the nearer.
        """

        def edits(values: dict[str, Any]) -> dict[str, Any]:
            return dict(flatten(read_changes(book, draft.schema, values, draft.tables)[0]))

        found = edits(draft.data) if draft.schema.boards else {}
        if BOARD in found and (number := board_named(draft.schema, found)) is not None:
            moved = deepcopy(draft.data)
            change_board(moved, base, self._board(base, number), given)
            draft.data = moved if len(edits(moved)) < len(found) else draft.data

    def _chain(self, source: str) -> tuple[Rules, list[tuple[Path, Content]]]:
        """The built-in rule set at the root, and the user's files from `source` down to it."""
        files: list[tuple[Path, Content]] = []
        if is_script(source):
            schema = self.own.from_file(Path(os.path.expanduser(source)))
            return self.built_in(schema, schema.game), files
        while source not in self.schemas:
            refuse_script(source, f"{files[-1][0]}: " if files else "")
            path = locate(files[-1][0].parent if files else Path(), source)
            if not is_file(path):
                name = source.strip().lower()
                if found := self.schemas.get(name) or self.own.named(source.strip()):
                    return self.built_in(found, name if name in self.schemas else found.game), files
                where = f"{files[-1][0]}: extends " if files else ""
                raise InputError(
                    f"{where}unknown rules '{source}': that is neither a built-in name nor a file"
                    + self._hint(source, path, is_extended=bool(files))
                )
            if any(path.samefile(seen) for seen, _ in files):
                cycle = " → ".join(str(seen) for seen in [*(seen for seen, _ in files), path])
                raise InputError(f"'extends' runs in a cycle: {cycle}")
            if len(files) == MAX_EXTENDS:
                raise InputError(f"{files[0][0]}: 'extends' goes more than {MAX_EXTENDS} deep")
            content = read_rules(path)
            files.append((path, content))
            source = content.extends if isinstance(content, Book) else content.get("extends", "")
            if not source or not isinstance(source, str):
                raise InputError(
                    f"{path}: begin the file, above any [section], with the rules that it changes, "
                    'as in extends = "'
                    f'{next(iter(self.schemas))}" (built in: {", ".join(self.schemas)})'
                )
        return self.built_in(self.schemas[source], source), files

    def _hint(self, source: str, path: Path, is_extended: bool) -> str:
        if is_file(Path(f"{path}.toml")):
            return f"; did you mean '{source}.toml'?"
        if is_file(script := Path(f"{path}.py")):
            plugin = f"add --plugin {script}"
            return f"; {plugin}" if is_extended else f"; give '{script}' instead, or {plugin}"
        hint = suggest(source, self.schemas)
        if is_extended and "did you mean" not in hint:
            return f"{hint}, or give the file of your own game with --plugin"
        return hint
