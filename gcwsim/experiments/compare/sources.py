"""What `compare` is given, beside rules: runs, policies and files of tables."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from gcwsim.errors import InputError
from gcwsim.games import DEFAULT_RULES, GAMES, LOADER, game_of, load
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import FILE_KEYS, Policy, PythonPolicy
from gcwsim.players.trained import game_trained_for, is_trained_file
from gcwsim.rules.files import is_file, read_toml
from gcwsim.rules.ruleset import Rules
from gcwsim.rules.sources import WORKBOOKS, is_rules_file
from gcwsim.runs.job import BOTH, Job, Policies, by_side
from gcwsim.runs.run import Run
from gcwsim.runs.store.read import is_run_folder, read_run

TABLE_FILES = (".csv", ".tsv", ".txt", ".md", ".html", ".htm", ".tex", *WORKBOOKS)


@dataclass(frozen=True)
class Entrant:
    """One side of a comparison. Without `rules`, it plays those of the base."""

    rules: Any = None
    name: str = ""
    policies: Mapping[str, Any] | None = None
    run: Run | None = None


def entrants(sources: Sequence[Any], side: str | None, policies: Policies) -> list[Entrant]:
    """The base first. Rules before several policies or tables only say what is played."""
    kinds = [*map(kind_of, sources)]
    if kinds[0] == "policy":  # A name that is neither rules nor a file is then a slip for a policy.
        kinds = ["policy" if _is_unknown(s) else k for s, k in zip(sources, kinds, strict=True)]
    if kinds[0] == "rules" and len(kinds) > 2 and {*kinds[1:]} in ({"policy"}, {"table"}):
        rules, sources, kinds = sources[0], sources[1:], kinds[1:]
    else:
        rules = sources[0] if kinds[0] == "rules" else None
    found: list[Entrant] = []
    for source, kind in zip(sources, kinds, strict=True):
        if kind == "run":
            found.append(_of_run(source, policies))
        elif kind == "table":
            found.append(_of_tables(source, rules))
        elif kind == "policy":
            rules = rules or _game_of(sources).name
            seated = _seated(game_of(load(rules)), source, sources, side)
            found.append(Entrant(None if found else rules, policies=seated))
        else:
            found.append(Entrant(source))
        rules = rules or found[0].rules
    return found


def kind_of(source: Any) -> str:
    if isinstance(source, Run) or is_run_folder(source):
        return "run"
    if isinstance(source, Policy | PythonPolicy):
        return "policy"
    if isinstance(source, Mapping):
        sides = {BOTH, *(side for game in GAMES.values() for side in game.sides)}
        is_seating = bool(source) and source.keys() <= sides
        return "policy" if is_seating or {"weights", "forbid"} & source.keys() else "rules"
    if not isinstance(source, str | os.PathLike) or source in LOADER.schemas:
        return "rules"
    if not is_file(path := Path(source).expanduser()):
        return "policy" if any(_plays(game, source) for game in GAMES.values()) else "rules"
    if is_trained_file(path) or _is_policy_file(path):
        return "policy"
    return "table" if path.suffix.lower() in TABLE_FILES and not is_rules_file(path) else "rules"


def _is_unknown(source: Any) -> bool:
    return isinstance(source, str) and source not in LOADER.schemas and not os.path.exists(source)


def _is_policy_file(path: Path) -> bool:
    with suppress(InputError):
        keys = read_toml(path).keys() if path.suffix.lower() == ".toml" else {}.keys()
        return keys <= {*FILE_KEYS} and bool(keys - {"extends"})
    return False


def _plays(game: Game, source: Any) -> list[str]:
    """The sides that can take this policy."""
    sides = []
    for player in game.players:
        with suppress(InputError):
            player.load(source)
            sides.append(player.side)
    return sides


def _is_seating(game: Game, source: Any) -> bool:
    return isinstance(source, Mapping) and source.keys() <= {BOTH, *game.sides}


def _game_of(sources: Sequence[Any]) -> Game:
    """The first that all the policies can play."""

    def fits(game: Game, source: Any) -> bool:
        if not _is_seating(game, source):
            return bool(_plays(game, source))
        with suppress(InputError):
            return bool(Job.of(game.name, source))
        return False

    named = (
        game_trained_for(Path(each)) for each in sources if isinstance(each, str | os.PathLike)
    )
    if own := next((name for name in named if name and name not in GAMES), None):
        raise InputError(f"these players are for {own}; give that game's file before them")
    fitting = (game for game in GAMES.values() if all(fits(game, each) for each in sources))
    return next(fitting, GAMES[DEFAULT_RULES])


def _seated(game: Game, source: Any, others: Sequence[Any], side: str | None) -> Mapping[str, Any]:
    """Policies take one seat: that of `side` if they all can, or else the first that they can."""
    if _is_seating(game, source):
        return dict(source)
    bare = [each for each in others if kind_of(each) == "policy" and not _is_seating(game, each)]
    seats = [each for each in game.sides if all(each in _plays(game, policy) for policy in bare)]
    wanted = game.sides[game.side_index(side or game.sides[0])]
    return {wanted if wanted in seats or not seats else seats[0]: source}


def _of_run(source: Any, policies: Policies) -> Entrant:
    """Any `policies` take the seats of its own players."""
    run = source if isinstance(source, Run) else read_run(source)
    job, name = run.job.playable(), "" if isinstance(source, Run) else Path(source).resolve().name
    own = {policy.side: policy for policy in job.policies}
    return Entrant(job.rules, name, own | by_side(job.game, policies), run)


def _of_tables(source: Any, rules: Any) -> Entrant:
    """The rules with the file's tables in them. Without any `rules`, those that they belong to."""
    from gcwsim.analysis.exact import AS_PLAYED
    from gcwsim.analysis.exact_file import odds_of_file
    from gcwsim.analysis.exact_match import with_tables

    path = Path(source).expanduser()
    found = odds_of_file(path, path.stem, None, None, AS_PLAYED)
    if not (found.rules and found.ours):
        raise UnknownTables(
            f"{path} holds no table that a built-in game knows, so it cannot be played. To put it "
            f"in a game's place, give --change tables.NAME={path}"
        )
    base: Rules = load(rules) if rules else found.rules
    if base.game != found.rules.game:
        raise InputError(f"{path} holds tables of {found.rules.name}, not of {base.name}")
    return Entrant(replace(with_tables(base, found.ours), name=path.stem), path.stem)


class UnknownTables(InputError):
    """Two such files can still be compared by their exact odds."""
