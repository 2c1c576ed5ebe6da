"""Doing a pool's work on a Dask cluster. Rules and players are sent once, and checked there."""

import io
import json
import logging
import pickle
import platform
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext
from functools import lru_cache
from itertools import count
from time import monotonic, perf_counter, sleep
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.games import PLUGINS, game_of, restore
from gcwsim.players.policy import Policy
from gcwsim.rules.ruleset import Rules
from gcwsim.runs import versions
from gcwsim.runs.chunk import prepare
from gcwsim.runs.job import Job
from gcwsim.runs.progress import Progress
from gcwsim.runs.reduced import ForTotals
from gcwsim.runs.work import BLOCK_GAMES, Games, Work

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 20
LAST_WORKER_SECONDS = 120
"""How long a run waits for another worker once it has lost them all."""
LAUNCH_SECONDS = 900
"""How long it waits for workers that the cluster has asked for, as from a batch queue."""
POLL_SECONDS = 2
FETCH_SECONDS = 30
SECONDS_A_WORKER = 0.016
"""A piece of work lasts this long for each worker, so that some 60 pieces a second come back."""
SHORTEST_SECONDS = 0.5
PARTS_KEPT = 128
WAITING_A_WORKER, MOST_WAITING = 30, 400
"""Pieces kept waiting on an adaptive cluster, which adds a worker for each 5 seconds of them."""
CLIENT_LOG = logging.getLogger("distributed.client")


class Cluster:
    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("a cluster needs Dask: pip install 'gcwsim[cluster]'") from None
        self._owns_client = not isinstance(scheduler, distributed.Client)
        self._client = _connect(scheduler) if self._owns_client else scheduler
        self._manager = scheduler if self._owns_client else scheduler.cluster
        self._address = getattr(self._client.scheduler, "address", "the client's address")
        self.workers, self._counted_at, self._submitted = 0, 0.0, count()
        self._parts: dict[int, tuple[Any, Any]] = {}
        """The rules and policies sent lately, each with its future, by identity."""
        self._awaited: dict[str, Any] = {}
        self._fetched: dict[str, tuple[Any, float]] = {}
        self._games_a_second = 0.0
        """Of one worker, in games between scripted players."""
        if self._owns_client:
            CLIENT_LOG.addFilter(self._worth_logging)
        try:
            with self._explained():
                # Behind a bare address, having no workers is the only sign of being adaptive.
                is_empty = not self._client.nthreads()
                self._is_adaptive = bool(getattr(self._manager, "_adaptive", is_empty))
                # An adaptive cluster starts a worker only once it has something to do.
                self._first_task = self._client.submit(bytes, pure=False)
                self._await_workers(FIRST_WORKER_SECONDS)
                self._check_workers()
        except BaseException:
            self.close()
            raise

    @property
    def backlog(self) -> int:
        waiting = min(WAITING_A_WORKER * self.workers, MOST_WAITING) if self._is_adaptive else 0
        return 2 * self.workers + waiting

    def games_at_once(self, job: Job) -> int:
        seconds = max(SHORTEST_SECONDS, SECONDS_A_WORKER * self.workers)
        return int(seconds * self._games_a_second / job.cost)

    def prepare(self, job: Job, progress: Progress) -> None:
        """Have each worker compile now, so that the run's own time is that of playing."""
        progress.waiting(f"Workers are loading {job.game.title}; the first time, they compile it.")
        with self._explained():
            placed = [
                self._submit(_Preparing(job, ()), workers=[worker], allow_other_workers=True)
                for worker in self._client.nthreads()
            ]
        for future in placed:
            self.result(future)
        self.result(self.submit(ForTotals(job, range(int(max(1, BLOCK_GAMES / job.cost))))))

    def submit(self, work: Work[Any]) -> Any:
        with self._explained():
            # Results are wanted in order. Left to itself, Dask does the newest work first.
            future = self._submit(work, priority=-next(self._submitted))
        self._awaited[future.key] = future
        return future

    def result(self, future: Any) -> Any:
        """Dask itself gives a lost worker's pieces to the others."""
        self._awaited.pop(future.key, None)
        with self._explained(future):
            while future.key not in self._fetched:
                try:
                    self._fetched[future.key] = future.result(timeout=POLL_SECONDS)
                    self._fetch_finished()
                except TimeoutError:
                    if future.status == "error":  # perhaps the work's own TimeoutError
                        future.result()
                if monotonic() > self._counted_at + POLL_SECONDS:
                    self._await_workers(LAST_WORKER_SECONDS)
        result, speed = self._fetched.pop(future.key)
        if speed:
            # One quick piece, as when read from a cache, must not swell the next.
            self._games_a_second = min(speed, 1.25 * self._games_a_second or speed)
        return result

    def _fetch_finished(self) -> None:
        """All at once, since a round trip for each result would leave a large cluster waiting."""
        over = [self._awaited.pop(key) for key, each in list(self._awaited.items()) if each.done()]
        if ready := {each.key: each for each in over if each.status == "finished"}:

            async def gather() -> Any:
                return await self._client.gather(list(ready.values()), asynchronous=True)

            results = self._client.sync(gather, callback_timeout=FETCH_SECONDS)
            self._fetched.update(zip(ready, results, strict=True))

    def close(self) -> None:
        for held in (self._parts, self._awaited, self._fetched):
            held.clear()
        self._first_task = None
        if self._owns_client:
            self._client.close()
            CLIENT_LOG.removeFilter(self._worth_logging)

    def _worth_logging(self, record: logging.LogRecord) -> bool:
        """Dask logs tracebacks on losing its scheduler, which `_explained` says in a line."""
        return bool(self._client.status == "running")

    def _submit(self, work: Work[Any], **options: Any) -> Any:
        # Packed here, so that a worker opens it only after checking that its gcwsim is the same.
        packer = _Packer(packed := io.BytesIO())
        packer.dump(work)
        parts = map(self._sent, packer.parts)
        mine = versions.build(), platform.python_version()
        return self._client.submit(_run, *mine, packed.getvalue(), *parts, pure=False, **options)

    def _sent(self, part: Rules | Policy) -> Any:
        """As the result of a task, which Dask can make again if the workers holding it are lost."""
        entry = self._parts.pop(id(part), None)
        entry = entry or (part, self._client.submit(bytes, _packed(part), pure=False))
        self._parts[id(part)] = entry
        if len(self._parts) > PARTS_KEPT:
            del self._parts[next(iter(self._parts))]
        return entry[1]

    def _await_workers(self, seconds: float) -> None:
        start = monotonic()
        while not (threads := sum(self._client.nthreads().values())):
            is_launching = bool(getattr(self._manager, "plan", None))
            if monotonic() > start + (LAUNCH_SECONDS if is_launching else seconds):
                raise InputError(
                    f"the Dask scheduler at {self._address} has no workers; start one with "
                    f"`dask worker {self._address}`"
                )
            sleep(0.2)
        self.workers, self._counted_at = threads, monotonic()

    def _check_workers(self) -> None:
        def report() -> str:
            # Defined here, it is sent whole, and so runs even where gcwsim is missing.
            try:
                from gcwsim.runs.versions import build
            except ImportError:
                return "missing"
            return build()

        # `report` travels as bytecode, which another Python cannot even unpack.
        for worker, python in self._client.run(platform.python_version).items():
            _check_python(f"the Dask worker at {worker}", python, platform.python_version())
        for worker, build in self._client.run(report).items():
            _check_build(f"the Dask worker at {worker}", build, versions.build())

    @contextmanager
    def _explained(self, future: Any = None) -> Iterator[None]:
        from distributed import KilledWorker

        try:
            yield
        except KilledWorker:
            raise InputError(
                f"the workers of {self._address} keep dying on one chunk; their logs say why"
            ) from None
        except InputError:
            raise
        except Exception as error:
            if "deserialization of the task graph" in str(error):
                raise InputError(
                    f"the Dask scheduler at {self._address} cannot import gcwsim; install it there"
                ) from None
            if future is not None and future.status == "error":
                error.add_note(f"This happened on a Dask worker of {self._address}.")
            elif isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise InputError(f"lost the Dask scheduler at {self._address}") from None
            raise


def _connect(address: Any) -> Any:
    from distributed import Client
    from distributed.comm import get_address_host_port

    address = getattr(address, "scheduler_address", address)
    # Given nothing, Dask would start a cluster of its own.
    if not isinstance(address, str) or not address.strip():
        raise InputError(
            f"give a Dask client or a scheduler's address such as tcp://HOST:8786, not {address!r}"
        )
    try:
        # A client that fails on a malformed address hangs when it is collected.
        if not address.startswith("inproc://"):
            get_address_host_port(address.strip())
        return Client(address.strip(), timeout=CONNECT_SECONDS, set_as_default=False)
    except OSError:
        raise InputError(
            f"no Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds; "
            "start one with `dask scheduler`, and give the address that it prints"
        ) from None
    except (ValueError, TypeError, RuntimeError) as error:
        raise InputError(f"cannot use '{address}' as a scheduler's address: {error}") from None


def _check_build(worker: str, theirs: str, mine: str) -> None:
    if theirs != mine:
        raise InputError(
            f"gcwsim is {mine} here but {theirs} on {worker}; install the same one on every "
            "worker, or they would play different games"
        )


def _check_python(worker: str, theirs: str, mine: str) -> None:
    if theirs.split(".")[:2] != (wanted := mine.split(".")[:2]):
        raise InputError(
            f"Python is {mine} here but {theirs} on {worker}; start every worker with Python "
            + ".".join(wanted)
        )


class _Preparing(Games):
    def run(self, stop: np.ndarray) -> None:
        prepare(self.job, nullcontext)


def _packed(part: Rules | Policy) -> bytes:
    if isinstance(part, Rules):
        return json.dumps([part.to_data(), PLUGINS.packed(game_of(part))]).encode()
    from distributed.protocol.pickle import dumps

    try:
        return bytes(dumps(part))
    except (TypeError, pickle.PicklingError) as error:
        raise InputError(f"the policy {part.name} cannot be sent to a cluster: {error}") from None


class _Packer(pickle.Pickler):
    """Leaves out each job's rules and policies, and lists them in `parts`."""

    def __init__(self, file: io.BytesIO) -> None:
        super().__init__(file)
        self.parts: list[Rules | Policy] = []

    def persistent_id(self, value: Any) -> tuple[int, int] | None:
        if not isinstance(value, Job):
            return None
        first = len(self.parts)
        self.parts += [value.rules, *value.policies]
        return first, value.seed


class _Unpacker(pickle.Unpickler):
    def __init__(self, packed: bytes, parts: Sequence[bytes]) -> None:
        super().__init__(io.BytesIO(packed))
        self.parts = parts

    def persistent_load(self, place: tuple[int, int]) -> Job:
        first, seed = place
        return _job(seed, *self.parts[first : first + 3])


@lru_cache(maxsize=16)
def _job(seed: int, rules: bytes, *policies: bytes) -> Job:
    """A worker checks and packs each job once, however many pieces of it come."""
    by_side = {policy.side: policy for policy in map(pickle.loads, policies)}
    data, code = json.loads(rules)
    return Job.of(restore(data, PLUGINS.unpack(data["extends"], code)), by_side, seed)


def _run(build: str, python: str, packed: bytes, *parts: bytes) -> tuple[Any, float]:
    """On a worker: the result, and the speed in games between scripted players a second."""
    # A worker that joined after the run began has not been checked yet.
    _check_build("a Dask worker that has just joined", versions.build(), build)
    _check_python("a Dask worker that has just joined", platform.python_version(), python)
    work, start = _Unpacker(packed, parts).load(), perf_counter()
    result = work.run(np.zeros(1, np.int64))
    return result, work.games * work.job.cost / (perf_counter() - start)
