"""Every stable pattern that fits the box, the fewest cells first, tried in every place where it is touched.

This is the idea of Michael Simkin's CatForce, but a solver lists the patterns, so it works in any rule.
The cost is that of a short run for each pattern and place, and the patterns grow exponentially with the area.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Self

import numpy as np

from lifesearch.core.arrays import Bools
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.sat.constraints.population import Population
from lifesearch.sat.sites import cells_of
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.sat.spacetime import Spacetime
from lifesearch.search.catalysts.course import course_of
from lifesearch.search.catalysts.judge import Placed
from lifesearch.search.catalysts.method import CatalystMethod, CatalystSituation
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.search.catalysts.trials import survivors
from lifesearch.workers.method import Candidate, Covered, Events, Layout, Share, Turn
from lifesearch.workers.portfolio import Tally

_SHAPES_AT_ONCE = 64
# In a box of up to this area, all the patterns of one population make a short task.
_SMALL_AREA = 36


@dataclass(frozen=True)
class TryStillLifes(CatalystMethod):
    """A task has one population and, in a large box, one column for the first cell of the top row."""

    name = "still lifes"

    @classmethod
    def applies(cls, problem: CatalystProblem, situation: CatalystSituation) -> Iterator[tuple[Self, Share]]:
        yield cls(problem, situation.seed), Share(workers=situation.jobs)

    @property
    def parts(self) -> int:
        width, height = self.problem.size
        return 1 if width * height <= _SMALL_AREA else width

    @property
    def tasks(self) -> int:
        return self.problem.most_cells * self.parts

    @property
    def layout(self) -> Layout:
        return {"parts": self.parts}

    def covers(self, tally: Tally) -> int:
        return min(tally.unfinished, default=tally.reached) // self.parts

    def run(self, turn: Turn) -> Events:
        course, count = course_of(self.problem), 0
        fewer, part = divmod(turn.task, self.parts)
        listed = self._stable_patterns(fewer + 1, part)
        while shapes := list(islice(listed, _SHAPES_AT_ONCE)):
            count += len(shapes)
            width, height = (max(each.box[axis] for each in shapes) for axis in (2, 3))
            grids: Bools = np.array([each.grid(Box(0, 0, width, height)) for each in shapes])
            trials = np.concatenate(
                [np.insert(course.places(each), 3, n, axis=1) for n, each in enumerate(grids)]
            )
            kept = survivors(course, grids, trials)
            for contact, y, x, number in kept[np.argsort(kept[:, 0], kind="stable")].tolist():
                yield Candidate(Placed(shapes[number].shifted(course.box.x + x, course.box.y + y), contact))
        return Covered(count)

    def _stable_patterns(self, cells: int, part: int) -> Iterator[Pattern]:
        """Each once, against the top and the left of the box."""
        problem, box = self.problem, Box(0, 0, *self.problem.size)
        space = Spacetime.within(cells_of(box), problem.rule, 1).with_(
            *problem.constraints, Population(cells, cells)
        )
        formula, literals = space.encode(self.seed)
        grid = literals[space.places_in(box)[0]]
        formula.add(grid[0])
        formula.add(grid[:, 0])
        if self.parts > 1:
            formula.add_all(np.append(-grid[0, :part], grid[0, part])[:, None])
        with Solver(formula, Engine.GLUCOSE) as solver:
            while solver.solve() is Answer.SATISFIABLE:
                live = solver.read(grid)
                # With the population fixed, no other pattern has all of these cells.
                solver.add(-grid[live])
                yield Pattern.from_grid(live)
