"""The inner loop of the strip beam: one cell's step on many sorted sets of frontiers.

An entry is `key << 16 | rims`; see `frontiers`. A step drops a key's lowest bits and puts new cells on top,
so a sorted set stays sorted and its duplicates stand side by side: no merge is needed.
"""

from typing import Any

import numpy as np

from lifesearch.core.arrays import Floats, Ints
from lifesearch.jit.bits import popcount
from lifesearch.jit.decorator import kernel


@kernel(inline=True)
def _append(into: Ints, end: int, last: int, key: int, rims: int) -> tuple[Any, Any]:
    """Add an entry to a run that ends at `end`, unless it has no rims. Branches would be mispredicted."""
    same, kept = np.int64(last >> 16 == key), np.int64(rims != 0)
    entry = key << 16 | rims | last & -same
    into[np.uint64(end + 1 - same)] = entry
    return end + (kept & ~same), last ^ (last ^ entry) & -kept


@kernel(allocates=True)
def branch(
    pool: Ints,
    starts: Ints,
    sizes: Ints,
    height: int,
    row: int,
    table: Ints,
    rim_table: Ints,
    key_weights: Floats,
    rim_weights: Floats,
    into: Ints,
    spare: Ints,
) -> tuple[Ints, Ints, Floats]:
    """Write what each set becomes if the next cell is dead (child 2i) or live (2i + 1).

    Returns the children's starts in `into`, sizes and weights.
    """
    new_starts, new_sizes = np.empty(2 * len(starts), np.int64), np.empty(2 * len(starts), np.int64)
    weights = np.empty(2 * len(starts), np.float64)
    filled = 0
    for each in range(len(starts)):
        members = pool[starts[each] : starts[each] + sizes[each]]
        dead_end, live_end = filled - 1, -1
        dead_last = live_last = -1
        if 0 < row < height - 1:
            for cell in range(2):
                for member in members:
                    grown = cell << 2 * height + 2 | member >> 16
                    live = table[np.uint64(grown & 7 | grown >> height - 3 & 56 | grown >> 2 * height << 6)]
                    rims = member & 0xFFFF
                    dead_end, dead_last = _append(into, dead_end, dead_last, grown >> 1, rims & live - 1)
                    live_end, live_last = _append(spare, live_end, live_last, grown >> 1, rims & -live)
        else:
            for cells in range(1 if row else 4):
                for member in members:
                    grown = cells << 2 * height | member >> 16
                    around = np.uint64(grown & 3 | (grown >> height & 3) << 2 | grown >> 2 * height << 4)
                    both = rim_table[around, 0, member & 255] | rim_table[around, 1, member >> 8 & 255]
                    key = grown >> (2 if row else 0)
                    dead_end, dead_last = _append(into, dead_end, dead_last, key, both & 0xFFFF)
                    live_end, live_last = _append(spare, live_end, live_last, key, both >> 16)
        for place in range(live_end + 1):
            into[np.uint64(dead_end + 1 + place)] = spare[place]
        for child, size in ((2 * each, dead_end + 1 - filled), (2 * each + 1, live_end + 1)):
            weight = 0.0
            for member in into[filled : filled + size]:
                rim_count = np.uint64(popcount(np.uint64(member & 0xFFFF)))
                weight += key_weights[np.uint64(member >> 16)] * rim_weights[rim_count]
            new_starts[child], new_sizes[child], weights[child] = filled, size, weight
            filled += size
    return new_starts, new_sizes, weights


@kernel(allocates=True)
def weigh(after: Floats, height: int, row: int, odds: Floats, edge_odds: Floats) -> Floats:
    """Each key's weight before a row's step: the sum, over what it can become, of odds times weight."""
    before = np.zeros(1 << 2 * height + (2 if row else 0), np.float32)
    for key in range(len(before)):
        if 0 < row < height - 1:
            for cell in range(2):
                grown = cell << 2 * height + 2 | key
                around = grown & 7 | grown >> height - 3 & 56 | grown >> 2 * height << 6
                before[key] += odds[around] * after[grown >> 1]
        else:
            for cells in range(1 if row else 4):
                grown = cells << 2 * height | key
                around = grown & 3 | (grown >> height & 3) << 2 | grown >> 2 * height << 4
                before[key] += edge_odds[around] * after[grown >> (2 if row else 0)]
    return before
