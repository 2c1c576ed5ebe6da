"""Where training keeps its place, so that it resumes to the very same players."""

import hashlib
import json
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Learner
from gcwsim.experiments.train.optimizer import Optimizer
from gcwsim.writing import write_whole

SUFFIX = ".checkpoint"


class Snapshot(NamedTuple):
    learner: Learner
    rivals: list[np.ndarray]
    scores: dict[str, float]
    head_starts: dict[str, float]

    @classmethod
    def of(cls, learner: Learner, league: League) -> "Snapshot":
        """Take it between steps, when its parts agree."""
        return cls(learner, list(league.rivals), dict(league.scores), dict(league.head_starts))


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    identity: str

    @classmethod
    def beside(cls, out: Path, *what: Any) -> "Checkpoint":
        """`what` is all that decides the training."""
        digest = hashlib.sha256(repr(what).encode()).hexdigest()
        return cls(out.with_name(out.name + SUFFIX), digest)

    def save(self, snapshot: Snapshot) -> None:
        learner = snapshot.learner
        facts = {"identity": self.identity, "step": learner.step, "curve": learner.curve}
        facts |= {"scores": snapshot.scores, "head_starts": snapshot.head_starts}
        text = json.dumps(facts | {"networks": list(learner.optimizers)})
        arrays: dict[str, Any] = {"arrays": np.array([learner.weights, *snapshot.rivals])}
        for name in Optimizer._fields:
            arrays[name] = np.array([getattr(each, name) for each in learner.optimizers.values()])
        np.savez(content := BytesIO(), facts=text, checksum=_checksum(text, arrays), **arrays)
        write_whole({self.path: content.getvalue()})

    def resume(self, learner: Learner, league: League) -> Learner:
        """`learner` itself if there is no checkpoint."""
        if not self.path.exists():
            return learner
        try:
            with self.path.open("rb") as file, np.load(file, allow_pickle=False) as data:
                arrays = dict(data)
            text, checksum = str(arrays.pop("facts")), arrays.pop("checksum", None)
            facts = json.loads(text)
            is_ours = facts.pop("identity") == self.identity
            is_damaged = is_ours and str(checksum) != _checksum(text, arrays)
        except Exception:  # zipfile and numpy raise a dozen kinds, by where the damage lies
            is_damaged = True
        if is_damaged:
            raise InputError(f"{self.path} is damaged; delete it to train from the start")
        if not is_ours:
            raise InputError(
                f"{self.path} holds unfinished training with other rules, games or seed, or by "
                "another release. Repeat that command with that release to finish it, or delete "
                "the file"
            )
        weights, *rivals = arrays["arrays"]
        league.rivals, league.scores = rivals, facts.pop("scores")
        league.head_starts = facts.pop("head_starts")
        optimizers = {
            network: Optimizer(*(arrays[name][index] for name in Optimizer._fields))
            for index, network in enumerate(facts.pop("networks"))
        }
        return Learner(weights, optimizers, **facts)


def _checksum(facts: str, arrays: dict[str, np.ndarray]) -> str:
    digest = hashlib.sha256(facts.encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.shape} {array.dtype}".encode() + array.tobytes())
    return digest.hexdigest()
