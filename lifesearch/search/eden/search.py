"""The library's `eden`: run the plan, keep each orphan once, and record how far the search has got."""

from collections.abc import Callable, Collection
from contextlib import closing, suppress
from dataclasses import replace
from typing import NamedTuple

from lifesearch.analysis.identity import patch_id
from lifesearch.core.box import parse_size
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.spacetime import require_constraints
from lifesearch.search.eden.descent import descent
from lifesearch.search.eden.known import published_note
from lifesearch.search.eden.method import OrphanMethod
from lifesearch.search.eden.plan import plan
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.result import Coverage, EdenResult
from lifesearch.search.eden.stored import Row, as_option, restored, row_of, with_layouts
from lifesearch.search.results import require_limit
from lifesearch.workers.checkpoint import Checkpoint, Journal, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.method import Candidate
from lifesearch.workers.pool import OutOfTime, Pool
from lifesearch.workers.portfolio import Portfolio, work_in


def eden(
    size: str | int | tuple[int, int],
    rule: Rule | str = LIFE,
    *,
    generations: int = 1,
    symmetry: Symmetry | str | None = None,
    exhaustive: bool = False,
    limit: int | None = None,
    max_population: int | None = None,
    method: str | None = None,
    checkpoint: Checkpoint | None = None,
    on_found: Callable[[Patch], None] | None = None,
    on_result: Callable[[EdenResult], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> EdenResult:
    """Find a proved orphan that fits in a box, or `limit` of them or, if `exhaustive`, all that fill it.

    With more `generations`, each is a patch that has no ancestor so far back, and has one a step less far.
    `on_found` gets each one as it comes, and `on_result` gets it as a result of its own. The same seed gives
    the same answer on any number of cores.
    """
    given = Symmetry.parse("C1" if symmetry is None else symmetry)
    problem = OrphanProblem(
        *parse_size(size), Rule.parse(rule), given, max_population, generations=generations
    )
    problem.check()
    require_limit(limit)
    offers = plan(problem.as_searched, method, exhaustive, budget.seed, any_symmetry=symmetry is None)
    options = {
        "size": f"{problem.width}x{problem.height}",
        "rule": str(problem.rule),
        "generations": as_option(generations),
        "symmetry": symmetry and given,
        "all": exhaustive,
        "limit": limit,
        "max population": max_population,
        "constraints": fingerprint(problem.more_constraints) if problem.more_constraints else None,
        "method": method,
        "seed": budget.seed,
    }
    with Journal(checkpoint, "eden", options, work_in) as journal, open_pool(budget, progress) as pool:

        def result_of(found: Collection[_Find]) -> EdenResult:
            return EdenResult(
                Status.FOUND if found else Status.UNKNOWN,
                tuple(each.patch for each in found),
                False,
                (),
                pool.deadline.elapsed,
                rule=problem.rule,
                generations=generations,
                ancestors=tuple(each.ancestor for each in found) if generations > 1 else (),
            )

        def tell(found: _Find) -> None:
            if on_found:
                on_found(found.patch)
            if on_result:
                on_result(result_of([found]))

        saved = with_layouts(journal.resumed, offers)
        portfolio = Portfolio(pool, offers, ordered=True, saved=saved, note=journal.note)
        search = _OrphanSearch(problem, portfolio, limit or (None if exhaustive else 1), tell)
        complete = False
        with suppress(OutOfTime):
            search.run(pool, journal)
            complete = search.is_complete
        return replace(
            result_of(search.found.values()),
            status=Status.FOUND if search.found else Status.NONE if complete else Status.UNKNOWN,
            complete=complete,
            coverage=tuple(search.coverage(each) for each in portfolio.methods if portfolio.tally(each).done),
            note=published_note(problem.width, problem.height, problem.rule, generations),
        )


class _Find(NamedTuple):
    """An answer, and its ancestor one generation short of the problem's. For an orphan they are the same."""

    patch: Patch
    ancestor: Patch


class _OrphanSearch:
    def __init__(
        self, problem: OrphanProblem, portfolio: Portfolio, limit: int | None, tell: Callable[[_Find], None]
    ) -> None:
        self._problem, self._portfolio, self._limit, self._tell = problem, portfolio, limit, tell
        self._sweeps = [each for each in portfolio.methods if each.covers(problem.as_searched)]
        self.found: dict[str, _Find] = {}

    def run(self, pool: Pool, journal: Journal) -> None:
        rows: list[Row] = list(journal.resumed.get("found", ()))
        generations = self._problem.generations
        for ancestor in restored(rows, self._problem.rule, pool, generations, generations - 1):
            if found := self._if_new(ancestor):
                self._tell(found)
        if self._is_over:
            return
        pool.report(self._progress(self._portfolio.next_method()))
        with closing(self._portfolio.events()) as events:
            for method, event in events:
                if isinstance(event, Candidate) and (found := self._if_new(self._placed(event.value))):
                    rows.append(row_of(found.ancestor))
                    self._tell(found)
                journal.record({**self._portfolio.state(), "found": rows})
                pool.report(self._progress(method))
                if self._is_over:
                    return

    @property
    def is_complete(self) -> bool:
        return any(map(self._has_covered, self._sweeps))

    def coverage(self, method: OrphanMethod) -> Coverage:
        problem, covered = method.problem, self._portfolio.tally(method).covered
        total = method.tasks and 1 << problem.bits
        return Coverage(method.name, problem.width, problem.height, problem.symmetry, covered, total)

    @property
    def _is_over(self) -> bool:
        return self.is_complete or len(self.found) == self._limit

    def _has_covered(self, sweep: OrphanMethod) -> bool:
        """Whether the sweep is over. It is an error for one to end with any candidate left out."""
        tally, total = self._portfolio.tally(sweep), 1 << sweep.problem.bits
        if tally.done < (sweep.tasks or 0) and tally.covered <= total:
            return False
        if (tally.done, tally.covered) != (sweep.tasks, total):
            raise CheckError(
                f"the {sweep.name} came to {tally.covered:,} of {total:,} candidates, so it proves nothing; "
                "if this run was resumed, remove its checkpoint"
            )
        return True

    def _placed(self, ancestor: Patch) -> Patch:
        """A smaller answer goes in the box's middle, if that keeps the box symmetric."""
        problem, patch = self._problem, self._patch_of(ancestor)
        dx, dy = (problem.width - patch.box.width) // 2, (problem.height - patch.box.height) // 2
        if problem.symmetry is Symmetry.C1:
            dx = dy = 0
        require_constraints(problem.constraints, [Patch(patch.states, dx, dy).live], problem.rule.on_plane)
        x, y, _, _ = ancestor.box
        return Patch(ancestor.states, x + dx + problem.margin, y + dy + problem.margin)

    def _patch_of(self, ancestor: Patch) -> Patch:
        return descent(ancestor, self._problem.rule.on_plane, self._problem.generations - 1)[-1]

    def _if_new(self, ancestor: Patch) -> _Find | None:
        found = _Find(self._patch_of(ancestor), ancestor)
        return (
            found
            if self.found.setdefault(patch_id(found.patch, self._problem.rule), found) is found
            else None
        )

    def _progress(self, method: OrphanMethod) -> Progress:
        best = f"{len(self.found):,} found" if self.found else ""
        unit, coverage = "candidates" if method.tasks else "runs", self.coverage(method)
        return Progress(method.id, coverage.covered, coverage.total, unit, best)
