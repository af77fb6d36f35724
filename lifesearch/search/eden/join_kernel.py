"""The inner loops of the join. `join` explains the method.

A father's row is two cells wider than the target's, so it has at most 8 bits. A frontier is two such rows
as one 16-bit number. With a third row below them they give a row of the target, and the next frontier:

                 high bits   low bits
    frontier   |   upper   |  lower  |
    successor  |   lower   |  below  |      if (upper, lower, below) gives the target's row

`successors[first[row, f]:first[row, f + 1]]` are the frontiers that follow f where the target has that row.
A target's row has at most 6 bits, so a set of rows is one 64-bit mask, in which bit r stands for row r.
"""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel


@kernel(allocates=True)
def tabulate(outcomes: Ints, width: int) -> tuple[Ints, Ints, Ints]:
    """`first`, `successors`, and the tails: by [frontier, next row], a bit for each row that can follow."""
    side = len(outcomes)
    gives = outcomes.reshape(side * side, side)
    first = np.zeros((1 << width, side * side + 1), np.uint32)
    # For each frontier, the rows of the target that it can give next.
    reachable = np.zeros(side * side, np.uint64)
    for frontier in range(side * side):
        for below in range(side):
            first[gives[frontier, below], frontier] += 1
            reachable[frontier] |= np.uint64(1) << np.uint64(gives[frontier, below])
    # A counting sort: each count becomes the end of its range, and falls to the start as the range is filled.
    end = 0
    for row in range(1 << width):
        for frontier in range(side * side + 1):
            end += first[row, frontier]
            first[row, frontier] = end
    successors = np.empty(end, np.uint16)
    tails = np.zeros((side * side, 1 << width), np.uint64)
    for frontier in range(side * side):
        for below in range(side):
            row, successor = gives[frontier, below], (frontier % side) * side + below
            first[row, frontier] -= 1
            successors[first[row, frontier]] = successor
            tails[frontier, row] |= reachable[successor]
    return first, successors, tails


@kernel(allocates=True)
def advance(frontiers: Ints, first: Ints, successors: Ints) -> Ints:
    """The successors of a set of frontiers, given `first` for one row of the target.

    They are listed in a scattered order, because neighbouring frontiers have much the same tails, and
    `missing_tails` ends sooner on varied ones.
    """
    count = len(first) - 1
    present = np.zeros(count, np.uint8)
    for frontier in frontiers:
        for place in range(first[frontier], first[frontier + 1]):
            present[successors[place]] = 1
    listed = np.empty(count + 1, np.uint16)
    size = 0
    for number in range(count):
        # The count is a power of two, so an odd multiplier visits every frontier once.
        listed[size] = (number * 40503) & (count - 1)
        size += present[listed[size]]
    return listed[:size]


@kernel(allocates=True)
def missing_tails(frontiers: Ints, first: Ints, successors: Ints, tails: Ints) -> Ints:
    """By [next row, the row after], a bit for each third row that no father gives."""
    rows = len(first)
    missing = np.full((rows, rows), ~np.uint64(0) >> np.uint64(64 - rows))
    # The first `count` of these are the second rows that still have a third row missing.
    unfinished = np.empty(rows, np.uint8)
    for row in range(rows):
        wanted, count = missing[row], rows
        for each in range(rows):
            unfinished[each] = each
        for frontier in frontiers:
            # Successors of one frontier are alike, but only all of them make the answer exact.
            for place in range(first[row, frontier], first[row, frontier + 1]):
                made, kept = tails[successors[place]], 0
                for each in range(count):
                    word = unfinished[each]
                    wanted[word] &= ~made[word]
                    unfinished[kept] = word
                    kept += wanted[word] != 0
                count = kept
            if not count:
                break
    return missing
