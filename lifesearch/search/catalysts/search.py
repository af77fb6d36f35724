"""The library's `find_catalyst`."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from lifesearch.core.arguments import Given
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import CheckError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.search.catalysts.judge import Catalyst, Judge, Placed
from lifesearch.search.catalysts.method import CatalystMethod, CatalystSituation
from lifesearch.search.catalysts.problem import HOLD, WITHIN, CatalystProblem, problem_of
from lifesearch.search.catalysts.result import CatalystResult
from lifesearch.search.catalysts.solving import SolveCatalyst
from lifesearch.search.catalysts.trying import TryStillLifes
from lifesearch.search.results import require_limit
from lifesearch.workers.checkpoint import Checkpoint, Journal, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.method import Candidate, plan_for
from lifesearch.workers.pool import OutOfTime, Pool
from lifesearch.workers.portfolio import Portfolio, work_in

METHODS: tuple[type[CatalystMethod], ...] = (TryStillLifes, SolveCatalyst)
# A catalyst in a checkpoint: its first contact, and its x, y, x, y...
Row: TypeAlias = tuple[int, list[int]]
_RESTORED_A_TASK = 16


def find_catalyst(
    reaction: Pattern | Given,
    rule: Rule | str = LIFE,
    *,
    size: str | int | tuple[int, int] | None = None,
    region: Pattern | Given | None = None,
    within: int = WITHIN,
    hold: int = HOLD,
    contact: str | int | None = None,
    max_population: int | None = None,
    smallest: bool = False,
    exhaustive: bool = False,
    limit: int | None = None,
    checkpoint: Checkpoint | None = None,
    on_result: Callable[[CatalystResult], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> CatalystResult:
    """Find a still life that changes the reaction, and is whole again `within` generations of first contact.

    It fits a box of this `size` in any place, or lies in the cells of `region`. It must then stay whole for
    `hold` generations, with no other live cell within two of it. `contact` is a range of generations, such as
    `"20..60"`. Several answers have different outcomes, and `on_result` gets each as it comes.
    """
    assert isinstance(reaction, Pattern) and isinstance(region, Pattern | None)
    require_limit(limit)
    problem = problem_of(
        reaction,
        Rule.parse(rule),
        size=size,
        region=region,
        within=within,
        hold=hold,
        contact=contact,
        max_population=max_population,
    )
    limit = limit or (None if exhaustive else 1)
    options = {
        "rule": str(problem.rule),
        "reaction": fingerprint(reaction),
        "region": region and fingerprint(region),
        "size": "{}x{}".format(*problem.size),
        "within": within,
        "hold": hold,
        "contact": f"{problem.contact[0]}..{problem.contact[-1]}",
        "max population": max_population,
        "smallest": smallest,
        "limit": limit,
        "seed": budget.seed,
    }
    with Journal(checkpoint, "catalyst", options, work_in) as journal, open_pool(budget, progress) as pool:
        search = _CatalystSearch(problem, smallest, limit, pool, journal, budget.seed, on_result)
        try:
            with suppress(OutOfTime):
                search.run()
        finally:
            # Ctrl-C must not lose the smallest so far.
            search.tell_the_rest()
        return search.result()


class _CatalystSearch:
    """`_found` has a catalyst for each outcome. Under `smallest` all of them have the fewest cells so far."""

    def __init__(
        self,
        problem: CatalystProblem,
        smallest: bool,
        limit: int | None,
        pool: Pool,
        journal: Journal,
        seed: int,
        tell: Callable[[CatalystResult], None] | None,
    ) -> None:
        self._problem, self._smallest, self._limit = problem, smallest, limit
        self._pool, self._journal, self._seed, self._tell = pool, journal, seed, tell
        self._portfolio = Portfolio(pool, [], saved=journal.resumed, note=journal.note)
        self._found: dict[str, Catalyst] = {}
        self._rows: list[Row] = []
        self._told = 0
        # Every catalyst with up to so many cells has been offered, or another with its outcome.
        self._covered = 0

    def run(self) -> None:
        rows = self._journal.resumed.get("found", [])
        for each in self._pool.in_batches(_judged_again, rows, _RESTORED_A_TASK, self._problem):
            self._keep(each)
        self._covered = self._journal.resumed.get("covered", 0)
        if not self._is_over:
            self._search()
        self._record()

    def _search(self) -> None:
        self._replan()
        with closing(self._portfolio.events()) as events:
            for method, event in events:
                if isinstance(event, Candidate):
                    self._keep(event.value)
                else:
                    self._covered = max(self._covered, method.covers(self._portfolio.tally(method)))
                if self._is_over:
                    return
                self._replan()
                self._record()

    def _replan(self) -> None:
        wanted = self._fewest - (not self._is_optimal) if self._smallest and self._found else None
        situation = CatalystSituation(wanted or self._problem.most_cells, self._seed, self._pool.jobs)
        self._portfolio.follow(plan_for(METHODS, self._problem, situation))
        best = (
            f"smallest {counted(self._fewest, 'cell')}" if self._smallest else f"{len(self._found):,} found"
        )
        stage = f"trying still lifes of {counted(self._covered + 1, 'cell')}"
        self._pool.report(Progress(stage, best=best if self._found else ""))

    def _keep(self, catalyst: Catalyst) -> None:
        cells = catalyst.still_life.population
        if self._smallest and cells < self._fewest:
            self._found, self._rows = {}, []
        is_wanted = len(self._found) != self._limit and not (self._smallest and cells > self._fewest)
        if is_wanted and catalyst.outcome not in self._found:
            self._found[catalyst.outcome] = catalyst
            self._rows.append((catalyst._placed.contact, catalyst._placed.still_life.cells.ravel().tolist()))
        if not self._smallest or self._is_optimal:
            self.tell_the_rest()

    @property
    def _fewest(self) -> int:
        """Under `smallest`, the population of the answers. With none, it is more than any could have."""
        first = next(iter(self._found.values()), None)
        return first.still_life.population if first else self._problem.most_cells + 1

    @property
    def _is_optimal(self) -> bool:
        return self._smallest and bool(self._found) and self._covered >= self._fewest - 1

    @property
    def _is_complete(self) -> bool:
        most = self._fewest if self._smallest and self._found else self._problem.most_cells
        # At the limit, other outcomes may have been passed over.
        return self._covered >= most and len(self._found) != self._limit

    @property
    def _is_over(self) -> bool:
        has_enough = len(self._found) == self._limit and (self._is_optimal or not self._smallest)
        return has_enough or self._is_complete

    def tell_the_rest(self) -> None:
        """Under `smallest`, an answer is told only once no smaller one will come."""
        while self._told < len(self._found):
            self._told += 1
            if self._tell:
                self._tell(self._result([list(self._found.values())[self._told - 1]]))

    def _result(self, catalysts: list[Catalyst]) -> CatalystResult:
        problem = self._problem
        return CatalystResult(
            Status.FOUND if catalysts else Status.NONE if self._is_complete else Status.UNKNOWN,
            tuple(problem.reaction | each.still_life for each in catalysts),
            tuple(catalysts),
            problem,
            rule=problem.rule,
            seconds=self._pool.deadline.elapsed,
        )

    def result(self) -> CatalystResult:
        result = self._result(list(self._found.values()))
        # A list passes over a smaller catalyst whose outcome it has already.
        least = min(self._covered + 1, self._fewest) if self._smallest or not self._found else None
        return replace(result, complete=self._is_complete, optimal=self._is_optimal, least_cells=least)

    def _record(self) -> None:
        state = {"found": self._rows, "covered": self._covered, "finished": self._is_over}
        self._journal.record({**self._portfolio.state(), **state})


def _judged_again(rows: list[Row], problem: CatalystProblem) -> Iterator[Catalyst]:
    for contact, cells in rows:
        if not (found := Judge(problem).catalyst(Placed(Pattern(np.array(cells)), contact))):
            raise CheckError("the checkpoint lists a pattern that is no answer; remove it to start afresh")
        yield found
