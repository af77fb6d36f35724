"""Simulated annealing on the estimate, with a solver's verdict on the best box of each run.

It is the quickest way from about 11x11 up. In smaller boxes the estimate's minima lie below the true orphans.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.symmetry import Symmetry
from lifesearch.jit.kernels import Kernels
from lifesearch.search.eden.estimate import estimate
from lifesearch.search.eden.space import Findings, Heuristic, Space
from lifesearch.search.eden.tester import seems_orphan

_KERNELS = Kernels("lifesearch.search.eden.anneal_kernel")
# A symmetric candidate is quick to test, so there many short runs beat a few long ones.
_PLAIN_SWEEPS, _SYMMETRIC_SWEEPS = (1000,) * 3, (15, 15, 30, 30, 60, 120) * 4
# In bits of the estimate, for each cell that a move flips.
_HOT, _COLD = 0.5, 0.15
# Under a limit on population a live cell has a price in bits, which moves until half of the runs keep it.
_FIRST_PRICE, _PRICE_STEP, _PRICED_REPEATS = 0.25, 0.02, 8


@dataclass(frozen=True)
class Anneal(Heuristic):
    space: Space
    seed: int
    max_population: int | None = None
    name = "anneal"

    def cost(self, tasks: int) -> float:
        return 0.5 + (0.6 if self.space.symmetry is Symmetry.C1 else 0.2) * tasks

    def run(self, task: int) -> Findings:
        space = self.space
        random = np.random.default_rng([self.seed, task])
        runs: tuple[int, ...] = _PLAIN_SWEEPS if space.symmetry is Symmetry.C1 else _SYMMETRIC_SWEEPS
        most, price = self.max_population, 0.0
        if most is not None:
            runs, price = runs * _PRICED_REPEATS, _FIRST_PRICE
        for sweeps in runs:
            states = annealed(space, random, sweeps, price)
            too_many = most is not None and states.sum() > most
            if most is not None:
                price = max(price + (_PRICE_STEP if too_many else -_PRICE_STEP), 0.0)
            if not too_many and seems_orphan(space, states, space.box):
                yield space.proved(states)
        return len(runs)


def annealed(space: Space, random: np.random.Generator, sweeps: int, live_cost: float = 0) -> Ints:
    """The box with the least estimate that one run meets. A live cell adds `live_cost` bits."""
    orbits = space.orbits
    sizes = np.bincount(orbits.ravel())
    moves = random.integers(len(sizes), size=sweeps * len(sizes))
    allowances = random.exponential(size=len(moves)) * np.geomspace(_HOT, _COLD, len(moves)) * sizes.max()
    _, starts, values = estimate(space.rule, space.width, space.height)
    best = np.zeros(len(sizes), np.int8)
    _KERNELS.cool(*_touched(space), starts, values, sizes * float(live_cost), moves, allowances, best)
    return best[orbits]


@lru_cache(maxsize=8)
def _touched(space: Space) -> tuple[Ints, Ints, Ints]:
    """Where each orbit's entries start, and for each entry a window and the bits that the orbit has in it."""
    read = space.orbits.ravel()[estimate(space.rule, space.width, space.height).cells]
    flips = np.zeros((space.bits, len(read)), np.int64)
    np.add.at(flips, (read, np.arange(len(read))[:, None]), 1 << np.arange(read.shape[1]))
    orbit, window = np.nonzero(flips)
    return np.searchsorted(orbit, np.arange(space.bits + 1)), window.astype(np.uint32), flips[orbit, window]
