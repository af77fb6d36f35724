"""What is asked of a target, the spacetime that says it, and whether a pattern answers it."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from lifesearch.check.patterns import require_ancestors
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.constraints.given import Given
from lifesearch.sat.constraints.population import Population
from lifesearch.sat.constraints.within import Within
from lifesearch.sat.sites import MAX_COORDINATE, Sites, cells_of, clipped, inside, require_room
from lifesearch.sat.spacetime import Constraint, require_constraints
from lifesearch.search import tuning
from lifesearch.search.fathers.local import LocalSpacetime
from lifesearch.simulate.plain import step

MAX_GENERATIONS = 1000
MAX_MARGIN = 1000

Shape = Pattern | Patch


@dataclass(frozen=True)
class AncestorProblem:
    """`box` is the target's rectangle, from which a margin is measured."""

    target: Shape
    box: Box
    rule: Rule
    generations: int = 1
    margin: int | None = None
    max_population: int | None = None
    more_constraints: tuple[Constraint, ...] = ()

    def __post_init__(self) -> None:
        if not 1 <= self.generations <= MAX_GENERATIONS:
            raise InputError(f"generations must be from 1 to {MAX_GENERATIONS:,}, not {self.generations}")
        if self.margin is not None and not 0 <= self.margin <= MAX_MARGIN:
            raise InputError(f"the margin must be from 0 to {MAX_MARGIN:,}, not {self.margin}")
        if self.max_population is not None and self.max_population < 0:
            raise InputError(f"the population must be at least 0, not {self.max_population}")
        if max(map(abs, (*self.box, *self.target.box))) > MAX_COORDINATE:
            raise InputError(f"the target reaches past the limit of {MAX_COORDINATE:,} cells from the origin")
        if clipped(self.target.box, self.rule.topology).area != self.target.box.area:
            raise InputError(f"the target does not fit on the grid {self.rule.topology}")
        require_room(self.target.box.area if self.is_patch else self.target.population)

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """On the history from the oldest generation to the target."""
        within = [Within(self.region, self.generations)] if self.region else []
        sparse = [] if self.max_population is None else [Population(self.max_population)]
        return (*within, *sparse, *self.more_constraints)

    def relaxed_after(self, none_in_bounds: bool) -> "AncestorProblem | None":
        """The problem without its constraints, if an ancestor of that is needed to rule out `no-ancestor`."""
        if none_in_bounds and self.constraints and self.generations > 1:
            return replace(self, margin=None, max_population=None, more_constraints=())
        return None

    @property
    def is_patch(self) -> bool:
        return isinstance(self.target, Patch)

    @property
    def is_endless(self) -> bool:
        """Whether live cells may lie anywhere on an infinite grid, so that no one formula says it all."""
        return self.margin is None and not (self.is_patch or self.rule.topology.is_finite)

    @property
    def is_small(self) -> bool:
        return self.target.population <= tuning.SMALL_POPULATION

    @property
    def is_cramped(self) -> bool:
        grid = self.rule.topology
        room = self.box if self.is_patch else self.region or Box(0, 0, grid.width, grid.height)
        return 0 < room.area <= tuning.CRAMPED_AREA

    @cached_property
    def live(self) -> Pattern:
        return Pattern(self.rule.topology.confine(live_of(self.target).cells))

    @property
    def region(self) -> Box | None:
        """Where ancestors may have live cells, if anything but the grid limits that."""
        return None if self.margin is None else clipped(self.box.grown(self.margin), self.rule.topology)

    def spacetime(self) -> LocalSpacetime:
        """The whole problem. It must not be endless."""
        if isinstance(self.target, Patch):
            return LocalSpacetime.of_patch(self.target, self.rule, self.generations).with_(*self.constraints)
        grid = self.rule.topology
        return self._alone_within(cells_of(self.region or Box(0, 0, grid.width, grid.height)))

    def spacetime_near(self, reach: int, *others: Pattern) -> LocalSpacetime:
        """The part within `reach` of the live cells and these others, however far apart they lie."""
        if self.is_patch:
            return self.spacetime()
        grid = self.rule.topology
        cells = Sites(np.concatenate([each.cells for each in (self.live, *others)]), grid).grown(reach).cells
        return self._alone_within(cells[inside(cells, self.region, grid)] if self.region else cells)

    def _alone_within(self, cells: Ints) -> LocalSpacetime:
        space = LocalSpacetime.within(np.concatenate([cells, self.live.cells]), self.rule, self.generations)
        return space.with_(Given(self.live, self.generations), *self.constraints)

    def padded(self, padding: int) -> Patch:
        """The target as a patch, with so many of the dead cells around it."""
        return self.target if isinstance(self.target, Patch) else self.part(self.target.box.grown(padding))

    def is_all_within(self, padding: int) -> bool:
        """Whether so much padding leaves out nothing of the target."""
        return self.padded(padding) == self.padded(padding + 1)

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
            descendant = Pattern(
                descendant.cells[self._defined.numbers(descendant.cells) < len(self._defined)]
            )
        return 2 * (descendant | self.live).population - descendant.population - self.live.population

    def allows(self, history: list[Pattern]) -> bool:
        """Whether the generations meet the constraints, in the cells that bear on the target."""
        if not self.constraints:
            return True
        counted = [*map(live_of, self.shapes(history)), history[-1]]
        return all(each.holds(counted, self.rule) for each in self.constraints)

    def shapes(self, history: list[Pattern]) -> list[Shape]:
        """The generations before the last. Those of a patch are patches, of the cells that bear on it."""
        if not self.is_patch:
            return list(history[: self.generations])
        cone = self._cone
        return [
            cone.patch(np.where(states == DONT_CARE, DONT_CARE, cone.sites.marks(pattern.cells)))
            for pattern, states in zip(history, cone.states[:-1], strict=False)
        ]

    def is_answered_by(self, ancestor: Pattern) -> bool:
        history = self.history(ancestor)
        return not self.misses(history[-1]) and self.allows(history)

    def checked(self, ancestor: Pattern, misses: int = 0) -> tuple[Shape, ...]:
        """The ancestor and the generations between it and the target, if the checker agrees."""
        shapes, most = self.shapes(self.history(ancestor, self.generations - 1)), self.max_population
        require_ancestors(
            shapes, self.target, self.rule, region=self.region, misses=misses, max_population=most
        )
        require_constraints(self.more_constraints, [*map(live_of, shapes), self.live], self.rule)
        return tuple(shapes)

    @cached_property
    def _cone(self) -> LocalSpacetime:
        return self.spacetime()

    @cached_property
    def _defined(self) -> Sites:
        return Sites(self._cone.sites.cells[self._cone.states[-1] != DONT_CARE], self.rule.topology)


def live_of(shape: Shape) -> Pattern:
    return shape.live if isinstance(shape, Patch) else shape
