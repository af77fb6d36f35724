"""The inner loop of annealing: flip a node, follow the change through the generations, keep or undo it."""

from typing import Any

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.jit.decorator import kernel


@kernel()
def make_moves(landscape: Any, point: Any, moves: Ints, allowances: Ints, rises: Ints) -> None:
    """Write the rise in energy that each move would give, and keep the move if that is below its allowance.

    `landscape` describes the arrays of a Landscape and of a Point.
    """
    states, changed = point.states, point.changed
    for move in range(len(moves)):
        node = changed[0] = moves[move]
        rise = -point.prices[node] if states[node] else point.prices[node]
        count = _spread(landscape, point)
        for place in range(count):
            rise += _flip_windows(landscape, point, changed[place])
        rises[move] = rise
        if rise >= allowances[move]:
            for place in range(count):
                node = changed[place]
                states[node] ^= 1
                _flip(landscape.children, node, point.neighbourhoods)
                _flip(landscape.windows, node, point.indices)


@kernel(inline=True)
def _spread(landscape: Any, point: Any) -> int:
    """Flip the first node of `changed`, add the later nodes that this flips, and count them all."""
    states, changed, children = point.states, point.changed, landscape.children
    states[changed[0]] ^= 1
    begin, count = 0, 1
    while begin < count:
        end = count
        for place in range(begin, end):
            _flip(children, changed[place], point.neighbourhoods)
        for place in range(begin, end):
            node = changed[place]
            for entry in range(children.first[node], children.first[node + 1]):
                # Arithmetic takes the place of a jump, which would be mispredicted.
                child = changed[np.uint64(count)] = children.readers[entry]
                differs = landscape.rule[point.neighbourhoods[child]] ^ states[child]
                states[child] ^= differs
                count += differs
        begin = end
    return count


@kernel(inline=True)
def _flip(links: Any, node: Any, read: Ints) -> None:
    for entry in range(links.first[node], links.first[node + 1]):
        read[links.readers[entry]] ^= links.bits[entry]


@kernel(inline=True)
def _flip_windows(landscape: Any, point: Any, node: Any) -> Any:
    """The same as `_flip`, for the windows. It returns the rise in energy."""
    links, values, rise = landscape.windows, landscape.values, 0
    for entry in range(links.first[node], links.first[node + 1]):
        window = links.readers[entry]
        before = point.indices[window]
        after = point.indices[window] = before ^ links.bits[entry]
        rise += landscape.weights[window] * (values[after] - values[before])
    return rise
