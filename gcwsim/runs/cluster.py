"""Doing a pool's work on a Dask cluster. Jobs travel as plain data, and each worker checks them."""

import io
import json
import logging
import pickle
from collections.abc import Iterator
from concurrent.futures import CancelledError
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import lru_cache
from time import monotonic, sleep
from typing import Any

import numpy as np

from gcwsim.errors import InputError
from gcwsim.runs import versions
from gcwsim.runs.chunk import prepare
from gcwsim.runs.job import Job
from gcwsim.runs.progress import Progress
from gcwsim.runs.work import Work

CONNECT_SECONDS = 5
FIRST_WORKER_SECONDS = 20
LAST_WORKER_SECONDS = 120
"""How long a run waits for another worker once it has lost them all."""
POLL_SECONDS = 2
CLIENT_LOG = logging.getLogger("distributed.client")


class Cluster:
    def __init__(self, scheduler: Any) -> None:
        try:
            import distributed
        except ImportError:
            raise InputError("a cluster needs Dask: pip install 'gcwsim[cluster]'") from None
        self._owns_client = not isinstance(scheduler, distributed.Client)
        self._client = _connect(scheduler) if self._owns_client else scheduler
        self._address = getattr(self._client.scheduler, "address", "the client's address")
        self.workers = 0
        if self._owns_client:
            CLIENT_LOG.addFilter(self._worth_logging)
        try:
            with self._explained():
                self._await_workers(FIRST_WORKER_SECONDS)
                self._check_workers()
        except BaseException:
            self.close()
            raise

    def prepare(self, job: Job, progress: Progress) -> None:
        """Have each worker compile now, so that the run's own time is that of playing."""
        progress.waiting(f"Workers are loading {job.game.title}; the first time, they compile it.")
        with self._explained():
            placed = [
                self._submit(_Preparing(job), workers=[worker], allow_other_workers=True)
                for worker in self._client.nthreads()
            ]
        for future in placed:
            self.result(future)

    def submit(self, work: Work[Any]) -> Any:
        with self._explained():
            return self._submit(work)

    def result(self, future: Any) -> Any:
        """Dask itself gives a lost worker's chunks to the others."""
        with self._explained():
            while True:
                try:
                    return future.result(timeout=POLL_SECONDS)
                except TimeoutError:
                    self._await_workers(LAST_WORKER_SECONDS)

    def close(self) -> None:
        if self._owns_client:
            self._client.close()
            CLIENT_LOG.removeFilter(self._worth_logging)

    def _worth_logging(self, record: logging.LogRecord) -> bool:
        """Dask logs tracebacks on losing its scheduler, which `_explained` says in a line."""
        return bool(self._client.status == "running")

    def _submit(self, work: Work[Any], **options: Any) -> Any:
        # Packed here, so that a worker opens it only after checking that its gcwsim is the same.
        _Packer(packed := io.BytesIO()).dump(work)
        return self._client.submit(_run, versions.build(), packed.getvalue(), pure=False, **options)

    def _await_workers(self, seconds: float) -> None:
        deadline = monotonic() + seconds
        while not (threads := sum(self._client.nthreads().values())):
            if monotonic() > deadline:
                raise InputError(
                    f"the Dask scheduler at {self._address} has no workers; start one with "
                    f"`dask worker {self._address}`"
                )
            sleep(0.2)
        self.workers = threads

    def _check_workers(self) -> None:
        def report() -> str:
            # Defined here, it is sent whole, and so runs even where gcwsim is missing.
            try:
                from gcwsim.runs.versions import build
            except ImportError:
                return "missing"
            return build()

        for worker, build in self._client.run(report).items():
            _check_build(f"the Dask worker at {worker}", build, versions.build())

    @contextmanager
    def _explained(self) -> Iterator[None]:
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
            if isinstance(error, CancelledError | OSError) or self._client.status != "running":
                raise InputError(f"lost the Dask scheduler at {self._address}") from None
            if "deserialization of the task graph" in str(error):
                raise InputError(
                    f"the Dask scheduler at {self._address} cannot import gcwsim; install it there"
                ) from None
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


@dataclass(frozen=True)
class _Preparing:
    job: Job
    games: int = 0

    def run(self, stop: np.ndarray) -> None:
        prepare(self.job, nullcontext)


class _Packer(pickle.Pickler):
    def persistent_id(self, value: Any) -> str | None:
        return value.text if isinstance(value, Job) else None


class _Unpacker(pickle.Unpickler):
    def persistent_load(self, text: str) -> Job:
        return _job(text)


@lru_cache(maxsize=16)
def _job(text: str) -> Job:
    """A worker checks and packs each job once, however many chunks of it come."""
    return Job.from_data(json.loads(text))


def _run(build: str, packed: bytes) -> Any:
    """On a worker. One that joined after the run began has not been checked yet."""
    _check_build("a Dask worker that has just joined", versions.build(), build)
    return _Unpacker(io.BytesIO(packed)).load().run(np.zeros(1, np.int64))
