"""A box decided from one end to the other, a cell's whole history at a time or the first generation only.

The cost is about exponential in the breadth of the advancing edge, so the direction matters a thousandfold.
It is chosen by a first-moment estimate: each variable doubles the partial patterns, and each neighbourhood
that is wholly decided halves them. Of the reflections and phases of a pattern only the one that reads
greatest is followed, and a pattern that could slide back towards the start is not.
"""

from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import FLIP_X, FLIP_Y, IDENTITY, SQUARE_TRANSFORMS, TRANSPOSE
from lifesearch.formats.lls import OFF, ON
from lifesearch.sat.formula import Formula
from lifesearch.search.periodic.backtrack import NO_VARIABLES, OUTSIDE, answers, bookmark_at_start, pose
from lifesearch.search.periodic.backtrack_layout import Problem
from lifesearch.search.periodic.goal import Goal
from lifesearch.search.periodic.islands import islands_to_rule_out
from lifesearch.search.periodic.judge import Found, Judge, generations
from lifesearch.search.periodic.spacetime import Spacetime
from lifesearch.search.periodic.turn import Turn, Turnout

# A cell beyond the box stays dead by itself far more often than half the time.
_BITS_OF_A_BORDER = 0.3
# By how much the estimate was measured to flatter an order that chooses in the first generation only.
_BITS_OF_FOLLOWING = 2
# Each is compared at every node, which pays only on a torus that is small enough to cover.
_MOST_SLIDES = 100


def can_sweep(box: Goal) -> bool:
    return box.wants_object and not (box.template and box.template.has_variables)


def sweep_box(turn: Turn) -> Turnout:
    box, judge = turn.box, Judge(turn.goal)

    def judged(pattern: Pattern) -> Iterator[Found]:
        islands = islands_to_rule_out(generations(pattern, box.rule, box.steps), box)
        return filter(None, map(judge.object, islands or [pattern]))

    problem, space = _posed(box)
    given = [space.given(state) for state in (OFF, ON)]
    return (
        yield from answers(problem, space, turn, turn.bookmark or bookmark_at_start(problem, *given), judged)
    )


@lru_cache(maxsize=64)
def _posed(box: Goal) -> tuple[Problem, Spacetime]:
    space = Spacetime(box, Formula())
    _, order, front = min(_routes(space), key=lambda route: route[0])
    images = NO_VARIABLES if box.template else _images(space, order, front)
    return pose(space, order, images=images, front=front), space


def _routes(space: Spacetime) -> Iterator[tuple[float, Ints, Ints]]:
    """Orders of the variables: the cost, the order, and the starting edge if answers can slide up to it."""
    goal, variables = space.goal, np.abs(space.literals)
    members, phases = np.abs(space.neighbourhoods()), variables[: goal.period]
    kept = {tie.transform for tie in goal.ties(space.size)}
    t = np.indices(phases.shape)[0]

    def ordered(*keys: Ints) -> Ints:
        order = phases.ravel()[np.lexsort([np.broadcast_to(key, t.shape).ravel() for key in keys[::-1]])]
        order = order[np.sort(np.unique(order, return_index=True)[1])]
        return np.asarray(order[order != OUTSIDE])

    if goal.rim:
        # The rotor and the cells that touch it; only if that works, the rim round it, ring by ring.
        depth = np.minimum(space.places, np.array(space.size) - 1 - space.places).min(axis=-1)
        ring = np.maximum(goal.rim - depth, 1)
        yield 0, ordered(ring, t, space.places[..., 1], space.places[..., 0]), NO_VARIABLES
        return
    # Without a shift or a template, the far end of a box is like the near one.
    for turn in SQUARE_TRANSFORMS if goal.moves or goal.template else (IDENTITY, TRANSPOSE):
        across, along = np.moveaxis(turn.apply(space.places), -1, 0)
        slides = goal.is_free_to_move and kept <= {IDENTITY, FLIP_Y if turn.swaps_axes else FLIP_X}
        edge = np.unique(variables[:, along == along.min()]) if slides else NO_VARIABLES
        # Places as seen from the ship, whose front is far more tightly bound than its back.
        sideways, forwards = turn.apply(np.array(goal.shift))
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


def _images(space: Spacetime, order: Ints, front: Ints) -> Ints:
    """`order` under reflections, changes of phase and slides that turn solutions into solutions."""
    phases, images = np.abs(space.literals[: space.goal.period]), set()
    for moved in _rearranged(phases, space.goal):
        renamed = np.full(phases.max() + 1, OUTSIDE)
        renamed[phases] = moved
        keeps_front = np.array_equal(np.sort(renamed[front]), front)
        if keeps_front and renamed[OUTSIDE] == OUTSIDE and np.array_equal(renamed[phases], moved):
            images.add(tuple(renamed[order].tolist()))
    return np.array(sorted(images - {tuple(order.tolist())}))


def _rearranged(phases: Ints, goal: Goal) -> Iterator[Ints]:
    period, height, width = phases.shape
    # A ship fits its box from some phases only, and a population is counted in the first.
    delays = range(1 if goal.moves or goal.most_cells else period)
    for transform in set(goal.rule.transforms) & set(SQUARE_TRANSFORMS):
        if goal.keeps_shift(transform) and (width == height or not transform.swaps_axes):
            yield from (np.roll([transform.image(each) for each in phases], n, axis=0) for n in delays)
    grid = goal.rule.topology
    if grid.wraps and (width, height) == (grid.width, grid.height) and width * height <= _MOST_SLIDES:
        yield from (np.roll(phases, slide, axis=(1, 2)) for slide in np.ndindex(height, width))
