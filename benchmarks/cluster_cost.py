"""What a piece of work costs the client and the scheduler, and how busy many cores would stay.

    python benchmarks/cluster_cost.py [RULES] [--cores 256] [--seconds 60]

A real Dask cluster runs on this machine, with a thread for each pretended core. Each piece sleeps
for as long as its games would take, and then sends back the real totals of a piece of full size.
So all but the games themselves is real: the sizing, the messages and the adding up.
"""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, reduce
from operator import add
from pathlib import Path

import numpy as np
import psutil

from gcwsim.runs.cluster import SECONDS_A_WORKER
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from gcwsim.runs.reduced import ForTotals, Games
from gcwsim.runs.simulate import play_run
from gcwsim.runs.totals import Totals

PROCESSES = 2
LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@cache
def sample(job_rules: str, games: int) -> Totals:
    return ForTotals(Job.of(job_rules), range(games)).run(np.zeros(1, np.int64))


@dataclass(frozen=True)
class Pretend(Games):
    games_a_second: float
    full_size: int

    def run(self, stop: np.ndarray) -> Totals:
        time.sleep(self.games / self.games_a_second)
        return sample(self.job.rules.name, self.full_size)


@contextmanager
def cluster(cores: int) -> Iterator[tuple[str, psutil.Process]]:
    """The scheduler's address and process."""
    path = os.pathsep.join([str(Path(__file__).parent), *sys.path])
    with tempfile.TemporaryDirectory() as folder, ExitStack() as stack:

        def dask(*words: object) -> subprocess.Popen[bytes]:
            command = [sys.executable, "-m", "dask", *map(str, words), *LOOPBACK]
            variables = os.environ | {"PYTHONPATH": path}
            process = stack.enter_context(
                subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL)
            )
            stack.callback(process.kill)
            return process

        card = Path(folder, "scheduler.json")
        scheduler = dask("scheduler", "--port", 0, "--scheduler-file", card)
        while not (card.exists() and card.read_text().endswith("}")):
            time.sleep(0.1)
        address = json.loads(card.read_text())["address"]
        for _ in range(PROCESSES):
            dask(
                "worker",
                address,
                "--nthreads",
                cores // PROCESSES,
                "--no-nanny",
                "--local-directory",
                folder,
            )
        yield address, psutil.Process(scheduler.pid)


def main(rules: str, cores: int, seconds: float) -> None:
    from distributed import Client

    job = Job.of(rules)
    with open_pool(1) as pool:
        pool.prepare(job)
        start = time.process_time()
        speed = len(play_run(pool, job, 4000)) / (time.process_time() - start)
    full_size = int(speed * SECONDS_A_WORKER * cores)
    with cluster(cores) as (address, scheduler), Client(address) as client:
        client.wait_for_workers(PROCESSES)
        with open_pool(scheduler=client) as pool:
            pool.prepare(job)
            client.run(sample, rules, full_size)
            games, pieces = int(speed * cores * seconds), []
            spans = (pieces.append(span) or span for span in pool.spans(job, range(games)))
            before = time.perf_counter(), time.process_time(), sum(scheduler.cpu_times()[:2])
            reduce(add, pool.map(Pretend(job, span, speed, full_size) for span in spans))
            after = time.perf_counter(), time.process_time(), sum(scheduler.cpu_times()[:2])
    wall, *cpu = np.subtract(after, before)
    here, there = 1000 * np.array(cpu) / len(pieces)
    print(f"{rules}: {games:,} games at {speed:,.0f} a second a core, in {len(pieces):,} pieces")
    print(f"CPU a piece: client {here:.1f} ms, scheduler {there:.1f} ms")
    print(f"{cores} cores were busy for {seconds / wall:.0%} of {wall:.0f} s")


if __name__ == "__main__":
    # Workers find the work by its module's name, which must not be __main__.
    import cluster_cost

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rules", nargs="?", default="algeria")
    parser.add_argument("--cores", type=int, default=256)
    parser.add_argument("--seconds", type=float, default=60)
    cluster_cost.main(**vars(parser.parse_args()))
