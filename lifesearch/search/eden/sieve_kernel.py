"""The sieve's backtracking search."""

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.jit.bits import lowest_bit
from lifesearch.jit.decorator import kernel
from lifesearch.search.eden.sieve_layout import ANYTHING, BRANCH, REPEAT

_CACHE_BITS = 14
# The successes that are paid for in advance.
_CREDIT = 256


@kernel(allocates=True)
def strike(
    slots: Ints,
    live_options: Ints,
    all_options: Ints,
    option_bits: Ints,
    kept_bits: Ints,
    demands: Ints,
    places: Ints,
    keys: Ints,
    depth: int,
    patience: int,
) -> Bools:
    """Which of the sorted `depth`-bit keys are left. BRANCH steps read them from the top bit down.

    A BRANCH or REPEAT step produces bit `places[step]` of the key. Each success earns `patience` steps, the
    cost of asking a solver instead. The search gives up once it has spent those, or what the rest is worth.
    """
    one, none = np.uint64(1), np.uint64(0)
    children = np.zeros((min(len(keys) * depth, 1 << depth) + 2, 2), np.int32)
    path = np.ones(depth + 1, np.int64)
    nodes = 2
    for number in range(len(keys)):
        key, top = keys[number], depth - 1
        if number:
            top = 0
            while (key ^ keys[number - 1]) >> top + 1:
                top += 1
        for bit in range(top, 0, -1):
            children[path[bit], key >> bit & 1] = nodes
            path[bit - 1] = nodes
            nodes += 1
        children[path[0], key & 1] = ~number

    left = np.ones(len(keys), np.bool_)
    remaining = len(keys)
    last = len(demands) - 1
    words, options, lives = (
        np.zeros(last + 1, np.uint64),
        np.zeros(last + 1, np.uint64),
        np.zeros(last + 1, np.uint64),
    )
    at_node, at_key = np.zeros(last + 1, np.int64), np.zeros(last + 1, np.int64)
    # A false hit here only leaves a candidate to the next stage.
    visited = np.zeros(1 << _CACHE_BITS, np.uint64)
    step, word, node, key = 0, none, 1, 0
    allowance = patience * min(remaining, _CREDIT)
    while allowance:
        allowance -= 1
        around = none
        for cell in range(9):
            around |= (word >> np.uint64(slots[step, cell]) & one) << np.uint64(8 - cell)
        live, demand = live_options[step, around], demands[step]
        allowed = all_options[step]
        if demand == BRANCH:
            allowed &= live & -np.uint64(children[node, 1] != 0) | ~live & -np.uint64(children[node, 0] != 0)
        elif demand != ANYTHING:
            wanted = key >> places[step] & 1 if demand == REPEAT else demand
            allowed &= live ^ np.uint64(wanted) - one
        words[step], at_node[step], at_key[step], lives[step], options[step] = word, node, key, live, allowed
        while True:
            while step >= 0 and not options[step]:
                step -= 1
            if step < 0:
                return left
            option = lowest_bit(options[step])
            options[step] &= options[step] - one
            word, node, key = (
                (words[step] | option_bits[step, option]) & kept_bits[step],
                at_node[step],
                at_key[step],
            )
            if demands[step] == BRANCH:
                bit = int(np.int64(lives[step] >> np.uint64(option) & one))
                node, key = int(np.int64(children[node, bit])), key | bit << places[step]
            if step == last:
                left[~node] = False
                remaining -= 1
                allowance = min(allowance + patience, patience * remaining)
                while step >= 0:
                    if demands[step] == BRANCH:
                        bit = key >> places[step] & 1
                        children[at_node[step], bit] = 0
                        options[step] &= lives[step] ^ -np.uint64(bit)
                        if children[at_node[step], 1 - bit]:
                            break
                    step -= 1
                continue
            if ~kept_bits[step]:
                mixed = (word ^ word >> np.uint64(29)) * np.uint64(0x9E3779B97F4A7C15) + np.uint64(
                    node << 10 | step
                )
                mixed = (mixed ^ mixed >> np.uint64(32)) * np.uint64(0xD6E8FEB86659FD93)
                if visited[mixed >> np.uint64(64 - _CACHE_BITS)] == mixed:
                    continue
                visited[mixed >> np.uint64(64 - _CACHE_BITS)] = mixed
            step += 1
            break
    return left
