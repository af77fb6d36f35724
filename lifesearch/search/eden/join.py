"""Cover every box whose short side is at most 6, by joining heads to tails.

A frontier is two whole rows of a father. A box's head, all its rows but the last two, has an exact set of
frontiers. A table gives each frontier's tails: the last two rows that it can go on to make, as a bit set. So
one OR strikes off thousands of boxes, and a few hundred of them usually leave no tail for that head.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Self

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import FLIP_X
from lifesearch.jit.kernels import Kernels
from lifesearch.search import tuning
from lifesearch.search.eden.estimate import row_outcomes
from lifesearch.search.eden.method import MAX_COVERED_CELLS, OrphanMethod, OrphanSituation
from lifesearch.search.eden.order import order_digest, scrambled
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.tester import require_father
from lifesearch.workers.method import Candidate, Covered, Events, Layout, Share, Turn

_KERNELS = Kernels("lifesearch.search.eden.join_kernel")

MAX_SHORT_SIDE, MIN_LONG_SIDE = 6, 3
# The rows that one call to the kernel covers: the head's last, and the tail.
_LAST_ROWS = 3
_STARTS_PER_TASK_BITS = 7
# A solver confirms one struck box from each of a task's first so many starts.
_SAMPLED = 2


@dataclass(frozen=True)
class Join(OrphanMethod):
    # A task takes 2 to this power of the starts, where a checkpoint has settled that.
    resumed_bits: int | None = None
    name = "join"
    needs = (
        f"the plane, no symmetry, one side of at most {MAX_SHORT_SIDE}, one of at least {MIN_LONG_SIDE}, "
        f"and at most {MAX_COVERED_CELLS} cells"
    )

    @classmethod
    def applies(cls, problem: OrphanProblem, situation: OrphanSituation) -> Iterator[tuple[Self, Share]]:
        short, long = sorted((problem.width, problem.height))
        fits = problem.rule.topology.is_plane and short <= MAX_SHORT_SIDE and long >= MIN_LONG_SIDE
        if fits and situation.would_cover(problem):
            is_quick = problem.bits <= tuning.HOPEFUL_BITS
            yield cls(problem, situation.seed), Share(tuning.FIRST if is_quick else tuning.LEADING)

    @cached_property
    def layout(self) -> Layout:
        tasks = (scrambled(each, self._start_bits - self._free_bits, self.seed) for each in range(8))
        return {"start_bits": self._free_bits, "order": order_digest([_LAST_ROWS], tasks)}

    def with_layout(self, layout: Layout) -> Self:
        return replace(self, resumed_bits=layout["start_bits"])

    @property
    def _start_bits(self) -> int:
        return self.problem.box.area - _LAST_ROWS * min(self.problem.width, self.problem.height)

    @property
    def _free_bits(self) -> int:
        return (
            min(self._start_bits, _STARTS_PER_TASK_BITS) if self.resumed_bits is None else self.resumed_bits
        )

    @property
    def tasks(self) -> int:
        return 1 << (self._start_bits - self._free_bits)

    def cost(self, turn: Turn) -> float:
        return 0.5 + 0.1 * (turn.task + 1)

    def run(self, turn: Turn) -> Events:
        lying = self.problem.width > self.problem.height
        problem = self.problem.transposed if lying else self.problem
        width, free = problem.width, self._free_bits
        prefix = scrambled(turn.task, self._start_bits - free, self.seed) << free
        mirrors = FLIP_X in problem.rule.transforms
        covered, random, sampled = 0, np.random.default_rng([self.seed, turn.task]), 0

        def candidate(*rows: int) -> Ints:
            states: Ints = (np.array(rows)[:, None] >> np.arange(width)[::-1]) & 1
            return states.T if lying else states

        for start in range(prefix, prefix + (1 << free)):
            shifts = reversed(range(0, self._start_bits, width))
            rows = tuple((start >> shift) % (1 << width) for shift in shifts)
            image = tuple(int(f"{row:0{width}b}"[::-1], 2) for row in rows) if mirrors else rows
            if image < rows:
                continue
            covered += (1 + (image != rows)) << (_LAST_ROWS * width)
            missing = _KERNELS.missing_tails(
                _frontiers(problem.rule, width, rows), *_tables(problem.rule, width)
            )
            for third_last, second_last in np.argwhere(missing).tolist():
                for last in range(1 << width):
                    if (int(missing[third_last, second_last]) >> last) & 1:
                        yield Candidate(Patch(candidate(*rows, third_last, second_last, last)))
            if sampled < _SAMPLED:
                sampled += 1
                tail = third_last, second_last, last = random.integers(1 << width, size=3).tolist()
                if not (int(missing[third_last, second_last]) >> last) & 1:
                    require_father(self.problem, candidate(*rows, *tail))
        return Covered(covered)


@lru_cache(maxsize=1)
def _tables(rule: Rule, width: int) -> tuple[Ints, Ints, Ints]:
    tables: tuple[Ints, Ints, Ints] = _KERNELS.tabulate(row_outcomes(rule, width), width)
    return tables


@lru_cache(maxsize=256)
def _frontiers(rule: Rule, width: int, rows: tuple[int, ...]) -> Ints:
    if not rows:
        return np.arange(1 << (2 * width + 4), dtype=np.uint16)
    first, successors, _ = _tables(rule, width)
    return np.asarray(_KERNELS.advance(_frontiers(rule, width, rows[:-1]), first[rows[-1]], successors))
