"""The candidates that one method works through, and the tasks that it cuts them into."""

import hashlib
from collections.abc import Generator, Iterable, Mapping
from dataclasses import dataclass
from itertools import product
from typing import Any, Protocol, Self, TypeAlias

import numpy as np

from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.budget import Progress
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import Symmetry

# A task yields proved orphans and progress, and returns how many candidates it covered.
Findings: TypeAlias = Generator[Patch | Progress, None, int]
# All that decides which candidates each task of a sweep covers, as JSON can hold it.
Layout: TypeAlias = Mapping[str, Any]


@dataclass(frozen=True)
class Space:
    """Every fully defined box of one size and symmetry."""

    width: int
    height: int
    rule: Rule
    symmetry: Symmetry = Symmetry.C1

    @property
    def orbits(self) -> Ints:
        return self.symmetry.orbits(self.width, self.height)

    @property
    def bits(self) -> int:
        """There are 2^bits candidates."""
        return int(self.orbits.max()) + 1

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def places(self) -> list[Box]:
        """Where on the grid a candidate must be tested, to know whether it is an orphan anywhere.

        A wall only takes fathers away, so between walls the corners are enough. Without walls, one place is.
        """
        grid = self.rule.topology
        far = (grid.width - self.width, grid.height - self.height) if grid.has_walls else (0, 0)
        corners = product(*(sorted({0, max(each, 0)}) for each in far))
        return [Box(x, y, self.width, self.height) for x, y in corners]

    @property
    def is_cramped(self) -> bool:
        """Whether a father of the box is larger than the grid."""
        grid = self.rule.topology
        return 0 < grid.width < self.width + 2 or 0 < grid.height < self.height + 2

    @property
    def transposed(self) -> "Space":
        """The same space with x and y exchanged, for the methods that work in one direction. On the plane."""
        table = self.rule.lookup.reshape((2,) * 9).transpose(np.arange(9).reshape(3, 3).T.ravel())
        mirrors = {Symmetry.D2_HORIZONTAL: Symmetry.D2_VERTICAL, Symmetry.D2_VERTICAL: Symmetry.D2_HORIZONTAL}
        return Space(
            self.height, self.width, Rule(table.tobytes()), mirrors.get(self.symmetry, self.symmetry)
        )

    def proved(self, states: Ints, x: int = 0, y: int = 0) -> Patch:
        """The patch that a fast method calls an orphan, once the independent check agrees."""
        patch = Patch(states, x, y)
        require_no_ancestor(patch, self.rule)
        return patch

    def __str__(self) -> str:
        return f"{self.width}x{self.height} {self.symmetry}"


class Method(Protocol):
    """A picklable way to search a space. Its tasks are numbered from 0, and each is repeatable."""

    @property
    def name(self) -> str: ...

    @property
    def space(self) -> Space: ...

    @property
    def tasks(self) -> int | None:
        """How many tasks cover the whole space, or None for a heuristic, which never ends."""

    @property
    def layout(self) -> Layout:
        """A checkpoint counts finished tasks, so it stores this beside the count."""

    def laid_out(self, layout: Layout) -> "Method":
        """The same method, with tasks of the size that a checkpoint counted."""

    def cost(self, tasks: int) -> float:
        """About how many seconds the first so many tasks take, for sharing the time between methods."""

    def run(self, task: int) -> Findings: ...


class Heuristic:
    """A method that never ends. It covers nothing, so its tasks have no layout."""

    tasks = None

    @property
    def layout(self) -> Layout:
        return {}

    def laid_out(self, layout: Layout) -> Self:
        return self


def order_digest(*orders: Iterable[int]) -> str:
    """For a layout: a short name for the orders in which a sweep takes its cells and its blocks."""
    return hashlib.sha256(repr([list(each) for each in orders]).encode()).hexdigest()[:12]


def scrambled(number: int, bits: int, seed: int) -> int:
    """A seeded permutation of the numbers below 2^bits, so that a sweep starts anywhere and skips nothing."""
    for multiplier in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xBF58476D1CE4E5B9):
        number = (number + seed + 1) * pow(multiplier, bits // 64 + 1) % (1 << bits)
        number ^= number >> bits // 2 + 1
    return number
