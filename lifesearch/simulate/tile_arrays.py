"""The arrays that the engines share with their kernels. Importing this does not import numba."""

from functools import cache

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.rule import LIFE, Rule
from lifesearch.simulate import circuit

# A sheet is this many rows, each of one word.
SIDE = 64
# The halo's width, and so the generations in one leap. Ash of period 1, 2 and 3 is the same after it.
LEAP = 6
CORE = SIDE - 2 * LEAP

# A tile's record starts with its nine neighbours in reading order, itself in the middle.
COLUMN, ROW, LEFT, TOP, WIDTH, HEIGHT, WEST_WIDTH, NORTH_HEIGHT, CELLS, TO_WAKE, AWAKE, RECORD = range(9, 21)
# The fields of the `state` array. Here and above, the last name is the length.
COUNT, CHANGED, POPULATION, GRID_WIDTH, GRID_HEIGHT, WRAPS, STATE = range(7)
# The working sheets are the circuit's wires, then the SPARE sheet, and then masks: sheet ROWS_BEFORE + n has
# its first n rows set.
SPARE = 160
ROWS_BEFORE = SPARE + 1


def gates_for(rule: Rule) -> Ints:
    """The rule's circuit as an array for `any_rule`. Life gets no gates, since its own adder is faster."""
    return np.array(() if rule.table == LIFE.table else circuit.gates(rule.table), np.int64).reshape(-1, 3)


@cache
def outcomes_for(rule: Rule) -> Ints:
    """For a dead cell and a live one, by the live cells among the nine: a word of all ones if it will live.

    It has no rows unless the rule only counts its eight neighbours, and is not Life.
    """
    indices = np.arange(512)
    places = (
        indices >> 4 & 1,
        np.unpackbits(indices.astype(">u2").view(np.uint8)).reshape(512, -1).sum(axis=1),
    )
    outcomes = np.zeros((2, 10), np.uint64)
    outcomes[places] = rule.lookup
    only_counts = (outcomes[places] == rule.lookup).all() and rule.table != LIFE.table
    return -outcomes if only_counts else outcomes[:0]


def blank_sheets(count: int) -> Ints:
    """Empty sheets, aligned to a cache line, since a vector load across two lines takes twice as long."""
    words = np.zeros(count * SIDE + 8, np.uint64)
    start = -words.ctypes.data // 8 % 8
    return words[start : start + count * SIDE].reshape(count, SIDE)
