"""The symmetric funnel: cover every candidate of a space, a block at a time.

Nearly every symmetric pattern has a father with the same symmetry, which is a far smaller question. So a
block goes through a sieve for each subgroup, from the largest down, and the few candidates left go to an
incremental solver. The method of Hartman, Heule, Kwekkeboom and Noels (2013) is that last stage alone.
"""

from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.symmetry import SQUARE_TRANSFORMS, Symmetry
from lifesearch.jit.kernels import Kernels
from lifesearch.search.eden.sieve import NO_ORBIT, Steps, program
from lifesearch.search.eden.sieve_layout import ANYTHING, BRANCH, REPEAT
from lifesearch.search.eden.space import Findings, Layout, Space, order_digest, scrambled
from lifesearch.search.eden.tester import confirm_struck, seems_orphan

_KERNELS = Kernels("lifesearch.search.eden.sieve_kernel")

MAX_CELLS = 400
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
class Funnel:
    space: Space
    seed: int
    # A block's bits and the blocks of a task, where a checkpoint has settled them.
    resumed_sizes: tuple[int, int] | None = None
    name = "funnel"

    @cached_property
    def layout(self) -> Layout:
        blocks = (scrambled(each, self.space.bits - self._free_bits, self.seed) for each in range(8))
        return {
            "block_bits": self._free_bits,
            "blocks": self._blocks_a_task,
            "places": [[each.x, each.y] for each in self.space.places],
            "order": order_digest(_bit_places(self.space).tolist(), blocks, *_images(self.space)),
        }

    def laid_out(self, layout: Layout) -> "Funnel":
        return replace(self, resumed_sizes=(layout["block_bits"], layout["blocks"]))

    @cached_property
    def _free_bits(self) -> int:
        if self.resumed_sizes:
            return self.resumed_sizes[0]
        sieved = self.space.box.area <= _SIEVED_CELLS and self.space.rule.topology.is_plane
        if not sieved:
            return min(self.space.bits, _SOLVED_BLOCK_BITS)
        return min(self.space.bits, _PIVOTED_BLOCK_BITS if self.turns_about_a_cell else _BLOCK_BITS)

    @property
    def turns_about_a_cell(self) -> bool:
        """That cell has 0, 4 or 8 neighbours in a symmetric father, so the sieves miss many candidates."""
        return self.space.width % 2 == 1 and self.space.symmetry in (Symmetry.C4, Symmetry.D8)

    @property
    def _blocks_a_task(self) -> int:
        if self.resumed_sizes:
            return self.resumed_sizes[1]
        vast = self.space.bits >= _CLUSTER_BITS and self.space.box.area <= _QUICK_BLOCK_CELLS
        return _BLOCKS_A_CLUSTER_TASK if vast else 1

    @cached_property
    def tasks(self) -> int:
        return (1 << self.space.bits - self._free_bits) // self._blocks_a_task

    def cost(self, tasks: int) -> float:
        return (0.5 if self.turns_about_a_cell else 0.1) * tasks * self._blocks_a_task

    def run(self, task: int) -> Findings:
        covered = 0
        for block in range(task * self._blocks_a_task, (task + 1) * self._blocks_a_task):
            covered += yield from self._cover(block)
        return covered

    def _cover(self, block: int) -> Findings:
        space, free = self.space, self._free_bits
        places, on_plane = _bit_places(space), space.rule.topology.is_plane
        prefix = scrambled(block, space.bits - free, self.seed) << free
        suffixes, covered = _first_of_each_class(space, prefix, free)
        random = np.random.default_rng([self.seed, block])

        def candidate(suffix: int) -> Ints:
            return np.array([(prefix | suffix) >> place & 1 for place in places.tolist()])[space.orbits]

        for fathers in space.rule.symmetries(space.width, space.height) if on_plane else ():
            within = set(fathers.transforms) <= set(space.symmetry.transforms)
            if len(suffixes) > _WORTH_SIEVING and within and (steps := program(space, fathers)):
                sample = random.choice(suffixes, _SAMPLED)
                suffixes = _sieve(steps, places, prefix, free, suffixes)
                for suffix in np.setdiff1d(sample, suffixes).tolist():
                    confirm_struck(space, candidate(suffix), fathers)
        for states in map(candidate, suffixes.tolist()):
            if place := next((each for each in space.places if seems_orphan(space, states, each)), None):
                yield space.proved(states, place.x, place.y)
        return covered


@lru_cache(maxsize=16)
def _bit_places(space: Space) -> Ints:
    """Each orbit's bit in a candidate's number. Those that the first sieve meets first are the highest."""
    steps = program(space, space.symmetry)
    met = dict.fromkeys(steps.orbits[steps.orbits != NO_ORBIT].tolist()) if steps else range(space.bits)
    return np.argsort(list(met)[::-1])


def _rearranged(sources: list[int], numbers: Ints) -> Ints:
    """Numbers whose bit i is bit `sources[i]` of the given ones, or 0 where that is -1."""
    moved = np.zeros_like(numbers)
    for low in range(0, max(sources) + 1, 9):
        table = np.zeros(512, numbers.dtype)
        for place, source in enumerate(sources):
            if low <= source < low + 9:
                table |= (np.arange(512, dtype=numbers.dtype) >> source - low & 1) << place
        moved |= table.take(numbers >> low & 511)
    return moved


@lru_cache(maxsize=16)
def _images(space: Space) -> list[list[int]]:
    """The ways in which the rule's symmetries permute the bits of candidates, other than the identity."""
    grid = _bit_places(space)[space.orbits]
    images = set()
    if space.rule.topology.has_walls:
        return []  # Version 1 of the checkpoints counted every image here.
    for transform in set(SQUARE_TRANSFORMS) & set(space.rule.transforms):
        if (image := transform.image(grid)).shape == grid.shape:
            sources = np.empty(space.bits, np.int64)
            sources[grid] = image
            if np.array_equal(sources[grid], image):
                images.add(tuple(sources.tolist()))
    return [list(sources) for sources in sorted(images)[1:]]


def _first_of_each_class(space: Space, prefix: int, free: int) -> tuple[Ints, int]:
    """The block's candidates that no image precedes, and how many candidates they stand for."""
    suffixes = np.arange(1 << free, dtype=np.int32)
    kept_by = np.ones(len(suffixes), np.int8)
    for sources in _images(space):
        # Only bits down to the first one at which the prefix and its image differ can matter.
        places, verdict = [], 0
        for place in reversed(range(space.bits)):
            if min(place, sources[place]) < free:
                places.append(place)
            elif verdict := (prefix >> sources[place] & 1) - (prefix >> place & 1):
                break
        order = np.full(len(suffixes) if places else 1, verdict, np.int8)
        if places:
            own, image = (
                _read(each[::-1], prefix, free, suffixes) for each in (places, [sources[p] for p in places])
            )
            order = np.where(own == image, order, np.sign(image - own))
        first = np.broadcast_to(order >= 0, len(suffixes))
        suffixes, kept_by = suffixes[first], (kept_by + (order == 0))[first]
    return suffixes, int(((len(_images(space)) + 1) // kept_by).sum())


def _read(places: list[int], prefix: int, free: int, suffixes: Ints) -> Ints:
    """The bits of each candidate at these places, packed from the lowest bit up."""
    fixed = sum((prefix >> place & 1) << at for at, place in enumerate(places))
    return _rearranged([place if place < free else -1 for place in places], suffixes.astype(np.int64)) | fixed


def _sieve(steps: Steps, places: Ints, prefix: int, free: int, suffixes: Ints) -> Ints:
    demands, key_places = np.full(len(steps.orbits), ANYTHING), np.zeros(len(steps.orbits), np.int64)
    met: list[int] = []
    for step in np.flatnonzero(steps.orbits != NO_ORBIT):
        place = int(places[steps.orbits[step]])
        if place >= free:
            demands[step] = prefix >> place & 1
            continue
        demands[step] = REPEAT if place in met else BRANCH
        met += [place] if place not in met else []
        key_places[step] = free - 1 - met.index(place)
    if met == sorted(met, reverse=True):
        return suffixes[_KERNELS.strike(*steps[:-1], demands, key_places, suffixes, free, _PATIENCE)]
    keys = np.sort(_rearranged(met[::-1], suffixes))
    left = keys[_KERNELS.strike(*steps[:-1], demands, key_places, keys, free, _PATIENCE)]
    return np.sort(_rearranged(np.argsort(met[::-1]).tolist(), left))
