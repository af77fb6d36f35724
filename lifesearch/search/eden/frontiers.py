"""Exact sets of father frontiers along a strip, which grows a cell at a time down each column.

A frontier is the father's cells that later cells of the target still read. Those in the target's own rows
form its *key*, the oldest in the lowest bit: two columns, and two cells more in mid-column. These are the
bits of the key in a strip of height 5, just before the step that makes the target's cell in row 2:

    rim      .   t0  t1
    row 0    .   4   9
    row 1  [ 0   5   10 ]
    row 2  [ 1   6   11 ]     The step chooses the cell *, reads the 3x3 cells in brackets,
    row 3  [ 2   7   *  ]     and forgets bit 0.
    row 4    3   8
    rim      b0  b1

The father's rows above and below the strip are nearly free, so they are not listed. The last two cells of
each make a *rim*, a number below 16 with the bits b1 b0 t1 t0. An *entry* is a key with all the rims that it
can have:

    bit   ... 17 16 | 15 ... 1 0
              key   | bit r is set if the key can have rim r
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
LEANING = 1.5
_RIM_WEIGHTS = np.sqrt(np.arange(17, dtype=np.float32))


class Sets(NamedTuple):
    """Set i is `entries[starts[i]:][:sizes[i]]`, which is sorted."""

    entries: Ints
    starts: Ints
    sizes: Ints

    def chosen(self, indices: Ints) -> "Sets":
        return Sets(self.entries, self.starts[indices], self.sizes[indices])


class Strip:
    def __init__(self, rule: Rule, height: int, leaning: float = LEANING) -> None:
        self.height = height
        self._table = _table_by_columns(rule)
        self._edges = [self._edge(bottom) for bottom in (False, True)]
        self._rim_tables = [_rim_table(edge, shift) for edge, shift in zip(self._edges, (0, 2), strict=True)]
        self._weights = self._foresee(leaning)
        # The first two hold the sets by turns, and the third is the kernel's spare.
        self._buffers = [np.empty(0, np.int64)] * 3

    def everything(self) -> Sets:
        """The one set of an empty target."""
        keys = np.arange(1 << (2 * self.height))
        return Sets((keys << 16) | 0xFFFF, np.array([0]), np.array([len(keys)]))

    def branch(self, sets: Sets, row: int) -> tuple[Sets, Floats]:
        """What set i becomes if the next cell is dead (2i) or live (2i + 1), and each new set's weight.

        The call after the next one writes over the sets that this one returns.
        """
        # An inner row adds one cell. In an edge row a frontier may lead to both outcomes, and the top
        # row adds two cells as well.
        growth = 8 if row == 0 else 2
        into = self._buffer(int(sets.entries is self._buffers[0]), growth * int(sets.sizes.sum()))
        spare = self._buffer(2, growth * int(sets.sizes.max()))
        rim_table, key_weights = self._rim_tables[row > 0], self._weights[row]
        starts, sizes, weights = _KERNELS.branch(
            *sets, self.height, row, self._table, rim_table, key_weights, _RIM_WEIGHTS, into, spare
        )
        return Sets(into, starts, sizes), weights

    def _buffer(self, which: int, size: int) -> Ints:
        # Reused, because fresh pages cost as much as the step itself.
        if len(self._buffers[which]) < size + 2:
            self._buffers[which] = np.empty(size * 3 // 2 + 2, np.int64)
        return self._buffers[which]

    def _edge(self, bottom: bool) -> Ints:
        """The outcome in the top or bottom row, by [its six inner cells, its three cells of the rim]."""
        inner, rim = np.ix_(np.arange(64), np.arange(8))
        columns = [((inner >> (2 * x)) & 3, (rim >> x) & 1) for x in range(3)]
        packed = [pair | (outer << 2) if bottom else (pair << 1) | outer for pair, outer in columns]
        outcomes: Ints = self._table[packed[0] | (packed[1] << 3) | (packed[2] << 6)]
        return outcomes

    def _foresee(self, leaning: float) -> list[Floats]:
        """For each row, the weights of the keys that its step makes."""
        odds = (np.bincount(self._table, minlength=2)[::-1].astype(np.float32) + 1) ** leaning
        odds /= odds.sum()
        weights = [np.ones(1 << (2 * self.height), np.float32)] * self.height
        for _, row in product(range(_FORESEEN_COLUMNS), reversed(range(self.height))):
            edge_odds = odds[self._edges[row > 0]].mean(axis=1)
            weights[row - 1] = _KERNELS.weigh(weights[row], self.height, row, odds[self._table], edge_odds)
        return weights


strip = lru_cache(maxsize=1)(Strip)


def _table_by_columns(rule: Rule) -> Ints:
    """The rule's table, with the bits of its index in the order in which a key holds the cells.

    rule.lookup      this table
       8 7 6           0 3 6
       5 4 3           1 4 7
       2 1 0           2 5 8
    """
    cells = (np.arange(512)[:, None, None] >> np.arange(9).reshape(3, 3)) & 1
    table: Ints = rule.lookup[(cells * (256 >> np.arange(9)).reshape(3, 3).T).sum(axis=(1, 2))].astype(int)
    return table


def _rim_table(edge: Ints, shift: int) -> Ints:
    """What a step in an edge row makes of a mask of rims, by [inner cells, which byte of it, that byte].

    The low 16 bits of a value are the new mask if the target's cell is dead, and the next 16 if it is live.
    `shift` is where this edge's two cells lie in a rim: 0 for the top and 2 for the bottom.
    """
    single = np.zeros((64, 16), np.int64)
    for rim, new in product(range(16), range(2)):
        three = ((rim >> shift) & 3) | (new << 2)
        next_rim = (rim & ~(3 << shift)) | ((three >> 1) << shift)
        single[:, rim] |= 1 << (next_rim + 16 * edge[:, three])
    in_byte = (np.arange(256)[:, None] >> np.arange(8)) & 1
    table: Ints = np.bitwise_or.reduce(single.reshape(64, 2, 1, 8) * in_byte, axis=3)
    return table
