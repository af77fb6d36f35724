"""What a search for orphans looks among."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import product

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.constraints.population import Population
from lifesearch.sat.spacetime import Constraint

MAX_SIDE, MAX_GENERATIONS = 100_000, 8


@dataclass(frozen=True)
class OrphanProblem:
    """The candidates are the fully defined boxes of one size that meet the constraints."""

    width: int
    height: int
    rule: Rule
    symmetry: Symmetry = Symmetry.C1
    max_population: int | None = None
    more_constraints: tuple[Constraint, ...] = ()
    # An answer has no ancestor this far back, and has one a generation less far.
    generations: int = 1

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """On a history of one generation, which is the orphan."""
        symmetric = [] if self.symmetry is Symmetry.C1 else [Symmetric(self.symmetry, self.box)]
        sparse = [] if self.max_population is None else [Population(self.max_population)]
        return (*symmetric, *sparse, *self.more_constraints)

    def check(self) -> None:
        """Raise InputError if the problem makes no sense or lies past a limit."""
        name, grid = f"{self.width}x{self.height}", self.rule.topology
        if max(self.width, self.height) > MAX_SIDE:
            raise InputError(f"a {name} box is too large: a side may be {MAX_SIDE:,} at most")
        if self.width > (grid.width or MAX_SIDE) or self.height > (grid.height or MAX_SIDE):
            raise InputError(f"a {name} box does not fit on the grid of {self.rule}")
        require_generations(self.generations, self.box._replace(x=self.margin, y=self.margin), self.rule)
        if not self.symmetry.fits(self.width, self.height):
            raise InputError(f"{self.symmetry} symmetry needs a square box, and {name} is not one")
        self.rule.on_plane.require(self.symmetry)
        if self.max_population is not None and self.max_population < 1:
            raise InputError(f"the population must be at least 1, not {self.max_population}")

    @property
    def margin(self) -> int:
        """How far from a bounded grid's top and left an answer lies, to leave room for its ancestors."""
        return 0 if self.generations == 1 or self.rule.topology.is_plane else self.generations

    @property
    def orbits(self) -> Ints:
        return self.symmetry.orbits(self.width, self.height)

    @cached_property
    def bits(self) -> int:
        """There are 2^bits candidates."""
        return int(self.orbits.max()) + 1

    @property
    def box(self) -> Box:
        return Box(0, 0, self.width, self.height)

    @property
    def positions(self) -> list[Box]:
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
    def transposed(self) -> "OrphanProblem":
        """The same box, on the plane, with x and y exchanged: for the methods that work in one direction."""
        table = self.rule.lookup.reshape((2,) * 9).transpose(np.arange(9).reshape(3, 3).T.ravel())
        mirrors = {Symmetry.D2_HORIZONTAL: Symmetry.D2_VERTICAL, Symmetry.D2_VERTICAL: Symmetry.D2_HORIZONTAL}
        return OrphanProblem(
            self.height, self.width, Rule(table.tobytes()), mirrors.get(self.symmetry, self.symmetry)
        )

    @property
    def on_plane(self) -> "OrphanProblem":
        return replace(self, rule=self.rule.on_plane)

    @property
    def as_searched(self) -> "OrphanProblem":
        """On a torus that holds a whole father, a box has the fathers that it has on the plane."""
        feels_grid = self.generations == 1 and (self.is_cramped or self.rule.topology.has_walls)
        return self if feels_grid else self.on_plane

    def part(self, width: int, height: int) -> "OrphanProblem":
        """The largest box within both sizes that, in the middle of this one, has its symmetry."""
        width, height = min(width, self.width), min(height, self.height)
        if self.symmetry is not Symmetry.C1:
            width, height = width - (self.width - width) % 2, height - (self.height - height) % 2
        return replace(self, width=width, height=height)

    def symmetric_parts(self, any_symmetry: bool) -> list["OrphanProblem"]:
        """The problem itself, and its parts with more symmetry: in the same box, or in its largest square."""
        if self.symmetry is Symmetry.C1 and not any_symmetry:
            return [self]
        side = min(self.width, self.height)
        parts = (
            replace(box, symmetry=each)
            for box in ([self, self.part(side, side)] if any_symmetry else [self])
            for each in box.rule.symmetries(box.width, box.height)
            if set(self.symmetry.transforms) <= set(each.transforms)
        )
        return list(dict.fromkeys(parts))

    def __str__(self) -> str:
        return f"{self.width}x{self.height} {self.symmetry}"


def require_generations(generations: int, box: Box, rule: Rule) -> None:
    """Beyond one generation, a box's ancestors must keep clear of the edges of a bounded grid."""
    if not 1 <= generations <= MAX_GENERATIONS:
        raise InputError(f"the generations must be from 1 to {MAX_GENERATIONS}, not {generations}")
    grid, (x, y, width, height) = rule.topology, box.grown(generations)
    for start, length, side in ((x, width, grid.width), (y, height, grid.height)) if generations > 1 else ():
        if side and not 0 <= start <= side - length:
            raise InputError(
                f"{generations} generations back, a {box.width}x{box.height} box needs {generations} cells "
                f"of room on each side, and lacks them on the grid of {rule}"
            )
