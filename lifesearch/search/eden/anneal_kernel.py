"""The inner loop of annealing: flip an orbit, look up the windows that it touches, keep or undo."""

import numpy as np

from lifesearch.core.arrays import Floats, Ints
from lifesearch.jit.decorator import kernel


@kernel(allocates=True)
def cool(
    first: Ints,
    windows: Ints,
    flips: Ints,
    starts: Ints,
    values: Floats,
    live_cost: Floats,
    moves: Ints,
    allowances: Floats,
    orbits: Ints,
) -> float:
    """Make the moves from an all-dead box. Leave the best setting in `orbits`, and return its estimate.

    Orbit k touches `windows[first[k]:first[k + 1]]`, and flipping it XORs their bits with `flips`.
    A move is kept if it raises the estimate by less than its allowance.
    """
    bits = starts.copy()
    held = np.empty(len(starts), np.float32)
    current = np.zeros(len(orbits), np.int8)
    total = 0.0
    for window in range(len(starts)):
        held[window] = values[starts[window]]
        total += held[window]
    best = np.inf
    for move in range(len(moves)):
        orbit = moves[move]
        rise = -live_cost[orbit] if current[orbit] else live_cost[orbit]
        for entry in range(first[orbit], first[orbit + 1]):
            window = windows[entry]
            rise += values[np.uint64(bits[window] ^ flips[entry])] - held[window]
        if rise < allowances[move]:
            for entry in range(first[orbit], first[orbit + 1]):
                window = windows[entry]
                bits[window] ^= flips[entry]
                held[window] = values[np.uint64(bits[window])]
            current[orbit] ^= 1
            total += rise
            if total < best:
                best = total
                for each in range(len(orbits)):
                    orbits[each] = current[each]
    return best
