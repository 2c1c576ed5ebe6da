"""Commands that show rules and start a variant."""

import re
from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from typer import Argument, Option

from gcwsim.analysis.result import Listing
from gcwsim.cli import options as opt
from gcwsim.cli.output import Exit, print_json, print_listing, say
from gcwsim.errors import InputError, suggest
from gcwsim.folders import check_free
from gcwsim.shell import as_argument, command
from gcwsim.stats.figures import counted
from gcwsim.writing import write_whole

if TYPE_CHECKING:
    from gcwsim.rules.ruleset import Rules


def rules(
    source: opt.RulesArgument = opt.DEFAULT_RULES,
    changes: Annotated[
        bool, Option("--changes", help="Only what differs from the built-in rules.")
    ] = False,
    mark: Annotated[
        list[str] | None,
        Option("--mark", metavar="MARK", help="Only printed, reported, assumed or edited values."),
    ] = None,
    key: Annotated[
        list[str] | None, Option("--key", metavar="KEY", help="Only this key or section.")
    ] = None,
    table: Annotated[
        str | None,
        Option("--table", "--export", metavar="NAME", help="Export one table for a spreadsheet."),
    ] = None,
    out: Annotated[
        Path | None,
        Option(metavar="FILE", help="Export to .xlsx, .csv, .tsv or .md; .xlsx takes every table."),
    ] = None,
    force: opt.Force = False,
    sets: opt.Sets = None,
    as_json: opt.Json = False,
) -> None:
    """Check a rule set and list its values with their marks, or export its tables."""
    from gcwsim.rules import entries

    resolved = opt.load_rules(source, sets)
    if table or out:
        if changes or mark or key:
            raise InputError("--table and --out export whole tables; drop --changes, --mark, --key")
        _export(resolved, table, out, force, as_json)
        return
    keys = entries.select(resolved, key or (), [kind.lower() for kind in mark or ()])
    if changes:
        keys = [each for each in keys if resolved.mark(each).kind == "edited"]
    if as_json:
        print_json(entries.to_json(resolved, keys))
    elif changes:
        _print_changes(resolved, key or [])
    else:
        _print_values(resolved, keys)


def new(
    file: Annotated[
        Path,
        Argument(metavar="FILE", help="A variant as .xlsx or .toml, or a game of your own as .py."),
    ],
    extends: Annotated[
        str, Option("--extends", "--from", metavar="RULES", help="The rules that it changes.")
    ] = opt.DEFAULT_RULES,
    workbook: Annotated[
        bool, Option("--workbook", help="Keep a TOML file's tables in a workbook beside it.")
    ] = False,
    example: Annotated[
        str | None, Option(metavar="starter|pig", help="The game to copy into a .py file.")
    ] = None,
    force: opt.Force = False,
    sets: opt.Sets = None,
    as_json: opt.Json = False,
) -> None:
    """Write a variant to edit, as a workbook or TOML, or a small game to make your own."""
    if example or file.suffix.lower() == ".py":
        if file.suffix.lower() != ".py" or extends != opt.DEFAULT_RULES or workbook or sets:
            raise InputError("a game is a .py file, and takes no --extends, --workbook or --set")
        _new_game(file, example or "starter", force, as_json)
        return

    from gcwsim.games import load
    from gcwsim.rules.variant import write_variant

    changed, parent = opt.load_rules(extends, sets), load(extends)
    written = write_variant(file, changed, parent, extends, workbook=workbook, overwrite=force)
    _tell_written(written, as_json)
    if not as_json:
        plugin = ["--plugin", changed.schema.file] if changed.schema.file else []
        check = command("rules", as_argument(file), *plugin, "--changes")
        say(f"After editing, check with: {check}")


def verify(
    rules: Annotated[str, Argument(metavar="FILE.py", help="A game's file, or any rules of it.")],
    games: Annotated[int, opt.count("Games for each pair of built-in players.")] = 1000,
    seed: opt.Seed = opt.DEFAULT_SEED,
    sets: opt.Sets = None,
    workers: opt.Workers = None,
    as_json: opt.Json = False,
) -> None:
    """Look for mistakes in a game's code. Exits 1 if a check fails."""
    from gcwsim.analysis.verify import verify

    found = verify(opt.load_rules(rules, sets), games, seed, workers=workers)
    if as_json:
        print_json(found.to_json())
    else:
        say(found.summary)
        print_listing(found.listing)
    raise typer.Exit(0 if found.passed else Exit.GATE_FAILED)


def _new_game(file: Path, example: str, force: bool, as_json: bool) -> None:
    from gcwsim.games import PLUGINS

    texts = {
        each.name.removesuffix(".py"): each
        for each in files("gcwsim.examples").iterdir()
        if not each.name.startswith("_")
    }
    if example.lower() not in texts:
        raise InputError(f"there is no example '{example}'{suggest(example, sorted(texts))}")
    PLUGINS.check_name(file)
    check_free([file], force)
    name = as_argument(file)
    plain = file.name if re.fullmatch(r"\w[\w.-]*", file.name) else "FILE.py"
    text = texts[example.lower()].read_text(encoding="utf-8").replace("FILE.py", plain)
    write_whole({file: text.encode()})
    _tell_written([file], as_json)
    if not as_json:
        say(f"To read one game of it: {command('replay', name)}")
        say(f"To play 10,000: {command('run', name)}")


def _export(rules: "Rules", name: str | None, out: Path | None, force: bool, as_json: bool) -> None:
    from gcwsim.tables.writer import to_csv, write_tables

    if name and name not in rules.tables:
        raise InputError(f"unknown table '{name}'{suggest(name, rules.tables)}")
    if out:
        write_tables({name: rules.tables[name]} if name else rules.tables, out, overwrite=force)
        _tell_written([out], as_json)
    elif name and as_json:
        grid = rules.tables[name]
        print_json({"table": name, "columns": grid.columns, "rows": grid.rows, "cells": grid.cells})
    elif name:
        print(to_csv(rules.tables[name]), end="")


def _tell_written(paths: list[Path], as_json: bool) -> None:
    if as_json:
        print_json({"written": paths})
    else:
        say("Wrote " + " and ".join(map(str, paths)))


def _print_changes(rules: "Rules", prefixes: list[str]) -> None:
    from gcwsim.rules.entries import is_under

    found = [
        edit
        for edit in rules.changes_in_words()
        if not prefixes
        or any(is_under(key, p) or is_under(p, key) for key in edit.keys for p in prefixes)
    ]
    say(f"{rules.name}: {counted(len(found), 'change', 'no')} from {rules.base.name}")
    for change in found:
        say(f"  {change}")


def _print_values(rules: "Rules", keys: list[str]) -> None:
    from gcwsim.rules.entries import entries, reason, table_mark, toml_text

    say(f"{rules.name}: {len(keys):,} of {len(rules.flat):,} values")
    last = None
    for entry in entries(rules, keys):
        if entry.mark != last:
            say(f"\n# {reason(entry.mark)}" if reason(entry.mark) else "")
        is_long = isinstance(entry.value, list) and any(isinstance(v, dict) for v in entry.value)
        for value in entry.value if is_long else [entry.value]:
            say(f"{entry.mark.kind:<9} {entry.key} {'has' if is_long else '='} {toml_text(value)}")
        last = entry.mark
    for name, grid in rules.tables.items():
        if cells := [key for key in keys if key.startswith(f"tables.{name}.")]:
            edited = [key for key in cells if rules.mark(key).kind == "edited"]
            note = "Edited: " + ", ".join(edited) if 0 < len(edited) <= 12 else ""
            header, *lines = grid.lines()
            title = f"tables.{name}: {grid.title} ({table_mark(rules, name).kind})"
            print_listing(Listing(title, header, lines, note))
