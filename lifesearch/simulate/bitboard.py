"""Every generation of a pattern in turn, with no compiler to wait for while the pattern is small.

A small pattern is one Python integer with a bit for each cell, and a generation is a few dozen operations
on it: about 10 microseconds, most of them spent listing the cells. Larger ones go to another engine.

The bits of that *bitboard* are in reading order, with a border of one cell. For a `stride` of 5:

     0 |  1  2  3 |  4
    ---+----------+---      cells << 1        gives each cell its west neighbour
     5 |  6  7  8 |  9      cells >> 1        its east neighbour
    10 | 11 12 13 | 14      cells << stride   the cell above it
    ---+----------+---      cells >> stride   the cell below it
    15 | 16 17 18 | 19

The border is cleared after each generation, so nothing leaks from the end of one row into the next. Where
the grid wraps, the border is given a copy of the far edge before each generation.
"""

from collections.abc import Iterator

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.rule import LIFE, OFFSETS, Rule
from lifesearch.simulate import plain
from lifesearch.simulate.circuit import gates
from lifesearch.simulate.keys import ROW, coordinates, key_of, pack, pattern_of

_MAX_BOARD_CELLS = 2**17
# A board has room for this many generations at the speed of light; then the cells get a new one.
_GENERATIONS_A_BOARD = 16


def evolve(keys: Ints, rule: Rule, *, compiled: bool = False) -> Iterator[Ints]:
    """The keys of generations 0, 1, 2 and on, until they die. `compiled` allows the tile engine."""
    yield keys
    while len(keys) and (board := _Board(keys, rule)).area <= _MAX_BOARD_CELLS:
        for keys in board.generations():
            yield keys
            if not len(keys):
                return
    if compiled:
        from lifesearch.simulate.tiles import Universe

        universe = Universe(pattern_of(keys), rule)
    while len(keys):
        if compiled:
            universe.advance(1)
            keys = universe.keys()
        else:
            keys = pack(plain.step(pattern_of(keys), rule).cells)
        yield keys


class _Board:
    """A bitboard that covers all of a bounded side, and leaves room to grow along an unbounded one."""

    def __init__(self, keys: Ints, rule: Rule) -> None:
        self._rule = rule
        self._x, self._y = coordinates(keys)
        self._left, self._width = _extent(self._x, rule.topology.width)
        self._top, self._height = _extent(self._y, rule.topology.height)
        self.area = self._width * self._height

    def generations(self) -> Iterator[Ints]:
        topology, stride = self._rule.topology, self._width
        grid = np.zeros((self._height, stride), bool)
        grid[self._y - self._top, self._x - self._left] = True
        bits = _as_integer(grid)
        grid[1:-1, 1:-1] = True
        inside = _as_integer(grid)
        first_column, last_column = inside & ~(inside << 1), inside & ~(inside >> 1)
        across, down = (topology.width, topology.height * stride) if topology.wraps else (0, 0)
        corner, is_life = key_of(self._left, self._top), self._rule.table == LIFE.table
        for _ in range(_GENERATIONS_A_BOARD):
            if across:
                bits |= ((bits & first_column) << across) | ((bits & last_column) >> across)
            if down:
                bits |= (bits << down) | (bits >> down)
            bits = inside & (_life(bits, stride) if is_life else _any_rule(bits, stride, self._rule.table))
            packed = np.frombuffer(bits.to_bytes(self.area // 8 + 1, "little"), np.uint8)
            (places,) = np.unpackbits(packed, bitorder="little").view(bool).nonzero()
            # Bit y * stride + x becomes the key y * ROW + x.
            yield (places // stride) * (ROW - stride) + places + corner


def _extent(values: Ints, side: int) -> tuple[int, int]:
    """The first coordinate and the length of a board along one axis, with its border."""
    if side:
        return -1, side + 2
    least = int(values.min()) - _GENERATIONS_A_BOARD - 1
    return least, int(values.max()) + _GENERATIONS_A_BOARD + 2 - least


def _as_integer(grid: Ints) -> int:
    return int.from_bytes(np.packbits(grid, bitorder="little").tobytes(), "little")


def _life(cells: int, stride: int) -> int:
    """Add up the eight neighbours of every cell at once. Each row's sum is two binary digits: ones, twos."""
    west, east = cells << 1, cells >> 1
    beside_ones, beside_twos = west ^ east, west & east
    ones, twos = beside_ones ^ cells, beside_twos | (beside_ones & cells)
    above, below = ones << stride, ones >> stride
    odd, carry = above ^ below ^ beside_ones, (above & below) | ((above ^ below) & beside_ones)
    above, below = twos << stride, twos >> stride
    # There are two or three neighbours where exactly one of these four twos is set.
    one_pair = (above ^ below ^ beside_twos ^ carry) & ~((above & below) | (beside_twos & carry))
    return one_pair & (odd | cells)


def _any_rule(cells: int, stride: int, table: bytes) -> int:
    """Run the rule's circuit. Its first wires are the nine cells of the neighbourhood, then dead and live."""
    # Shifting up first lets one shift down, never by a negative count, reach each neighbour.
    raised = cells << (stride + 1)
    wires = [*(raised >> ((dy + 1) * stride + dx + 1) for dx, dy in OFFSETS), 0, -1]
    for cell, low, high in gates(table):
        wires.append(wires[low] ^ ((wires[low] ^ wires[high]) & wires[cell]))
    return wires[-1]
