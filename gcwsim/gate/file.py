"""Reading a gate file into checks that are ready to play."""

import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from contextvars import Context
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.experiments.baselines import load_baseline, located
from gcwsim.experiments.panel.seats import Seat, on_all_boards, on_board, seats
from gcwsim.games import LOADER, game_of, load
from gcwsim.gate.bounds import (
    Bound,
    LengthDrift,
    MeanLength,
    MedianLength,
    NewWarnings,
    Undecided,
    WinRate,
    WinRateDrift,
)
from gcwsim.gate.schema import Entry, Lengths, Rates, parse_gate
from gcwsim.rules.carry import reordered
from gcwsim.rules.keys import flatten
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.revisions import GIT
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.workbook.lists import LIST_FILE
from gcwsim.runs.job import BOTH, Job, Policies, by_side


@dataclass(frozen=True)
class Check:
    name: str
    job: Job
    baseline: Rules | None
    bounds: list[Bound]
    fallbacks: tuple[str, ...] = ()
    """What stood in for files that a `git:` baseline lacks. The verdict must say so."""
    settings: Mapping[str, Any] = field(default_factory=dict)
    """What the check's own `set` lays over its rules."""
    panel: Sequence[Seat] = ()
    """Other players and boards, for each of which the bounds must hold too."""
    cost: float = 1
    """The cap on games is divided by this."""
    moved_from: "tuple[Check, Any] | None" = None
    """The check that the panel has carried to another board to make this one, and that board."""
    all_boards: bool = False
    """Whether its bounds are for the mean over the boards of the panel."""

    @cached_property
    def boards(self) -> list[list[Job]]:
        """For each board that it is played on, its job, and then its baseline's if it has one."""
        if not self.all_boards:
            return [[self.job, *([self.job.under(self.baseline)] if self.baseline else [])]]
        first, *others = filter(None, (self.baseline, self.job.rules))
        return [jobs[::-1] for jobs in on_all_boards(self.job.under(first), others).values()]

    def of(self, rules: Rules) -> "Check":
        """The same check of other rules."""
        if not self.moved_from:
            return replace(self, job=self.job.under(load(rules, self.settings)))
        origin, board = self.moved_from
        first, *others = filter(None, (origin.baseline, origin.of(rules).job.rules))
        moved = on_board(first, others, board)
        return replace(self, job=self.job.under(moved[-1]), baseline=moved[0] if others else None)


@dataclass(frozen=True)
class Overrides:
    """What the caller lays over every check of the file."""

    seed: int | None
    baseline: str | None
    values: Mapping[str, Any]
    policies: Policies
    rules: RulesSource | None = None
    only: Collection[int] = ()
    """The numbers of the checks to keep, if not all."""
    panel: bool = False
    all_boards: bool = False


def read_gate(path: Path, overrides: Overrides) -> tuple[list[Check], int]:
    """The checks and the cap on games. Every problem is reported at once."""
    gate, checks, problems = parse_gate(path), list[Check](), list[str]()
    for number, entry in enumerate(gate.check, 1):
        if overrides.only and number not in overrides.only:
            continue
        try:
            check = _resolve(entry, path.parent, gate.seed, overrides)
        except InputError as error:
            problems += [f"{path}: check {number}: {problem}" for problem in error.problems]
            continue
        name = f"{check.name} ({number})" if check.name in (c.name for c in checks) else check.name
        checks += _with_panel(replace(check, name=name))
    if problems:
        raise InputError(*problems)
    return checks, gate.max_games


def checks_for(path: Path, rules: RulesSource | None) -> tuple[RulesSource, list[int]]:
    """The rules meant, and the numbers of the checks that name them, or else are of their game."""
    entries = enumerate(parse_gate(path).check, 1)
    named = {number: located(entry.rules, path.parent) for number, entry in entries}
    if rules is None and len({os.path.realpath(source) for source in named.values()}) > 1:
        listed = ", ".join(dict.fromkeys(named.values()))
        raise InputError(f"{path} checks several rule sets ({listed}); name the one to tune")
    rules = named[1] if rules is None else rules
    file = "" if isinstance(rules, Rules) else os.path.realpath(rules)
    numbers = [number for number, source in named.items() if os.path.realpath(source) == file]
    game = game_of(load(rules))
    numbers = numbers or [n for n, source in named.items() if _may_be_of(game.name, source)]
    if not numbers:
        raise InputError(f"{path} has no check of {game.title}")
    return rules, numbers


def _may_be_of(game: str, source: str) -> bool:
    """A gate may name the file that tuning is about to write, so this look notes no input."""
    is_there = source in LOADER.schemas or os.path.exists(source)
    return not is_there or Context().run(load, source).game == game


def _with_panel(check: Check) -> Iterator[Check]:
    yield check
    bounds = [bound for bound in check.bounds if bound.needs_games]
    for seat in check.panel if bounds else ():
        job, name = seat.jobs[-1], f"{check.name}: {seat.label}"
        if seat.board != check.panel[0].board:
            before, origin = seat.jobs[0].rules if check.baseline else None, (check, seat.board)
            yield Check(name, job, before, bounds, cost=job.cost, moved_from=origin)
        elif job.policies != check.job.policies:
            job = job.under(check.job.rules)
            yield Check(name, job, check.baseline, bounds, settings=check.settings, cost=job.cost)


def _resolve(entry: Entry, folder: Path, seed: int, overrides: Overrides) -> Check:
    source = located(entry.rules, folder) if overrides.rules is None else overrides.rules
    values = dict(flatten(entry.set)) if entry.set else {}
    for key, value in values.items():
        is_table = key.startswith("tables.") and key.count(".") == 1 and "\n" not in str(value)
        if is_table or (isinstance(value, str) and LIST_FILE.search(value)):
            values[key] = str(folder / str(value))
    settings = {key: value for key, value in values.items() if key not in overrides.values}
    values |= overrides.values
    rules = load(source, values)
    game, policies = game_of(rules), {}
    for side, name in by_side(
        game, ({BOTH: entry.players} if entry.players else {}) | entry.policies
    ).items():
        path = folder / str(name)
        is_file = path.is_file() or path.suffix.lower() == ".toml"
        policies[side] = str(path) if is_file else name
    seed = seed if overrides.seed is None else overrides.seed
    players = policies | by_side(game, overrides.policies)
    job = Job.of(rules, players, seed)
    named = overrides.baseline or (entry.baseline and located(entry.baseline, folder))
    baseline = reordered(load_baseline(named, source, values), rules) if named else None
    if entry.drift and not baseline:
        raise InputError('drift needs a baseline, such as baseline = "git:origin/main"')
    if not (bounds := list(_bounds(entry, rules))):
        raise InputError("it sets no bound, so it could never fail")
    fallbacks = baseline.notes if baseline and str(named).startswith(GIT) else ()
    first, *others = [baseline, rules] if baseline else [rules]
    panel = seats(job.under(first), others, players) if entry.panel or overrides.panel else []
    all_boards = entry.all_boards or overrides.all_boards
    if panel and all_boards:
        raise InputError("ask for panel, which judges each board, or all_boards, for their mean")
    name = entry.name or rules.name
    return Check(name, job, baseline, bounds, fallbacks, settings, panel, all_boards=all_boards)


def _bounds(entry: Entry, rules: Rules) -> Iterator[Bound]:
    game = game_of(rules)
    for side, limits in entry.win_rate.items():
        label = f"{game.side_name(side)} win rate"
        yield WinRate(label, *_limits(f"win_rate.{side}", limits), game.side_index(side))
    for key, kind, label in (
        ("undecided", Undecided, "undecided share"),
        ("median_length", MedianLength, "median length"),
        ("mean_length", MeanLength, "mean length"),
    ):
        if getattr(entry, key):
            yield kind(label, *_limits(key, getattr(entry, key)))
    if entry.new_warnings is not None:
        yield NewWarnings("new table warnings", None, entry.new_warnings)
    if entry.drift and (most := entry.drift.win_rate) is not None:
        for index, name in enumerate(game.side_names):
            yield WinRateDrift(f"drift in {name} win rate", -most, most, index)
    if entry.drift and (most := entry.drift.length) is not None:
        yield LengthDrift("drift in mean length", -most, most)


def _limits(key: str, limits: Rates | Lengths) -> tuple[float | None, float | None]:
    if limits.min is None and limits.max is None:
        raise InputError(f"{key} needs a min or a max")
    if limits.min is not None and limits.max is not None and limits.min > limits.max:
        raise InputError(f"{key}: its min, {limits.min:g}, is above its max, {limits.max:g}")
    return limits.min, limits.max
