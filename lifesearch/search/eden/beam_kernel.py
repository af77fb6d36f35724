"""The inner loop of the strip beam: one cell's step on many sorted sets of frontiers.

`frontiers` draws the bits of a key and of an entry. A step puts new cells of the father on top of a key,
which makes the *grown* key, reads the target's cell from that, and drops the lowest bits:

    row of the target    bits of the key    cells added    bits dropped
    the top one          2 * height         2              0
    an inner one         2 * height + 2     1              1
    the bottom one       2 * height + 2     0              2

So a sorted set stays sorted and its duplicates stand side by side: no merge is needed.
"""

from typing import Any

import numpy as np

from lifesearch.core.arrays import Floats, Ints
from lifesearch.jit.bits import popcount
from lifesearch.jit.decorator import kernel


@kernel(inline=True)
def _inner_neighbourhood(grown: int, height: int) -> Any:
    """The 3x3 cells around a cell of an inner row, as three bits for each column from the west."""
    return np.uint64((grown & 0o007) | ((grown >> (height - 3)) & 0o070) | ((grown >> (2 * height)) << 6))


@kernel(inline=True)
def _edge_neighbourhood(grown: int, height: int) -> Any:
    """The 3x2 cells around a cell of the top or bottom row that are not in the rim, two bits a column."""
    return np.uint64((grown & 3) | (((grown >> height) & 3) << 2) | ((grown >> (2 * height)) << 4))


@kernel(inline=True)
def _append(into: Ints, end: int, last: int, key: int, rims: int) -> tuple[Any, Any]:
    """Add an entry to a set whose `last` entry is at `end`, and return the new `end` and `last`.

    An entry with the same key as the last is merged into it, and one with no rims is dropped. Jumps would be
    mispredicted, so the choices are made with masks: negating 0 or 1 gives no bits or all.
    """
    same, kept = np.int64((last >> 16) == key), np.int64(rims != 0)
    entry = (key << 16) | rims | (last & -same)
    into[np.uint64(end + 1 - same)] = entry
    return end + (kept & ~same), last ^ ((last ^ entry) & -kept)


@kernel(allocates=True)
def branch(
    entries: Ints,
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

    Returns the children's starts in `into`, sizes and weights. The two children are made in one pass, so the
    live one waits in `spare` until the size of the dead one is known.
    """
    new_starts, new_sizes = np.empty(2 * len(starts), np.int64), np.empty(2 * len(starts), np.int64)
    weights = np.empty(2 * len(starts), np.float64)
    filled = 0
    for each in range(len(starts)):
        members = entries[starts[each] : starts[each] + sizes[each]]
        dead_end, live_end = filled - 1, -1
        dead_last = live_last = -1
        if 0 < row < height - 1:
            for cell in range(2):
                for member in members:
                    grown = (cell << (2 * height + 2)) | (member >> 16)
                    live = table[_inner_neighbourhood(grown, height)]
                    # All the rims go to one child, and the other gets none.
                    rims = member & 0xFFFF
                    dead_end, dead_last = _append(into, dead_end, dead_last, grown >> 1, rims & (live - 1))
                    live_end, live_last = _append(spare, live_end, live_last, grown >> 1, rims & -live)
        else:
            for cells in range(1 if row else 4):
                for member in members:
                    grown = (cells << (2 * height)) | (member >> 16)
                    around = _edge_neighbourhood(grown, height)
                    # The dead child's rims are the low 16 bits, and the live child's are the next 16.
                    both = rim_table[around, 0, member & 255] | rim_table[around, 1, (member >> 8) & 255]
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
    before = np.zeros(1 << (2 * height + (2 if row else 0)), np.float32)
    for key in range(len(before)):
        if 0 < row < height - 1:
            for cell in range(2):
                grown = (cell << (2 * height + 2)) | key
                before[key] += odds[_inner_neighbourhood(grown, height)] * after[grown >> 1]
        else:
            for cells in range(1 if row else 4):
                grown = (cells << (2 * height)) | key
                before[key] += (
                    edge_odds[_edge_neighbourhood(grown, height)] * after[grown >> (2 if row else 0)]
                )
    return before
