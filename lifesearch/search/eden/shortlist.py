"""Test the candidates of a small symmetric box in the order of their estimates, the lowest first.

Here the orphans are not the estimate's minima, so annealing misses them, but they are among its best few
hundred thousand. A walk at one temperature meets most of those, and the funnel tests them all together.
Each list is cut into a few tasks, and the next list is longer.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Self

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.constraints.population import Population
from lifesearch.search import tuning
from lifesearch.search.eden.funnel import bit_places, least_images, orphans_among
from lifesearch.search.eden.landscape import walk
from lifesearch.search.eden.method import OrphanMethod, OrphanSituation
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.workers.method import Covered, Events, Share, Turn

# The length of the first list, and how it grows from one list to the next, so many times.
_FIRST_LENGTH, _GROWTH, _GROWTHS = 2**18, 2, 2
_TASKS_A_LIST, _MOVES_A_RANK = 16, 4
# The worse half of what a walk tries is dropped at once. One move in so many decides where that begins.
_SAMPLED = 64
# In bits for each cell: the walk's temperature, and the price of a live cell under a limit on population.
_TEMPERATURE, _PRICE = 0.45, 0.25
# A candidate is held in one machine word.
_MOST_BITS = 56
_BITS_A_DOUBLING = 5


@dataclass(frozen=True)
class Shortlist(OrphanMethod):
    name = "shortlist"
    needs = f"a symmetry that leaves from {tuning.SHORTLIST_BITS} to {_MOST_BITS} cells to choose"
    known_constraints = (Symmetric, Population)

    @classmethod
    def applies(cls, problem: OrphanProblem, situation: OrphanSituation) -> Iterator[tuple[Self, Share]]:
        largest = problem.on_plane.part(tuning.FUNNEL_SIDE, tuning.FUNNEL_SIDE)
        is_tight = min(problem.width, problem.height) < tuning.ROOMY_SIDE
        promising = tuning.SPARSE_SYMMETRIES if problem.max_population else (Symmetry.C4,)
        for part in largest.symmetric_parts(situation.any_symmetry):
            is_wanted = part.symmetry in (*promising, problem.symmetry) and part.symmetry is not Symmetry.C1
            if is_wanted and tuning.SHORTLIST_BITS <= part.bits <= _MOST_BITS:
                if part.symmetry not in promising:
                    weight = tuning.TRAILING
                elif problem.max_population:
                    weight = tuning.LEADING
                else:
                    weight = tuning.FIRST if is_tight else tuning.SECOND
                yield cls(part, situation.seed), Share(weight)

    def cost(self, turn: Turn) -> float:
        # In a larger space, candidates share less of the sieve's work.
        each = 0.1 * 2 ** ((self.problem.bits - tuning.QUICK_BITS) / _BITS_A_DOUBLING)
        return float(each * (turn.task + 1) * _GROWTH ** min(turn.task // _TASKS_A_LIST, _GROWTHS))

    def run(self, turn: Turn) -> Events:
        number, part = divmod(turn.task, _TASKS_A_LIST)
        length = _FIRST_LENGTH * _GROWTH ** min(number, _GROWTHS)
        listed = np.array_split(ranked(self.problem, length, self.seed, number), _TASKS_A_LIST)[part]
        random = np.random.default_rng([self.seed, turn.task])
        yield from orphans_among(self.problem, 0, self.problem.bits, np.sort(listed), random)
        return Covered(1)


@lru_cache(maxsize=4)
def ranked(problem: OrphanProblem, length: int, *seeds: int) -> Ints:
    """The best candidates that a walk tries, one of each class, as the funnel's numbers."""
    bits, sizes = 1 << bit_places(problem), np.bincount(problem.orbits.ravel())
    temperatures = np.full(length * _MOVES_A_RANK // problem.bits, _TEMPERATURE)
    most, last, tried = problem.max_population, 0, []
    for stretch in walk(problem, np.random.default_rng(seeds), temperatures, _PRICE if most else 0):
        flips = bits[stretch.moves]
        standing = last ^ np.bitwise_xor.accumulate(flips * stretch.kept)
        numbers, energies, last = standing ^ (flips * ~stretch.kept), stretch.energies, standing[-1]
        wanted = energies <= np.median(energies[::_SAMPLED])
        if most:
            wanted &= most >= sum(size * _count(numbers, bits[sizes == size]) for size in set(sizes.tolist()))
        tried.append(np.array([numbers[wanted], energies[wanted]]))
    numbers, energies = np.concatenate(tried, axis=1)
    order = np.argsort(numbers := least_images(problem, numbers))
    distinct = order[np.diff(numbers[order], prepend=-1) != 0]
    # Ties go by the candidates' numbers, so that every machine makes the same list.
    ranks = np.argsort(energies[distinct] * len(distinct) + np.arange(len(distinct)))
    return np.asarray(numbers[distinct[ranks[:length]]])


def _count(numbers: Ints, bits: Ints) -> Ints:
    return np.asarray(np.bitwise_count(numbers & bits.sum()), int)
