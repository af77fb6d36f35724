r"""The sieve's backtracking search. `sieve` explains the method and writes the tables of steps.

A *key* is a candidate's free cells, in the order in which BRANCH steps produce them, from the top bit down.
The keys stand in a binary trie, `children[node, bit]`. Node 1 is the root, 0 means that no key is left
that way, and a leaf is ~i for `keys[i]`. For the 2-bit keys 00, 01 and 11:

    key bit 1           1
                   0 /     \ 1
    key bit 0       2       3
                 0 / \ 1     \ 1
                 ~0   ~1      ~2

The *word* holds the father's cells that later steps still read, each in a bit of its own, called its slot.
A step reads the 3x3 cells around one cell of the target into an index of the rule's table:

    slots[step]      bit of the index
       0 1 2              8 7 6
       3 4 5              5 4 3        A cell that is not chosen yet has slot 63, which is always 0.
       6 7 8              2 1 0

A step chooses up to six new cells of the father. Each of the up to 64 ways to do so is an *option*, so a set
of options is one 64-bit mask, in which bit i stands for option i.
"""

from typing import Any

import numpy as np

from lifesearch.core.arrays import Bools, Ints
from lifesearch.jit.bits import lowest_bit
from lifesearch.jit.decorator import kernel
from lifesearch.search.eden.sieve_arrays import ANYTHING, BRANCH, CACHE_BITS, REPEAT

_ONE = np.uint64(1)
_ROOT = 1
# The search starts with the allowance that this many struck keys would earn.
_CREDIT = 256


@kernel()
def search(
    steps: Any,
    demands: Ints,
    places: Ints,
    children: Ints,
    masks: Ints,
    numbers: Ints,
    visited: Ints,
    left: Bools,
    patience: int,
) -> None:
    """Clear `left` for each key that a father gives."""
    slots, live_options, all_options, option_bits, kept_bits, _ = steps
    # For each step: the word, node and key with which it was entered, the options that it has still to try,
    # and the options that make its cell of the target live.
    at_word, at_node, at_key, untried, lives = masks[0], numbers[0], numbers[1], masks[1], masks[2]
    remaining, last = len(left), len(demands) - 1
    step, word, node, key = 0, np.uint64(0), _ROOT, 0
    allowance = patience * min(remaining, _CREDIT)
    while allowance:
        allowance -= 1
        live = live_options[step, _neighbourhood(slots, step, word)]
        allowed = all_options[step] & _options_meeting(demands[step], live, children, node, key, places, step)
        at_word[step], at_node[step], at_key[step], lives[step], untried[step] = (
            word,
            node,
            key,
            live,
            allowed,
        )
        # Try options, backtracking where they run out, until one leads to a step that is worth entering.
        while True:
            while step >= 0 and not untried[step]:
                step -= 1
            if step < 0:
                return
            option = lowest_bit(untried[step])
            untried[step] &= untried[step] - _ONE
            word = (at_word[step] | option_bits[step, option]) & kept_bits[step]
            node, key = at_node[step], at_key[step]
            if demands[step] == BRANCH:
                bit = int(np.int64((lives[step] >> np.uint64(option)) & _ONE))
                node, key = int(np.int64(children[node, bit])), key | (bit << places[step])
            if step == last:
                left[~node] = False
                remaining -= 1
                allowance = min(allowance + patience, patience * remaining)
                step = _strike_off(children, key, demands, places, at_node, lives, untried)
                continue
            # Two paths can reach the same word only at a step that forgets some cells.
            if ~kept_bits[step] and _was_visited(visited, word, node, step):
                continue
            step += 1
            break


@kernel()
def build_trie(keys: Ints, depth: int, children: Ints, path: Ints) -> None:
    """The keys are sorted, so each needs new nodes only below the top bit that differs from the last key.

    `path` is room for the node at which the latest key branches on each bit.
    """
    path[max(depth - 1, 0)] = _ROOT
    nodes = _ROOT + 1
    for number in range(len(keys)):
        key, top = keys[number], depth - 1
        if number:
            top = 0
            while (key ^ keys[number - 1]) >> (top + 1):
                top += 1
        for bit in range(top, 0, -1):
            children[path[bit], (key >> bit) & 1] = nodes
            path[bit - 1] = nodes
            nodes += 1
        children[path[0], key & 1] = ~number


@kernel(inline=True)
def _neighbourhood(slots: Ints, step: int, word: Any) -> Any:
    """The table index of the step's 3x3 cells, with those that it is about to choose taken as dead."""
    index = np.uint64(0)
    for cell in range(9):
        index |= ((word >> np.uint64(slots[step, cell])) & _ONE) << np.uint64(8 - cell)
    return index


@kernel(inline=True)
def _options_meeting(
    demand: int, live: Any, children: Ints, node: int, key: int, places: Ints, step: int
) -> Any:
    """The options that meet a step's demand, given the `live` ones, which make its cell of the target live.

    Negating 0 or 1 gives a mask of no bits or of all, which spares a jump that would be mispredicted.
    """
    options = ~np.uint64(0)
    if demand == BRANCH:
        may_live, may_die = -np.uint64(children[node, 1] != 0), -np.uint64(children[node, 0] != 0)
        options = (live & may_live) | (~live & may_die)
    elif demand != ANYTHING:
        state = (key >> places[step]) & 1 if demand == REPEAT else demand
        options = live ^ (np.uint64(state) - _ONE)
    return options


@kernel(inline=True)
def _strike_off(
    children: Ints, key: int, demands: Ints, places: Ints, at_node: Ints, lives: Ints, untried: Ints
) -> int:
    """Take a key out of the trie, with the nodes that lead to no other, and drop the options that led to it.

    Returns the step at which to go on: the last one whose other branch still has a key, or -1.
    """
    step = len(demands) - 1
    while step >= 0:
        if demands[step] == BRANCH:
            bit = (key >> places[step]) & 1
            children[at_node[step], bit] = 0
            untried[step] &= lives[step] ^ -np.uint64(bit)
            if children[at_node[step], 1 - bit]:
                break
        step -= 1
    return step


@kernel(inline=True)
def _was_visited(visited: Ints, word: Any, node: int, step: int) -> bool:
    """Whether the search has been in this state lately. It is noted for the next time.

    The cache keeps one 64-bit hash in each entry. A false hit only leaves a candidate to the next stage.
    """
    code = (word ^ (word >> np.uint64(29))) * np.uint64(0x9E3779B97F4A7C15) + np.uint64((node << 10) | step)
    code = (code ^ (code >> np.uint64(32))) * np.uint64(0xD6E8FEB86659FD93)
    entry = code >> np.uint64(64 - CACHE_BITS)
    is_hit: bool = visited[entry] == code
    visited[entry] = code
    return is_hit
