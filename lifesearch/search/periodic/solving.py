"""The search of one box by SAT.

The formula admits loose combinations. Each model is cut into islands that are out of each other's reach;
each island is judged alone, and then ruled out together with everything that could lie around it. So one
stray block costs a few clauses, not a factor in the number of models.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Self

import numpy as np

from lifesearch.core.arrays import distinct
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import SQUARE_TRANSFORMS, Symmetry
from lifesearch.sat.formula import Formula
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search import tuning
from lifesearch.search.periodic.islands import Island, islands_to_rule_out
from lifesearch.search.periodic.judge import generations, hull_of
from lifesearch.search.periodic.literals import BoxLiterals
from lifesearch.search.periodic.method import BoxMethod, PeriodicSituation
from lifesearch.search.periodic.narrower import label_of, open_boxes
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, Covered, Events, Paused, Share, Turn

_CONFLICTS_A_MODEL = 50
_MOST_IMAGES = 4000
_ENGINES = (Engine.CADICAL, Engine.GLUCOSE)
_ENDLESS = 2**62


@dataclass(frozen=True)
class SolveBox(BoxMethod):
    """Each turn starts afresh, with the other solver and three times the effort."""

    seed: int
    # The one solver to use, in a single turn that lasts until it is done.
    engine: Engine | None = None
    name, doing = "solver", "solving"
    known_constraints = ANY_CONSTRAINT
    is_complete = True

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        if problem.needs_solver:
            # The descent and the lower bound do this work when the best answer is wanted.
            for engine in () if situation.smallest or situation.largest else _ENGINES:
                yield (
                    cls(problem, f"{label_of(problem)} by {engine.value}", problem, situation.seed, engine),
                    Share(),
                )
        else:
            for label, box, weight in open_boxes(problem, situation):
                yield cls(problem, label, box, situation.seed), Share(weight * tuning.SOLVER)

    def effort(self, turn: Turn) -> int:
        return _ENDLESS if self.engine else int(self.first_effort * 3**turn.number)

    def cost(self, turn: Turn) -> float:
        return (3 * self.effort(turn) - self.first_effort) / 2

    def engine_for(self, turn: Turn) -> Engine:
        return self.engine or _ENGINES[turn.number % len(_ENGINES)]

    def conflicts_of_each_call(self, turn: Turn) -> Iterator[int | None]:
        """Later calls get less, so that a turn with many models is not much longer than one with none."""
        conflicts = self.effort(turn) // tuning.EFFORT_A_CONFLICT
        for models in range(conflicts // _CONFLICTS_A_MODEL):
            yield None if self.engine else conflicts // (models + 1)

    def encode(self, turn: Turn) -> tuple[Formula, BoxLiterals]:
        box, space = self.box, self.box.spacetime()
        formula, by_place = space.encode(self.seed + turn.number)
        literals = BoxLiterals(box, space, by_place)
        if _is_anchored(box):
            # Of all the places where an object fits, only the one against the top and the left is kept.
            formula.add(distinct(literals.grids[:, 0]))
            formula.add(distinct(literals.grids[:, :, 0]))
        return formula, literals

    def run(self, turn: Turn) -> Events:
        formula, literals = self.encode(turn)
        with Solver(formula, self.engine_for(turn)) as solver:
            for conflicts in self.conflicts_of_each_call(turn):
                answer = solver.solve(conflicts=conflicts)
                if answer is Answer.UNSATISFIABLE:
                    return Covered()
                if answer is Answer.UNDECIDED:
                    break
                yield from map(Candidate, offer_and_rule_out(solver, literals))
        return Paused()


def offer_and_rule_out(solver: Solver, literals: BoxLiterals) -> Iterator[Pattern | list[Pattern]]:
    grids = solver.read(literals.grids)
    history = [Pattern.from_grid(grid) for grid in grids]
    rule = literals.problem.rule_of(history)
    assert rule is not None
    problem = replace(literals.problem, rule=rule)
    islands = islands_to_rule_out(history, problem)
    if not islands:
        yield history
        solver.add(distinct(np.where(grids, -literals.grids, literals.grids)).tolist())
    for island in islands:
        yield generations(island, rule, problem.steps) if problem.partial_rule else island
        for clause in _clauses_against(island, problem, literals, is_stray=len(islands) > 1):
            solver.add(clause)


def _is_anchored(box: PeriodicProblem) -> bool:
    return box.is_free_to_move and box.symmetry is Symmetry.C1 and not box.glide and not box.rim


def _clauses_against(
    island: Pattern, problem: PeriodicProblem, literals: BoxLiterals, is_stray: bool
) -> Iterator[list[int]]:
    """Against the island as it lies and in its other phases and orientations, which the judge tries too."""
    yield from Island(island, problem).clauses(literals)
    if not _is_anchored(problem):
        return
    period = problem.steps
    phases = generations(island, problem.rule, 2 * period)
    # A hexagonal rotation would shear the clear ground around it.
    transforms = [
        each for each in problem.rule.transforms if problem.keeps_shift(each) and each in SQUARE_TRANSFORMS
    ]
    everywhere = is_stray and literals.grids.size * len(transforms) <= _MOST_IMAGES
    done = set()
    for start in range(period):
        history = phases[start : start + period + 1]
        shape = Island(history[0], problem)
        for transform in transforms:
            image = history[0].transformed(transform).at_origin()
            if image not in done:
                done.add(image)
                x, y, width, height = hull_of([each.transformed(transform) for each in history])
                room = product(range(problem.box.width - width + 1), range(problem.box.height - height + 1))
                offsets = np.array(list(room), np.int64).reshape(-1, 2)[: None if everywhere else 1] - (x, y)
                yield from shape.clauses(literals, transform, offsets)
