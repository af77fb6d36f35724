"""Tasks for the tests of both pools. Other processes import them by name."""

import os
import signal
import time
from pathlib import Path

from lifesearch.core.budget import Progress
from lifesearch.core.errors import InputError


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
