"""A minimal orphan inside a pattern or patch.

A try drops cells in one order: from the outside in, or at random, and by whole orbits first if the patch is
symmetric. Then, many times over, it puts back the cells near some point and drops the old ones before them.
"""

from collections.abc import Generator
from contextlib import suppress
from dataclasses import dataclass

import numpy as np

from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.topology import Topology
from lifesearch.search.eden.pruning import as_set, pruner
from lifesearch.search.eden.tester import Tester
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime

FEWEST = ("defined", "live")
DEFAULT_TRIES = 8
MAX_CELLS = 128 * 128
# In Life, a Garden of Eden with so many dead cells around it is an orphan (Salo and Törmä, 2019).
PADDING = 4
# In a larger patch, only the part that the first refutation used is searched.
_WHOLLY_SEARCHED_CELLS = 1000
_ROUNDS = 6


@dataclass(frozen=True)
class OrphanResult:
    """`minimal` says that no defined cell can be dropped. It is false only if time ran out."""

    status: Status
    patterns: tuple[Patch, ...]
    minimal: bool
    seconds: float


def orphan(
    target: Pattern | Patch,
    rule: Rule | str = LIFE,
    *,
    fewest: str = "defined",
    tries: int = DEFAULT_TRIES,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> OrphanResult:
    """The orphan with the `fewest` defined or live cells that so many `tries` find inside the target.

    A pattern counts with the dead cells up to 4 beyond its rectangle.
    """
    rule = Rule.parse(rule)
    require_options(fewest, tries)
    if isinstance(target, Pattern):
        target = Pattern(rule.topology.confine(target.cells))
    box = target.box if isinstance(target, Patch) else _padded(target.box, rule.topology)
    if box.area > MAX_CELLS:
        raise InputError(f"{box.width}x{box.height} is too large to shrink: the limit is {MAX_CELLS:,} cells")
    patch = target if isinstance(target, Patch) else Patch.from_pattern(target, box)
    status, best, minimal = Status.UNKNOWN, None, False
    with open_pool(budget, progress) as pool, suppress(OutOfTime):
        pool.report(Progress("looking for a father"))
        best = pool.call(_first_orphan, patch, rule) if patch.defined else None
        status = Status.FOUND if best else Status.NONE
        if best:
            searched = (
                patch
                if box.area <= _WHOLLY_SEARCHED_CELLS
                else Patch(_within(patch, best.box), *best.box[:2])
            )
            done = 0
            for _, found, final in pool.stream(
                _try, ((searched, rule, fewest, budget.seed, n) for n in range(tries))
            ):
                done += final
                if found and (not minimal or _size(found, fewest) < _size(best, fewest)):
                    best, minimal = found, True
                pool.report(
                    Progress(
                        "shrinking", done, tries, "tries", f"{best.defined} defined, {best.population} live"
                    )
                )
    return OrphanResult(status, (best,) if best else (), minimal, pool.elapsed)


def require_options(fewest: str, tries: int) -> None:
    if fewest not in FEWEST:
        raise InputError(f"cannot look for the fewest {fewest!r} cells: choose from {' '.join(FEWEST)}")
    if tries < 1:
        raise InputError(f"tries must be at least 1, not {tries}")


def _padded(box: Box, grid: Topology) -> Box:
    """Along a bounded side, the whole grid."""
    x, y, width, height = box.grown(PADDING)
    return Box(0 if grid.width else x, 0 if grid.height else y, grid.width or width, grid.height or height)


def _within(patch: Patch, box: Box) -> Ints:
    return patch.states[box.y - patch.box.y :, box.x - patch.box.x :][: box.height, : box.width]


def _size(patch: Patch, fewest: str) -> tuple[int, ...]:
    counts = (patch.defined, patch.population)
    return (*(counts if fewest == "defined" else counts[::-1]), patch.box.area)


def _checked(states: Ints, box: Box, rule: Rule) -> Patch:
    patch = Patch(states, box.x, box.y).trimmed()
    require_no_ancestor(patch, rule)
    return patch


def _first_orphan(patch: Patch, rule: Rule) -> Patch | None:
    tester = Tester(rule, patch.box)
    if not tester.is_orphan(patch.states):
        return None
    return _checked(np.where(tester.culprits(), patch.states, DONT_CARE), patch.box, rule)


def _try(patch: Patch, rule: Rule, fewest: str, seed: int, number: int) -> Generator[Patch, None, None]:
    random, pruning = np.random.default_rng([seed, number]), pruner(patch, rule)
    y, x = np.indices(patch.states.shape)
    live = as_set(patch.states == LIVE)
    urgency = (patch.states == LIVE) * (1000.0 * (fewest == "live"))

    def distances(centre: Floats) -> Floats:
        return np.asarray(np.hypot(y - centre[0], x - centre[1]))

    def singly(priority: Floats) -> list[int]:
        return [1 << place for place in np.argsort(-priority, axis=None).tolist()]

    def size(cells: int) -> tuple[int, int]:
        counts = cells.bit_count(), (cells & live).bit_count()
        return counts if fewest == "defined" else counts[::-1]

    middle = np.argwhere(patch.states == LIVE).mean(axis=0) if live else np.array(patch.states.shape) / 2
    spread = number % 4
    priority = (
        urgency + distances(middle + random.normal(0, spread, 2)) + random.normal(0, 0.1 + spread, y.shape)
    )
    symmetry = Symmetry.of(patch.states) if number % 2 else Symmetry.C1
    orbits = symmetry.orbits(patch.box.width, patch.box.height)
    by_orbits = [
        as_set(orbits == each)
        for each in dict.fromkeys(orbits.flat[np.argsort(-priority, axis=None)].tolist())
    ]
    first = best = pruning.pruned(pruning.whole, [*by_orbits, *singly(priority)])
    if number == 0:
        yield _checked(pruning.states(first), patch.box, rule)
    for _ in range(_ROUNDS):
        kept = pruning.states(best) != DONT_CARE
        near = distances(random.choice(np.argwhere(kept))) <= random.uniform(2, 5)
        order = singly(urgency + 2 * kept + random.random(y.shape))
        best = min(pruning.pruned(best | as_set(near) & pruning.whole, order), best, key=size)
    if number or best != first:
        yield _checked(pruning.states(best), patch.box, rule)
