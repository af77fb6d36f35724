"""The same tasks on a Dask cluster.

A Dask thread hands its task to a child process and only waits, as the local pool does. A solver then cannot
starve the worker's heartbeat, and can be ended as soon as the scheduler no longer wants the task: after a
first hit, Ctrl-C or the client's death. What a task yields is sent ahead as an event, and again with its
result, since events can be lost and a task can run twice.
"""

import logging
import pickle
import re
import time
import warnings
from collections import Counter, deque
from collections.abc import Iterator
from concurrent.futures import CancelledError, ThreadPoolExecutor
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import count
from queue import Empty, SimpleQueue
from typing import Any

import distributed

from lifesearch.core.budget import Budget, OnProgress, Progress
from lifesearch.core.errors import InputError, LifeSearchError
from lifesearch.workers.pool import Job, Message, Pool, Task
from lifesearch.workers.process import Worker

_CONNECT_SECONDS = 5.0
_POLL_SECONDS = 0.1
_RECOUNT_SECONDS = 2.0
# A second task waits on each thread, so that no core idles during the round trip.
_TASKS_PER_THREAD = 2

# On a Dask worker: the child processes that wait for a task. A child ends with the thread that started it,
# and Dask's threads come and go, so one of our own starts them all.
_idle: deque[Worker] = deque()
_starter = ThreadPoolExecutor(1)


@dataclass
class _Submitted:
    job: Job
    future: Any
    worker: str | None
    passed_on: int = 0


class DaskPool(Pool):
    def __init__(self, budget: Budget, progress: OnProgress | None = None) -> None:
        super().__init__(replace(budget, scheduler=None), progress)
        self._address = str(budget.scheduler)
        if not re.fullmatch(r"(tcp://|tls://)?[^\s/]+:\d{1,5}", self._address):
            raise InputError(f"{self._address!r} is not a scheduler's address: write tcp://HOST:PORT")
        self._most = budget.jobs
        # By the address of each worker.
        self._threads: dict[str, int] = {}
        self._submitted: dict[int, _Submitted] = {}
        self._numbers = count()
        # A task's number, then a yielded value's place and pickle or, when it has ended, nothing.
        self._news: SimpleQueue[tuple[Any, ...]] = SimpleQueue()
        self._arrived: deque[Message] = deque()
        # Each failure is reported once, in our words.
        logging.getLogger("distributed").setLevel(logging.CRITICAL)
        self._client = _connect(self._address, min(_CONNECT_SECONDS, self.deadline.remaining))
        self._topic = f"lifesearch {self._client.id}"
        self._client.subscribe_topic(self._topic, lambda event: self._news.put(event[1]))
        self._count_threads()

    @property
    def running(self) -> list[Job]:
        return [submitted.job for submitted in self._submitted.values()]

    def start(self, task: Task[Any], *arguments: object) -> Job:
        return self._launch(task, arguments, at_once=True)

    def submit(self, task: Task[Any], *arguments: object) -> Job:
        return self._launch(task, arguments, at_once=False)

    def _launch(self, task: Task[Any], arguments: tuple[object, ...], at_once: bool) -> Job:
        job, number = Job(arguments), next(self._numbers)
        self._require_scheduler()
        # Dask would look inside lists and tuples for tasks of its own.
        wrapped = _DaskTask(task, arguments, self._topic, number, at_once)
        # Such a task frees its thread, so the scheduler would take its worker for idle and send it the next.
        worker = self._least_busy_worker() if at_once else None
        placing = {"workers": [worker], "allow_other_workers": True} if worker else {}
        future = self._client.submit(wrapped, pure=False, retries=1, **placing)
        future.add_done_callback(lambda _: self._news.put((number,)))
        self._submitted[number] = _Submitted(job, future, worker)
        return job

    def cancel(self, *jobs: Job) -> None:
        for number in [number for number, submitted in self._submitted.items() if submitted.job in jobs]:
            self._submitted.pop(number).future.release()

    def report(self, progress: Progress) -> None:
        super().report(progress)
        if not self._threads and self._on_progress:
            self._on_progress(Progress(f"waiting for a worker to join {self._address}"))

    def slots(self) -> int:
        return self._most or _TASKS_PER_THREAD * self.jobs

    def _least_busy_worker(self) -> str | None:
        placed = Counter(each.worker for each in self._submitted.values())
        return min(self._threads, key=lambda each: (placed[each] + 1) / self._threads[each], default=None)

    def _count_threads(self) -> None:
        self._require_scheduler()
        with suppress(OSError):  # The client notices a lost scheduler a moment later.
            self._threads = self._client.nthreads()
        self.jobs = self._most or max(sum(self._threads.values()), 1)
        self._counted_at = time.monotonic()

    def _require_scheduler(self) -> None:
        if self._client.status != "running":
            raise LifeSearchError(f"lost the Dask scheduler at {self._address}; --resume carries on")

    def _require_same_dask(self) -> None:
        """Versions that are close often work together, so this is asked only after a failure."""
        versions: set[str] = set()
        with suppress(Exception):
            machines = self._client.get_versions()
            others = (machines["scheduler"], *machines["workers"].values())
            versions = {each["packages"]["distributed"] for each in others} - {distributed.__version__}
        if versions:
            raise _mismatch(self._address, f"Dask {' and '.join(sorted(versions))}")

    def _tick(self) -> None:
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            self._count_threads()

    def _poll(self, seconds: float) -> Iterator[Message]:
        with suppress(Empty):
            if not self._arrived:
                self._take(*self._news.get(timeout=seconds))
        while self._arrived:
            message = self._arrived.popleft()
            if message.job in self.running:
                if message.final:
                    self.cancel(message.job)
                yield message

    def _take(self, number: int, place: int | None = None, pickled: bytes = b"") -> None:
        submitted = self._submitted.get(number)
        if submitted and place is None:
            replies = self._replies(submitted.future)[submitted.passed_on :]
        elif submitted and place == submitted.passed_on:
            replies = [(pickle.loads(pickled), False)]
        else:
            return
        submitted.passed_on += len(replies)
        self._arrived.extend(Message(submitted.job, *reply) for reply in replies)

    def _replies(self, future: Any) -> list[tuple[Any, bool]]:
        try:
            return list(future.result())
        except LifeSearchError:
            raise
        except (Exception, CancelledError) as error:
            self._require_scheduler()
            self._require_same_dask()
            raise LifeSearchError(
                f"a task failed on the cluster ({type(error).__name__}: {error}); "
                "every machine needs the same lifesearch"
            ) from error

    def __exit__(self, *_: object) -> None:
        super().__exit__()
        with suppress(OSError):
            self._client.close(timeout=1)


def _connect(address: str, seconds: float) -> Any:
    # Made in two steps, since a client that failed half way would take seconds to close, and then complain.
    client: Any = distributed.Client.__new__(distributed.Client)
    try:
        with warnings.catch_warnings(action="ignore", category=distributed.versions.VersionMismatchWarning):
            client.__init__(address, timeout=seconds, set_as_default=False)
    except (OSError, ValueError, RuntimeError):
        raise LifeSearchError(f"cannot reach a Dask scheduler at {address}") from None
    except Exception as error:
        client.status = "closed"
        raise _mismatch(address, "another version of Dask") from error
    return client


def _mismatch(address: str, theirs: str) -> LifeSearchError:
    return LifeSearchError(
        f"the cluster at {address} runs {theirs}, and this machine has {distributed.__version__}; "
        "install the same on every machine"
    )


class _DaskTask:
    """What a Dask thread runs."""

    def __init__(
        self, task: Task[Any], arguments: tuple[object, ...], topic: str, number: int, at_once: bool
    ) -> None:
        self._at_once = at_once
        self._task, self._arguments, self._topic, self._number = task, arguments, topic, number
        self.__name__ = task.__name__  # The dashboard's label.

    def __call__(self) -> list[tuple[Any, bool]]:
        host: Any = distributed.get_worker()
        state = host.state.tasks[host.get_current_task()]
        if self._at_once:
            # Methods that race may never end, so none may keep another waiting for a thread.
            distributed.secede()
        worker, final = _a_worker(), False
        replies: list[tuple[Any, bool]] = []
        try:
            worker.send(self._task, self._arguments)
            while state.state != "cancelled" or worker.is_compiling:
                if worker.connection.poll(_POLL_SECONDS) and (reply := worker.receive()):
                    value, final = reply
                    if final:
                        return [*replies, (value, True)]
                    if not isinstance(value, Progress):
                        host.log_event(self._topic, (self._number, len(replies), pickle.dumps(value)))
                        replies.append((value, False))
            raise CancelledError
        finally:
            if final:
                _idle.append(worker)
            else:
                worker.end()


def _a_worker() -> Worker:
    try:
        return _idle.pop()
    except IndexError:
        return _starter.submit(Worker, "spawn").result()
