"""Where training keeps its place, so that it resumes to the very same players."""

import hashlib
import json
from dataclasses import dataclass
from io import BytesIO
from pathlib import Path
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.experiments.train.league import League
from gcwsim.experiments.train.learner import Learner
from gcwsim.writing import write_whole

SUFFIX = ".checkpoint"


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    identity: str

    @classmethod
    def beside(cls, out: Path, *what: Any) -> "Checkpoint":
        """`what` is all that decides the training."""
        digest = hashlib.sha256(repr(what).encode()).hexdigest()
        return cls(out.with_name(out.name + SUFFIX), digest)

    def snapshot(self, learner: Learner, league: League) -> dict[str, Any]:
        """All that `save` writes. Take it between steps, when its parts agree."""
        counts = {"step": learner.step, "steps_averaged": learner.steps_averaged}
        facts: dict[str, Any] = {"identity": self.identity, "curve": learner.curve}
        facts |= {"scores": league.scores, "head_starts": league.head_starts}
        arrays = np.array([learner.weights, learner.mean, learner.square, *league.rivals])
        text = json.dumps(facts | counts)
        return {"facts": text, "arrays": arrays, "checksum": _checksum(text, arrays)}

    def save(self, snapshot: dict[str, Any]) -> None:
        np.savez(content := BytesIO(), **snapshot)
        write_whole({self.path: content.getvalue()})

    def resume(self, learner: Learner, league: League) -> Learner:
        """`learner` itself if there is no checkpoint."""
        if not self.path.exists():
            return learner
        try:
            with self.path.open("rb") as file, np.load(file, allow_pickle=False) as data:
                text, arrays, checksum = str(data["facts"]), data["arrays"], data.get("checksum")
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
        weights, mean, square, *rivals = arrays
        league.rivals, league.scores = rivals, facts.pop("scores")
        league.head_starts = facts.pop("head_starts")
        return Learner(weights, mean, square, **facts)


def _checksum(facts: str, arrays: np.ndarray) -> str:
    form = f"{facts} {arrays.shape} {arrays.dtype}"
    return hashlib.sha256(form.encode() + arrays.tobytes()).hexdigest()
