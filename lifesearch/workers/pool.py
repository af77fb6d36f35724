"""Tasks on this machine's cores, under one deadline.

Solvers and kernels cannot be interrupted, so they run in child processes while the parent only waits.
That is what makes `--timeout` and Ctrl-C prompt. A task is a module-level function with picklable
arguments. If it is a generator, each value that it yields reaches the parent as it comes; a yielded
`Progress` goes straight to the progress callback. The deadline moves on while a worker compiles a kernel.
"""

import math
import time
from collections import deque
from collections.abc import Callable, Generator, Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from multiprocessing.connection import Connection, wait
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar, overload

from lifesearch.core.budget import Budget, Deadline, OnProgress, Progress, available_cores
from lifesearch.core.errors import warn
from lifesearch.workers.process import Worker

Result = TypeVar("Result")
Task: TypeAlias = Callable[..., Generator[Any, None, Result] | Result]

_TICK_SECONDS = 0.1
# How far `stream` runs ahead of a slow task, per core. It bounds memory, and the work that a kill loses.
_LOOKAHEAD = 16
# Windows waits on no more pipes than this at once.
_MOST_PIPES, _SECONDS_FOR_SOME_PIPES = 60, 0.005
_COMPILING = Progress("compiling, which happens once")


class OutOfTime(Exception):
    """The deadline passed. Searches turn this into the status `unknown`."""


@dataclass(eq=False)
class Job:
    """A task that has been started."""

    arguments: tuple[Any, ...]


class Message(NamedTuple):
    """A value that a job yielded or, if `final`, returned."""

    job: Job
    value: Any
    final: bool


class Pool:
    """Use it in a `with` block: leaving the block ends every worker."""

    def __init__(self, budget: Budget, progress: OnProgress | None = None) -> None:
        if budget.scheduler is not None:
            warn(f"this runs on this machine, not on the scheduler {budget.scheduler}", UserWarning)
        self.jobs = budget.jobs or available_cores()
        self.deadline = Deadline(budget.timeout)
        self._last_tick = time.monotonic()
        self._compiling_since: float | None = None
        self._on_progress = progress
        self._progress: Progress | None = None
        self._busy: dict[Job, Worker] = {}
        self._idle: list[Worker] = []

    @property
    def running(self) -> list[Job]:
        return list(self._busy)

    def report(self, progress: Progress) -> None:
        """Tell the callback now, and again at each tick so that a display's clock keeps moving."""
        self._progress = progress
        if self._on_progress:
            self._on_progress(progress)

    def start(self, task: Task[Any], *arguments: object) -> Job:
        """Start a task at once. More tasks than `jobs` take turns on the cores."""
        job = Job(arguments)
        self._busy[job] = self._idle.pop() if self._idle else Worker()
        self._busy[job].send(task, arguments)
        return job

    def submit(self, task: Task[Any], *arguments: object) -> Job:
        """Like `start`, but the task may wait for a core."""
        return self.start(task, *arguments)

    def cancel(self, *jobs: Job) -> None:
        for job in jobs:
            if worker := self._busy.pop(job, None):
                worker.end()

    def messages(self, seconds: float = math.inf) -> Iterator[Message]:
        """Messages as they come, until no job runs or `seconds` have passed. Raises OutOfTime."""
        until = time.monotonic() + seconds
        while self.running and (now := time.monotonic()) < until:
            self._stop_the_clock_for_compiling(now)
            if self.deadline.has_passed and self._compiling_since is None:
                raise OutOfTime
            if now - self._last_tick >= _TICK_SECONDS:
                self._last_tick = now
                self._tick()
                progress = self._progress if self._compiling_since is None else _COMPILING
                if progress and self._on_progress:
                    self._on_progress(progress)
            left = self.deadline.remaining if self._compiling_since is None else math.inf
            for message in self._poll(min(_TICK_SECONDS, until - now, left)):
                if isinstance(message.value, Progress):
                    self.report(message.value)
                else:
                    yield message

    @overload
    def call(self, task: Callable[..., Generator[Any, None, Result]], *arguments: object) -> Result: ...
    @overload
    def call(self, task: Callable[..., Result], *arguments: object) -> Result: ...
    def call(self, task: Task[Any], *arguments: object) -> Any:
        """Run one task, with no other running, and wait for what it returns."""
        (result,) = self.map(task, [arguments])
        return result

    def map(
        self, task: Task[Result], arguments: Iterable[tuple[object, ...]]
    ) -> Generator[Result, None, None]:
        """What the task returns for each tuple of arguments, in their order, with no other task running."""
        with closing(self.stream(task, arguments)) as messages:
            yield from (message.value for message in messages if message.final)

    def in_batches(
        self, task: Task[Any], items: Sequence[object], size: int, *arguments: object
    ) -> Generator[Any, None, None]:
        """What the task yields for the items, which it is given `size` at a time, in their order."""
        batches = ((items[at : at + size], *arguments) for at in range(0, len(items), size))
        with closing(self.stream(task, batches)) as messages:
            yield from (message.value for message in messages if not message.final)

    def stream(
        self, task: Task[Any], arguments: Iterable[tuple[object, ...]]
    ) -> Generator[Message, None, None]:
        """The messages of a task for each tuple of arguments, as if they ran one after another.

        The order makes a search's answer independent of the number of cores, and its checkpoint a count.
        When time runs out, yielded values that were waiting for their turn still come.
        """
        waiting = iter(arguments)
        held: dict[Job, deque[Message]] = {}
        try:
            while True:
                while len(self.running) < self.slots() and len(held) < _LOOKAHEAD * self.slots():
                    if (each := next(waiting, None)) is None:
                        break
                    held[self.submit(task, *each)] = deque()
                if not held:
                    return
                if first := next(iter(held.values())):
                    yield held.pop(first[0].job)[0] if first[0].final else first.popleft()
                elif message := next(self.messages(1), None):
                    held[message.job].append(message)
        except OutOfTime:
            yield from (message for messages in held.values() for message in messages if not message.final)
            raise
        finally:
            self.cancel(*self.running)

    def _stop_the_clock_for_compiling(self, now: float) -> None:
        if self._compiling_since is not None:
            self.deadline.postpone(now - self._compiling_since)
        self._compiling_since = now if any(each.is_compiling for each in self._busy.values()) else None

    def slots(self) -> int:
        """How many tasks to keep started."""
        return self.jobs

    def _poll(self, seconds: float) -> Iterator[Message]:
        ready = _ready([worker.connection for worker in self._busy.values()], seconds)
        for job, worker in list(self._busy.items()):
            if worker.connection in ready and job in self._busy and (reply := worker.receive()):
                value, final = reply
                if final:
                    self._idle.append(self._busy.pop(job))
                yield Message(job, value, final)

    def _tick(self) -> None:
        # Surplus tasks take turns. With every core allowed, the operating system shares them out better.
        if self.jobs < available_cores():
            for place, worker in enumerate(self._busy.values()):
                worker.pause(place >= self.jobs)
            first = next(iter(self._busy))
            self._busy[first] = self._busy.pop(first)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.cancel(*self.running)
        while self._idle:
            self._idle.pop().end()


def _ready(pipes: list[Connection], seconds: float) -> list[Any]:
    """Those that can be read, after waiting no longer than so many seconds."""
    if len(pipes) <= _MOST_PIPES:
        return wait(pipes, seconds)
    groups = [pipes[start : start + _MOST_PIPES] for start in range(0, len(pipes), _MOST_PIPES)]
    ready = [pipe for group in groups for pipe in wait(group, 0)]
    return ready or wait(groups[0], min(seconds, _SECONDS_FOR_SOME_PIPES))
