"""What a search may spend, and how it tells of its work."""

import math
import os
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TypeAlias

from lifesearch.core.arguments import fit_fields
from lifesearch.core.errors import InputError

DEFAULT_TIMEOUT = 300.0
MAX_JOBS = 1024
MAX_SEED = 2**63 - 1
# A timeout that has run out, since one of 0 would mean no limit.
_NO_TIME = 1e-9


def available_cores() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@dataclass(frozen=True, kw_only=True)
class Budget:
    """Seconds of wall time (0: no limit), cores (None: all), the seed, and a Dask scheduler's address."""

    timeout: float = DEFAULT_TIMEOUT
    jobs: int | None = None
    seed: int = 0
    scheduler: str | None = None

    def __post_init__(self) -> None:
        fit_fields(self)
        if math.isnan(self.timeout) or self.timeout < 0:
            raise InputError(f"the timeout must be a number of seconds, or 0 for none, not {self.timeout}")
        if self.jobs is not None and not 1 <= self.jobs <= MAX_JOBS:
            raise InputError(f"jobs must be from 1 to {MAX_JOBS}, not {self.jobs}")
        if not 0 <= self.seed <= MAX_SEED:
            raise InputError(f"the seed must be from 0 to 2^63 - 1, not {self.seed}")


DEFAULT_BUDGET = Budget()


class Deadline:
    """The moment that lies so many seconds from now. 0 seconds means never, as in a Budget."""

    def __init__(self, seconds: float = 0, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._start = clock, clock()
        self._end = self._start + (seconds or math.inf)

    @property
    def elapsed(self) -> float:
        return self._clock() - self._start

    @property
    def remaining(self) -> float:
        return max(self._end - self._clock(), 0.0)

    @property
    def has_passed(self) -> bool:
        return not self.remaining

    def postpone(self, seconds: float) -> None:
        self._end += seconds

    def limit(self, budget: Budget, share: float = 1) -> Budget:
        """The budget with this share of the time that is left."""
        return replace(budget, timeout=0 if self._end == math.inf else max(self.remaining * share, _NO_TIME))


NEVER = Deadline()


@dataclass(frozen=True)
class Progress:
    """Where a search stands. `done` and `total` count `unit`s; `best` is the best so far, in words."""

    stage: str
    done: int | None = None
    total: int | None = None
    unit: str = ""
    best: str = ""


OnProgress: TypeAlias = Callable[[Progress], None]
