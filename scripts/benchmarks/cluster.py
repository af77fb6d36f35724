"""A Dask scheduler on 127.0.0.1, with one worker and then two, on the open case of 10x10 with C2 symmetry."""

import json
import math
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path

from benchmarks.harness import Row, Setup

from lifesearch import Budget, Progress, eden
from lifesearch.workers.cluster import open_pool

EMPTY_TASKS = 500
YEAR_SECONDS = 365.25 * 86400


def pace(budget: Budget) -> float:
    """Seconds for each candidate in the sweep, once it is under way."""
    marks: dict[int, float] = {}

    def mark(progress: Progress) -> None:
        if progress.done:
            marks.setdefault(progress.done, time.perf_counter())

    eden("10x10", symmetry="C2", exhaustive=True, budget=budget, progress=mark)
    first, last = sorted(marks)[len(marks) // 5], max(marks)
    return (marks[last] - marks[first]) / (last - first)


def measure_cluster(setup: Setup) -> Iterator[Row]:
    seconds = 20 if setup.quick else 60
    with tempfile.TemporaryDirectory() as folder, ExitStack() as running:
        file = Path(folder, "scheduler.json")

        def start(*arguments: str) -> None:
            command = [sys.executable, "-m", "dask", *arguments, "--scheduler-file", str(file)]
            command += ["--host", "127.0.0.1", "--dashboard-address", "127.0.0.1:0"]
            running.callback(
                running.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL)).terminate
            )
            time.sleep(5)

        start("scheduler", "--port", "0")
        budget = Budget(timeout=seconds, scheduler=json.loads(file.read_text())["address"])
        paces = []
        for _ in range(2):
            start("worker", "--nthreads", "1")
            paces.append(pace(budget))
        with open_pool(budget) as pool:
            list(pool.map(math.sqrt, [(1,)] * 20))
            started = time.perf_counter()
            list(pool.map(math.sqrt, [(1,)] * EMPTY_TASKS))
            task_seconds = (time.perf_counter() - started) / EMPTY_TASKS
    local = pace(Budget(timeout=seconds, jobs=2))
    efficiency = paces[0] / paces[1] / 2
    rates = f"{1e-6 / paces[0]:.2f} to {1e-6 / paces[1]:.2f} million candidates a second"
    yield Row(
        "Dask, 1 to 2 workers",
        f"{efficiency:.0%}: {rates}",
        f"2 local cores {1e-6 / local:.2f}",
        "85%",
        efficiency >= 0.85,
    )
    yield Row("Dask, the cost of a task", f"{1000 * task_seconds:.1f} ms")
    yield Row("all of 10x10 C2", f"{2**50 * paces[0] / YEAR_SECONDS:.0f} core-years, projected")
