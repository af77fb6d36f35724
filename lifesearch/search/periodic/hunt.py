"""A search for oscillators of many periods at once, which keeps the smallest that it sees of each."""

from contextlib import closing
from dataclasses import replace
from typing import Any

from lifesearch.core.budget import Progress
from lifesearch.core.status import Status
from lifesearch.core.text import counted, spans
from lifesearch.search import tuning
from lifesearch.search.periodic.hasslers.method import Hasslers
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.plan import plan
from lifesearch.search.periodic.result import FindResult
from lifesearch.search.periodic.running import RunningSearch
from lifesearch.search.periodic.stored import Row, restored, row_of
from lifesearch.workers.checkpoint import State
from lifesearch.workers.method import Candidate, Plan, Share
from lifesearch.workers.portfolio import work_in


class Hunt(RunningSearch):
    """Hasslers look for every period. The other methods take the shortest few that are still open."""

    def __init__(self, *arguments: Any) -> None:
        super().__init__(*arguments)
        self._smallest: dict[int, tuple[Found, Row]] = {}
        self._covered: dict[int, frozenset[str]] = {}
        self._ruled_out: set[int] = set()

    @staticmethod
    def work_in(state: State) -> tuple[float, ...]:
        """The periods and the covered boxes count for most, since their tallies are gone."""
        boxes = sum(len(labels) for _, labels in state["covered"])
        return state["finished"], len(state["found"]), boxes, *work_in(state)

    def run(self) -> None:
        self._restore()
        portfolio = self._portfolio
        self._replan()
        self._report()
        with closing(portfolio.events()) as events:
            for method, event in events:
                period = method.problem.steps
                if isinstance(event, Candidate):
                    self._keep(event.value)
                    continue
                if method.is_complete and portfolio.is_finished(method):
                    self._covered[period] = self._covered.get(period, frozenset()) | {method.label}
                    self._ruled_out |= {period} if method.completes_the_search else set()
                    self._replan()
                self._record()
                self._report()
                if not self._open:
                    break
        self._record(finished=True)

    @property
    def _open(self) -> list[int]:
        if len(self._smallest) == self._request.limit:
            return []
        return sorted(
            set(self._request.periods).difference(self._request.known, self._smallest, self._ruled_out)
        )

    def _keep(self, found: Found) -> None:
        period = found.classification.period or 0
        if period in self._smallest:
            if found.population < self._smallest[period][0].population:
                self._smallest[period] = found, row_of(found, self._request.problem)
        elif period in self._open:
            self._smallest[period] = found, row_of(found, self._request.problem)
            self._replan()

    def _replan(self) -> None:
        problem, periods = self._request.problem, self._open
        is_possible = periods and Hasslers.accepts(problem)
        hasslers = Hasslers.of_periods(problem, self._request.periods, self._seed) if is_possible else ()
        offers: Plan = [(each, Share(tuning.HASSLERS_IN_A_HUNT)) for each in hasslers]
        for period in periods[: tuning.OPEN_PERIODS]:
            situation = PeriodicSituation(self._covered.get(period, frozenset()), self._seed, self._pool.jobs)
            weight = (tuning.LONGEST_IN_A_BOX / period) ** tuning.BOXES_FALL_OFF
            offers += [
                (replace(method, prefix=f"period {period}, "), Share(share.weight * weight))
                for method, share in plan(replace(problem, period=period), situation, wants_all=False)
                if not isinstance(method, Hasslers)
            ]
        self._portfolio.follow(offers)

    def _report(self) -> None:
        best = f"{counted(len(self._smallest), 'period')}: {spans(sorted(self._smallest))}"
        self._pool.report(Progress("hunting for oscillators", best=best if self._smallest else ""))

    def tell_the_rest(self) -> None:
        """Answers are told at the end, since until then a smaller one may come."""
        for found in self._answers:
            self._announce(found)

    @property
    def _answers(self) -> list[Found]:
        return [self._smallest[period][0] for period in sorted(self._smallest)]

    def result(self) -> FindResult:
        is_none = self._ruled_out >= set(self._request.periods)
        status = Status.FOUND if self._smallest else Status.NONE if is_none else Status.UNKNOWN
        result = self._result(status, self._answers)
        lacking = sorted(self._ruled_out - set(self._smallest))
        return replace(result, complete=status is Status.NONE, periods_ruled_out=tuple(lacking))

    def _record(self, *, finished: bool = False) -> None:
        self._journal.record(
            {
                **self._portfolio.state(),
                "found": [(period, row) for period, (_, row) in self._smallest.items()],
                "covered": [(period, sorted(labels)) for period, labels in self._covered.items()],
                "ruled_out": sorted(self._ruled_out),
                "finished": finished,
            }
        )

    def _restore(self) -> None:
        if state := self._journal.resumed:
            for period, row in state["found"]:
                (self._smallest[period],) = restored(
                    [row], replace(self._request.problem, period=period), self._pool
                )
            self._covered = {period: frozenset(labels) for period, labels in state["covered"]}
            self._ruled_out = set(state["ruled_out"])
