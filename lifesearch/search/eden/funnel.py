"""The symmetric funnel: cover every candidate of a box, a block at a time.

Nearly every symmetric pattern has a father with the same symmetry, which is a far smaller question. So a
block goes through a sieve for each subgroup, from the largest down, and the few candidates left go to an
incremental solver. The method of Hartman, Heule, Kwekkeboom and Noels (2013) is that last stage alone.

A candidate is a number with a bit for each orbit of the box. The orbits that the first sieve meets first
get the highest bits, so candidates with a common start are neighbours:

    bit   problem.bits - 1             free   free - 1               0
          [ prefix: which block it is in   ] [ suffix: within the block ]

A block is an array of suffixes, from which each stage strikes some off. A turn or reflection of the box
permutes the bits. It is kept as `sources`: bit i of the image is bit `sources[i]` of the candidate. Of each
class of images only the least number is tested, and it counts for the whole class.
"""

from collections.abc import Generator, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache, reduce
from typing import Self

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.patch import Patch
from lifesearch.core.symmetry import SQUARE_TRANSFORMS, Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.search import tuning
from lifesearch.search.eden.method import MAX_COVERED_CELLS, OrphanMethod, OrphanSituation
from lifesearch.search.eden.order import order_digest, scrambled
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.sieve import NO_ORBIT, Steps, program, strike
from lifesearch.search.eden.sieve_arrays import ANYTHING, BRANCH, REPEAT
from lifesearch.search.eden.tester import require_father, seems_orphan
from lifesearch.workers.method import Candidate, Covered, Events, Layout, Share, Turn

_BLOCK_BITS = 18
# Some boxes lean on the solver, so their blocks are smaller, to keep a task to seconds.
_SIEVED_CELLS, _SOLVED_BLOCK_BITS, _PIVOTED_BLOCK_BITS = 200, 10, 12
# The sieve's steps that take as long as one call to the solver.
_PATIENCE = 50_000
# Fewer candidates share too little work to repay a sieve.
_WORTH_SIEVING = 16
# Of a block's candidates, so many go through each sieve with a solver to confirm what it does.
_SAMPLED = 4
# A sweep for a cluster has several blocks to a task, or the scheduler could not keep 100 cores busy.
_CLUSTER_BITS, _QUICK_BLOCK_CELLS, _BLOCKS_A_CLUSTER_TASK = 43, 100, 16


@dataclass(frozen=True)
class Funnel(OrphanMethod):
    # A block's bits and the blocks of a task, where a checkpoint has settled them.
    resumed_sizes: tuple[int, int] | None = None
    name = "funnel"
    needs = f"a symmetry, or at most {MAX_COVERED_CELLS} cells"
    known_constraints = (Symmetric,)

    @classmethod
    def applies(cls, problem: OrphanProblem, situation: OrphanSituation) -> Iterator[tuple[Self, Share]]:
        if situation.would_cover(problem):
            is_quick = problem.bits <= tuning.QUICK_BITS
            yield cls(problem, situation.seed), Share(tuning.FIRST if is_quick else tuning.LEADING)
        is_tight = min(problem.width, problem.height) < tuning.ROOMY_SIDE
        largest = problem.on_plane.part(tuning.FUNNEL_SIDE, tuning.FUNNEL_SIDE)
        for part in largest.symmetric_parts(situation.any_symmetry):
            if part.bits <= tuning.HOPEFUL_BITS and part.symmetry is not Symmetry.C1:
                # Fathers come easily along a mirror, and C4 has the fewest candidates without one.
                is_best = is_tight and part.symmetry is Symmetry.C4 and part.bits <= tuning.QUICK_BITS
                weight = tuning.FIRST if part.bits < tuning.SHORTLIST_BITS else tuning.BEHIND_A_SHORTLIST
                method = cls(part, situation.seed)
                yield (
                    method,
                    Share(weight if is_best and not method.turns_about_a_cell else tuning.TRAILING),
                )

    @cached_property
    def layout(self) -> Layout:
        blocks = (scrambled(each, self.problem.bits - self._free_bits, self.seed) for each in range(8))
        return {
            "block_bits": self._free_bits,
            "blocks": self._blocks_a_task,
            "places": [[each.x, each.y] for each in self.problem.positions],
            "order": order_digest(bit_places(self.problem).tolist(), blocks, *_images(self.problem)),
        }

    def with_layout(self, layout: Layout) -> Self:
        return replace(self, resumed_sizes=(layout["block_bits"], layout["blocks"]))

    @cached_property
    def _free_bits(self) -> int:
        if self.resumed_sizes:
            return self.resumed_sizes[0]
        sieved = self.problem.box.area <= _SIEVED_CELLS and self.problem.rule.topology.is_plane
        if not sieved:
            return min(self.problem.bits, _SOLVED_BLOCK_BITS)
        return min(self.problem.bits, _PIVOTED_BLOCK_BITS if self.turns_about_a_cell else _BLOCK_BITS)

    @property
    def turns_about_a_cell(self) -> bool:
        """That cell has 0, 4 or 8 neighbours in a symmetric father, so the sieves miss many candidates."""
        return self.problem.width % 2 == 1 and self.problem.symmetry in (Symmetry.C4, Symmetry.D8)

    @property
    def _blocks_a_task(self) -> int:
        if self.resumed_sizes:
            return self.resumed_sizes[1]
        vast = self.problem.bits >= _CLUSTER_BITS and self.problem.box.area <= _QUICK_BLOCK_CELLS
        return _BLOCKS_A_CLUSTER_TASK if vast else 1

    @cached_property
    def tasks(self) -> int:
        return (1 << (self.problem.bits - self._free_bits)) // self._blocks_a_task

    def cost(self, turn: Turn) -> float:
        return (0.5 if self.turns_about_a_cell else 0.1) * (turn.task + 1) * self._blocks_a_task

    def run(self, turn: Turn) -> Events:
        covered, task = 0, turn.task
        for block in range(task * self._blocks_a_task, (task + 1) * self._blocks_a_task):
            covered += yield from self._cover(block)
        return Covered(covered)

    def _cover(self, block: int) -> Generator[Candidate, None, int]:
        problem, free = self.problem, self._free_bits
        prefix = scrambled(block, problem.bits - free, self.seed) << free
        suffixes, covered = _first_of_each_class(problem, prefix, free)
        yield from orphans_among(problem, prefix, free, suffixes, np.random.default_rng([self.seed, block]))
        return covered


def orphans_among(
    problem: OrphanProblem, prefix: int, free: int, suffixes: Ints, random: np.random.Generator
) -> Iterator[Candidate]:
    """Put the candidates that have a prefix and these sorted suffixes of `free` bits through every stage."""
    places, on_plane = bit_places(problem), problem.rule.topology.is_plane

    def candidate(suffix: int) -> Ints:
        return np.array([_bit(prefix | suffix, place) for place in places.tolist()])[problem.orbits]

    for fathers in problem.rule.symmetries(problem.width, problem.height) if on_plane else ():
        within = set(fathers.transforms) <= set(problem.symmetry.transforms)
        if len(suffixes) > _WORTH_SIEVING and within and (steps := program(problem, fathers)):
            sample = random.choice(suffixes, _SAMPLED)
            suffixes = _sieve(steps, places, prefix, free, suffixes)
            for suffix in sorted(set(sample.tolist()) - set(suffixes.tolist())):
                require_father(problem, candidate(suffix), fathers)
    for states in map(candidate, suffixes.tolist()):
        if box := next((each for each in problem.positions if seems_orphan(problem, states, each)), None):
            yield Candidate(Patch(states, box.x, box.y))


def least_images(problem: OrphanProblem, numbers: Ints) -> Ints:
    """For each candidate, the one that stands for its class."""
    return reduce(np.minimum, (_rearranged(each, numbers) for each in _images(problem)), numbers)


@lru_cache(maxsize=16)
def bit_places(problem: OrphanProblem) -> Ints:
    """Each orbit's bit in a candidate's number. Those that the first sieve meets first are the highest."""
    steps = program(problem, problem.symmetry)
    met = dict.fromkeys(steps.orbits[steps.orbits != NO_ORBIT].tolist()) if steps else range(problem.bits)
    return np.argsort(list(met)[::-1])


def _bit(number: int, place: int) -> int:
    return (number >> place) & 1


def _rearranged(sources: list[int], numbers: Ints) -> Ints:
    """Numbers whose bit i is bit `sources[i]` of the given ones, or 0 where that is -1.

    The bits are moved nine at a time, through a table.
    """
    moved = np.zeros_like(numbers)
    for low in range(0, max(sources) + 1, 9):
        table = np.zeros(512, numbers.dtype)
        for place, source in enumerate(sources):
            if low <= source < low + 9:
                table |= ((np.arange(512, dtype=numbers.dtype) >> (source - low)) & 1) << place
        moved |= table.take((numbers >> low) & 511)
    return moved


@lru_cache(maxsize=16)
def _images(problem: OrphanProblem) -> list[list[int]]:
    """The ways in which the rule's symmetries permute the bits of candidates, other than the identity."""
    grid = bit_places(problem)[problem.orbits]
    images = set()
    if problem.rule.topology.has_walls:
        return []  # Version 1 of the checkpoints counted every image here.
    for transform in set(SQUARE_TRANSFORMS) & set(problem.rule.transforms):
        if (image := transform.image(grid)).shape == grid.shape:
            sources = np.empty(problem.bits, np.int64)
            sources[grid] = image
            if np.array_equal(sources[grid], image):
                images.add(tuple(sources.tolist()))
    return [list(sources) for sources in sorted(images)[1:]]


def _first_of_each_class(problem: OrphanProblem, prefix: int, free: int) -> tuple[Ints, int]:
    """The block's candidates that no image precedes, and how many candidates they stand for."""
    suffixes = np.arange(1 << free, dtype=np.int32)
    # How many symmetries leave each candidate as it is. Its class has (all symmetries) / (those) members.
    kept_by = np.ones(len(suffixes), np.int8)
    for sources in _images(problem):
        # Only bits down to the first one at which the prefix and its image differ can matter.
        places, verdict = [], 0
        for place in reversed(range(problem.bits)):
            if min(place, sources[place]) < free:
                places.append(place)
            elif verdict := _bit(prefix, sources[place]) - _bit(prefix, place):
                break
        # The sign of (image - candidate): by the bits that vary within the block, else by the prefix.
        order = np.full(len(suffixes) if places else 1, verdict, np.int8)
        if places:
            own, image = (
                _read(each[::-1], prefix, free, suffixes) for each in (places, [sources[p] for p in places])
            )
            order = np.where(own == image, order, np.sign(image - own))
        first = np.broadcast_to(order >= 0, len(suffixes))
        suffixes, kept_by = suffixes[first], (kept_by + (order == 0))[first]
    return suffixes, int(((len(_images(problem)) + 1) // kept_by).sum())


def _read(places: list[int], prefix: int, free: int, suffixes: Ints) -> Ints:
    """The bits of each candidate at these places, packed from the lowest bit up."""
    fixed = sum(_bit(prefix, place) << at for at, place in enumerate(places))
    return _rearranged([place if place < free else -1 for place in places], suffixes.astype(np.int64)) | fixed


def _sieve(steps: Steps, places: Ints, prefix: int, free: int, suffixes: Ints) -> Ints:
    """The suffixes that the sieve leaves.

    A step whose orbit lies in the prefix demands that bit. The others branch on a bit of a *key*, which is
    the suffix with its bits in the order that this sieve meets them, or repeat a bit that was met before.
    """
    demands, key_places = np.full(len(steps.orbits), ANYTHING), np.zeros(len(steps.orbits), np.int64)
    met: list[int] = []
    for step in np.flatnonzero(steps.orbits != NO_ORBIT):
        place = int(places[steps.orbits[step]])
        if place >= free:
            demands[step] = _bit(prefix, place)
            continue
        demands[step] = REPEAT if place in met else BRANCH
        met += [place] if place not in met else []
        key_places[step] = free - 1 - met.index(place)
    if met == sorted(met, reverse=True):
        return strike(steps, demands, key_places, suffixes, free, _PATIENCE)
    keys = np.sort(_rearranged(met[::-1], suffixes))
    left = strike(steps, demands, key_places, keys, free, _PATIENCE)
    return np.sort(_rearranged(np.argsort(met[::-1]).tolist(), left))
