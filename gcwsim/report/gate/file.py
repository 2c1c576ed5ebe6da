"""Reading a gate file into checks that are ready to play."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

from pydantic import Field, ValidationError

from gcwsim.errors import InputError, suggest
from gcwsim.games import DEFAULT_RULES, game_of, load
from gcwsim.report.baselines import load_baseline, located
from gcwsim.report.gate.bounds import (
    Bound,
    LengthDrift,
    MeanLength,
    MedianLength,
    NewWarnings,
    Undecided,
    WinRate,
    WinRateDrift,
)
from gcwsim.rules.files import read_toml
from gcwsim.rules.keys import flatten
from gcwsim.rules.limits import MAX_GAMES, MAX_SEED, MAX_TURNS
from gcwsim.rules.revisions import GIT
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.schema import Section
from gcwsim.runs.job import DEFAULT_SEED, Job, Policies

DEFAULT_CAP = 100_000
Rate = Annotated[float, Field(ge=0, le=1)]
Turns = Annotated[float, Field(ge=0, le=MAX_TURNS)]


class Rates(Section):
    min: Rate | None = None
    max: Rate | None = None


class Lengths(Section):
    min: Turns | None = None
    max: Turns | None = None


class Drift(Section):
    win_rate: Rate | None = None
    length: Turns | None = None


class Entry(Section):
    name: str = ""
    rules: str = DEFAULT_RULES
    set: dict[str, Any] = Field(default_factory=dict)
    policies: dict[str, str] = Field(default_factory=dict)
    baseline: str | None = None
    win_rate: dict[str, Rates] = Field(default_factory=dict)
    undecided: Rates | None = None
    median_length: Lengths | None = None
    mean_length: Lengths | None = None
    new_warnings: Annotated[int, Field(ge=0)] | None = None
    drift: Drift | None = None


class GateFile(Section):
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = DEFAULT_SEED
    max_games: Annotated[int, Field(ge=1, le=MAX_GAMES)] = DEFAULT_CAP
    check: Annotated[list[Entry], Field(min_length=1, max_length=200)]


@dataclass(frozen=True)
class Check:
    name: str
    job: Job
    baseline: Rules | None
    bounds: list[Bound]
    fallbacks: tuple[str, ...] = ()
    """What stood in for files that a `git:` baseline lacks. The verdict must say so."""


@dataclass(frozen=True)
class Overrides:
    """What the caller lays over every check of the file."""

    seed: int | None
    baseline: str | None
    values: Mapping[str, Any]
    policies: Policies


def read_gate(path: Path, overrides: Overrides) -> tuple[list[Check], int]:
    """The checks and the cap on games. Every problem is reported at once."""
    data = read_toml(path)
    if "check" not in data and "extends" in data:
        raise InputError(f'{path} is a rules file; a gate file names it, as rules = "{path.name}"')
    if isinstance(data.get("check"), dict):
        data["check"] = [data["check"]]
    try:
        gate = GateFile.model_validate(data)
    except ValidationError as error:
        raise InputError(*(f"{path}: {_explain(each)}" for each in error.errors())) from None
    checks, problems = list[Check](), list[str]()
    for number, entry in enumerate(gate.check, 1):
        try:
            check = _resolve(entry, path.parent, gate.seed, overrides)
        except InputError as error:
            problems += [f"{path}: check {number}: {problem}" for problem in error.problems]
            continue
        name = f"{check.name} ({number})" if check.name in (c.name for c in checks) else check.name
        checks.append(replace(check, name=name))
    if problems:
        raise InputError(*problems)
    return checks, gate.max_games


def _explain(error: Any) -> str:
    steps = list(error["loc"])
    in_check = len(steps) > 2 and steps[0] == "check"
    where = f"check {steps[1] + 1}: " if in_check else ""
    key = ".".join(map(str, steps[2:] if in_check else steps))
    if error["type"] == "extra_forbidden":
        holder: type[Section] = Entry if in_check else GateFile
        if len(steps) > 3:
            holder = Drift if steps[2] == "drift" else Rates
        return f"{where}unknown key '{key}'{suggest(steps[-1], holder.model_fields)}"
    if key == "check":
        return "it needs from 1 to 200 [[check]] tables, each with its rules and bounds"
    if error["type"] in ("model_type", "dict_type"):
        shapes = {"win_rate": "win_rate.government = { min = 0.4, max = 0.6 }"}
        shapes |= {"drift": "drift = { win_rate = 0.03, length = 2 }"}
        shapes |= {name: f"{name} = {{ KEY = VALUE }}" for name in ("set", "policies")}
        shape = shapes.get(key.partition(".")[0], f"{key} = {{ min = ..., max = ... }}")
        return f"{where}{key} must be a table, as in {shape}"
    hint = "; rates are fractions of 1" if error.get("ctx") == {"le": 1} else ""
    return f"{where}{key}: {error['msg'].lower()}, not {error['input']!r}{hint}"


def _resolve(entry: Entry, folder: Path, seed: int, overrides: Overrides) -> Check:
    source, values = located(entry.rules, folder), dict(flatten(entry.set)) if entry.set else {}
    for key, value in values.items():
        if key.startswith("tables.") and key.count(".") == 1 and "\n" not in str(value):
            values[key] = str(folder / str(value))
    values |= overrides.values
    rules = load(source, values)
    game, policies = game_of(rules), {}
    for side, name in entry.policies.items():
        is_file = (folder / name).is_file() or name.lower().endswith(".toml")
        policies[game.sides[game.side_index(side)]] = str(folder / name) if is_file else name
    seed = seed if overrides.seed is None else overrides.seed
    job = Job.of(rules, {**policies, **(overrides.policies or {})}, seed)
    named = overrides.baseline or (entry.baseline and located(entry.baseline, folder))
    baseline = load_baseline(named, source, values) if named else None
    if entry.drift and not baseline:
        raise InputError('drift needs a baseline, such as baseline = "git:origin/main"')
    if not (bounds := list(_bounds(entry, rules))):
        raise InputError("it sets no bound, so it could never fail")
    fallbacks = baseline.notes if baseline and str(named).startswith(GIT) else ()
    return Check(entry.name or rules.name, job, baseline, bounds, fallbacks)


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
