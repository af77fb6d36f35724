"""What is asked of a target, the puzzles that say it, and whether a pattern answers it."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifesearch.check.patterns import require_ancestors
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.search.fathers.canvas import (
    MAX_COORDINATE,
    Canvas,
    cells_of,
    clipped,
    inside,
    require_room,
)
from lifesearch.search.fathers.puzzle import Puzzle
from lifesearch.simulate.plain import step

MAX_GENERATIONS = 1000
MAX_MARGIN = 1000
# In Life, a finite pattern has a father exactly if its rectangle has one with this many dead cells around it.
EXACT_PADDING = 4
_SMALL_POPULATION = _SMALL_AREA = 100

Shape = Pattern | Patch


@dataclass(frozen=True)
class Question:
    """`box` is the target's rectangle, from which a margin is measured."""

    target: Shape
    box: Box
    rule: Rule
    generations: int = 1
    margin: int | None = None

    def __post_init__(self) -> None:
        if not 1 <= self.generations <= MAX_GENERATIONS:
            raise InputError(f"generations must be from 1 to {MAX_GENERATIONS:,}, not {self.generations}")
        if self.margin is not None and not 0 <= self.margin <= MAX_MARGIN:
            raise InputError(f"the margin must be from 0 to {MAX_MARGIN:,}, not {self.margin}")
        if max(map(abs, (*self.box, *self.target.box))) > MAX_COORDINATE:
            raise InputError(f"the target reaches past the limit of {MAX_COORDINATE:,} cells from the origin")
        if clipped(self.target.box, self.rule.topology).area != self.target.box.area:
            raise InputError(f"the target does not fit on the grid {self.rule.topology}")
        require_room(self.target.box.area if self.is_patch else self.target.population)

    @property
    def is_patch(self) -> bool:
        return isinstance(self.target, Patch)

    @property
    def is_endless(self) -> bool:
        """Whether live cells may lie anywhere on an infinite grid, so that no one formula says it all."""
        return self.margin is None and not (self.is_patch or self.rule.topology.is_finite)

    @property
    def is_small(self) -> bool:
        """Whether a solver is likely to answer sooner than the compiled methods can load."""
        return self.target.population <= _SMALL_POPULATION

    @property
    def is_cramped(self) -> bool:
        """Whether there is so little room that one formula for all generations is the quickest way."""
        grid = self.rule.topology
        room = self.box if self.is_patch else self.region or Box(0, 0, grid.width, grid.height)
        return 0 < room.area <= _SMALL_AREA

    @cached_property
    def live(self) -> Pattern:
        return Pattern(self.rule.topology.confine(live_of(self.target).cells))

    @property
    def region(self) -> Box | None:
        """Where ancestors may have live cells, if anything but the grid limits that."""
        return None if self.margin is None else clipped(self.box.grown(self.margin), self.rule.topology)

    def puzzle(self) -> Puzzle:
        """The whole question. It must not be endless."""
        if isinstance(self.target, Patch):
            return Puzzle.of_patch(self.target, self.rule, self.generations, self.region)
        grid = self.rule.topology
        allowed = cells_of(self.region or Box(0, 0, grid.width, grid.height))
        return Puzzle.alone(self.live, allowed, self.rule, self.generations)

    def puzzle_near(self, reach: int, *others: Pattern) -> Puzzle:
        """The part within `reach` of the live cells and these others, however far apart they lie."""
        if self.is_patch:
            return self.puzzle()
        cells = np.concatenate([each.cells for each in (self.live, *others)])
        cells = Canvas(cells, self.rule.topology).grown(reach).cells
        allowed = cells[inside(cells, self.region, self.rule.topology)]
        return Puzzle.alone(self.live, allowed, self.rule, self.generations)

    def padded(self, padding: int) -> Patch:
        """The target as a patch, with so many of the dead cells around it."""
        return self.target if isinstance(self.target, Patch) else self.part(self.target.box.grown(padding))

    def part(self, box: Box) -> Patch:
        """The cells in a box of a target that is a pattern."""
        grid = self.rule.topology
        box = clipped(box, grid)
        require_room(box.area)
        # Measured from the box's corner, a pattern on a torus wraps into the box.
        cells = self.live.shifted(-box.x, -box.y)
        cells = Pattern(grid.confine(cells.cells)) if grid.wraps else cells
        return Patch(cells.grid(box._replace(x=0, y=0)), box.x, box.y)

    def history(self, ancestor: Pattern, steps: int | None = None) -> list[Pattern]:
        """The ancestor and so many generations after it: by default, down to what should be the target."""
        history = [Pattern(self.rule.topology.confine(ancestor.cells))]
        for _ in range(self.generations if steps is None else steps):
            history.append(step(history[-1], self.rule))
        return history

    def misses(self, descendant: Pattern) -> int:
        """In how many cells a pattern differs from the target."""
        if isinstance(self.target, Patch):
            descendant = Pattern(descendant.cells[self._defined.sites(descendant.cells) < len(self._defined)])
        return 2 * (descendant | self.live).population - descendant.population - self.live.population

    def strays(self, history: list[Pattern]) -> bool:
        """Whether a generation before the last leaves the margin, with a cell that counts."""
        return self.margin is not None and not all(
            inside(live_of(each).cells, self.region, self.rule.topology).all()
            for each in self.shapes(history)
        )

    def shapes(self, history: list[Pattern]) -> list[Shape]:
        """The generations before the last. Those of a patch are patches, of the cells that bear on it."""
        if not self.is_patch:
            return list(history[: self.generations])
        cone = self._cone
        return [
            cone.patch(np.where(states == DONT_CARE, DONT_CARE, cone.canvas.marks(pattern.cells)))
            for pattern, states in zip(history, cone.layers[:0:-1], strict=False)
        ]

    def is_answered_by(self, ancestor: Pattern) -> bool:
        history = self.history(ancestor)
        return not (self.misses(history[-1]) or self.strays(history))

    def checked(
        self, ancestor: Pattern, misses: int = 0, max_population: int | None = None
    ) -> tuple[Shape, ...]:
        """The ancestor and the generations between it and the target, if the checker agrees."""
        shapes = self.shapes(self.history(ancestor, self.generations - 1))
        require_ancestors(
            shapes, self.target, self.rule, region=self.region, misses=misses, max_population=max_population
        )
        return tuple(shapes)

    @cached_property
    def _cone(self) -> Puzzle:
        return self.puzzle()

    @cached_property
    def _defined(self) -> Canvas:
        return Canvas(self._cone.canvas.cells[self._cone.layers[0] != DONT_CARE], self.rule.topology)


def live_of(shape: Shape) -> Pattern:
    return shape.live if isinstance(shape, Patch) else shape
