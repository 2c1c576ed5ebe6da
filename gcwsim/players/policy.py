"""Policies: how a side plays. Each is scripted by weights, or learned, or written in Python."""

import os
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from gcwsim.engine.codes import Style, labels
from gcwsim.engine.parts import Part
from gcwsim.errors import InputError, first_few, suggest
from gcwsim.inputs import note_read, recording
from gcwsim.players.trained import FOREIGN, Trained, damage_in, is_trained_file, read_trained
from gcwsim.rules.draft import plain_value
from gcwsim.rules.files import is_file, locate, parse_value, read_shipped, read_toml
from gcwsim.rules.limits import MAX_EXTENDS

STANDARD, EXPERT, RANDOM = "standard", "expert", "random"
EXPERTS = (EXPERT, f"{EXPERT}-2", f"{EXPERT}-3")
LEARNED = "learned"
"""The style of a policy that has networks. Its weights then go unused."""
UNWEIGHTED = {
    "passive": "Does nothing that it need not.",
    RANDOM: "Chooses uniformly among the legal choices.",
}
MOST_CHOOSERS = 2
FILE_KEYS = ("extends", "side", "description", "style", "forbid", "weights")


@dataclass(frozen=True)
class Weight:
    """The range that a weight may take, and what it means."""

    low: float
    high: float
    meaning: str


@dataclass(frozen=True)
class Chooser:
    """A user's function that may overrule a policy, at some `kinds` of decision or at all."""

    name: str
    choose: Callable[[Any], Any]
    kinds: tuple[str, ...] | None


@dataclass(frozen=True)
class Policy:
    name: str
    side: str
    style: str
    weights: Mapping[str, float]
    forbid: tuple[str, ...] = ()
    description: str = ""
    file: str = field(default="", compare=False, repr=False)
    """Where it was read from, so that a printed command can name it."""
    choosers: tuple[Chooser, ...] = ()
    networks: str = field(default="", repr=False)
    """A learned player's, as `players/trained.py` encodes them."""
    inputs: frozenset[str] = field(default=frozenset(), compare=False, repr=False)
    """Every file that it was read from, those that it extends included."""

    def without(self, *options: str) -> "Policy":
        return replace(self, forbid=(*self.forbid, *options))

    def to_data(self) -> dict[str, Any]:
        """Plain data. Code is never stored, so a Python function leaves only its name."""
        data = {key: getattr(self, key) for key in ("name", "side", "style", "description")}
        data |= {"weights": dict(self.weights), "forbid": list(self.forbid)}
        more = {"python": [each.name for each in self.choosers], "networks": self.networks}
        return data | {key: value for key, value in more.items() if value}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Policy":
        fields = {**data, "forbid": tuple(data["forbid"])}
        choosers = (Chooser(name, _not_stored, None) for name in fields.pop("python", ()))
        return cls(**fields, choosers=tuple(choosers))


def _not_stored(_: Any) -> None:
    raise InputError("a Python policy is not stored with its run, so its games cannot be replayed")


@dataclass(frozen=True)
class PythonPolicy:
    """What `python_policy` makes. It becomes a `Policy` once its game and side are known."""

    chooser: Chooser
    base: "PolicySource"


def weight(low: float, high: float, meaning: str) -> Any:
    """Declare a field of `Weights`."""
    return Weight(low, high, meaning)


class Weights(Part):
    """A policy, as scripted players read it. A game adds a `weight` for each of its own."""

    style: int
    forbidden: int


def weights_of(part: type[Weights]) -> dict[str, Weight]:
    declared = (vars(each).items() for each in reversed(part.__mro__))
    return {name: value for items in declared for name, value in items if isinstance(value, Weight)}


PolicySource = str | os.PathLike[str] | Mapping[str, Any] | Policy | PythonPolicy


@dataclass(frozen=True)
class Player:
    """One side of a game, as its policies see it."""

    side: str
    game: str
    folder: Path | None
    """Holds the built-in policies, if there are any. `standard.toml` gives every weight."""
    weights: Mapping[str, Weight]
    options: Mapping[str, int]
    """What a policy may forbid itself, each with its bit in the kernel's `forbidden`."""
    has_standard: bool = True
    signature: str = ""
    """Of what its learned players see, if an author's edits can change that."""

    @property
    def usual(self) -> str:
        """Who plays if nobody is named, or if `standard` is."""
        return STANDARD if self.has_standard else RANDOM

    @property
    def styles(self) -> tuple[str, ...]:
        """The usual policy, and the others that are scripted by weights."""
        paths = self.folder.glob("*.toml") if self.folder else ()
        return (self.usual, *sorted(path.stem for path in paths if path.stem != STANDARD))

    @property
    def built_in(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((*self.styles, *self.experts[:1], *UNWEIGHTED)))

    @property
    def experts(self) -> tuple[str, ...]:
        """The learned players that come with the game, each trained apart. The best is first."""
        if not self.folder:
            return ()
        return tuple(name for name in EXPERTS if self.expert_file(name).is_file())

    def expert_file(self, name: str = EXPERT) -> Path:
        if not self.folder:
            raise InputError(
                f"no experts come with {self.game}. Make some with `gcwsim train` and its "
                "--out FILE, and then give --players FILE"
            )
        return self.folder.parent / f"{name}.json"

    @property
    def shipped(self) -> Trained:
        """The experts. A game that has none has no networks here."""
        nobody = Trained(self.game, {}, signature=self.signature)
        return self.trained(self.expert_file()) if self.folder else nobody

    def trained(self, path: Path) -> Trained:
        """The players in a file, which must be this game's."""
        trained = read_trained(path, self.game)
        if trained.signature != self.signature:
            raise InputError(
                f"{path}: these players were trained before the position, values, map or decisions "
                f"of {self.game} were changed; train them again"
            )
        return trained

    def learned(self, trained: Trained, name: str, file: str = "") -> Policy:
        """This side of some trained players."""
        if not (networks := trained.networks.get(self.side)):
            raise InputError(
                f"{file or name} holds no player for {self.side}; give it with --policy"
            )
        policy = replace(self._standard, name=name, style=LEARNED, networks=networks, file=file)
        meaning = "Scores every option with a small network, trained by playing."
        return self._checked(replace(policy, description=meaning), file or name)

    def load(self, source: PolicySource) -> Policy:
        """A built-in policy by name, a file or its content, or a policy, checked for this side."""
        with recording() as read:
            policy = self._load(source)
        return policy if policy.inputs == read else replace(policy, inputs=frozenset(read))

    def _load(self, source: PolicySource) -> Policy:
        if isinstance(source, Policy):
            note_read(source.file, *source.inputs)
            if self.weights.keys() - source.weights:
                # One that was stored before a weight existed played as the standard weight does.
                source = replace(source, weights={**self._standard.weights, **source.weights})
            return self._checked(source, f"policy '{source.name}'")
        if isinstance(source, PythonPolicy):
            base, own = self.load(source.base), source.chooser
            if len(base.choosers) == MOST_CHOOSERS:
                raise InputError(f"Python policies can be laid {MOST_CHOOSERS} deep at most")
            return replace(base, name=own.name, description="", choosers=(*base.choosers, own))
        if isinstance(source, Mapping):
            data = plain_value(source)
            return self._extended(data, f"{self.side}'s policy", Path("custom"), ())
        if not isinstance(source, str | os.PathLike):
            raise InputError(
                f"give {self.side}'s policy by name, as a file or a mapping, or from "
                f"python_policy, not {source!r}"
            )
        return self._resolve(os.fspath(source), Path(), ())

    def pack(self, policy: Policy, record: Weights) -> None:
        """Write a policy into the kernel's record of it."""
        record.style = Style.WEIGHTED if policy.networks else Style[policy.style.upper()]
        record.forbidden = sum({1 << self.options[option] for option in policy.forbid})
        for name, value in policy.weights.items():
            record[name] = value

    @property
    def _standard(self) -> Policy:
        if self.folder:
            return self.load(STANDARD)
        meaning = "Follows the rules of thumb in the game's file, and else chooses at random."
        return Policy(STANDARD, self.side, Style.WEIGHTED.label, {}, description=meaning)

    def _resolve(self, source: str, folder: Path, chain: tuple[Path, ...]) -> Policy:
        name = _key(source).replace("_", "-")
        name = self.usual if name == STANDARD else name
        if name == STANDARD and not self.folder:
            return self._standard
        if name in UNWEIGHTED:
            return replace(self._standard, name=name, style=name, description=UNWEIGHTED[name])
        if name in EXPERTS:
            return self.learned(self.trained(self.expert_file(name)), name)
        if self.folder and name in self.styles:
            note_read(path := self.folder / f"{name}.toml")
            return self._extended(read_shipped(path), str(path), path, (*chain, path.resolve()))
        path = locate(folder, source)
        if not is_file(path):
            raise InputError(
                f"unknown policy '{source}' for {self.side}: it is neither built in nor a file"
                + suggest(source, (*self.built_in, *self.experts[1:]))
            )
        if path.resolve() in chain or len(chain) > MAX_EXTENDS:
            raise InputError(f"{path}: 'extends' runs in a cycle, or over {MAX_EXTENDS} deep")
        if is_trained_file(path):
            return self.learned(self.trained(path), path.stem, str(path))
        try:
            data = read_toml(path)
        except InputError as error:
            if path.suffix.lower() == ".toml":
                raise
            raise InputError(f"{path}: {FOREIGN}. Read as a policy file: {error}") from None
        return self._extended(data, str(path), path, (*chain, path.resolve()))

    def _extended(
        self, data: Mapping[str, Any], where: str, path: Path, chain: tuple[Path, ...]
    ) -> Policy:
        if problems := first_few(_shape_problems(data, self.weights)):
            raise InputError(*(f"{where}: {problem}" for problem in problems))
        if self.folder and path == self.folder / f"{STANDARD}.toml":
            base = Policy(STANDARD, self.side, Style.WEIGHTED.label, {})
        else:
            base = self._resolve(data.get("extends", STANDARD), path.parent, chain)
        if base.networks and (data.get("weights") or "style" in data):
            raise InputError(
                f"{where}: '{base.name}' is a learned player, so it has no weights or style to "
                "set. It can take 'forbid', and `gcwsim train` can train it further"
            )
        policy = Policy(
            name=path.stem,
            side=_key(data.get("side", self.side)),
            style=_key(data.get("style", base.style)),
            weights={**base.weights, **_unquoted(data.get("weights", {}))},
            forbid=tuple(_key(str(option)) for option in data.get("forbid", base.forbid)),
            description=data.get("description", ""),
            file=where if chain else "",
            networks=base.networks,
        )
        return self._checked(policy, where)

    def _checked(self, policy: Policy, where: str) -> Policy:
        if policy.side != self.side:
            raise InputError(f"{where}: this policy is for {policy.side}, not {self.side}")
        if problems := first_few(self._problems(policy)):
            raise InputError(*(f"{where}: {problem}" for problem in problems))
        return policy

    def _problems(self, policy: Policy) -> Iterator[str]:
        yield from (f"weight '{name}' is missing" for name in self.weights.keys() - policy.weights)
        if policy.networks or policy.style == LEARNED:
            yield from damage_in(policy.networks)
        elif policy.style not in labels(Style):
            yield f"unknown style '{policy.style}'{suggest(policy.style, labels(Style))}"
        for option in map(str, policy.forbid):
            if option not in self.options:
                yield f"cannot forbid '{option}'{suggest(option, self.options)}"
        for name, value in policy.weights.items():
            if (weight := self.weights.get(name)) is None:
                hint = "; move it above [weights]" if name in FILE_KEYS else ""
                yield f"unknown weight '{name}'{hint or suggest(name, self.weights)}"
            elif isinstance(value, bool) or not isinstance(value, int | float):
                yield f"weights.{name} must be a number, not {value!r}"
            elif not weight.low <= value <= weight.high:
                yield f"weights.{name} must be from {weight.low:g} to {weight.high:g}, not {value}"


def _key(text: str) -> str:
    """A name as people type it: `Break down` is `break_down`."""
    return "_".join(text.lower().replace("-", " ").split())


def _unquoted(weights: Mapping[str, Any]) -> dict[str, Any]:
    return {name: parse_value(v) if isinstance(v, str) else v for name, v in weights.items()}


def _shape_problems(data: Mapping[str, Any], weights: Mapping[str, Weight]) -> Iterator[str]:
    if not data:
        yield "the file sets nothing; a policy needs [weights] or 'forbid'"
    for key, value in data.items():
        expected, words = {"forbid": (list, "a list"), "weights": (dict, "a table")}.get(
            key, (str, "text")
        )
        if key in weights:
            yield f"'{key}' is a weight, so put it under [weights]"
        elif key not in FILE_KEYS:
            yield f"unknown key '{key}'{suggest(key, FILE_KEYS)}"
        elif not isinstance(value, expected):
            yield f"'{key}' must be {words}"
