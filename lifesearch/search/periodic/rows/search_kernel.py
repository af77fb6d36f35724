"""One walk over the fringe, which searches depth first below each of its leaves. See `fringe`."""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel
from lifesearch.search.periodic.rows.arrays import (
    ALIVE,
    BEGAN,
    BLANK,
    BROKEN,
    COST,
    CURSOR,
    DEPTH,
    ENTRY,
    GROWTH,
    KEPT,
    LONGEST,
    MOST_ROWS,
    ROW,
    SHIP_ROWS,
    SPENT,
    SPENT_BEYOND,
    TIE_BITS,
    WORK,
    Order,
    Scratch,
    Successors,
)
from lifesearch.search.periodic.rows.lookahead_kernel import push_next_rows

_MULTIPLIER = 0x1E3779B97F4A7C15
# Only one state in so many is looked up, by its contents, since a look-up costs as much as a node.
_STATES_A_LOOK_UP = 8
# In units of the work of a light subtree. More would let one endless branch eat what many leaves earned.
_MOST_CREDIT = 64


@kernel(inline=True)
def _lay(order: Order, scratch: Scratch, depth: int, phase: int, row: int) -> bool:
    """Put the row at the end of the path. False if a mirror image or a slide of the path stands for it."""
    path, at = scratch.path, order.margin + depth - 1
    before, level = scratch.levels[np.uint32(depth - 1)], scratch.levels[np.uint32(depth)]
    image, broken = order.mirror_images[np.uint32(row)], before[BROKEN]
    path[np.uint32(at)], path[np.uint32(at + len(path) // 2)] = row, image
    for repeat in range(order.repeats.shape[1]):
        broken |= (path[np.uint32(at + order.repeats[np.uint32(phase), repeat])] != row) << repeat
    level[COST], level[BROKEN] = before[COST] + order.costs[np.uint32(row)], broken
    level[BLANK] = 0 if row else before[BLANK] + 1
    return (level[COST] > 0 or depth == 1) and not (
        order.breaks_mirror and row > image and not before[BROKEN] & 1
    )


@kernel(inline=True)
def _was_reached_more_cheaply(order: Order, scratch: Scratch, depth: int, kind: int) -> bool:
    """Whether another path ends in the same rows at less cost. No cheapest ship is ever lost by that.

    Every so many rows it is asked in any case, so that a path that goes round and round comes to an end.
    """
    cost, start = scratch.levels[np.uint32(depth), COST], order.margin + depth - order.window
    of_window = cost - scratch.levels[np.uint32(max(depth - order.window, 0)), COST]
    if of_window % _STATES_A_LOOK_UP and depth % (4 * _STATES_A_LOOK_UP):
        return False
    kind = kind << 5 | scratch.levels[np.uint32(depth), BROKEN]
    mixed = kind
    for place in range(order.window):
        mixed = mixed * 16411 + scratch.path[np.uint32(start + place)]
    slot = np.uint32((mixed ^ mixed >> 29) * _MULTIPLIER >> 40 & (len(scratch.seen_costs) - 1))
    state = scratch.seen_states[slot]
    is_same = state[order.window] == kind
    for place in range(order.window):
        is_same &= state[place] == scratch.path[np.uint32(start + place)]
        state[place] = scratch.path[np.uint32(start + place)]
    state[order.window] = kind
    if is_same and scratch.seen_costs[slot] < cost:
        return True
    scratch.seen_costs[slot] = cost
    return False


@kernel(inline=True)
def _note_the_length(order: Order, scratch: Scratch, depth: int) -> None:
    level = scratch.levels[np.uint32(depth)]
    if depth - level[BLANK] > scratch.counters[LONGEST] and level[BROKEN] & order.needed == order.needed:
        scratch.counters[LONGEST] = depth - level[BLANK]
        for place in range(depth):
            scratch.longest[place] = scratch.path[order.margin + place]


@kernel(inline=True)
def _cells(order: Order, scratch: Scratch, depth: int) -> int:
    """What a round bounds. The last row of each phase counts twice, since a crowded end must go on."""
    levels, row_before = scratch.levels, max(depth - len(order.reads), 0)
    return int((2 * levels[np.uint32(depth), COST] - levels[np.uint32(row_before), COST]) >> TIE_BITS)


@kernel(inline=True)
def _leave(levels: Ints, depth: int, kept: Ints, size: int, work: int, light: int) -> int:
    """Step back from a node, when the count of `work` has got so far. It gives the new size of the fringe."""
    level = levels[np.uint32(depth)]
    if not level[ALIVE]:
        return int(level[ENTRY])
    levels[np.uint32(depth - 1), ALIVE] = True
    kept[level[ENTRY], WORK] = work - level[BEGAN]
    return int(level[ENTRY] + 1) if work - level[BEGAN] < light else size


@kernel(inline=True)
def _pause(scratch: Scratch, depth: int, kept: Ints, size: int, pending: Ints, top: int, work: int) -> None:
    """What is still stacked follows what was kept, which makes one fringe again."""
    for level in scratch.levels[1 : depth + 1]:
        kept[level[ENTRY], WORK] = work - level[BEGAN]
    for place in range(top):
        for column in range(kept.shape[1]):
            kept[size + place, column] = pending[top - 1 - place, column]
    scratch.counters[CURSOR], scratch.counters[KEPT] = size, size + top


@kernel()
def advance(
    tables: Successors,
    order: Order,
    scratch: Scratch,
    pending: Ints,
    top: int,
    kept: Ints,
    cursor: int,
    most_cells: int,
    light: int,
    work: int,
) -> None:
    """Walk the fringe, which is stacked in `pending` from its end, and write what is left of it to `kept`.

    Leaves before the `cursor` have had this round. A subtree of less than `light` work shrinks to its root.
    It stops after so much `work`, at a ship, or when `kept` is full.

    Below a leaf the search goes past `most_cells` while it has *credit*, which the leaf's earlier work earns.
    A leaf that dies out gives its credit back. So a dying tree is not searched again and again.
    """
    levels, counters, phases = scratch.levels, scratch.counters, len(order.reads)
    counters[SPENT] = counters[SPENT_BEYOND] = counters[SHIP_ROWS] = 0
    depth = phase = size = redone = credit = granted = granted_depth = 0
    # Below these places on the stack stand the nodes of the old fringe, and those of them past the cursor.
    old, due = top, top - cursor
    while True:
        while depth >= (pending[np.uint32(top - 1), DEPTH] if top else 1):
            credit = granted if depth == granted_depth and not levels[np.uint32(depth), ALIVE] else credit
            size = _leave(levels, depth, kept, size, counters[SPENT] - redone, light)
            depth, phase = depth - 1, (phase or phases) - 1
        is_due, is_full = old <= due, size + top + len(order.costs) > len(kept)
        if not top or (is_due and (counters[SHIP_ROWS] or counters[SPENT] >= work or is_full)):
            return _pause(scratch, depth, kept, size, pending, top, counters[SPENT] - redone)
        top, depth, is_old = top - 1, depth + 1, top <= old
        old, granted_depth = min(old, top), 0 if is_old else granted_depth
        row, earlier = pending[np.uint32(top), ROW], pending[np.uint32(top), WORK]
        level = levels[np.uint32(depth)]
        level[ENTRY], level[ALIVE], level[BEGAN] = size, False, counters[SPENT] - redone - earlier
        kept[np.uint32(size), DEPTH], kept[np.uint32(size), ROW] = depth, row
        own_phase, phase, size = phase, phase + 1 if phase + 1 < phases else 0, size + 1
        if not _lay(order, scratch, depth, own_phase, row):
            continue
        if level[BLANK] >= order.window:
            counters[SHIP_ROWS] = depth if level[BROKEN] & order.needed == order.needed else 0
            continue
        is_leaf = not top or pending[np.uint32(top - 1), DEPTH] <= depth
        if _was_reached_more_cheaply(order, scratch, depth, phase * order.has_phases) or not is_leaf:
            continue
        _note_the_length(order, scratch, depth)
        is_thin = _cells(order, scratch, depth) <= most_cells
        if not is_due or depth == MOST_ROWS or not (is_thin or (credit > 0 and not is_old)):
            level[ALIVE] = True
            continue
        if is_old:
            credit = granted = min(credit + (GROWTH - 1) * earlier, _MOST_CREDIT * light)
            granted_depth, redone = depth, redone + earlier
        before = counters[SPENT]
        top = push_next_rows(tables, order, scratch, depth, phase, pending, top)
        credit = max(credit + before - counters[SPENT], -_MOST_CREDIT * light)
        counters[SPENT_BEYOND] += 0 if is_thin else counters[SPENT] - before
