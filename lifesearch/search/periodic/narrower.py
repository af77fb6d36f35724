"""The narrower boxes in which an answer may turn up long before the whole box is covered.

A symmetry halves the unknowns or better, and a smaller box has fewer still. A *series* is one symmetry and
one shape at ever larger sizes. Its sides grow by two, since a mirror through cells and one between them
hold different objects. Long periods are rare in small boxes, but common in a small rotor that a still
rim holds in check (a billiard table), so they get series of those too.
"""

import random
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product
from typing import TypeAlias

from lifesearch.core.errors import InputError
from lifesearch.core.symmetry import (
    FLIP_X,
    FLIP_Y,
    HALF_TURN,
    IDENTITY,
    SQUARE_TRANSFORMS,
    Symmetry,
    Transform,
)
from lifesearch.search import tuning
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.rows.series import met_ships, strip_series

# Boxes with their labels, the smallest first.
Series: TypeAlias = list[tuple[str, PeriodicProblem]]

_SHORTEST_SIDE, _LONGEST_SIDE = 4, 64
_RIM, _LEAST_PERIOD_FOR_A_RIM = 4, 6
# Sweeping costs little more for a longer box, and ships are often long, or wide.
_ORTHOGONAL_SHAPES = ((1, 3), (3, 1))


def open_boxes(
    problem: PeriodicProblem, situation: PeriodicSituation
) -> Iterator[tuple[str, PeriodicProblem, float]]:
    """The whole box and the next few of each series, each with its label and its weight.

    There are none for a width that is searched by rows, until a strip has ended that may hide an answer.
    """
    strips = [each for series in strip_series(problem) for each in series] if problem.width else []
    if strips and situation.covered.isdisjoint(map(met_ships, strips)):
        return
    if problem.size:
        yield label_of(problem), problem, tuning.WHOLE_BOX
    every_series, chance = narrower_series(problem), random.Random(situation.seed)
    for series in every_series:
        weight = tuning.ALL_NARROWER_BOXES / len(every_series)
        weight *= chance.uniform(0.5, 2) if situation.seed else 1
        start = _count_covered(series, situation.covered)
        for place, (label, box) in enumerate(series[start : start + tuning.OPEN_BOXES]):
            yield label, box, weight * tuning.NEXT_BOX**place


def largest_covered(problem: PeriodicProblem, covered: frozenset[str]) -> tuple[str, ...]:
    """The label of the largest covered box of each series that has one."""
    counts = ((series, _count_covered(series, covered)) for series in narrower_series(problem) if covered)
    return tuple(series[count - 1][0] for series, count in counts if count)


def label_of(box: PeriodicProblem) -> str:
    symmetry = "" if box.symmetry is Symmetry.C1 else f" {box.symmetry}"
    size = "{}x{}".format(*box.box[2:])
    return f"{size}{symmetry}{' glide' * box.glide}{' billiard table' * (box.rim > 0)}"


def _count_covered(series: Series, covered: frozenset[str]) -> int:
    """A box holds all the smaller ones of its series, so it covers them too."""
    return next((count for count in range(len(series), 0, -1) if series[count - 1][0] in covered), 0)


@lru_cache(maxsize=4)
def narrower_series(problem: PeriodicProblem) -> list[Series]:
    """No box comes twice, even turned, and the problem's own box not at all."""
    transforms = [
        each for each in problem.rule.transforms if each in SQUARE_TRANSFORMS and problem.keeps_shift(each)
    ]
    transforms = transforms if problem.is_free_to_move else [IDENTITY]
    seen = _orientations(problem, transforms) if problem.size else set()
    found = []
    for variant in _variants(problem):
        shapes = _ORTHOGONAL_SHAPES if problem.shift.count(0) == 1 else ((1, 1),)
        for shape, parity in product(shapes, _parities(variant, problem)):
            series = []
            for box in _sizes(variant, shape, parity):
                if not seen & (orientations := _orientations(box, transforms)):
                    seen |= orientations
                    series.append((label_of(box), box))
            found.append(series)
    return [each for each in found if each]


def _variants(problem: PeriodicProblem) -> Iterator[PeriodicProblem]:
    """The problem with each symmetry that includes its own, the greatest first."""
    for symmetry in sorted(Symmetry, key=lambda each: -len(each.transforms)):
        transforms = symmetry.transforms
        includes_own = set(problem.symmetry.transforms) <= set(transforms)
        if includes_own and problem.rule.has(symmetry) and all(map(problem.keeps_shift, transforms)):
            if problem.mirror and not problem.glide and symmetry is Symmetry.C1:
                yield replace(problem, glide=True)
            yield replace(problem, symmetry=symmetry)
            if problem.steps >= _LEAST_PERIOD_FOR_A_RIM and problem.is_free_to_move and not problem.moves:
                yield replace(problem, symmetry=symmetry, rim=_RIM)


def _parities(variant: PeriodicProblem, problem: PeriodicProblem) -> list[tuple[int | None, int | None]]:
    """Of the width and the height. None where it makes no difference."""

    def choices(axis: int) -> tuple[int | None, ...]:
        if problem.size and _centres(problem, axis):
            return (problem.size[axis] % 2,)
        return (0, 1) if _centres(variant, axis) else (None,)

    return [(x, y) for x, y in product(choices(0), choices(1)) if x == y or not variant.needs_square]


def _centres(problem: PeriodicProblem, axis: int) -> bool:
    """Whether the symmetry pins an object to the middle of the box along this axis."""
    return any(each.transform in ((FLIP_X, FLIP_Y)[axis], HALF_TURN) for each in problem.equalities((1, 1)))


def _sizes(
    problem: PeriodicProblem, shape: tuple[int, int], parity: tuple[int | None, int | None]
) -> Iterator[PeriodicProblem]:
    limits = problem.size or (_LONGEST_SIDE, _LONGEST_SIDE)
    limits = (min(limits), min(limits)) if problem.needs_square else limits
    step = 1 if None in parity else 2
    # A template, or a box between walls, cannot shrink.
    for side in range(max(limits) if problem.template else _SHORTEST_SIDE, max(limits) + step + 1, step):
        sides = [min(side * stretch, limit) for stretch, limit in zip(shape, limits, strict=True)]
        width, height = (
            each - (odd not in (None, each % 2)) for each, odd in zip(sides, parity, strict=True)
        )
        box = replace(problem, size=(width, height))
        if (
            min(width, height) > 2 * problem.rim
            and (not problem.template or box.size == problem.size)
            and _is_valid(box)
        ):
            yield box


def _is_valid(box: PeriodicProblem) -> bool:
    try:
        box.check()
    except InputError:
        return False
    return True


def _orientations(box: PeriodicProblem, transforms: list[Transform]) -> set[object]:
    """The box under each transform, since the judge turns what is found to fit."""
    assert box.size is not None
    return {
        (box.size[:: -1 if each.swaps_axes else 1], _turned(box.symmetry, each), box.glide, box.rim)
        for each in transforms
    }


@cache
def _turned(symmetry: Symmetry, transform: Transform) -> frozenset[Transform]:
    back = Transform(transform.xx, transform.yx, transform.xy, transform.yy)
    return frozenset(back.then(each).then(transform) for each in symmetry.transforms)
