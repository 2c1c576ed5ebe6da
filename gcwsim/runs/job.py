"""What decides a game, given its number: rules, policies and a seed."""

import hashlib
import json
import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from numbers import Integral, Real
from typing import Any

import numpy as np

from gcwsim.defaults import DEFAULT_SEED
from gcwsim.engine.codes import labels
from gcwsim.errors import InputError, suggest
from gcwsim.games import game_of, load, restore
from gcwsim.inputs import note_read, recording
from gcwsim.kit.protocol import Game
from gcwsim.players.policy import EXPERT, LEARNED, RANDOM, STANDARD, Policy, PolicySource
from gcwsim.rules.limits import MAX_SEED
from gcwsim.rules.loader import RulesSource
from gcwsim.rules.ruleset import Rules
from gcwsim.runs.store.snapshot import StoredRules
from gcwsim.runs.versions import build
from gcwsim.stats.precision import FINEST

LEARNED_COST, PYTHON_COST = 7, 200
BOTH = "both"
Policies = Mapping[str, PolicySource] | str | os.PathLike[str] | None
"""By side, or one name or file for both. The key `BOTH` stands for any side not named."""


def whole_number(name: str, value: Any, low: int, high: int) -> int:
    """`value` as an int, or an `InputError` that names the limit."""
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} must be a whole number from {low:,} to {high:,}, not {value!r}")
    return int(value)


def fresh_seed(seed: int, use: int) -> int:
    """A seed for one use within an experiment, unrelated to the seeds that people type."""
    return int(np.random.default_rng([seed, use]).integers(10**11, 10**12))


def by_side(game: Game, policies: Policies) -> dict[str, PolicySource]:
    """The policies that were chosen, by side as the game spells it."""
    if isinstance(policies, str | os.PathLike):
        policies = {BOTH: policies}
    if not isinstance(policies, Mapping | None):
        raise InputError(
            f"give one policy for both sides, as in '{EXPERT}', or policies by side, as in "
            f"{{'{game.sides[1]}': '{STANDARD}'}}"
        )
    named = dict(policies or {})
    shared = dict.fromkeys(game.sides, named.pop(BOTH)) if BOTH in named else {}
    own = {game.sides[game.side_index(side)]: each for side, each in named.items()}
    for player, other in zip(game.players, game.players[::-1], strict=True):
        name = None if player.side in own else shared.get(player.side)
        if name and name in other.built_in and name not in player.built_in:
            raise InputError(
                f"'{name}' plays only the {game.side_name(other.side)}, so it cannot play both "
                f"sides; choose it with --policy {other.side}={name}"
            )
    return shared | own


def policy_essence(policy: Policy) -> dict[str, Any]:
    """How a policy plays, whatever it is called."""
    return policy.to_data() | {"name": "", "description": "", "forbid": sorted({*policy.forbid})}


@dataclass(frozen=True)
class Job:
    rules: Rules
    policies: tuple[Policy, ...]
    """One for each side, in the game's order."""
    seed: int
    inputs: frozenset[str] = field(default=frozenset(), kw_only=True, compare=False, repr=False)
    """The files that `of` read the rules and policies from."""

    def __post_init__(self) -> None:
        for kind in (k for p in self.policies for each in p.choosers for k in each.kinds or ()):
            if kind not in (known := labels(self.game.part("Ask"))):
                hint = suggest(str(kind), known, most=len(known))
                raise InputError(f"{self.game.title} has no kind of decision '{kind}'{hint}")

    @classmethod
    def of(cls, rules: RulesSource, policies: Policies = None, seed: int = DEFAULT_SEED) -> "Job":
        """A job from what users give. A side with no policy named plays `standard`."""
        resolved = load(rules)
        if isinstance(resolved, StoredRules):
            resolved = restore(resolved.to_data(), resolved.schema)
        game = game_of(resolved)
        chosen = by_side(game, policies)
        with recording() as read:
            loaded = [player.load(chosen.get(player.side, STANDARD)) for player in game.players]
            note_read(*resolved.inputs)
        seed = whole_number("seed", seed, 0, MAX_SEED)
        return cls(resolved, tuple(loaded), seed, inputs=frozenset(read))

    def under(self, rules: Rules) -> "Job":
        """The same players and dice under other rules."""
        return Job(rules, self.policies, self.seed)

    def on_fresh_dice(self, use: int = 0) -> "Job":
        """For measuring again what a search picked, free of the luck that got it picked."""
        return Job(self.rules, self.policies, fresh_seed(self.seed, use))

    @property
    def game(self) -> Game:
        return game_of(self.rules)

    @property
    def players(self) -> str:
        return players_name(self.game, [policy.name for policy in self.policies])

    @property
    def top_score(self) -> int:
        return self.game.top_score(self.rules)

    @property
    def set_up_note(self) -> str:
        """How the forces are placed, in a game that has a choice."""
        return self.game.set_up_note(self.rules) if self.game.set_up_note else ""

    @property
    def cost(self) -> float:
        """Roughly how many games between scripted players take as long as one of these."""
        learned = sum(bool(policy.networks) for policy in self.policies)
        in_python = sum(bool(policy.choosers) for policy in self.policies)
        return 1 + LEARNED_COST * learned + PYTHON_COST * in_python

    @property
    def has_learned_player(self) -> bool:
        return any(policy.networks for policy in self.policies)

    def with_player(self, new: Policy) -> "Job":
        """This job, with another policy in its own side's seat."""
        return replace(
            self, policies=tuple(new if new.side == p.side else p for p in self.policies)
        )

    def playable(self) -> "Job":
        """This job, validated if it came from a folder, since kernels check no bounds."""
        if not isinstance(self.rules, StoredRules):
            return self
        return Job.of(self.rules, {policy.side: policy for policy in self.policies}, self.seed)

    @cached_property
    def packed(self) -> Any:
        """The kernel's state with these rules and policies in it. Copy it before playing."""
        return self.game.part("pack")(self.rules, self.policies)

    def __getstate__(self) -> dict[str, Any]:
        """A pickle leaves out what is cached: the packed state is megabytes."""
        return {each.name: getattr(self, each.name) for each in fields(self)}

    def to_json(self, policies: bool = True) -> dict[str, Any]:
        """The job in brief, as results name it."""
        names = {policy.side: policy.name for policy in self.policies}
        data: dict[str, Any] = {
            "rules": self.rules.name,
            "changes": self.rules.edits,
            "policies": names,
        }
        data |= {"seed": self.seed, "set_up": self.set_up_note}
        if not policies:
            del data["policies"]
        return {key: value for key, value in data.items() if value != ""}

    @cached_property
    def fingerprint(self) -> str:
        """Of all that decides a game, the code included. A Python policy's code is not known."""
        values = self.rules.to_data()["values"]
        policies = [policy_essence(policy) for policy in self.policies]
        whole = json.dumps([build(), self.game.code, self.rules.game, values, policies, self.seed])
        return hashlib.sha256(whole.encode()).hexdigest()[:32]


def players_name(game: Game, names: Sequence[str]) -> str:
    """Such as "experts", to follow "with"."""
    if len(set(names)) == 1 and names[0].endswith("players"):
        return f"the players in “{names[0]}”"
    if len(set(names)) == 1:
        return "experts" if names[0] == EXPERT else f"{names[0]} players"
    seats = zip(names, game.side_names, strict=True)
    return " against ".join(f"the {name} {side}" for name, side in seats)


def players_note(*jobs: Job) -> str:
    """What kind of players the win rates of these jobs are true of."""
    pairs = []
    for job in jobs:
        first, second = kinds = [_kind(policy) for policy in job.policies]
        sides = (f"a {kind} {name}" for kind, name in zip(kinds, job.game.side_names, strict=True))
        pairs.append(f"{first} players" if first == second else " against ".join(sides))
    return (
        f"Win rates are those of {' and of '.join(dict.fromkeys(pairs))}, and people may well "
        "find better lines for either side."
    )


def _kind(policy: Policy) -> str:
    if policy.choosers:
        return "Python"
    return {LEARNED: LEARNED, RANDOM: RANDOM}.get(policy.style, "scripted")


def checked_precision(value: Any) -> float:
    if isinstance(value, bool) or not isinstance(value, Real) or not FINEST <= float(value) < 0.5:
        raise InputError(
            f"precision must be a fraction from {FINEST} to under 0.5, such as 0.005 for half a "
            f"percentage point, not {value!r}"
        )
    return float(value)
