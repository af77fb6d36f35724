"""Tasks for the tests of both pools. Other processes import them by name."""

import os
import signal
import time
from dataclasses import dataclass, replace
from pathlib import Path

from lifesearch.core.budget import Progress
from lifesearch.core.errors import InputError
from lifesearch.workers.method import Candidate, Covered, Method, Paused


def counting(name, pause):
    yield Progress("counting")
    yield f"{name}1"
    time.sleep(pause)
    yield f"{name}2"
    return name


def sleeping(seconds, pid_file=None):
    if pid_file:
        Path(pid_file).write_text(str(os.getpid()))
    time.sleep(seconds)
    return seconds


def refusing():
    raise InputError("no such thing")


def crashing():
    os.kill(os.getpid(), signal.SIGKILL)


def killing_a_dask_worker_once(name, marker):
    yield f"{name}1"
    if name == "b" and not marker.exists():
        marker.touch()
        os.kill(os.getppid(), signal.SIGKILL)
        time.sleep(60)
    return name


@dataclass(frozen=True)
class Counting(Method):
    """Each turn yields its own name, and checks that it was given the last turn's bookmark."""

    word: str
    count: int | None = 1
    turns: int = 1
    seconds: float = 0
    order: str = ""

    id = property(lambda self: self.word)
    tasks = property(lambda self: self.count)
    layout = property(lambda self: {"count": self.count})

    def with_layout(self, layout):
        return replace(self, count=layout["count"])

    def run(self, turn):
        assert turn.bookmark == "x" * turn.number
        yield Candidate(f"{self.word}{turn.task}.{turn.number}")
        time.sleep(self.seconds)
        return (
            Covered(1, self.order)
            if turn.number + 1 == self.turns
            else Paused(f"{turn.bookmark}x", self.order)
        )


@dataclass(frozen=True)
class Letters(Method):
    """Each turn yields one letter. Its bookmark is the rest, which can be shared out."""

    word: str
    name = "letters"

    def split(self, turn, count):
        return [turn.bookmark[start::count] for start in range(min(count, len(turn.bookmark)))]

    def run(self, turn):
        letters = turn.bookmark or self.word
        yield Candidate(letters[0])
        return Paused(letters[1:]) if letters[1:] else Covered()
