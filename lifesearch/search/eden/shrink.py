"""The library's `orphan`: a minimal orphan inside a pattern or patch."""

from contextlib import closing, suppress

import numpy as np

from lifesearch.check.claims import NoAncestor
from lifesearch.check.refutations import require_no_ancestor
from lifesearch.check.stages import StagedSolver
from lifesearch.core.arguments import Given
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, EDEN_PADDING, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.sat.solver import Answer
from lifesearch.search.eden.descent import chain_to
from lifesearch.search.eden.problem import require_generations
from lifesearch.search.eden.result import OrphanResult
from lifesearch.search.eden.stored import as_option, restored, row_of
from lifesearch.search.eden.tester import Tester
from lifesearch.search.eden.tries import Shrink, Smaller
from lifesearch.workers.checkpoint import Checkpoint, Journal, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.method import Candidate, Share
from lifesearch.workers.pool import OutOfTime
from lifesearch.workers.portfolio import Portfolio, work_in

FEWEST = ("defined", "live")
MAX_CELLS = 128 * 128
# In a larger patch, only the part that the first refutation used is searched.
_WHOLLY_SEARCHED_CELLS = 1000


def orphan(
    target: Pattern | Patch | Given,
    rule: Rule | str = LIFE,
    *,
    generations: int = 1,
    fewest: str = "defined",
    tries: int | None = None,
    checkpoint: Checkpoint | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> OrphanResult:
    """The orphan with the `fewest` defined or live cells that so many `tries` find inside the target.

    A pattern counts with the dead cells up to 4 beyond its rectangle. With more `generations`, the target
    must have an ancestor a step less far back, and there are 2 tries by default, not 8.
    """
    assert isinstance(target, Pattern | Patch)
    rule, tries = Rule.parse(rule), (8 if generations == 1 else 2) if tries is None else tries
    if fewest not in FEWEST:
        raise InputError(f"cannot look for the fewest {fewest!r} cells: choose from {' '.join(FEWEST)}")
    if tries < 1:
        raise InputError(f"tries must be at least 1, not {tries}")
    patch = _as_patch(target, rule)
    require_generations(generations, patch.box, rule)
    options = {"target": fingerprint(patch), "rule": str(rule), "fewest": fewest, "tries": tries}
    options |= {"generations": as_option(generations), "seed": budget.seed}
    status, best, ancestor, minimal = Status.UNKNOWN, None, None, False
    with (
        Journal(checkpoint, "orphan", options, work_in) as journal,
        open_pool(budget, progress) as pool,
        suppress(OutOfTime),
    ):
        pool.report(Progress(f"looking for {'a father' if generations == 1 else 'an ancestor'}"))
        if patch.defined and generations == 1:
            best = pool.call(_first_orphan, patch, rule)
        elif patch.defined and (ancestor := pool.call(_oldest_ancestor, patch, rule, generations)):
            best = patch.trimmed()
        status = Status.FOUND if best else Status.NONE
        if best:
            if patch.box.area > _WHOLLY_SEARCHED_CELLS:
                patch = _within(patch, best.box)
            for found in restored(journal.resumed.get("found", []), rule, pool, generations):
                best, minimal = found, True
            method = Shrink(patch, rule, generations, fewest, tries, budget.seed)
            portfolio = Portfolio(pool, [(method, Share())], ordered=True, saved=journal.resumed)
            with closing(portfolio.events()) as events:
                for _, event in events:
                    if isinstance(event, Candidate):
                        best = min(best, event.value, key=method.size) if minimal else event.value
                        minimal = True
                    elif isinstance(event, Smaller) and not minimal:
                        best = event.patch
                    journal.record({**portfolio.state(), "found": [row_of(best)] if minimal else []})
                    counts = f"{best.defined} defined, {best.population} live"
                    pool.report(Progress("shrinking", portfolio.tally(method).done, tries, "tries", counts))
    ancestors = (_within(ancestor, best.box.grown(generations - 1)),) if best and ancestor else ()
    patterns, seconds = (best,) if best else (), pool.deadline.elapsed
    return OrphanResult(
        status, patterns, minimal, seconds, rule=rule, generations=generations, ancestors=ancestors
    )


def _oldest_ancestor(patch: Patch, rule: Rule, generations: int) -> Patch | None:
    """The patch's ancestor one generation short, if it has none as far back as was asked."""
    ancestor = None
    with StagedSolver(NoAncestor(patch, rule, generations)) as solver:
        for back in range(1, generations):
            if solver.go_back() is Answer.UNSATISFIABLE:
                none = "father" if back == 1 else f"ancestor even {back} generations back"
                raise InputError(f"this has no {none}, so shrink it with --generations {back}")
            ancestor = solver.ancestor()
            chain_to(patch, ancestor, rule)
            solver.fix_shared()
        return ancestor if solver.go_back() is Answer.UNSATISFIABLE else None


def _as_patch(target: Pattern | Patch, rule: Rule) -> Patch:
    if isinstance(target, Pattern):
        target = Pattern(rule.topology.confine(target.cells))
    box = target.box if isinstance(target, Patch) else rule.topology.padded(target.box, EDEN_PADDING)
    if box.area > MAX_CELLS:
        raise InputError(f"{box.width}x{box.height} is too large to shrink: the limit is {MAX_CELLS:,} cells")
    return target if isinstance(target, Patch) else Patch.from_pattern(target, box)


def _within(patch: Patch, box: Box) -> Patch:
    states = patch.states[box.y - patch.box.y :, box.x - patch.box.x :][: box.height, : box.width]
    return Patch(states, box.x, box.y)


def _first_orphan(patch: Patch, rule: Rule) -> Patch | None:
    tester = Tester(rule, patch.box)
    if not tester.is_orphan(patch.states):
        return None
    core = Patch(np.where(tester.core(), patch.states, DONT_CARE), *patch.box[:2]).trimmed()
    require_no_ancestor(core, rule)
    return core
