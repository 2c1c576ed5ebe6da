"""Write the reference for flags, frames and decisions from the code: `make reference`.

Each page keeps its own words down to `MARKER`, and all that follows is replaced.
"""

import re
import tomllib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

import typer

import gcwsim
from gcwsim.cli import app
from gcwsim.games import GAMES, game_of
from gcwsim.players.questions import declarations

DOCS = Path(__file__).parent
MARKER = "<!-- docs/generate.py writes the rest of this page: run `make reference`. -->"
MEANINGS = DOCS / "columns.toml"
SHARED_BY = 4
"""A flag that so many commands take alike is described only once."""
EDITIONS = {"Greece": ["greece"], "Algeria": ["algeria-2000", "algeria-2015"]}
LUCK_FRAMES = ("frame", "games", "calibration")
DESCRIBED_WITH = {"run.conflicts": "run.rolls"}

Columns = dict[str, dict[str, list[str]]]
"""By frame and column, the games that have it."""


def table(headings: Sequence[str], rows: Iterable[Sequence[str]]) -> str:
    lines = [headings, ["---"] * len(headings), *rows]
    escaped = ([cell.replace("|", r"\|") for cell in line] for line in lines)
    return "\n".join(f"| {' | '.join(line)} |".replace("|  |", "| |") for line in escaped)


def quoted(names: Iterable[str]) -> str:
    return ", ".join(f"`{name}`" for name in names)


class Flag(NamedTuple):
    name: str
    usage: str
    meaning: str
    default: str

    @classmethod
    def of(cls, option: Any) -> "Flag":
        value = "" if option.is_flag else f" {option.metavar or option.name.upper()}"
        usage = quoted(name + value for name in (*option.opts, *option.secondary_opts))
        return cls(option.opts[0], usage, option.help, _default(option))


def _default(option: Any) -> str:
    if isinstance(option.show_default, str):
        return option.show_default
    if option.secondary_opts and option.default is True:
        return f"`{option.opts[0]}`"
    return "" if option.is_flag or option.default is None else str(option.default)


def _is_option(parameter: Any) -> bool:
    return bool(parameter.opts[0].startswith("-"))


def _flag_table(flags: Iterable[Flag]) -> str:
    rows = ((flag.usage, flag.meaning, flag.default) for flag in flags)
    return table(("flag", "does", "default"), rows)


def commands() -> Iterator[str]:
    group: Any = typer.main.get_command(app)
    flags = {
        name: [Flag.of(each) for each in command.params if _is_option(each) and not each.hidden]
        for name, command in group.commands.items()
    }
    shared: dict[str, Flag] = {}
    for flag, uses in Counter(flag for own in flags.values() for flag in own).most_common():
        if uses >= SHARED_BY:
            shared.setdefault(flag.name, flag)
    yield "## Shared flags"
    yield _flag_table(shared[name] for name in sorted(shared))
    for name, command in group.commands.items():
        arguments = [each.metavar for each in command.params if not _is_option(each)]
        common = sorted(flag.name for flag in flags[name] if flag in shared.values())
        yield f"## {name}"
        usage = " ".join(["gcwsim", name, *arguments])
        yield f"`{usage}`: {command.help} Shared flags: {quoted(common)}."
        if own := [flag for flag in flags[name] if flag not in shared.values()]:
            yield _flag_table(own)


def _short(rules: str) -> gcwsim.Rules:
    return gcwsim.load(rules, {"turn_limit": 3})


def _frames_of(rules: str) -> dict[str, Any]:
    run = gcwsim.simulate(_short(rules), 20, workers=1)
    luck = gcwsim.luck(run, fit_games=100)
    names = (name for name, each in vars(gcwsim.Run).items() if isinstance(each, cached_property))
    found = {f"run.{name}": getattr(run, name) for name in names}
    return found | {f"luck.{name}": getattr(luck, name) for name in LUCK_FRAMES}


def columns_in_the_code() -> Columns:
    found: Columns = {}
    for title, editions in EDITIONS.items():
        sides = "|".join(game_of(gcwsim.load(editions[0])).sides)
        for name, frame in (each for rules in editions for each in _frames_of(rules).items()):
            own = found.setdefault(DESCRIBED_WITH.get(name, name), {})
            for column in frame.columns:
                general = re.sub(f"^({sides})(?=_|$)|(?<=_on_)({sides})$", "SIDE", column)
                is_paired = all(general.replace("SIDE", s) in frame for s in sides.split("|"))
                games = own.setdefault(general if is_paired else column, [])
                if title not in games:
                    games.append(title)
    return found


def check_meanings(columns: Columns, meanings: Mapping[str, Mapping[str, str]]) -> None:
    real = {f"{frame}.{name}" for frame, own in columns.items() for name in own}
    told = {f"{frame}.{name}" for frame, own in meanings.items() for name in own if own[name]}
    problems = [f"{name} has no meaning" for name in sorted(real - told)]
    problems += [f"{name} is no column" for name in sorted(told - real)]
    if problems:
        raise ValueError(f"{MEANINGS.name}: {'; '.join(problems)}")


def frames() -> Iterator[str]:
    columns, meanings = columns_in_the_code(), tomllib.loads(MEANINGS.read_text(encoding="utf-8"))
    check_meanings(columns, meanings)
    for frame, own in meanings.items():
        others = [name for name, host in DESCRIBED_WITH.items() if host == frame]
        rows = []
        for name, meaning in own.items():
            games = columns[frame][name]
            only = "" if len(games) == len(EDITIONS) else f"{', '.join(games)}: "
            rows.append((f"`{name}`", only + meaning))
        yield f"## {' and '.join([frame, *others])}"
        yield table(("column", "is"), rows)


def _a_position(rules: str) -> Any:
    seen: list[Any] = []
    policy = gcwsim.python_policy(lambda decision: seen.append(decision.position))
    gcwsim.simulate(_short(rules), 1, policies={"government": policy}, workers=1)
    return seen[-1]


def decisions() -> Iterator[str]:
    for game in (GAMES[name.lower()] for name in EDITIONS):
        position = _a_position(game.name)
        rows = (
            (
                f"`{each.kind.label}`",
                quoted(field.name for field in each.about),
                quoted(field.name for field in each.option),
                " ".join(each.meaning.split()),
            )
            for each in declarations(game.part("Ask"))
        )
        yield f"## {game.title}"
        yield f"The position has {quoted(position)}. A unit has {quoted(position.units[0])}."
        yield table(("kind", "about", "each option has", "asks"), rows)


PAGES: dict[str, Callable[[], Iterator[str]]] = {
    "commands.md": commands,
    "frames.md": frames,
    "python-policies.md": decisions,
}


def up_to_date(name: str) -> str:
    """The page as it should be."""
    own_words, marker, _ = (DOCS / name).read_text(encoding="utf-8").partition(MARKER)
    if not marker:
        raise ValueError(f"{name} lacks the line {MARKER}")
    return own_words + "\n\n".join([MARKER, *PAGES[name]()]) + "\n"


def main() -> None:
    for name in PAGES:
        (DOCS / name).write_text(up_to_date(name), encoding="utf-8")


if __name__ == "__main__":
    main()
