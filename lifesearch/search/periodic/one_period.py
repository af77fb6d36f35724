"""The search for one period: for some of its answers, for all of them, or for the smallest or largest."""

from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from typing import Any

from lifesearch.core.budget import Progress
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.method import PeriodicMethod, PeriodicSituation
from lifesearch.search.periodic.narrower import largest_covered
from lifesearch.search.periodic.plan import plan
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.result import FindResult
from lifesearch.search.periodic.rows.partial import Partial
from lifesearch.search.periodic.rows.series import is_width_exhausted, widest_empty
from lifesearch.search.periodic.running import RunningSearch
from lifesearch.search.periodic.stored import Row, restored, row_of
from lifesearch.workers.checkpoint import State
from lifesearch.workers.method import Bound, Candidate
from lifesearch.workers.portfolio import work_in


class OnePeriodSearch(RunningSearch):
    """`_problem` is the request's, with the population that is being asked for at the moment."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._events = self._portfolio.events()
        self._answers: dict[str, Found] = {}
        self._rows: list[Row] = []
        self._best: tuple[Found, Row] | None = None
        self._problem, self._covered, self._is_covered = self._request.problem, frozenset[str](), False
        self._optimal = self._complete = False
        # No answer has fewer cells than this.
        self._least = 0
        self._partial: Partial | None = None

    @staticmethod
    def work_in(state: State) -> tuple[float, ...]:
        """A better answer counts for most, and then the covered boxes, since their tallies are gone."""
        thinness = 1 / len(state["smallest"][0][2][0]) if state["smallest"] else 0
        return (
            state["finished"],
            state.get("largest") or thinness,
            state["optimal"],
            len(state["covered"]),
            *work_in(state),
        )

    def run(self) -> None:
        self._restore()
        with closing(self._events):
            if self._is_improving:
                self._improve()
            if not self._request.optimises or (self._optimal and self._request.limit != 1):
                self._list()
        self._record(finished=True)

    def _improve(self) -> None:
        """Ask for fewer cells than the best answer has, or for more, until there is no such answer."""
        request = self._request
        while problem := (
            request.problem.better_than(self._best[0].population, largest=request.largest)
            if self._best
            else request.problem
        ):
            if not (found := next(self._answers_to(problem, wants_all=False), None)):
                self._optimal = self._is_covered and self._best is not None
                self._complete = self._is_covered and self._best is None
                return
            self._best = found, row_of(found, problem)
            self._record()
        self._optimal = True

    def _list(self) -> None:
        problem, limit = self._request.problem, self._request.limit
        if self._best:
            self.tell_the_rest()
            cells, last = self._best[0].population, self._problem
            # A search for that population alone must go on, since a new one would get the same ids.
            problem = (
                last if last.least_cells == last.most_cells == cells else replace(problem, population=cells)
            )
        answers = self._answers_to(problem, wants_all=limit is None)
        while len(self._answers) != limit:
            if not (found := next(answers, None)):
                self._complete = self._is_covered
                return
            self._keep(found, row_of(found, problem))
            self._record()

    def _answers_to(self, problem: PeriodicProblem, wants_all: bool) -> Iterator[Found]:
        """If they end before `_is_covered`, every box that is left is past a limit."""
        portfolio = self._portfolio
        if problem != self._problem:
            self._problem, self._covered, self._is_covered = problem, frozenset(), False
        self._is_covered |= problem.is_too_fast or self._is_below_the_bound
        if self._is_covered:
            return
        portfolio.follow(plan(problem, self._situation, wants_all))
        self._report(portfolio.next_method())
        for method, event in self._events:
            if not (self._is_improving if method.optimises else method.problem == problem):
                continue
            if isinstance(event, Candidate):
                if not method.optimises or problem.allows_population(event.value.population):
                    yield event.value
                continue
            if isinstance(event, Bound):
                self._least = max(self._least, event.least)
                self._is_covered = self._is_below_the_bound
                if self._is_covered:
                    return
            if isinstance(event, Partial) and event.length > (self._partial.length if self._partial else 0):
                self._partial = event
            if method.is_complete and portfolio.is_finished(method):
                self._covered |= {method.label_when_done(portfolio.tally(method).covered)}
                self._is_covered = method.completes_the_search or is_width_exhausted(problem, self._covered)
                if self._is_covered:
                    return
                portfolio.follow(plan(problem, self._situation, wants_all))
            self._record()
            self._report(method)

    @property
    def _situation(self) -> PeriodicSituation:
        goals = (each and not self._optimal for each in (self._request.smallest, self._request.largest))
        return PeriodicSituation(self._covered, self._seed, self._pool.jobs, *goals)

    @property
    def _is_improving(self) -> bool:
        return self._request.optimises and not self._optimal

    @property
    def _is_below_the_bound(self) -> bool:
        return (self._problem.most_cells or self._least) < self._least

    def _report(self, method: PeriodicMethod | None) -> None:
        best = f"{len(self._answers):,} found" if self._answers else ""
        if self._best and not best:
            word = "largest" if self._request.largest else "smallest"
            best = f"{word} {counted(self._best[0].population, 'cell')}"
        if self._partial and not best:
            best = f"partial of {counted(int(self._partial.length), 'row')}"
        if method:
            self._pool.report(Progress(f"{method.doing} {method.label}", best=best))

    def tell_the_rest(self) -> None:
        """The best answer is told only once no better one will come."""
        if self._best:
            self._keep(self._best[0], None)

    def _keep(self, found: Found, row: Row | None) -> None:
        if found.id not in self._answers:
            self._rows += [row] if row else []
            self._answers[found.id] = found
            self._announce(found)

    def result(self) -> FindResult:
        answers = list(self._answers.values())
        status = Status.FOUND if answers else Status.NONE if self._complete else Status.UNKNOWN
        result = replace(self._result(status, answers), complete=self._complete, optimal=self._optimal)
        if status is Status.UNKNOWN:
            asked = self._problem, self._covered
            result = replace(result, ruled_out=largest_covered(*asked) + widest_empty(*asked))
        return replace(result, partial=self._partial.pattern()) if self._partial and not answers else result

    def _record(self, *, finished: bool = False) -> None:
        self._journal.record(
            {
                **self._portfolio.state(),
                "found": self._rows,
                "smallest": [self._best[1]] if self._best else [],
                "largest": self._best[0].population if self._best and self._request.largest else None,
                "optimal": self._optimal,
                "min_population": self._problem.min_population,
                "populations": (self._problem.population, self._problem.max_population),
                "covered": sorted(self._covered),
                "is_covered": self._is_covered,
                "partial": self._partial and self._partial.stored,
                "finished": finished,
            }
        )

    def _restore(self) -> None:
        if not (state := self._journal.resumed):
            return
        for best in restored(state["smallest"], self._problem, self._pool):
            self._best, self._optimal = best, state["optimal"]
        if self._optimal:
            self.tell_the_rest()
        for found, row in restored(state["found"], self._problem, self._pool):
            self._keep(found, row)
        population, max_population = state["populations"]
        least = state.get("min_population")
        self._problem = replace(
            self._problem, population=population, max_population=max_population, min_population=least
        )
        self._covered, self._is_covered = frozenset(state["covered"]), state["is_covered"]
        if partial := state.get("partial"):
            self._partial = Partial.restored(partial, self._problem)
