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
_MOST_CREDIT = 32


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
    It stops after so much `work`, or at a ship.
    """
    levels, counters, phases = scratch.levels, scratch.counters, len(order.reads)
    depth = size = uncounted = counters[SPENT] = counters[SHIP_ROWS] = 0
    credit = counters[SPENT_BEYOND] = 0
    phase, fresh, old = phases - 1, top - cursor, top
    while True:
        following = pending[np.uint32(top - 1), DEPTH] if top else 1
        while depth >= following:
            level = levels[np.uint32(depth)]
            if level[ALIVE]:
                kept[level[ENTRY], WORK] = below = counters[SPENT] + uncounted - level[BEGAN]
                size = level[ENTRY] + 1 if below < light else size
                levels[np.uint32(depth - 1), ALIVE] = True
            else:
                size = level[ENTRY]
            depth, phase = depth - 1, phase - 1 if phase else phases - 1
        is_new = top <= fresh or not cursor
        if not top or (
            is_new and (counters[SHIP_ROWS] or counters[SPENT] >= work or size + top + MOST_ROWS > len(kept))
        ):
            break
        top, depth, phase = top - 1, depth + 1, phase + 1 if phase + 1 < phases else 0
        cursor = 0 if is_new else cursor
        row, earlier = pending[np.uint32(top), ROW], pending[np.uint32(top), WORK]
        is_leaf = not top or pending[np.uint32(top - 1), DEPTH] <= depth
        level, at = levels[np.uint32(depth)], np.uint32(size)
        kept[at, DEPTH], kept[at, ROW] = depth, row
        level[ENTRY], level[ALIVE], size = size, False, size + 1
        level[BEGAN] = counters[SPENT] + uncounted - earlier
        if not _lay(order, scratch, depth, phase, row):
            continue
        if level[BLANK] >= order.window:
            if level[BROKEN] & order.needed == order.needed:
                counters[SHIP_ROWS] = depth
            continue
        if _was_reached_more_cheaply(order, scratch, depth, phase if order.has_phases else 0) or not is_leaf:
            continue
        if depth - level[BLANK] > counters[LONGEST] and level[BROKEN] & order.needed == order.needed:
            counters[LONGEST] = depth - level[BLANK]
            for place in range(depth):
                scratch.longest[place] = scratch.path[order.margin + place]
        # The last row of each phase counts twice, since a crowded end must go on.
        cells = 2 * level[COST] - levels[np.uint32(max(depth - phases, 0)), COST] >> TIE_BITS
        is_thin, is_old = cells <= most_cells, top < old
        old = min(old, top)
        if is_new and is_old and is_thin:
            credit = min(credit + GROWTH * earlier, _MOST_CREDIT * light)
        if not is_new or depth == MOST_ROWS or not (is_thin or (credit > 0 and not is_old)):
            level[ALIVE] = True
            continue
        before = counters[SPENT]
        top = push_next_rows(
            tables, order, scratch, depth, phase + 1 if phase + 1 < phases else 0, pending, top
        )
        credit = max(credit + before - counters[SPENT], -_MOST_CREDIT * light)
        counters[SPENT_BEYOND] += 0 if is_thin else counters[SPENT] - before
        # What was done below this leaf in earlier rounds is done, and counted, again.
        uncounted -= earlier
    for above in range(1, depth + 1):
        kept[levels[above, ENTRY], WORK] = counters[SPENT] + uncounted - levels[above, BEGAN]
    counters[CURSOR], counters[KEPT] = size, size + top
    for place in range(top):
        for column in range(3):
            kept[size + place, column] = pending[top - 1 - place, column]
