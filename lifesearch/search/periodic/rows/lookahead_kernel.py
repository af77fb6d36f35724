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

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel
from lifesearch.search.periodic.rows.arrays import DEPTH, READS, ROW, SPENT, WORK, Order, Scratch, Successors
from lifesearch.search.periodic.rows.successors_kernel import has_successor, key_of, spare_list, successors

_NOT_YET, _MULTIPLIER = -1, 0x1E3779B97F4A7C15
# The numbers of the spare lists, after those of the guessed generations.
_NEW, _DEEP2, _DEEP3 = 0, 5, 6


@kernel(inline=True)
def _guesses(tables: Successors, order: Order, reads: Ints, back: int) -> tuple[int, int]:
    """Row y+1, so many generations back. If it is known, it was read in place of row y-1."""
    if back <= order.guesses:
        return successors(
            tables, key_of(tables, reads[2 * back + 1], reads[2 * back + 2], reads[2 * back]), back
        )
    start = spare_list(tables, back)
    tables.rows[start] = reads[2 * back + 1]
    return start, start + 1


@kernel(inline=True)
def _any_pair_fits(tables: Successors, pairs: Ints, start: int, end: int, outcome: int) -> bool:
    """Whether one of these pairs of rows has a successor with this outcome."""
    key = tables.keys[2, np.uint32(outcome)]
    while start < end and not has_successor(tables, pairs[np.uint32(start)] + key):
        start += 1
    return start < end


@kernel(inline=True)
def _list_thirds(tables: Successors, order: Order, scratch: Scratch) -> tuple[int, int]:
    """Those that some fourth row allows, each with its pairs of fourth and deep4. It gives both counts.

    The pairs halve the tree, but they pay only where verdicts are cached. A third row with none allows all.
    """
    reads, rows, keys, thirds, count = scratch.reads, tables.rows, tables.keys, 0, 0
    third_start, third_end = _guesses(tables, order, reads, 3)
    fourth_start, fourth_end = _guesses(tables, order, reads, 4)
    for place in range(third_start, third_end):
        third, first_pair, is_allowed = rows[np.uint32(place)], count, False
        has_room = len(scratch.verdicts) > 0 and count + keys.shape[1] ** 2 < len(scratch.pairs)
        for fourth in range(fourth_start, fourth_end):
            key = key_of(tables, reads[10], rows[np.uint32(fourth)], third)
            is_allowed |= has_successor(tables, key)
            start, end = successors(tables, key, _DEEP3) if has_room else (0, 0)
            for deep in range(start, end):
                scratch.pairs[np.uint32(count)] = (
                    keys[0, rows[np.uint32(fourth)]] + keys[1, rows[np.uint32(deep)]]
                )
                count += 1
            if is_allowed and not has_room:
                break
        listed = scratch.thirds[np.uint32(thirds)]
        listed[0], listed[1], listed[2] = third, first_pair, count
        thirds += is_allowed
    return thirds, count


@kernel(inline=True)
def _list_pairs(tables: Successors, scratch: Scratch, second: int, thirds: int, count: int) -> int:
    """Append the keys of each third and deep3 that make this second row, and return the new count."""
    pairs, keys = scratch.pairs, tables.keys
    for place in range(thirds):
        listed = scratch.thirds[np.uint32(place)]
        third, first_pair, last_pair = listed[0], listed[1], listed[2]
        start, end = successors(tables, key_of(tables, scratch.reads[8], third, second), _DEEP3)
        if count + end - start > len(pairs):
            return _NOT_YET
        for each in range(start, end):
            deep = tables.rows[np.uint32(each)]
            pairs[np.uint32(count)] = keys[0, np.uint32(third)] + keys[1, deep]
            count += first_pair == last_pair or _any_pair_fits(tables, pairs, first_pair, last_pair, deep)
    return count


@kernel(inline=True)
def _leaves_room(
    tables: Successors, scratch: Scratch, key: int, seconds: tuple[int, int], thirds: int, count: int
) -> tuple[bool, int]:
    """Whether the guesses can be made, for the first rows of this key; and the new count of pairs."""
    rows, runs = tables.rows, scratch.pair_runs
    first_start, first_end = successors(tables, key, 1)
    for place in range(seconds[1] - seconds[0]):
        second, run = rows[np.uint32(seconds[0] + place)], np.uint32(place)
        for first in range(first_start, first_end if runs[run, 0] != runs[run, 1] else 0):
            start, end = successors(
                tables, key_of(tables, scratch.reads[6], second, rows[np.uint32(first)]), _DEEP2
            )
            scratch.counters[SPENT] += 1
            if start < end and runs[run, 0] == _NOT_YET:
                listed = _list_pairs(tables, scratch, second, thirds, count)
                if listed == _NOT_YET:
                    # There is no room to tell, and keeping a hopeless row only costs time.
                    return True, count
                runs[run, 0], runs[run, 1], count = count, listed, listed
                scratch.counters[SPENT] += thirds
            for deep in range(start, end):
                if _any_pair_fits(tables, scratch.pairs, runs[run, 0], runs[run, 1], rows[np.uint32(deep)]):
                    return True, count
    return False, count


@kernel(inline=True)
def push_next_rows(
    tables: Successors, order: Order, scratch: Scratch, depth: int, phase: int, pending: Ints, top: int
) -> int:
    """Stack the rows that can follow a path of this depth, the emptiest last, and return the new top."""
    reads, verdicts, context = scratch.reads, scratch.verdicts, 0
    for each in range(READS):
        reads[each] = scratch.path[np.uint32(order.margin + depth + order.reads[np.uint32(phase), each])]
    for each in range(3, READS):
        context = (context | reads[each]) << order.bits
    start, end = successors(tables, key_of(tables, reads[0], reads[1], reads[2]), _NEW)
    scratch.counters[SPENT] += 1 + end - start
    seconds, thirds, pairs = (0, 0), _NOT_YET, 0
    for place in range(end - 1, start - 1, -1):
        row = tables.rows[np.uint32(place)]
        if order.guesses:
            key = key_of(tables, reads[3], reads[4], row)
            if not has_successor(tables, key):
                continue
            question = (context | row) << 1
            slot = np.uint32((question * _MULTIPLIER >> 40) & (len(verdicts) - 1))
            if len(verdicts) and verdicts[slot] & -2 == question:
                is_viable = bool(verdicts[slot] & 1)
            else:
                if thirds == _NOT_YET:
                    thirds, pairs = _list_thirds(tables, order, scratch)
                    seconds = _guesses(tables, order, reads, 2)
                    for run in range(seconds[1] - seconds[0]):
                        scratch.pair_runs[run, 0], scratch.pair_runs[run, 1] = _NOT_YET if thirds else 0, 0
                is_viable, pairs = _leaves_room(tables, scratch, key, seconds, thirds, pairs)
                if len(verdicts):
                    verdicts[slot] = question | is_viable
            if not is_viable:
                continue
        at = np.uint32(top)
        pending[at, DEPTH], pending[at, ROW], pending[at, WORK] = depth + 1, row, 0
        top += 1
    return top
