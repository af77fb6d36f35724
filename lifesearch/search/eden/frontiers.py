"""Exact sets of father frontiers along a strip, which grows a cell at a time down each column.

A frontier is the father's cells that later cells of the target still read. Those beside the target's own rows
form its *key*, the oldest in the lowest bit: two columns, and two cells more in mid-column. The father's rows
above and below the strip are nearly free, so they are not listed: the last two cells of each make 16 *rims*,
and a key carries the set of rims that it can have, as a mask.
"""

from functools import lru_cache
from itertools import product
from typing import NamedTuple

import numpy as np

from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.rule import Rule
from lifesearch.jit.kernels import Kernels

_KERNELS = Kernels("lifesearch.search.eden.beam_kernel")

MIN_HEIGHT, MAX_HEIGHT = 2, 10
# A frontier weighs what it is expected to grow into over this many columns of a random target.
_FORESEEN_COLUMNS = 3
# That target leans to the rule's rarer outcome, as orphans do. In Life, 81% of its cells are live.
_LEANING = 1.5
_RIM_WEIGHTS = np.sqrt(np.arange(17, dtype=np.float32))


class Sets(NamedTuple):
    """Set i is `pool[starts[i]:][:sizes[i]]`: sorted entries `key << 16 | rims`."""

    pool: Ints
    starts: Ints
    sizes: Ints

    def chosen(self, indices: Ints) -> "Sets":
        return Sets(self.pool, self.starts[indices], self.sizes[indices])


class Strip:
    def __init__(self, rule: Rule, height: int) -> None:
        self.height = height
        # Indexed [column, row], with the first cell in the lowest bit.
        cells = np.arange(512)[:, None, None] >> np.arange(9).reshape(3, 3) & 1
        self._table = rule.lookup[(cells * (256 >> np.arange(9)).reshape(3, 3).T).sum(axis=(1, 2))].astype(
            int
        )
        self._edges = [self._edge(bottom) for bottom in (False, True)]
        self._rim_tables = [_rim_table(edge, shift) for edge, shift in zip(self._edges, (0, 2), strict=True)]
        self._weights = self._foresee()
        self._pools = [np.empty(0, np.int64)] * 3

    def everything(self) -> Sets:
        """The one set of an empty target."""
        keys = np.arange(1 << 2 * self.height)
        return Sets(keys << 16 | 0xFFFF, np.array([0]), np.array([len(keys)]))

    def branch(self, sets: Sets, row: int) -> tuple[Sets, Floats]:
        """What set i becomes if the next cell is dead (2i) or live (2i + 1), and each new set's weight.

        The sets that it returns last until the call after the next.
        """
        # In an edge row a frontier may lead to both outcomes.
        growth = 8 if row == 0 else 2
        into = self._pool(int(sets.pool is self._pools[0]), growth * int(sets.sizes.sum()))
        spare = self._pool(2, growth * int(sets.sizes.max()))
        rim_table, key_weights = self._rim_tables[row > 0], self._weights[row]
        starts, sizes, weights = _KERNELS.branch(
            *sets, self.height, row, self._table, rim_table, key_weights, _RIM_WEIGHTS, into, spare
        )
        return Sets(into, starts, sizes), weights

    def _pool(self, which: int, size: int) -> Ints:
        # Reused, because fresh pages cost as much as the step itself.
        if len(self._pools[which]) < size + 2:
            self._pools[which] = np.empty(size * 3 // 2 + 2, np.int64)
        return self._pools[which]

    def _edge(self, bottom: bool) -> Ints:
        """The outcome in the top or bottom row, by [its six inner cells, its three cells of the rim]."""
        inner, rim = np.ix_(np.arange(64), np.arange(8))
        columns = [(inner >> 2 * x & 3, rim >> x & 1) for x in range(3)]
        packed = [pair | outer << 2 if bottom else pair << 1 | outer for pair, outer in columns]
        outcomes: Ints = self._table[packed[0] | packed[1] << 3 | packed[2] << 6]
        return outcomes

    def _foresee(self) -> list[Floats]:
        """For each row, the weights of the keys that its step makes."""
        odds = (np.bincount(self._table, minlength=2)[::-1].astype(np.float32) + 1) ** _LEANING
        odds /= odds.sum()
        weights = [np.ones(1 << 2 * self.height, np.float32)] * self.height
        for _, row in product(range(_FORESEEN_COLUMNS), reversed(range(self.height))):
            edge_odds = odds[self._edges[row > 0]].mean(axis=1)
            weights[row - 1] = _KERNELS.weigh(weights[row], self.height, row, odds[self._table], edge_odds)
        return weights


strip = lru_cache(maxsize=1)(Strip)


def _rim_table(edge: Ints, shift: int) -> Ints:
    """By [inner cells, which byte of a mask, that byte]: the new mask if dead, then 16 bits up if live."""
    single = np.zeros((64, 16), np.int64)
    for rim, new in product(range(16), range(2)):
        three = rim >> shift & 3 | new << 2
        single[:, rim] |= 1 << (rim & ~(3 << shift) | three >> 1 << shift) + 16 * edge[:, three]
    in_byte = np.arange(256)[:, None] >> np.arange(8) & 1
    table: Ints = np.bitwise_or.reduce(single.reshape(64, 2, 1, 8) * in_byte, axis=3)
    return table
