"""Seating the players that are not compiled into a game, in a state that is about to be played."""

import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from typing import Any

import numpy as np

from gcwsim.engine.bits import bits_of
from gcwsim.engine.kernel import Entry
from gcwsim.engine.parts import blank, copied
from gcwsim.engine.seam import Unanswered
from gcwsim.engine.seating import address_of, seat, unseat
from gcwsim.engine.state import SharedState
from gcwsim.players.mind import OUTPUT_ROW, Mode, by_network
from gcwsim.players.policy import Chooser
from gcwsim.players.python import Decision, answer
from gcwsim.players.questions import Questions, read_only
from gcwsim.players.trained import decoded
from gcwsim.runs.job import Job

_last_played = threading.local()


@contextmanager
def seated(
    job: Job, minds: np.ndarray | None = None, compiled: bool = True
) -> Iterator[np.ndarray]:
    """A state for the job's games, good for as long as this context lasts.

    `minds`, from `new_mind`, stands in for the job's own learned players.
    """
    if minds is None and job.has_learned_player:
        minds = new_mind(job)
    with _state_for(job) as states, ExitStack() as stack:
        if minds is not None:
            _seat_mind(stack, job, states, minds, compiled)
        for side, policy in enumerate(job.policies):
            for chooser in policy.choosers:
                questions = Questions(job.game.part("Ask"), job.rules)
                kinds = [_kinds(chooser, questions) if side == each else 0 for each in range(2)]
                reply = partial(_ask, chooser, job, questions, states)
                seat(states, stack.enter_context(address_of(reply)), kinds)
        yield states


@contextmanager
def _state_for(job: Job) -> Iterator[np.ndarray]:
    """A thread plays a job's chunks in one state, which spares a copy and keeps its memos.

    Only a state whose games ended without an error is used again.
    """
    packed, states = vars(_last_played).pop("state", (None, None))
    if packed is job.packed:
        unseat(states)
    else:
        states = copied(job.packed)
    yield states
    _last_played.state = job.packed, states


@contextmanager
def watched(states: np.ndarray, watch: Callable[[Any], None] | None) -> Iterator[None]:
    """Seat an onlooker, if there is one, who decides nothing and is shown each turn's end."""
    if watch is None:
        yield
        return

    def review() -> int:
        watch(copied(states["position"]).view(np.recarray)[0])
        return 0

    with address_of(review) as address:
        seat(states, address, (0, 0), reviews=True)
        yield


def new_mind(job: Job) -> np.ndarray:
    """An array of one `Mind`, in which the job's learned players are ready to play."""
    minds, mind = blank(job.game.part("GameMind"))
    mind.is_new_game = True
    for side, policy in enumerate(job.policies):
        if policy.networks:
            networks = decoded(policy.networks)
            by_network(mind["weights"])[1 + side :: 2][: len(networks)] = networks
            mind.modes[side] = Mode.PLAYS
    return minds


def _seat_mind(
    stack: ExitStack, job: Job, states: np.ndarray, minds: np.ndarray, compiled: bool
) -> None:
    modes = minds[0].modes
    respond, unlisted = job.game.program("respond"), bits_of(job.game.part("UNLISTED"))
    scripted = Mode.IMITATES in modes
    address = stack.enter_context(address_for(respond, states, minds, compiled))
    # A decision that came after the players were trained has no network, and goes to the script.
    has_network = by_network(minds[0]["weights"])[1:, OUTPUT_ROW].any(axis=1)
    unlearnt = bits_of(job.game.part("UNLEARNT"))
    kinds = [
        0
        if mode == Mode.ABSENT
        else bits_of(np.flatnonzero(has_network[side::2]).tolist()) & ~unlearnt
        for side, mode in enumerate(modes)
    ]
    seat(states, address, kinds, memory=minds, reviews=True, scripted=scripted, unlisted=unlisted)


@contextmanager
def address_for(
    entry: Entry, states: np.ndarray, memory: np.ndarray, compiled: bool = True
) -> Iterator[int]:
    """Where the game can call this program, compiled or not."""
    if compiled:
        entry.prepare()
    if not (compiled and entry.address):
        with address_of(lambda: entry.uncompiled(states, memory) - 1) as address:
            yield address
        return
    try:
        yield entry.address
    except Unanswered:
        # Its exception could not cross the game's code, but it fails alike in plain Python.
        if states[0].seam.failed == entry.address:
            entry.uncompiled(states, memory)
        raise


def _kinds(chooser: Chooser, questions: Questions) -> int:
    known = questions.kinds
    return bits_of(map(known.index, known if chooser.kinds is None else chooser.kinds))


def _ask(chooser: Chooser, job: Job, questions: Questions, states: np.ndarray) -> int:
    game: SharedState = states[0]
    if (seam := game.seam).option_count == 1:
        return 0
    position = copied(states["position"])
    options, describe = questions.options(seam), job.game.part("describe")
    decision = Decision(
        kind=questions.kinds[seam.kind],
        side=job.game.sides[seam.question[0]],
        about=questions.about(seam),
        options=options,
        suggested=options[seam.suggested],
        game=int(game.journal.number),
        turn=int(game.position.turn),
        _describe=lambda: read_only(describe(job.rules, position.view(np.recarray)[0])),
    )
    return answer(chooser, decision)
