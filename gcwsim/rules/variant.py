"""Writing a new rules file, with every value of its base in a comment, ready to be changed."""

import textwrap
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.folders import check_free
from gcwsim.rules.boards import inherited
from gcwsim.rules.entries import is_under, reason, table_mark, toml_key, toml_text
from gcwsim.rules.marks import EDITED, Mark
from gcwsim.rules.revisions import GIT
from gcwsim.rules.ruleset import Rules
from gcwsim.shell import as_argument, path_from, quoted
from gcwsim.tables.writer import to_workbook
from gcwsim.writing import write_whole

WIDTH = 100
HEADER = """\
## A variant: it holds only what differs from the rules that it extends.
##
## A line with one # shows a value as it stands. To change it, delete the # and edit the value.
## A list or a table's grid is replaced whole, so delete the # from all of its lines.
## Values in braces are merged: to switch one off, write false or 0 rather than deleting it.
## Each value is marked printed (on the chart sheet), reported (from public descriptions), assumed
## (gcwsim's own choice) or declared (in your game's file). Whatever you change is marked edited.
##
##   gcwsim rules {name} --changes
##   gcwsim tables {name}
##   gcwsim compare {extends} {name}
"""


def write_variant(
    path: Path, rules: Rules, parent: Rules, extends: str, *, workbook: bool, overwrite: bool
) -> list[Path]:
    """Write `rules` as changes to `parent`, whose built-in name or file is `extends`."""
    is_toml = path.suffix.lower() == ".toml"
    if not is_toml and path.suffix.lower() != ".xlsx":
        hint = (
            "; for .ods, save the .xlsx file so from your spreadsheet"
            if path.suffix == ".ods"
            else ""
        )
        raise InputError(f"{path}: the name of a new rules file ends in .toml or .xlsx{hint}")
    if extends.startswith(GIT):
        raise InputError(f"a rules file cannot extend {extends}; check that revision out first")
    book = path.with_suffix(".xlsx") if workbook and is_toml else None
    check_free([path, book] if book else [path], overwrite, rules.inputs | parent.inputs)
    extends = parent.name if parent.parent is None else path_from(path.parent, Path(extends))
    if is_toml:
        text = variant_text(rules, parent, extends, path.name, book.name if book else "")
        files = {path: text.encode()} | ({book: to_workbook(rules.tables)} if book else {})
    else:
        from gcwsim.rules.workbook.writer import to_rules_workbook

        files = {path: to_rules_workbook(rules, extends)}
    write_whole(files)
    return list(files)


def variant_text(rules: Rules, parent: Rules, extends: str, name: str, workbook: str = "") -> str:
    mine, theirs = rules.values.model_dump(), inherited(rules, parent)
    brief = rules.values.model_dump(exclude_defaults=True)
    plugin = f" --plugin {_word(rules.schema.file)}" if rules.schema.file else ""
    names = {"name": _word(name) + plugin, "extends": _word(extends)}
    lines = [HEADER.format(**names), f"extends = {toml_text(extends)}", ""]
    # TOML wants the bare keys before the first section.
    for key in sorted(mine, key=lambda key: isinstance(mine[key], dict)):
        if isinstance(mine[key], dict):
            lines += ["", *_remark(rules.marks.get(key)), f"[{toml_key(key)}]"]
            for inner, value in mine[key].items():
                is_live = value != theirs.get(key, {}).get(inner)
                # Maps merge, so a change back to a default must be spelt out.
                if not (is_live and isinstance(value, dict)):
                    value = brief.get(key, {}).get(inner, value)
                lines += _value(rules, [key, inner], [inner], value, is_live)
        else:
            lines += _value(rules, [key], [key], mine[key], mine[key] != theirs[key])
    if rules.tables:
        lines += [*_tables(rules, parent, workbook), *_cells(rules)]
    return "\n".join(lines) + "\n"


def _word(name: str) -> str:
    """A file's name in a command, within a comment of one line."""
    return quoted(as_argument("".join(each if each.isprintable() else " " for each in name)))


def _value(
    rules: Rules, path: list[str], written: list[str], value: Any, is_live: bool
) -> Iterator[str]:
    key = ".".join(path)
    if value is None:
        return
    is_edited = rules.parent and any(
        is_under(change.key, key) for change in rules.changes(rules.base)
    )
    yield from _remark(Mark(EDITED) if is_edited else rules.marks.get(key))
    line = f"{toml_key(*written)} = {toml_text(value)}"
    has_marks = any(marked.startswith(f"{key}.") for marked in rules.marks)
    if isinstance(value, dict) and value and (has_marks or len(line) > 2 * WIDTH):
        for inner, part in value.items():
            yield from _value(rules, [*path, inner], [*written, inner], part, is_live)
    elif isinstance(value, list) and len(line) > WIDTH and isinstance(value[0], dict | list):
        items = [f"  {toml_text(item)}," for item in value]
        yield from _lines([f"{toml_key(*written)} = [", *items, "]"], is_live)
    else:
        yield from _lines([line], is_live)


def _tables(rules: Rules, parent: Rules, workbook: str) -> Iterator[str]:
    yield '\n## A table is a text grid, a file beside this one such as "my-table.csv", or one sheet'
    yield '## of a workbook such as "tables.xlsx#sheet".\n[tables]'
    for name, grid in rules.tables.items():
        yield from _remark(table_mark(rules, name))
        if workbook:
            yield f"{name} = {toml_text(f'{workbook}#{name}')}"
        elif "'''" in grid.to_text():
            yield from _lines(
                [f"{name} = {toml_text(grid.to_text())}"], grid != parent.tables[name]
            )
        else:
            lines = [f"{name} = '''", *grid.to_text().splitlines(), "'''"]
            yield from _lines(lines, grid != parent.tables[name])


def _cells(rules: Rules) -> Iterator[str]:
    name, grid = next(iter(rules.tables.items()))
    address = f"{name}.{grid.columns[0]}.{grid.rows[0]}"
    yield "\n## Single cells, as table.column.roll. They are applied after the tables.\n[cells]"
    yield f"# {toml_text(address)} = {toml_text(grid.cells[0][0])}"


def _remark(mark: Mark | None) -> list[str]:
    text = f"{mark.kind}: {reason(mark)}".strip(": ") if mark else ""
    return textwrap.wrap(text, WIDTH, initial_indent="## ", subsequent_indent="##   ")


def _lines(lines: list[str], is_live: bool) -> list[str]:
    return lines if is_live else [f"# {line}" for line in lines]
