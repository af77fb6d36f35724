"""The library's `eden`: run the plan, keep each orphan once, and record how far the search has got."""

from collections.abc import Callable
from contextlib import closing, suppress

from lifesearch.analysis.identity import patch_id
from lifesearch.core.box import parse_size
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.text import counted
from lifesearch.sat.spacetime import require_constraints
from lifesearch.search.eden.known import published_note
from lifesearch.search.eden.method import OrphanMethod
from lifesearch.search.eden.plan import plan
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.result import Coverage, EdenResult
from lifesearch.search.eden.stored import Row, restored, row_of, with_layouts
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

    `on_found` gets each one as it comes, and `on_result` gets it as a result of its own. The same seed gives
    the same answer on any number of cores.
    """
    given = Symmetry.parse("C1" if symmetry is None else symmetry)
    problem = OrphanProblem(*parse_size(size), Rule.parse(rule), given, max_population)
    problem.check()
    require_limit(limit)
    offers = plan(problem.as_searched, method, exhaustive, budget.seed, any_symmetry=symmetry is None)
    options = {
        "size": f"{problem.width}x{problem.height}",
        "rule": str(problem.rule),
        "symmetry": symmetry and given,
        "all": exhaustive,
        "limit": limit,
        "max population": max_population,
        "constraints": fingerprint(problem.more_constraints) if problem.more_constraints else None,
        "method": method,
        "seed": budget.seed,
    }
    with Journal(checkpoint, "eden", options, work_in) as journal, open_pool(budget, progress) as pool:

        def tell(patch: Patch) -> None:
            if on_found:
                on_found(patch)
            if on_result:
                on_result(
                    EdenResult(Status.FOUND, (patch,), False, (), pool.deadline.elapsed, rule=problem.rule)
                )

        saved = with_layouts(journal.resumed, offers)
        portfolio = Portfolio(pool, offers, ordered=True, saved=saved, note=journal.note)
        search = _OrphanSearch(problem, portfolio, limit or (None if exhaustive else 1), tell)
        complete = False
        with suppress(OutOfTime):
            search.run(pool, journal)
            complete = search.is_complete
        return EdenResult(
            Status.FOUND if search.found else Status.NONE if complete else Status.UNKNOWN,
            tuple(search.found.values()),
            complete,
            tuple(search.coverage(each) for each in portfolio.methods if portfolio.tally(each).done),
            pool.deadline.elapsed,
            rule=problem.rule,
            note=published_note(problem.width, problem.height, problem.rule),
        )


class _OrphanSearch:
    def __init__(
        self, problem: OrphanProblem, portfolio: Portfolio, limit: int | None, tell: Callable[[Patch], None]
    ) -> None:
        self._problem, self._portfolio, self._limit, self._tell = problem, portfolio, limit, tell
        self._sweeps = [each for each in portfolio.methods if each.covers(problem.as_searched)]
        self.found: dict[str, Patch] = {}

    def run(self, pool: Pool, journal: Journal) -> None:
        rows: list[Row] = list(journal.resumed.get("found", ()))
        for patch in restored(rows, self._problem.rule, pool):
            if self._is_new(patch):
                self._tell(patch)
        if self._is_over:
            return
        pool.report(self._progress(self._portfolio.next_method()))
        with closing(self._portfolio.events()) as events:
            for method, event in events:
                if isinstance(event, Candidate) and self._is_new(patch := self._placed(event.value)):
                    rows.append(row_of(patch))
                    self._tell(patch)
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

    def _placed(self, patch: Patch) -> Patch:
        """A smaller orphan goes in the box's middle, if that keeps the box symmetric."""
        problem, (x, y, width, height) = self._problem, patch.box
        dx, dy = (problem.width - width) // 2, (problem.height - height) // 2
        if problem.symmetry is Symmetry.C1:
            dx = dy = 0
        require_constraints(problem.constraints, [Patch(patch.states, dx, dy).live], problem.rule.on_plane)
        return Patch(patch.states, x + dx, y + dy)

    def _is_new(self, patch: Patch) -> bool:
        return self.found.setdefault(patch_id(patch, self._problem.rule), patch) is patch

    def _progress(self, method: OrphanMethod) -> Progress:
        best = counted(len(self.found), "orphan") if self.found else ""
        unit, coverage = "candidates" if method.tasks else "runs", self.coverage(method)
        return Progress(method.id, coverage.covered, coverage.total, unit, best)
