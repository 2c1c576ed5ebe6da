"""The keys of a gate file, and what is said of a wrong one."""

from pathlib import Path
from typing import Annotated, Any

from pydantic import BeforeValidator, Field, ValidationError

from gcwsim.errors import InputError, first_few, suggest
from gcwsim.games import DEFAULT_RULES
from gcwsim.rules.files import read_toml
from gcwsim.rules.limits import MAX_GAMES, MAX_SEED, MAX_TURNS
from gcwsim.rules.schema import Section
from gcwsim.runs.job import DEFAULT_SEED
from gcwsim.tables.labels import parse_number

DEFAULT_CAP = 100_000


def _as_fraction(value: Any) -> Any:
    share = parse_number(value) if isinstance(value, str) and value.endswith("%") else None
    return value if share is None else float(share)


Rate = Annotated[float, Field(ge=0, le=1), BeforeValidator(_as_fraction)]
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
    players: str = ""
    policies: dict[str, str] = Field(default_factory=dict)
    baseline: str | None = None
    win_rate: dict[str, Rates] = Field(default_factory=dict)
    undecided: Rates | None = None
    median_length: Lengths | None = None
    mean_length: Lengths | None = None
    new_warnings: Annotated[int, Field(ge=0)] | None = None
    drift: Drift | None = None
    panel: bool = False
    all_boards: bool = False


class GateFile(Section):
    seed: Annotated[int, Field(ge=0, le=MAX_SEED)] = DEFAULT_SEED
    max_games: Annotated[int, Field(ge=1, le=MAX_GAMES)] = DEFAULT_CAP
    check: Annotated[list[Entry], Field(min_length=1, max_length=200)]


def parse_gate(path: Path) -> GateFile:
    data = read_toml(path)
    if "check" not in data and "extends" in data:
        raise InputError(f'{path} is a rules file; a gate file names it, as rules = "{path.name}"')
    if isinstance(data.get("check"), dict):
        data["check"] = [data["check"]]
    try:
        return GateFile.model_validate(data)
    except ValidationError as error:
        problems = (f"{path}: {_explain(each)}" for each in error.errors())
        raise InputError(*first_few(problems)) from None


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
        shapes = {"win_rate": "win_rate.SIDE = { min = 0.4, max = 0.6 }"}
        shapes |= {"drift": "drift = { win_rate = 0.03, length = 2 }"}
        shapes |= {name: f"{name} = {{ KEY = VALUE }}" for name in ("set", "policies")}
        shape = shapes.get(key.partition(".")[0], f"{key} = {{ min = ..., max = ... }}")
        return f"{where}{key} must be a table, as in {shape}"
    hint = "; rates are fractions of 1" if error.get("ctx") == {"le": 1} else ""
    return f"{where}{key}: {error['msg'].lower()}, not {error['input']!r}{hint}"
