"""The arguments that commands share, and their parsing."""

import functools
import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, BadParameter, Option

import gcwsim
from gcwsim.cli.output import show, warn
from gcwsim.defaults import DEFAULT_RULES as DEFAULT_RULES
from gcwsim.defaults import DEFAULT_SEED
from gcwsim.errors import InputError
from gcwsim.folders import claim

if TYPE_CHECKING:
    from gcwsim.rules.ruleset import Rules


def count_or_text(typed: str | int) -> int | str:
    text = str(typed).strip()
    try:
        return int(text.replace(",", "") if re.fullmatch(r"\d{1,3}(,\d{3})+", text) else text)
    except ValueError:
        return text


def _count(typed: str | int) -> int:
    if isinstance(number := count_or_text(typed), str):
        raise BadParameter(f"'{number}' is not a whole number")
    return number


def _fraction(typed: str | float) -> float:
    text = str(typed).strip()
    try:
        return float(text[:-1]) / 100 if text.endswith("%") else float(text)
    except ValueError:
        raise BadParameter(f"'{text}' is not a fraction, such as 0.05 or 5%") from None


def count(help: str, **settings: Any) -> Any:
    """A whole number, which may be typed as it is printed: 20,000."""
    return Option(help=help, metavar="N", parser=_count, **settings)


def fraction(help: str) -> Any:
    """A fraction of 1, which may be typed as it is printed: 50%."""
    return Option(help=help, metavar="FRACTION", parser=_fraction)


RulesArgument = Annotated[
    str,
    Argument(metavar="[RULES]", help="A game's name or .py file, a workbook or a TOML file."),
]
RulesOrRun = Annotated[
    str,
    Argument(
        metavar="[RULES_OR_DIR]",
        help="A game's name or .py file, a workbook, a TOML file, or a stored run's folder.",
    ),
]
Sets = Annotated[
    list[str] | None,
    Option("--set", metavar="KEY=VALUE", help="Override a key of the rules. Repeatable."),
]
PolicyChoices = Annotated[
    list[str] | None,
    Option("--policy", metavar="SIDE=NAME_OR_FILE", help="How a side plays. Repeatable."),
]
Players = Annotated[
    str | None,
    Option("--players", metavar="NAME_OR_FILE", help="How both sides play, such as expert."),
]
AllBoards = Annotated[
    bool,
    Option("--all-boards", help="Take the mean over the boards or scenarios, as compare does."),
]
Games = Annotated[int, count("How many games to play.")]
Seed = Annotated[int, count("The same seed gives the same games.")]
Workers = Annotated[int | None, count("Threads to play on.", show_default="all cores")]
Scheduler = Annotated[
    str | None, Option(metavar="ADDRESS", help="Play on the Dask cluster with this scheduler.")
]
Side = Annotated[
    str | None, Option(help="The side whose win rate is measured.", show_default="the first")
]
OutFolder = Annotated[
    Path | None, Option("--out", metavar="DIR", help="Write the chart, CSV and JSON here.")
]
Verbose = Annotated[bool, Option("--verbose", "-v", help="Print the details too.")]
WithPanel = Annotated[
    bool, Option("--panel", help="See whether it holds with other players and boards.")
]
Precision = Annotated[
    float | None, fraction("Play until the answer is known to within this, such as 0.005 or 0.5%.")
]
Force = Annotated[bool, Option("--force", help="Replace files that exist.")]
Json = Annotated[bool, Option("--json", help="Print JSON, and nothing else.")]


Plugin = Annotated[
    list[Path] | None,
    Option(
        metavar="FILE.py",
        exists=True,
        dir_okay=False,
        help="A game's file, so that data files and stored runs can name that game. Repeatable.",
    ),
]


def with_options(wrapper: Any, command: Any, options: Any) -> Any:
    """Make `wrapper` stand for the command, with the parameters of `options` after its own."""
    own, added = (inspect.signature(each).parameters for each in (command, options))
    kept = [each for each in own.values() if each.annotation is not Play]
    kept += [each for name, each in added.items() if name not in own and name != "arguments"]
    functools.update_wrapper(wrapper, command)
    wrapper.__signature__ = inspect.Signature([p.replace(kind=p.KEYWORD_ONLY) for p in kept])
    wrapper.__annotations__ = {each.name: each.annotation for each in kept}
    return wrapper


def with_plugins(command: Callable[..., None]) -> Any:
    """Data files may name a game whose file is given by --plugin, or as rules of the command."""

    def plugged(*, plugin: Plugin = None, **arguments: Any) -> None:
        given = [arguments.get(name) for name in ("rules", "source", "extends", "baseline")]
        named = [each for one in given for each in (one if isinstance(one, list) else [one])]
        if plugin or any(str(each).lower().endswith(".py") for each in named):
            from gcwsim.games import PLUGINS

            PLUGINS.expect(*(plugin or ()), *named)
        command(**arguments)

    return with_options(plugged, command, plugged)


def pairs(flag: str, texts: list[str] | None, form: str = "KEY=VALUE") -> dict[str, str]:
    """The `KEY=VALUE` texts of a repeated flag. The last for a key wins."""
    found = {}
    for text in texts or ():
        key, equals, value = text.partition("=")
        if not equals or not key.strip():
            raise InputError(f"{flag} takes {form}, not '{text}'")
        found[key.strip()] = value.strip()
    return found


def overrides(texts: list[str] | None, flag: str = "--set") -> dict[str, Any]:
    """A table's cell or file stays as typed; any other value is read as TOML if it can be."""
    from gcwsim.rules.files import parse_setting

    return {key: parse_setting(key, value) for key, value in pairs(flag, texts).items()}


def load_rules(source: str, sets: list[str] | None) -> "Rules":
    from gcwsim.games import load

    rules = load(source, overrides(sets))
    for note in rules.notes:
        warn(f"{'warning' if note in rules.warnings else 'note'}: {note}")
    return rules


def warn_of_changes(base: "Rules", variants: Iterable["Rules"]) -> None:
    """Print the warnings that some variants draw, and the rules that they change do not."""
    for warning in dict.fromkeys(w for rules in variants for w in rules.warnings_beyond(base)):
        warn(f"warning: {warning}")


def policies(texts: list[str] | None, players: str | None = None) -> dict[str, str]:
    """`--policy` overrides `--players` for its own side."""
    from gcwsim.runs.job import BOTH

    if players and "=" in players and not Path(players).exists():
        raise InputError(f"--players is for both sides; for one, give --policy {players}")
    shared = {} if players is None else {BOTH: players}
    return shared | pairs("--policy", texts, "SIDE=NAME_OR_FILE")


def claim_output(out: Path | None, name: str) -> None:
    """Refuse, before any game is played, a folder that cannot take the result of this name."""
    if out:
        claim(out, [f"{name}.{suffix}" for suffix in ("csv", "json", "png")])


@dataclass
class Play:
    """The options of every command that plays. A command may declare one again, to reword it."""

    seed: Seed = DEFAULT_SEED
    sets: Sets = None
    policy: PolicyChoices = None
    players: Players = None
    workers: Workers = None
    scheduler: Scheduler = None
    out: OutFolder = None
    as_json: Json = False

    @property
    def policies(self) -> dict[str, str]:
        return policies(self.policy, self.players)

    @property
    def pool(self) -> dict[str, Any]:
        return {"workers": self.workers, "scheduler": self.scheduler}

    def arguments(self, name: str) -> dict[str, Any]:
        """What every experiment takes, once the result of this name is known to be writable."""
        chosen = self.policies
        claim_output(self.out, name)
        return {"seed": self.seed, "policies": chosen, **self.pool}


def playing(command: Callable[..., None]) -> Any:
    """Give a command all the options of `Play`, as its first argument."""

    def played(**given: Any) -> None:
        own = {name: given[name] for name in inspect.signature(command).parameters if name in given}
        command(Play(**{each.name: given[each.name] for each in fields(Play)}), **own)

    return with_options(played, command, Play)


def experiment(declared: Callable[..., None]) -> Any:
    """A command that only passes its options to gcwsim's function of the same name."""

    @functools.wraps(declared)
    def run(play: Play, rules: str, **own: Any) -> None:
        loaded, name = load_rules(rules, play.sets), declared.__name__
        show(getattr(gcwsim, name)(loaded, **own, **play.arguments(name)), play.as_json, play.out)

    return playing(run)
