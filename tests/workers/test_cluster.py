"""A real Dask scheduler and two worker processes, all on 127.0.0.1."""

import json
import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.request import ProxyHandler, build_opener

import pytest

from lifesearch import Budget, InputError, LifeSearchError, eden, father, find, orphan
from lifesearch.core.rule import LIFE
from lifesearch.workers.cluster import open_pool
from tests import oracle
from tests.workers import tasks

pytestmark = pytest.mark.xdist_group("cluster")
ROOT = Path(__file__).parents[2]


def until(condition, seconds=90):
    deadline = time.monotonic() + seconds
    while not (met := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.05)
    return met


def is_gone(pid):
    try:
        os.kill(pid, 0)
    except ProcessLookupError:
        return True
    return False


def pid_in(path):
    return int(until(lambda: path.exists() and path.read_text()))


@dataclass
class Cluster:
    folder: Path
    processes: list

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *map(str, arguments), "--host", "127.0.0.1"]
        command += ["--scheduler-file", self.folder / "scheduler.json", "--dashboard-address", "127.0.0.1:0"]
        variables = {
            **os.environ,
            "PYTHONPATH": str(ROOT),
            "LIFESEARCH_CATALOG": self.folder / "workers.sqlite",
        }
        self.processes.append(subprocess.Popen(command, env=variables, stderr=subprocess.DEVNULL))

    def add_worker(self):
        self.start("worker", "--nthreads", 1, "--local-directory", self.folder)

    @property
    def scheduler(self):
        with suppress(OSError, ValueError):
            return json.loads((self.folder / "scheduler.json").read_text())
        return None

    @property
    def address(self):
        return until(lambda: self.scheduler)["address"]


@pytest.fixture(scope="module")
def cluster(tmp_path_factory):
    running = Cluster(tmp_path_factory.mktemp("cluster"), [])
    try:
        running.start("scheduler", "--port", 0)
        running.add_worker()
        running.add_worker()
        yield running
    finally:
        for each in running.processes:
            each.kill()
            each.wait()


@pytest.mark.parametrize(
    "line",
    [
        "eden --size 3x6 --rule B3/S --limit 5",
        "eden --size 3x6 --all",
        "census --soups 300",
        "orphan 3o$3o$3o! --rule B2/S",
        "find oscillator --period 3 --size 5",
        "father o! --margin 0",
    ],
)
def test_the_answer_is_the_local_one_and_only_the_client_stores_it(cluster, as_process, line):
    there = as_process(*line.split(), "--json", "--scheduler", cluster.address).json
    here = as_process(*line.split(), "--json", "--no-save").json
    assert {**there, "seconds": 0} == {**here, "seconds": 0}
    assert not list(cluster.folder.glob("workers.sqlite*"))


def test_the_dashboard_answers_on_the_loopback_address(cluster):
    port = until(lambda: cluster.scheduler)["services"]["dashboard"]
    with build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/health") as page:
        assert page.read() == b"ok"


def test_a_task_whose_worker_is_killed_is_run_again_and_counts_once(cluster, tmp_path):
    with open_pool(Budget(scheduler=cluster.address)) as pool:
        arguments = [(name, tmp_path / "killed") for name in "abcd"]
        values = [event.value for event in pool.stream(tasks.killing_a_dask_worker_once, arguments)]
    assert (tmp_path / "killed").exists()
    assert values == ["a1", "a", "b1", "b", "c1", "c", "d1", "d"]


def test_a_yielded_value_arrives_before_its_task_ends(cluster):
    with open_pool(Budget(scheduler=cluster.address)) as pool:
        assert next(pool.stream(tasks.counting, [("a", 600)])).value == "a1"


def test_a_task_that_keeps_dying_is_an_error_and_never_covered(cluster):
    with open_pool(Budget(scheduler=cluster.address)) as pool:
        with pytest.raises(LifeSearchError, match="died"):
            pool.call(tasks.crashing)
        with pytest.raises(InputError, match="no such thing"):
            pool.call(tasks.refusing)


def test_a_first_hit_stops_the_other_tasks(cluster, tmp_path):
    with open_pool(Budget(scheduler=cluster.address)) as pool:
        pool.start(tasks.sleeping, 600, tmp_path / "pid")
        pid = pid_in(tmp_path / "pid")
    assert until(lambda: is_gone(pid))


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_the_end_of_the_client_stops_its_tasks(cluster, tmp_path, ending):
    program = f"""
import signal
from lifesearch import Budget
from lifesearch.workers.cluster import open_pool
from tests.workers import tasks
signal.signal(signal.SIGINT, signal.default_int_handler)
with open_pool(Budget(scheduler={cluster.address!r})) as pool:
    pool.call(tasks.sleeping, 600, {str(tmp_path / "pid")!r})
"""
    with subprocess.Popen([sys.executable, "-c", program], cwd=ROOT, stderr=subprocess.DEVNULL) as client:
        pid = pid_in(tmp_path / "pid")
        client.send_signal(ending)
    assert until(lambda: is_gone(pid))


def test_an_unreachable_scheduler_is_one_line(as_process):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{silent.getsockname()[1]}"
        told = as_process("eden", "--size", 10, "--scheduler", address, "--timeout", 1)
    assert (told.status, told.out) == (1, "")
    assert told.err == f"lifesearch: cannot reach a Dask scheduler at {address}\n"


def test_father_find_and_orphan_run_on_the_cluster(cluster, monkeypatch):
    monkeypatch.setattr("lifesearch.workers.pool.Worker", None)
    budget, blinker = Budget(scheduler=cluster.address), oracle.drawn("OOO")
    assert oracle.step(set(father(blinker, smallest=True, budget=budget).patterns[0]), LIFE) == set(blinker)
    assert find("still-life", size=2, budget=budget).patterns[0].population == 4
    assert find("oscillator", period="2..3", size=4, budget=budget).periods == (2,)
    assert orphan(oracle.drawn_patch("OOOO OOOO OOOO OOOO"), "B2/S", tries=1, budget=budget).minimal


def test_a_cluster_finds_the_same_patch_with_no_grandfather(cluster, monkeypatch):
    here = eden("6x6", "B3/S", generations=2)
    monkeypatch.setattr("lifesearch.workers.pool.Worker", None)
    there = eden("6x6", "B3/S", generations=2, budget=Budget(scheduler=cluster.address))
    assert (there.patterns, there.ancestors) == (here.patterns, here.ancestors)


def test_tasks_that_race_do_not_wait_for_a_thread(cluster):
    with open_pool(Budget(scheduler=cluster.address, timeout=60)) as pool:
        for seconds in (600, 600, 0):
            pool.start(tasks.sleeping, seconds)
        assert next(pool.messages()).value == 0


def test_a_scheduler_of_another_version_is_one_line(cluster, monkeypatch):
    async def as_an_older_scheduler_answers(*_, **__):
        raise TypeError("Scheduler.identity() got an unexpected keyword argument 'n_workers'")

    with monkeypatch.context() as patched, pytest.raises(LifeSearchError, match="another version of Dask"):
        patched.setattr("distributed.Client._update_scheduler_info", as_an_older_scheduler_answers)
        open_pool(Budget(scheduler=cluster.address))
    with open_pool(Budget(scheduler=cluster.address)) as pool:
        monkeypatch.setattr("distributed.__version__", "1.0")
        monkeypatch.setattr("distributed.Future.result", lambda _: 1 / 0)
        with pytest.raises(LifeSearchError, match=r"runs Dask 20.*this machine has 1\.0"):
            pool.call(tasks.sleeping, 0)
