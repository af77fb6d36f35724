"""The rows that can come next: those that obey the rule, and that leave room for four earlier generations.

The new row, N, lies in generation t. What is known stands above the line, and the rest is guessed:

    generation    t-4      t-3      t-2      t-1      t
    row y-1       known    known    known    known    known
    row y         known    known    known    known    N
                  ---------------------------------
    row y+1       fourth   third    second   first
    row y+2       deep4    deep3    deep2
    row y+3       any      any

Each row and the two above it must make the row that stands one up and one to the right of it. In a fast
ship the rows on the left are known as well. Only `first` depends on N, so the rest is shared by all.
"""

from typing import TypeAlias

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel
from lifesearch.search.periodic.rows.arrays import DEPTH, READS, ROW, SPENT, WORK, Order, Scratch, Successors
from lifesearch.search.periodic.rows.successors_kernel import has_successor, key_of, spare_list, successors

_MULTIPLIER = 0x1E3779B97F4A7C15
# Where the rows y-1 and y of the generation before stand among the reads. The earlier ones follow.
_FIRST_READ = 3
# Each list has a spare one. The guesses of row y+1 are numbered by how many generations back they lie.
_NEW, _FIRST, _SECOND, _THIRD, _FOURTH, _DEEP2, _DEEP3, _DEEP4 = range(8)

Span: TypeAlias = tuple[int, int]


@kernel(inline=True)
def _row_y(reads: Ints, back: int) -> int:
    return int(reads[_FIRST_READ + 2 * back - 1])


@kernel(inline=True)
def _guesses(tables: Successors, order: Order, reads: Ints, back: int) -> Span:
    """Row y+1, so many generations back. If it is known, it was read in place of row y-1."""
    above = reads[_FIRST_READ + 2 * back - 2]
    if back <= order.guesses:
        return successors(tables, key_of(tables, above, _row_y(reads, back), _row_y(reads, back - 1)), back)
    start = spare_list(tables, back)
    tables.rows[start] = above
    return start, start + 1


@kernel(inline=True)
def _guesses_with_a_father(tables: Successors, order: Order, reads: Ints, back: int, earlier: Span) -> Span:
    """Those of `_guesses` that some guess of the generation before can make."""
    rows, above, first = tables.rows, _row_y(reads, back + 1), spare_list(tables, back)
    (start, end), last = _guesses(tables, order, reads, back), first
    for guess in range(start, end):
        row = rows[np.uint32(last)] = rows[np.uint32(guess)]
        for each in range(earlier[0], earlier[1]):
            if has_successor(tables, key_of(tables, above, rows[np.uint32(each)], row)):
                last += 1
                break
    return first, last


@kernel(inline=True)
def _can_make(tables: Successors, above: int, middle: int, outcomes: Span) -> bool:
    """Whether some row below these two makes one of the outcomes."""
    each, end = outcomes
    while each < end and not has_successor(
        tables, key_of(tables, above, middle, tables.rows[np.uint32(each)])
    ):
        each += 1
    return each < end


@kernel(inline=True)
def _fourth_fits(tables: Successors, reads: Ints, fourths: Span, third: int, deep3: int) -> bool:
    """`deep3` is a place in the rows."""
    rows = tables.rows
    for each in range(fourths[0], fourths[1]):
        fourth = rows[np.uint32(each)]
        start, end = successors(tables, key_of(tables, _row_y(reads, _FOURTH), fourth, third), _DEEP4)
        for deep4 in range(start, end):
            if _can_make(tables, fourth, rows[np.uint32(deep4)], (deep3, deep3 + 1)):
                return True
    return False


@kernel(inline=True)
def _third_fits(
    tables: Successors, order: Order, reads: Ints, thirds: Span, fourths: Span, second: int, deep2: Span
) -> bool:
    # The fourth generation halves the tree, which pays only where lists need not be put together.
    rows, is_last = tables.rows, order.guesses < _THIRD or tables.shared != 0
    for each in range(thirds[0], thirds[1]):
        third = rows[np.uint32(each)]
        start, end = successors(tables, key_of(tables, _row_y(reads, _THIRD), third, second), _DEEP3)
        for deep3 in range(start, end):
            if _can_make(tables, third, rows[np.uint32(deep3)], deep2) and (
                is_last or _fourth_fits(tables, reads, fourths, third, deep3)
            ):
                return True
    return False


@kernel(inline=True)
def _leaves_room(
    tables: Successors, order: Order, scratch: Scratch, key: int, seconds: Span, thirds: Span, fourths: Span
) -> bool:
    """Whether all the guesses can be made, with one of the first rows of this key."""
    rows, reads = tables.rows, scratch.reads
    start, end = successors(tables, key, _FIRST)
    for first in range(start, end):
        for each in range(seconds[0], seconds[1]):
            second, above = rows[np.uint32(each)], _row_y(reads, _SECOND)
            deep2 = successors(tables, key_of(tables, above, second, rows[np.uint32(first)]), _DEEP2)
            scratch.counters[SPENT] += 1
            if deep2[0] < deep2[1] and _third_fits(tables, order, reads, thirds, fourths, second, deep2):
                return True
    return False


@kernel(inline=True)
def push_next_rows(
    tables: Successors, order: Order, scratch: Scratch, depth: int, phase: int, pending: Ints, top: int
) -> int:
    """Stack the rows that can follow a path of this depth, the emptiest last, and return the new top."""
    reads, verdicts, context = scratch.reads, scratch.verdicts, 0
    for each in range(READS):
        reads[each] = scratch.path[np.uint32(order.margin + depth + order.reads[np.uint32(phase), each])]
    for each in range(_FIRST_READ, READS):
        context = (context | reads[each]) << order.bits
    start, end = successors(tables, key_of(tables, reads[0], reads[1], reads[2]), _NEW)
    scratch.counters[SPENT] += 1 + end - start
    seconds = thirds = fourths = 0, 0
    for place in range(end - 1, start - 1, -1):
        row = tables.rows[np.uint32(place)]
        if order.guesses:
            key = key_of(tables, reads[_FIRST_READ], _row_y(reads, _FIRST), row)
            if not has_successor(tables, key):
                continue
            question = (context | row) << 1
            slot = np.uint32((question * _MULTIPLIER >> 40) & (len(verdicts) - 1))
            if len(verdicts) and verdicts[slot] & -2 == question:
                is_viable = bool(verdicts[slot] & 1)
            else:
                # These are listed only for the first row that needs them.
                if not seconds[1]:
                    fourths = _guesses(tables, order, reads, _FOURTH)
                    thirds = _guesses_with_a_father(tables, order, reads, _THIRD, fourths)
                    seconds = _guesses_with_a_father(tables, order, reads, _SECOND, thirds)
                is_viable = _leaves_room(tables, order, scratch, key, seconds, thirds, fourths)
                if len(verdicts):
                    verdicts[slot] = question | is_viable
            if not is_viable:
                continue
        at = np.uint32(top)
        pending[at, DEPTH], pending[at, ROW], pending[at, WORK] = depth + 1, row, 0
        top += 1
    return top
