"""A real Dask scheduler and two real workers, all on loopback. The last tests stop them."""

import json
import platform
import socket
import subprocess
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from gcwsim import InputError, compare, game_feel, python_policy, simulate
from gcwsim.games import GAMES
from gcwsim.runs import cluster as backend
from gcwsim.runs import versions
from gcwsim.runs.chunk import Task
from gcwsim.runs.job import Job
from gcwsim.runs.pool import open_pool
from tests.kit.games import RACE
from tests.runs.helpers import PATIENCE, Failing, Sleeping, Squaring, python, short, wait_until

pytestmark = pytest.mark.slow

distributed = pytest.importorskip("distributed")

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    folder = tmp_path_factory.mktemp("dask")
    card = folder / "scheduler.json"
    with ExitStack() as stack:

        def dask(*arguments):
            quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": folder}
            return stack.enter_context(python("-m", "dask", *arguments, *LOOPBACK, **quiet))

        scheduler = dask("scheduler", "--port", 0, "--scheduler-file", card)
        wait_until(lambda: card.exists() and card.read_text().endswith("}"), scheduler)
        address = json.loads(card.read_text())["address"]
        lone = ["--nthreads", 1, "--no-nanny", "--local-directory", folder]
        workers = [dask("worker", address, *lone) for _ in range(2)]
        client = distributed.Client(address, timeout=PATIENCE, set_as_default=False)
        stack.callback(client.close, timeout=5)
        client.wait_for_workers(2, timeout=PATIENCE)
        yield SimpleNamespace(address=address, client=client, workers=workers, scheduler=scheduler)


@pytest.mark.parametrize("game", GAMES)
def test_a_cluster_plays_the_same_games(cluster, game):
    job = short(game), 1100, 5, {"government": "random"}
    local, remote = (simulate(*job, detail=3, scheduler=to) for to in (None, cluster.address))
    assert remote.digest == local.digest
    assert remote.games.equals(local.games)
    assert remote.rolls.equals(local.rolls)


def test_a_cluster_is_sent_a_designer_s_files_again_after_each_edit(cluster, tmp_path):
    game = tmp_path / "sent.py"
    game.write_text("from pace_of import STEP\n" + RACE.replace("game.rules.bonus", "STEP"))
    digests = set()
    for step in (0, 2):
        (tmp_path / "pace_of.py").write_text(f"STEP = {step}")
        local, remote = (simulate(game, 300, scheduler=to) for to in (None, cluster.client))
        assert remote.digest == local.digest
        digests.add(remote.digest)
    assert len(digests) == 2


def test_game_feel_takes_a_scheduler(cluster):
    run = simulate(short(), 20)
    assert game_feel(run, scheduler=cluster.client).to_json() == game_feel(run).to_json()


def test_any_work_comes_back_in_order_from_threads_and_from_a_cluster(cluster):
    job, groups = Job.of(short()), [[1], range(20), [3, 2]]
    for where in ({"workers": 2}, {"scheduler": cluster.client}):
        with open_pool(**where) as pool:
            done = pool.map_groups((Squaring(job, n) for n in group) for group in groups)
            assert list(map(list, done)) == [[(6, n * n) for n in group] for group in groups]


def test_sums_made_on_the_workers_are_those_made_here(cluster):
    asked = short(turn_limit=2), {"start.dse": 5}
    local, remote = (compare(*asked, games=1600, scheduler=to) for to in (None, cluster.client))
    assert remote.to_json() == local.to_json()
    lean = simulate(asked[0], 3000, detail=0, outcomes=False, scheduler=cluster.client)
    assert lean.trajectories.equals((whole := simulate(asked[0], 3000)).trajectories)
    assert lean.digest == whole.digest


def test_a_python_policy_plays_on_a_cluster(cluster):
    policies = {"dse": python_policy(lambda decision: decision.options[0], kinds=["attack"])}
    local, remote = (
        simulate(short(), 5, 1, policies, scheduler=to) for to in (None, cluster.client)
    )
    assert remote.digest == local.digest != simulate(short(), 5).digest


def test_a_python_policy_s_own_error_is_not_taken_for_the_cluster_s(cluster):
    def slow(decision):
        raise TimeoutError("my own words")

    with pytest.raises(TimeoutError, match="my own words") as caught:
        simulate(short(), 1, policies={"dse": python_policy(slow)}, scheduler=cluster.client)
    assert "in game 0, turn" in caught.value.__notes__[0]


@pytest.mark.parametrize("kind", [OSError, ConnectionResetError, TimeoutError])
def test_the_work_s_own_error_is_not_taken_for_a_lost_scheduler(cluster, monkeypatch, kind):
    with open_pool(scheduler=cluster.client) as pool:
        pool.prepare(job := Job.of(short()))
        waits = iter(range(100))  # a TimeoutError that is taken for a slow worker never ends
        monkeypatch.setattr(pool.backend, "_await_workers", lambda _: next(waits))
        with pytest.raises(kind, match="the disk is full") as caught:
            list(pool.map([Failing(job, kind("the disk is full"))]))
    assert "on a Dask worker" in caught.value.__notes__[-1]


def test_an_adaptive_cluster_starts_from_no_workers(tmp_path):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(n_workers=0, processes=False, protocol="tcp", **options) as local:
        local.adapt(minimum=0, maximum=1, interval="100ms")
        played = simulate(short(), 20, scheduler=local.scheduler_address)
    assert played.digest == simulate(short(), 20).digest


@pytest.mark.parametrize("least", [0, 1])
def test_an_adaptive_cluster_grows_with_the_work(tmp_path, least):
    options = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "local_directory": tmp_path}
    with distributed.LocalCluster(
        n_workers=least, threads_per_worker=1, processes=False, protocol="tcp", **options
    ) as local:
        local.adapt(minimum=least, maximum=3, interval="100ms")
        with open_pool(scheduler=local if least else local.scheduler_address) as pool:
            assert any(
                pool.backend.workers == 3 for _ in pool.map([Sleeping(Job.of(short()))] * 60)
            )


def test_a_worker_on_another_python_is_refused_at_the_start_or_later(cluster):
    def pretend(version):
        import platform

        platform.python_version = lambda: version

    with open_pool(scheduler=cluster.client) as pool:
        cluster.client.run(pretend, "3.9.1")
        try:
            for where in ({"scheduler": cluster.client}, {"workers": pool}):
                with pytest.raises(InputError, match=r"Python is 3\..* here but 3\.9\.1 on"):
                    simulate(short(), 10, **where)
        finally:
            cluster.client.run(pretend, platform.python_version())


def test_rules_and_players_are_sent_once(cluster, monkeypatch):
    sent, packed = [], backend._packed
    monkeypatch.setattr(backend, "_packed", lambda part: sent.append(part) or packed(part))
    simulate(short(turn_limit=1), 5000, scheduler=cluster.client)
    assert len(sent) == 3


def test_a_client_serves_stored_runs_and_experiments_and_stays_open(cluster, tmp_path):
    edited = short(**{"tables.kinetic.4-1.3": "VE*"})
    stored = simulate(edited, 50, scheduler=cluster.client, out=tmp_path)
    assert stored.digest == simulate(edited, 50).digest
    jobs = [Job.of(short()), Job.of(edited, seed=2)]
    with open_pool(scheduler=cluster.client) as remote, open_pool() as local:
        theirs, mine = (pool.outcomes(jobs, range(50)) for pool in (remote, local))
    assert [each.rows.tolist() for each in theirs] == [each.rows.tolist() for each in mine]
    assert cluster.client.status == "running"


def test_a_worker_of_another_version_is_refused(cluster):
    def pretend(version):
        from gcwsim.runs import versions

        versions.__version__ = version
        versions.build.cache_clear()

    odd = min(cluster.client.nthreads())
    cluster.client.run(pretend, "0.0.1", workers=[odd])
    try:
        with pytest.raises(InputError, match=rf"0\.0\.1 .* on the Dask worker at {odd}"):
            simulate(short(), 10, scheduler=cluster.client)
    finally:
        cluster.client.run(pretend, versions.__version__, workers=[odd])


def test_each_chunk_checks_the_version_too(cluster, monkeypatch):
    with open_pool(scheduler=cluster.client) as pool:
        pool.prepare(Job.of(short()))
        monkeypatch.setattr(versions, "build", lambda: "9.9")
        with pytest.raises(InputError, match=r"gcwsim is 9\.9 here"):
            simulate(short(), 10, workers=pool)


def test_a_worker_killed_midway_changes_nothing(cluster):
    job = Job.of(short())
    with open_pool(scheduler=cluster.address) as pool:
        chunks = pool.map(Task(job, range(n, n + 100)) for n in range(0, 1500, 100))
        first = next(chunks).totals
        cluster.workers[0].kill()
        totals = sum((chunk.totals for chunk in chunks), first)
    assert len(cluster.client.nthreads()) == 1
    assert totals.digest == simulate(short(), 1500, detail=0).digest


def test_losing_every_worker_and_then_the_scheduler(cluster, monkeypatch, caplog):
    monkeypatch.setattr(backend.CLIENT_LOG, "handlers", [caplog.handler])
    for name in ("POLL_SECONDS", "LAST_WORKER_SECONDS", "FIRST_WORKER_SECONDS"):
        monkeypatch.setattr(backend, name, 0.2)
    with open_pool(scheduler=cluster.address) as pool:
        for worker in cluster.workers:
            worker.kill()
        wait_until(lambda: not cluster.client.nthreads(), cluster.scheduler)
        with pytest.raises(InputError, match="has no workers"):
            simulate(short(), 10, workers=pool)
        with pytest.raises(InputError, match="has no workers"):
            simulate(short(), 10, scheduler=cluster.client)
        cluster.client.close()
        cluster.scheduler.kill()
        cluster.scheduler.wait()
        with pytest.raises(InputError, match="lost the Dask scheduler"):
            simulate(short(), 10, workers=pool)
    assert "Traceback" not in caplog.text


def test_an_unreachable_scheduler(monkeypatch):
    monkeypatch.setattr(backend, "CONNECT_SECONDS", 0.3)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        with pytest.raises(InputError, match=f"no Dask scheduler answered at {address}"):
            simulate(short(), 10, scheduler=address)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"scheduler": " "}, "address"),
        ({"scheduler": "tcp://127.0.0.1:port"}, "cannot use"),
        ({"scheduler": " ", "workers": 2}, "not both"),
    ],
)
def test_bad_choices_are_refused_before_connecting(options, cause):
    with pytest.raises(InputError, match=cause):
        simulate(short(), 10, **options)
