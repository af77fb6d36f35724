"""A minimal orphan inside a pattern or patch.

A try drops cells in one order: from the outside in, or at random, and by whole orbits first if the patch is
symmetric. Then, many times over, it puts back the cells near some point and drops the old ones before them.
"""

from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, EDEN_PADDING, LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.eden.pruning import as_set, pruner
from lifesearch.search.eden.result import OrphanResult
from lifesearch.search.eden.stored import restored, row_of
from lifesearch.search.eden.tester import Tester
from lifesearch.workers.checkpoint import Checkpoint, Journal, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.method import Candidate, Covered, Events, Method, Share, Turn
from lifesearch.workers.pool import OutOfTime
from lifesearch.workers.portfolio import Portfolio, work_in

FEWEST = ("defined", "live")
MAX_CELLS = 128 * 128
# In a larger patch, only the part that the first refutation used is searched.
_WHOLLY_SEARCHED_CELLS = 1000
_ROUNDS = 6


def orphan(
    target: Pattern | Patch,
    rule: Rule | str = LIFE,
    *,
    fewest: str = "defined",
    tries: int = 8,
    checkpoint: Checkpoint | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> OrphanResult:
    """The orphan with the `fewest` defined or live cells that so many `tries` find inside the target.

    A pattern counts with the dead cells up to 4 beyond its rectangle.
    """
    rule = Rule.parse(rule)
    if fewest not in FEWEST:
        raise InputError(f"cannot look for the fewest {fewest!r} cells: choose from {' '.join(FEWEST)}")
    if tries < 1:
        raise InputError(f"tries must be at least 1, not {tries}")
    patch = _as_patch(target, rule)
    options = {"target": fingerprint(patch), "rule": str(rule), "fewest": fewest, "tries": tries}
    status, best, minimal = Status.UNKNOWN, None, False
    with (
        Journal(checkpoint, "orphan", {**options, "seed": budget.seed}, work_in) as journal,
        open_pool(budget, progress) as pool,
        suppress(OutOfTime),
    ):
        pool.report(Progress("looking for a father"))
        best = pool.call(_first_orphan, patch, rule) if patch.defined else None
        status = Status.FOUND if best else Status.NONE
        if best:
            if patch.box.area > _WHOLLY_SEARCHED_CELLS:
                patch = Patch(_within(patch, best.box), *best.box[:2])
            for found in restored(journal.resumed.get("found", []), rule, pool):
                best, minimal = found, True
            method = Shrink(patch, rule, fewest, tries, budget.seed)
            portfolio = Portfolio(pool, [(method, Share())], ordered=True, saved=journal.resumed)
            with closing(portfolio.events()) as events:
                for _, event in events:
                    if isinstance(event, Candidate):
                        best = min(best, event.value, key=method.size) if minimal else event.value
                        minimal = True
                    journal.record({**portfolio.state(), "found": [row_of(best)] if minimal else []})
                    counts = f"{best.defined} defined, {best.population} live"
                    pool.report(Progress("shrinking", portfolio.tally(method).done, tries, "tries", counts))
    return OrphanResult(status, (best,) if best else (), minimal, pool.deadline.elapsed, rule=rule)


@dataclass(frozen=True)
class Shrink(Method[Any, None]):
    """Each task is one try."""

    patch: Patch
    rule: Rule
    fewest: str
    tries: int
    seed: int
    name = "shrink"

    @property
    def tasks(self) -> int:
        return self.tries

    def size(self, patch: Patch) -> tuple[int, ...]:
        counts = (patch.defined, patch.population)
        return (*(counts if self.fewest == "defined" else counts[::-1]), patch.box.area)

    def run(self, turn: Turn) -> Events:
        yield from map(Candidate, _try(self.patch, self.rule, self.fewest, self.seed, turn.task))
        return Covered(1)


def _as_patch(target: Pattern | Patch, rule: Rule) -> Patch:
    if isinstance(target, Pattern):
        target = Pattern(rule.topology.confine(target.cells))
    box = target.box if isinstance(target, Patch) else rule.topology.padded(target.box, EDEN_PADDING)
    if box.area > MAX_CELLS:
        raise InputError(f"{box.width}x{box.height} is too large to shrink: the limit is {MAX_CELLS:,} cells")
    return target if isinstance(target, Patch) else Patch.from_pattern(target, box)


def _within(patch: Patch, box: Box) -> Ints:
    return patch.states[box.y - patch.box.y :, box.x - patch.box.x :][: box.height, : box.width]


def _checked(states: Ints, box: Box, rule: Rule) -> Patch:
    patch = Patch(states, box.x, box.y).trimmed()
    require_no_ancestor(patch, rule)
    return patch


def _first_orphan(patch: Patch, rule: Rule) -> Patch | None:
    tester = Tester(rule, patch.box)
    if not tester.is_orphan(patch.states):
        return None
    return _checked(np.where(tester.core(), patch.states, DONT_CARE), patch.box, rule)


def _try(patch: Patch, rule: Rule, fewest: str, seed: int, number: int) -> Iterator[Patch]:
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
