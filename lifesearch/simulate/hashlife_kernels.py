"""HashLife's hot loops. `hashlife` explains the method, and `hashlife_arrays` the arrays."""

from typing import Any

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.bits import prefetch
from lifesearch.jit.decorator import kernel
from lifesearch.simulate.hashlife_arrays import (
    DONE,
    FOUR,
    GRID,
    LEAF_BYTES,
    LEAF_LEVEL,
    LEAF_SIDE,
    LEAVES,
    LEVEL,
    MOST_AT_ONCE,
    NINE,
    NO_RESULT,
    NODE_BYTES,
    NODES,
    RESULT,
    SQUARE,
    STAMP,
    TAG_BITS,
    UNOPENED,
)
from lifesearch.simulate.sheet_rules import any_rule, life
from lifesearch.simulate.sheets import load, store
from lifesearch.simulate.tile_arrays import SPARE

_MIX = tuple(np.uint64(each) for each in (0x9E3779B97F4A7C15, 0xC2B2AE3D27D4EB4F, 0xD6E8FEB86659FD93))
_HALF = np.uint64(32)
_at: Any = np.uint64  # An unsigned index spares numba's test for a negative one.
_int64: Any = np.int64  # A helper is compiled again for each width of integer that it is given.


@kernel()
def _node_hash(nw: int, ne: int, sw: int, se: int) -> Any:
    mixed = np.uint64((nw << 32) + ne) * _MIX[0] + np.uint64((sw << 32) + se) * _MIX[1]
    return (mixed ^ mixed >> _HALF) * _MIX[2] >> _HALF


@kernel()
def _leaf_hash(leaves: Ints, row: Any) -> Any:
    mixed = np.uint64(0)
    for y in range(0, LEAF_SIDE, 2):
        word = (np.uint64(leaves[row, y]) | np.uint64(leaves[row, y + 1]) << _HALF) * _MIX[0]
        mixed = (mixed << np.uint64(7) | mixed >> np.uint64(57)) + (word ^ word >> _HALF) * _MIX[1]
    return (mixed ^ mixed >> _HALF) * _MIX[2] >> _HALF


@kernel()
def _slot_and_tag(code: Any, tag_bits: int) -> tuple[int, int]:
    """The first slot to try, and the tag."""
    number = _int64(code)
    return number >> (tag_bits + 1), number & ((1 << tag_bits) - 1)


@kernel()
def _join(nodes: Ints, slots: Ints, state: Ints, nw: int, ne: int, sw: int, se: int) -> int:
    """The one node with these quarters."""
    if not nw | ne | sw | se:
        return 0
    bits = state[TAG_BITS]
    slot, tag = _slot_and_tag(_node_hash(nw, ne, sw, se), bits)
    while slots[_at(slot)]:
        entry = _int64(slots[_at(slot)])
        if (entry & ((1 << bits) - 1)) == tag and entry > 0:
            row = _at(entry >> bits)
            if not nodes[row, 0] ^ nw | nodes[row, 1] ^ ne | nodes[row, 2] ^ sw | nodes[row, 3] ^ se:
                return entry >> bits  # type: ignore[no-any-return]
        slot = (slot + 1) & (len(slots) - 1)
    node: int = state[NODES]
    row = _at(node)
    nodes[row, 0], nodes[row, 1], nodes[row, 2], nodes[row, 3] = nw, ne, sw, se
    nodes[row, RESULT], nodes[row, STAMP] = 0, NO_RESULT
    state[NODES], slots[_at(slot)] = node + 1, node << bits | tag
    return node


@kernel()
def _join_all(
    nodes: Ints, slots: Ints, state: Ints, grid: Ints, width: int, corners: Any, frame: Ints, places: Any
) -> None:
    """Join 2x2 blocks of a grid. All slots are prefetched first, so that the waits for memory overlap."""
    for corner in corners:
        upper, lower = _at(corner), _at(corner + width)
        code = _node_hash(grid[upper], grid[upper + _at(1)], grid[lower], grid[lower + _at(1)])
        prefetch(slots, _slot_and_tag(code, state[TAG_BITS])[0])
    for each in range(len(corners)):
        upper, lower = _at(corners[each]), _at(corners[each] + width)
        nw, ne, sw, se = grid[upper], grid[upper + _at(1)], grid[lower], grid[lower + _at(1)]
        frame[_at(places[each])] = _join(nodes, slots, state, nw, ne, sw, se)


@kernel()
def _intern_leaf(leaves: Ints, slots: Ints, state: Ints) -> int:
    """The one leaf with the cells that were written to the first free row."""
    last, bits = len(leaves) - 1, state[TAG_BITS]
    leaf: int = -state[LEAVES]
    row, cells = _at(last + leaf), 0
    for y in range(LEAF_SIDE):
        cells |= leaves[row, y]
    if not cells:
        return 0
    slot, tag = _slot_and_tag(_leaf_hash(leaves, row), bits)
    while slots[_at(slot)]:
        entry = _int64(slots[_at(slot)])
        if (entry & ((1 << bits) - 1)) == tag and entry < 0:
            other, difference = _at(last + (entry >> bits)), 0
            for y in range(LEAF_SIDE):
                difference |= leaves[row, y] ^ leaves[other, y]
            if not difference:
                return entry >> bits  # type: ignore[no-any-return]
        slot = (slot + 1) & (len(slots) - 1)
    state[LEAVES], slots[_at(slot)] = 1 - leaf, leaf << bits | tag
    return leaf


@kernel()
def add_leaves(leaves: Ints, slots: Ints, state: Ints, cells: Ints, numbers: Ints) -> None:
    for each in range(len(cells)):
        for y in range(LEAF_SIDE):
            leaves[len(leaves) - 1 - state[LEAVES], y] = cells[each, y]
        numbers[each] = _intern_leaf(leaves, slots, state)


@kernel()
def add_nodes(nodes: Ints, slots: Ints, state: Ints, quarters: Ints, numbers: Ints) -> None:
    for each in range(len(quarters)):
        nw, ne, sw, se = quarters[each, 0], quarters[each, 1], quarters[each, 2], quarters[each, 3]
        numbers[each] = _join(nodes, slots, state, nw, ne, sw, se)


@kernel()
def _run_sheet(
    nodes: Ints, leaves: Ints, state: Ints, work: Ints, gates: Ints, node: Any, count: int
) -> None:
    """Write the middle of four leaves, up to 16 generations later, to the first free row."""
    last = len(leaves) - 1
    for half in range(2):
        west, east = _at(last + nodes[node, 2 * half]), _at(last + nodes[node, 2 * half + 1])
        for y in range(LEAF_SIDE):
            work[SPARE, _at(half * LEAF_SIDE + y)] = leaves[west, y] | np.uint64(leaves[east, y]) << _HALF
    if len(gates):
        for _ in range(count):
            any_rule(work, gates)
    else:
        cells = load(work, SPARE)
        for _ in range(count):
            cells = life(cells)
        store(work, SPARE, cells)
    row = _at(last - state[LEAVES])
    for y in range(LEAF_SIDE):
        leaves[row, y] = work[SPARE, y + LEAF_SIDE // 2] >> np.uint64(LEAF_SIDE // 2)


@kernel()
def run(
    nodes: Ints,
    leaves: Ints,
    slots: Ints,
    state: Ints,
    frames: Ints,
    work: Ints,
    gates: Ints,
    top: int,
    step: int,
    room: int,
) -> None:
    """Work towards the result of the square in frame `top`. It has one once the level is above that.

    The recursion's stack is `frames`, one for each level, so it can stop once it has made `room` squares.
    """
    level = state[LEVEL]
    limit = state[NODES] + state[LEAVES] + room - MOST_AT_ONCE
    grid = state[GRID:]
    while level <= top and state[NODES] + state[LEAVES] <= limit:
        frame = _at(level)
        node, done = _at(frames[frame, SQUARE]), frames[frame, DONE]
        if done == UNOPENED:
            for quarter in range(4):
                child, corner = _at(nodes[node, quarter]), 8 * (quarter >> 1) + 2 * (quarter & 1)
                for part in range(4):
                    grid[_at(corner + 4 * (part >> 1) + (part & 1))] = nodes[child, part]
                frames[frame, _at(6 * (quarter >> 1) + 2 * (quarter & 1))] = child
            _join_all(nodes, slots, state, grid, 4, (1, 4, 5, 6, 9), frames[frame], (1, 3, 4, 5, 7))
            done = 0
        elif done == NINE:
            _join_all(nodes, slots, state, frames[frame], 3, (0, 1, 3, 4), frames[frame], (10, 11, 12, 13))
            done = FOUR
        # A square that is asked for less than its full step skips the first of its two half steps, and only
        # takes the middle of each part.
        skips, end = done < NINE and step < level - 2, NINE if done < NINE else SQUARE
        part_step = min(step, level - 3)
        while done < end:
            part = _at(frames[frame, _at(done)])
            if not part:
                result = 0
            elif not skips and nodes[part, STAMP] >> 1 == part_step:
                result = nodes[part, RESULT]
                nodes[part, STAMP] |= 1
            elif level == LEAF_LEVEL + 2:
                _run_sheet(nodes, leaves, state, work, gates, part, 0 if skips else 1 << part_step)
                result = _intern_leaf(leaves, slots, state)
                if not skips:
                    nodes[part, RESULT], nodes[part, STAMP] = result, 2 * part_step
            elif skips:
                nw, ne = nodes[_at(nodes[part, 0]), 3], nodes[_at(nodes[part, 1]), 2]
                sw, se = nodes[_at(nodes[part, 2]), 1], nodes[_at(nodes[part, 3]), 0]
                result = _join(nodes, slots, state, _int64(nw), _int64(ne), _int64(sw), _int64(se))
            else:
                level -= 1
                frames[_at(level), SQUARE], frames[_at(level), DONE] = part, UNOPENED
                break
            frames[frame, _at(done)] = result
            done += 1
        frames[frame, DONE] = done
        if done == SQUARE:
            nw, ne, sw, se = frames[frame, 10], frames[frame, 11], frames[frame, 12], frames[frame, 13]
            result = _join(nodes, slots, state, nw, ne, sw, se)
            nodes[node, RESULT], nodes[node, STAMP] = result, 2 * min(step, level - 2)
            level += 1
            frame = _at(level)
            frames[frame, _at(frames[frame, DONE])] = result
            frames[frame, DONE] += 1
    state[LEVEL] = level


@kernel()
def rehash(nodes: Ints, leaves: Ints, slots: Ints, state: Ints, queue: Ints) -> None:
    """Enter every square in an empty table. Each waits in the empty `queue` while its slot is fetched."""
    bits, last = state[TAG_BITS], len(leaves) - 1
    for square in range(1 - state[LEAVES], state[NODES] + len(queue)):
        turn = square & (len(queue) - 1)
        slot, entry = queue[turn, 0], queue[turn, 1]
        if entry:
            while slots[_at(slot)]:
                slot = (slot + 1) & (len(slots) - 1)
            slots[_at(slot)] = entry
        queue[turn, 1] = 0
        if square and square < state[NODES]:
            if square < 0:
                code = _leaf_hash(leaves, _at(last + square))
            else:
                row = _at(square)
                nw, ne = _int64(nodes[row, 0]), _int64(nodes[row, 1])
                code = _node_hash(nw, ne, _int64(nodes[row, 2]), _int64(nodes[row, 3]))
            slot, tag = _slot_and_tag(code, bits)
            queue[turn, 0], queue[turn, 1] = slot, square << bits | tag
            prefetch(slots, slot)


@kernel()
def _mark(nodes: Ints, marks: Ints, stack: Ints, square: int) -> int:
    """Mark a square and all that it is made of, and return the bytes newly marked."""
    size = 0
    stack[0], depth = square, 1
    while depth:
        depth -= 1
        square = stack[depth]
        if square and not marks[square]:
            marks[square] = 1
            size += NODE_BYTES if square > 0 else LEAF_BYTES
            for quarter in range(4 if square > 0 else 0):
                stack[depth] = nodes[square, quarter]
                depth += 1
    return size


@kernel()
def collect(
    nodes: Ints, leaves: Ints, slots: Ints, state: Ints, frames: Ints, stack: Ints, size: int
) -> None:
    """Keep the frames' squares and then, up to `size` bytes, the newest results that were used again.

    What is kept moves down in its old order, so quarters still come before their nodes. Meanwhile the
    emptied table holds each square's new number, and it has to be made afresh afterwards.
    """
    marks = slots
    for level in range(len(frames)):
        for part in range(SQUARE + 1):
            size -= _mark(nodes, marks, stack, frames[level, part])
    for node in range(state[NODES] - 1, 0, -1):
        if size > 0 and nodes[node, STAMP] & 1:
            size -= _mark(nodes, marks, stack, node)
            size -= _mark(nodes, marks, stack, _int64(nodes[node, RESULT]))
    count, last = 1, len(leaves) - 1
    for leaf in range(1, state[LEAVES]):
        if marks[-leaf]:
            for y in range(LEAF_SIDE):
                leaves[last - count, y] = leaves[last - leaf, y]
            marks[-leaf] = -count
            count += 1
    state[LEAVES], count = count, 1
    for node in range(1, state[NODES]):
        if marks[node]:
            marks[node] = count
            count += 1
    for node in range(1, state[NODES]):
        new = marks[node]
        if new:
            lost = nodes[node, RESULT] != 0 and marks[nodes[node, RESULT]] == 0
            for part in range(RESULT + 1):
                nodes[new, part] = marks[nodes[node, part]]
            nodes[new, STAMP] = NO_RESULT if lost else nodes[node, STAMP] & ~1
    state[NODES] = count
    for level in range(len(frames)):
        for part in range(SQUARE + 1):
            frames[level, part] = marks[frames[level, part]]
