"""The inner loop of `annealing`."""

import numpy as np

from lifesearch.core.arrays import Floats, Ints
from lifesearch.jit.decorator import kernel

_SWEEPS_PER_ROUND = 10
_ROUNDS_PER_DECAY = 20


@kernel(allocates=True)
def flip_cells(
    values: Ints,
    best: Ints,
    movable: Ints,
    transitions: Ints,
    transitions_of: Ints,
    states: Ints,
    faults: Ints,
    steps: Floats,
    weights: Floats,
    costs: Floats,
    thresholds: Floats,
    floors: Floats,
    rise: float,
    decay: float,
    seed: int,
) -> int:
    """Flip cells for a round at each of `floors`. Leave the values with the fewest faults in `best`.

    `states` holds each transition's ten cells as bits, and `costs` what flipping each cell would add to the
    energy, so a refused flip, which nearly all are, is one comparison. Flipping column k of a transition in
    state s adds `steps[s, 0, k]` to its fault and `steps[s, 1, k]` to its oddness; `weights` holds the
    price of each.
    """
    random = np.uint64(seed)
    fewest = len(transitions) + 1
    for round_ in range(len(floors)):
        for _ in range(_SWEEPS_PER_ROUND):
            for number, place in enumerate(movable):
                random = random * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
                if costs[place] >= thresholds[random >> np.uint64(52)]:
                    continue
                values[place] ^= 1
                for column in range(10):
                    transition = transitions_of[number, column]
                    if transition >= 0:
                        old = states[transition]
                        new = states[transition] = old ^ np.uint16(512 >> column)
                        fault, oddness = weights[transition, 0], weights[transition, 1]
                        for k in range(10):
                            costs[transitions[transition, k]] += fault * (
                                steps[new, 0, k] - steps[old, 0, k]
                            ) + oddness * (steps[new, 1, k] - steps[old, 1, k])
        broken = 0
        decaying = round_ % _ROUNDS_PER_DECAY == _ROUNDS_PER_DECAY - 1
        for transition in range(len(transitions)):
            fault = faults[states[transition]]
            if fault or decaying:
                broken += fault
                gap = floors[round_] - weights[transition, 0]
                change = rise * fault + (max(gap, gap * decay) if decaying else 0.0)
                weights[transition, 0] += change
                for k in range(10):
                    costs[transitions[transition, k]] += change * steps[states[transition], 0, k]
        if broken < fewest:
            fewest = broken
            for place in movable:
                best[place] = values[place]
            if not broken:
                break
    return fewest
