"""A strip's tables and caches in one process, and the search that runs on them."""

from collections.abc import Iterator

import numpy as np

from lifesearch.jit.kernels import Kernels
from lifesearch.search.periodic.rows.arrays import (
    CURSOR,
    KEPT,
    LONGEST,
    SHIP_ROWS,
    SPENT,
    SPENT_BEYOND,
)
from lifesearch.search.periodic.rows.fringe import Fringe
from lifesearch.search.periodic.rows.order import order_of, scratch_for
from lifesearch.search.periodic.rows.strip import Strip
from lifesearch.search.periodic.rows.successors import successors_of

_KERNELS = Kernels("lifesearch.search.periodic.rows.search_kernel")

# What a process keeps for strips that it is not working on. With the widest strip's, that is under 512 MB.
_IDLE_BYTES = 170 * 2**20
# The work that judging a ship is worth.
_WORK_A_SHIP = 50_000
# Most strips end in less time than it takes to get the memory for many states, so they begin with few.
_FEW_STATE_BYTES, _STATE_BYTES, _WORK_WITH_FEW_STATES = 2**19, 2**24, 3_000_000


class Walker:
    def __init__(self, strip: Strip) -> None:
        self._tables, self._order = successors_of(strip), order_of(strip)
        self._scratch, self._spent = scratch_for(self._order, _FEW_STATE_BYTES), 0

    @property
    def bytes(self) -> int:
        return sum(getattr(each, "nbytes", 0) for each in (*self._tables, *self._scratch))

    def walk(self, fringe: Fringe, work: int) -> Iterator[tuple[Fringe, list[int]]]:
        """What is left after each stretch of the work, with the rows of the ship that ended it, if any."""
        if self._spent <= _WORK_WITH_FEW_STATES < self._spent + work:
            self._scratch = scratch_for(self._order, _STATE_BYTES)
        self._spent += work
        tables, order, scratch, counters = self._tables, self._order, self._scratch, self._scratch.counters
        counters[LONGEST] = 0
        while work > 0 and (count := len(fringe.nodes)):
            pending, kept = np.empty((2, count + fringe.room + len(order.costs), 3), np.int64)
            pending[:count] = fringe.nodes[::-1]
            limits = fringe.cursor, fringe.most_cells, fringe.light, min(work, fringe.patience)
            _KERNELS.advance(tables, order, scratch, pending, count, kept, *limits)
            size, cursor, spent, beyond, ship = counters[
                [KEPT, CURSOR, SPENT, SPENT_BEYOND, SHIP_ROWS]
            ].tolist()
            fringe = fringe.walked(kept[:size], cursor, spent - beyond, ships=bool(ship))
            work -= spent + count + _WORK_A_SHIP * bool(ship)
            yield fringe, scratch.path[order.margin :][1:ship].tolist()

    @property
    def longest(self) -> list[int]:
        """The longest path of the last walk, up to its last live row."""
        rows: list[int] = self._scratch.longest[: self._scratch.counters[LONGEST]][1:].tolist()
        return rows


_walkers: dict[Strip, Walker] = {}


def walker_for(strip: Strip) -> Walker:
    """Those that were used longest ago make room for it."""
    walker = _walkers.pop(strip, None)
    while sum(each.bytes for each in _walkers.values()) > _IDLE_BYTES:
        del _walkers[next(iter(_walkers))]
    _walkers[strip] = walker or Walker(strip)
    return _walkers[strip]
