"""A child process that runs tasks one after another, and can be ended at any moment."""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
import traceback
from collections.abc import Callable, Generator
from enum import Enum, auto
from multiprocessing.connection import Connection
from typing import Any

from lifesearch.core.errors import LifeSearchError
from lifesearch.jit import compiling

_PR_SET_PDEATHSIG = 1
_STACK_BYTES = 64 * 2**20


class Reply(Enum):
    YIELDED = auto()
    RETURNED = auto()
    RAISED = auto()
    COMPILING = auto()


class WorkerError(LifeSearchError):
    """A worker died, failed or ran out of memory. Its task has no answer, least of all a "no"."""


class Worker:
    def __init__(self, method: str | None = None) -> None:
        # Forking takes milliseconds, but is safe on Linux only. A program's own choice comes first.
        method = method or multiprocessing.get_start_method(allow_none=True)
        context: Any = multiprocessing.get_context(method or ("fork" if sys.platform == "linux" else "spawn"))
        # A worker of a Pool or of Dask is a daemon, and those may have no children lest they outlive it.
        # Ours end with their parent.
        multiprocessing.current_process().daemon = False
        self.connection, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs,), daemon=True)
        self._process.start()
        self._paused = self.is_compiling = False
        theirs.close()

    def send(self, task: Callable[..., object], arguments: tuple[object, ...]) -> None:
        try:
            self.connection.send((task, arguments))
        except OSError:
            raise self._death() from None

    def receive(self) -> tuple[Any, bool] | None:
        """The next value, and whether it ends the task. An error in the task is raised here.

        None is news of `is_compiling` instead.
        """
        self.pause(False)  # It may have been stopped halfway through a message.
        try:
            reply, value = self.connection.recv()
        except (EOFError, OSError):
            raise self._death() from None
        if reply is Reply.COMPILING:
            self.is_compiling = value
            return None
        if reply is Reply.RAISED:
            raise value
        return value, reply is Reply.RETURNED

    def pause(self, paused: bool) -> None:
        if paused != self._paused and sys.platform != "win32" and self._process.is_alive():
            os.kill(self._process.pid, signal.SIGSTOP if paused else signal.SIGCONT)
            self._paused = paused

    def end(self) -> None:
        self._process.kill()
        self._process.join()
        self._process.close()
        self.connection.close()

    def _death(self) -> WorkerError:
        self._process.join(1)
        code = self._process.exitcode or 0
        cause = signal.Signals(-code).name if code < 0 else f"exit status {code}"
        hint = ", which often means that memory ran out" if cause == "SIGKILL" else ""
        return WorkerError(f"a worker process died ({cause}{hint}), so the search has no answer")


def _serve(connection: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform == "linux":
        # The wait below needs the GIL, which a solver holds for as long as it runs.
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    # Off the main thread PySAT installs no Ctrl-C handler of its own.
    threading.stack_size(_STACK_BYTES)
    threading.Thread(target=_run_tasks, args=(connection,), daemon=True).start()
    parent = multiprocessing.parent_process()
    assert parent is not None
    parent.join()
    os._exit(0)


def _run_tasks(connection: Connection) -> None:
    compiling.listeners[:] = [lambda started: connection.send((Reply.COMPILING, started))]
    try:
        while True:
            connection.send(_run_task(connection))
    finally:
        os._exit(1)


def _run_task(connection: Connection) -> tuple[Reply, object]:
    try:
        task, arguments = connection.recv()
        outcome = task(*arguments)
        while isinstance(outcome, Generator):
            try:
                connection.send((Reply.YIELDED, next(outcome)))
            except StopIteration as stop:
                return Reply.RETURNED, stop.value
    except MemoryError:
        return Reply.RAISED, WorkerError("a worker ran out of memory, so the search has no answer")
    except Exception as error:
        if isinstance(error, LifeSearchError) or (isinstance(error, OSError) and error.errno):
            return Reply.RAISED, error
        # Lack of memory takes many other forms, such as a library that cannot be loaded.
        cause = " ".join(f"{type(error).__name__}: {error}".split())
        failure = WorkerError(f"a worker failed ({cause}), so the search has no answer")
        failure.add_note(traceback.format_exc())
        return Reply.RAISED, failure
    return Reply.RETURNED, outcome
