"""The library's `find_stator`. The smallest stator is the smallest completion of the rotor's template."""

from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import replace

import numpy as np

from lifesearch.core.arguments import Given
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, Deadline, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.periodic.result import FindResult, PeriodicRequest
from lifesearch.search.periodic.search import answer
from lifesearch.search.results import require_limit
from lifesearch.search.stators.judge import Checked, checked, id_of
from lifesearch.search.stators.listing import ListStators
from lifesearch.search.stators.problem import StatorProblem, problem_of
from lifesearch.search.stators.result import StatorResult
from lifesearch.workers.checkpoint import Checkpoint, Journal, State, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.method import Candidate, Share
from lifesearch.workers.pool import OutOfTime, Pool
from lifesearch.workers.portfolio import Portfolio

_RESTORED_A_TASK = 64


def find_stator(
    oscillator: Pattern | Given,
    rule: Rule | str = LIFE,
    *,
    margin: int | None = None,
    size: str | int | tuple[int, int] | None = None,
    symmetry: str | None = None,
    max_population: int | None = None,
    smallest: bool = False,
    exhaustive: bool = False,
    limit: int | None = None,
    checkpoint: Checkpoint | None = None,
    on_result: Callable[[StatorResult], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> StatorResult:
    """Keep the cells of an oscillator that change, and find other still cells round them, with none to spare.

    The box is the oscillator's own, grown by `margin` (default: 4), or one of this `size` about its centre.
    Only under `smallest` may the answer be the given oscillator. `on_result` gets each answer as it comes.
    """
    assert isinstance(oscillator, Pattern)
    require_limit(limit)
    problem = problem_of(
        oscillator,
        Rule.parse(rule),
        margin=margin,
        size=size,
        symmetry=Symmetry.parse(symmetry or "C1"),
        max_population=max_population,
    )
    search = _StatorSearch(problem, limit or (None if exhaustive else 1), on_result)
    return (search.smallest if smallest else search.others)(budget, progress, checkpoint)


class _StatorSearch:
    def __init__(
        self, problem: StatorProblem, limit: int | None, tell: Callable[[StatorResult], None] | None
    ) -> None:
        self._problem, self._limit, self._tell, self._clock = problem, limit, tell, Deadline()
        self._answers: list[Checked] = []
        self._seen: set[str] = set()

    def smallest(
        self, budget: Budget, progress: OnProgress | None, checkpoint: Checkpoint | None
    ) -> StatorResult:
        problem, given = self._problem, self._problem.given

        def take(part: FindResult) -> None:
            pattern = part.patterns[0].shifted(problem.box.x, problem.box.y)
            # The given oscillator wins a tie, and a search that ran out of time may not have got that far.
            is_beaten = problem.allows_given and pattern.population - given.population >= (self._limit != 1)
            self._keep(checked(given if is_beaten else pattern, problem))

        most = min(problem.most_cells, problem.most_judged)
        request = PeriodicRequest(problem.as_template(most), True, self._limit)
        inner = answer(request, budget, progress, checkpoint, take)
        if not self._answers and problem.allows_given:
            self._keep(checked(given, problem))
        result = self._result(
            self._answers, complete=inner.complete and (inner.optimal or most == problem.most_cells)
        )
        result = replace(result, optimal=inner.optimal)
        # The checker's formula has a lower limit on its size than the search has.
        with suppress(InputError):
            result = replace(result, _claims=tuple(inner.claims))
        return result

    def others(
        self, budget: Budget, progress: OnProgress | None, checkpoint: Checkpoint | None
    ) -> StatorResult:
        problem, complete = self._problem, False
        if problem.allows_given:
            self._seen.add(id_of(problem.given, problem))
        options = {
            "rule": str(problem.rule),
            "oscillator": fingerprint(problem.given),
            "box": problem.box,
            "symmetry": problem.symmetry,
            "max population": problem.max_population,
            "limit": self._limit,
            "seed": budget.seed,
        }
        with (
            Journal(checkpoint, "stator", options, _work_in) as journal,
            open_pool(budget, progress) as pool,
            suppress(OutOfTime),
        ):
            complete = self._list(pool, journal, budget.seed)
        return self._result(self._answers, complete=complete)

    def _list(self, pool: Pool, journal: Journal, seed: int) -> bool:
        """Whether there is no other answer."""
        problem, rows = self._problem, list(journal.resumed.get("found", []))
        for each in pool.in_batches(_checked_again, rows, _RESTORED_A_TASK, problem):
            self._keep(each)
        if (complete := journal.resumed.get("complete", False)) or len(self._answers) == self._limit:
            return bool(complete)
        known = (*(each.pattern for each in self._answers), *[problem.given] * problem.allows_given)
        pool.report(Progress("solving"))
        with closing(Portfolio(pool, [(ListStators(problem, seed, known), Share())]).events()) as events:
            for _, event in events:
                if isinstance(event, Candidate) and self._keep(event.value):
                    rows.append(event.value.pattern.cells.ravel().tolist())
                    journal.record({"found": rows, "complete": False})
                    if len(rows) == self._limit:
                        return False
                    pool.report(Progress("solving", best=f"{len(rows):,} found"))
        journal.record({"found": rows, "complete": True})
        return True

    def _keep(self, found: Checked) -> bool:
        """Whether it is new."""
        if found.id in self._seen:
            return False
        self._seen.add(found.id)
        self._answers.append(found)
        if self._tell:
            self._tell(self._result([found], complete=False))
        return True

    def _result(self, answers: list[Checked], *, complete: bool) -> StatorResult:
        return StatorResult(
            Status.FOUND if answers else Status.NONE if complete else Status.UNKNOWN,
            tuple(each.pattern for each in answers),
            tuple(each.classification for each in answers),
            self._problem,
            complete,
            rule=self._problem.rule,
            seconds=self._clock.elapsed,
        )


def _work_in(state: State) -> tuple[float, ...]:
    return state["complete"], len(state["found"])


def _checked_again(rows: list[list[int]], problem: StatorProblem) -> Iterator[Checked]:
    return (checked(Pattern(np.array(each)), problem) for each in rows)
