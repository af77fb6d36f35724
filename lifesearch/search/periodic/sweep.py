"""A box decided from one end to the other, a cell's whole history at a time or the first generation only.

The cost is about exponential in the breadth of the advancing edge, so the direction matters a thousandfold.
It is chosen by a first-moment estimate: each variable doubles the partial patterns, and each neighbourhood
that is wholly decided halves them. Of the reflections and phases of a pattern only the one that reads
greatest is followed, and a pattern that could slide back towards the start is not.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Self

import numpy as np

from lifesearch.core.arrays import Ints, distinct
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import FLIP_X, FLIP_Y, IDENTITY, SQUARE_TRANSFORMS, TRANSPOSE
from lifesearch.formats.lls import OFF, ON
from lifesearch.sat.constraints.stable import StableOutside
from lifesearch.sat.constraints.template import FollowsTemplate
from lifesearch.sat.sites import cells_of
from lifesearch.search.periodic.backtrack import (
    BACKTRACKED_CONSTRAINTS,
    NO_VARIABLES,
    OUTSIDE,
    Backtracking,
    Tree,
    tree_of,
)
from lifesearch.search.periodic.islands import islands_to_rule_out
from lifesearch.search.periodic.judge import generations
from lifesearch.search.periodic.literals import BoxLiterals
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.narrower import open_boxes
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.method import Share

# A cell beyond the box stays dead by itself far more often than half the time.
_BITS_OF_A_BORDER = 0.3
# By how much the estimate was measured to flatter an order that chooses in the first generation only.
_BITS_OF_FOLLOWING = 2
# Each is compared at every node, which pays only on a torus that is small enough to cover.
_MOST_SLIDES = 100


@dataclass(frozen=True)
class Sweep(Backtracking):
    name, doing = "sweep", "sweeping"
    known_constraints: ClassVar[tuple[type, ...]] = (*BACKTRACKED_CONSTRAINTS, StableOutside, FollowsTemplate)

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        if not problem.needs_whole_models:
            for label, box, weight in open_boxes(problem, situation):
                yield cls(problem, label, box, situation.jobs if box is problem else 1), Share(weight)

    def tree(self) -> Tree:
        return _tree(self.box)

    def objects_in(self, solution: Pattern) -> Iterator[Pattern | list[Pattern]]:
        box = self.box
        for each in islands_to_rule_out(generations(solution, box.rule, box.steps), box) or [solution]:
            # In a range of rules, the judge tells the rule from the generations.
            yield generations(each, box.rule, box.steps) if self.problem.partial_rule else each


@lru_cache(maxsize=64)
def _tree(box: PeriodicProblem) -> Tree:
    literals = BoxLiterals.without_clauses(box)
    _, order, front = min(_routes(literals), key=lambda route: route[0])
    if not box.template:
        return tree_of(literals, order, images=_images(literals, order, front), front=front)
    cells, given = literals.grids[: len(box.template.cells)], box.template.cells
    return tree_of(literals, order, dead=cells[given == OFF], live=cells[given == ON], front=front)


def _routes(literals: BoxLiterals) -> Iterator[tuple[float, Ints, Ints]]:
    """Orders of the variables: the cost, the order, and the starting edge if answers can slide up to it."""
    problem, variables = literals.problem, np.abs(literals.grids)
    members, phases, size = np.abs(literals.transitions), variables[: problem.period], problem.box[2:]
    # The (x, y) of each cell of the box.
    cells = cells_of(problem.box).reshape(*variables.shape[1:], 2)
    kept = {each.transform for each in problem.equalities(size)}
    t = np.indices(phases.shape)[0]

    def ordered(*keys: Ints) -> Ints:
        order = phases.ravel()[np.lexsort([np.broadcast_to(key, t.shape).ravel() for key in keys[::-1]])]
        order = order[np.sort(np.unique(order, return_index=True)[1])]
        return np.asarray(order[order != OUTSIDE])

    if problem.rim:
        # The rotor and the cells that touch it come first, and then the rim round them, ring by ring.
        depth = np.minimum(cells, np.array(size) - 1 - cells).min(axis=-1)
        ring = np.maximum(problem.rim - depth, 1)
        yield 0, ordered(ring, t, cells[..., 1], cells[..., 0]), NO_VARIABLES
        return
    # Without a shift or a template, the far end of a box is like the near one.
    for transform in SQUARE_TRANSFORMS if problem.moves or problem.template else (IDENTITY, TRANSPOSE):
        across, along = np.moveaxis(transform.apply(cells), -1, 0)
        slides = problem.is_free_to_move and kept <= {IDENTITY, FLIP_Y if transform.swaps_axes else FLIP_X}
        edge = distinct(variables[:, along == along.min()]) if slides else NO_VARIABLES
        # Places as seen from the ship, whose front is far more tightly bound than its back.
        sideways, forwards = transform.apply(np.array(problem.shift))
        x, y = across * len(phases) - t * sideways, along * len(phases) - t * forwards
        for order, front in ((ordered(y, x, t), edge), (ordered(x + y, x - y, t), NO_VARIABLES)):
            yield _cost_in_bits(order, members), order, front
        # Only the first generation is chosen; each later one follows from it, a row behind.
        following = ordered(along + t, t, across)
        yield _cost_in_bits(following, members) + _BITS_OF_FOLLOWING, ordered(t, along, across), edge


def _cost_in_bits(order: Ints, members: Ints) -> float:
    places = np.zeros(members.max() + 1, np.int64)
    places[order] = np.arange(1, len(order) + 1)
    bits = np.where(members[:, 9] == OUTSIDE, _BITS_OF_A_BORDER, 1)
    decided = np.bincount(places[members].max(axis=1), bits, len(order) + 1)[1:].cumsum()
    return float(np.logaddexp2.reduce(np.arange(len(order)) - decided))


def _images(literals: BoxLiterals, order: Ints, front: Ints) -> Ints:
    """`order` under reflections, changes of phase and slides that turn solutions into solutions."""
    phases, images = np.abs(literals.grids[: literals.problem.period]), set()
    for moved in _rearranged(phases, literals.problem):
        renamed = np.full(phases.max() + 1, OUTSIDE)
        renamed[phases] = moved
        keeps_front = np.array_equal(np.sort(renamed[front]), front)
        if keeps_front and renamed[OUTSIDE] == OUTSIDE and np.array_equal(renamed[phases], moved):
            images.add(tuple(renamed[order].tolist()))
    return np.array(sorted(images - {tuple(order.tolist())}))


def _rearranged(phases: Ints, problem: PeriodicProblem) -> Iterator[Ints]:
    period, height, width = phases.shape
    # A ship fits its box from some phases only, and cells and their changes are counted from the first.
    delays = range(1 if problem.moves or problem.most_cells or problem.max_change else period)
    for transform in set(problem.rule.transforms) & set(SQUARE_TRANSFORMS):
        if problem.keeps_shift(transform) and (width == height or not transform.swaps_axes):
            yield from (np.roll([transform.image(each) for each in phases], n, axis=0) for n in delays)
    grid = problem.rule.topology
    if grid.wraps and (width, height) == (grid.width, grid.height) and width * height <= _MOST_SLIDES:
        yield from (np.roll(phases, slide, axis=(1, 2)) for slide in np.ndindex(height, width))
