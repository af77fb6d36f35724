"""The library's `father`: first whether there is an ancestor, then whatever more was asked about them."""

from collections.abc import Callable, Iterable
from contextlib import closing
from dataclasses import replace
from typing import Any

import numpy as np

from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.search.fathers import counting, listing
from lifesearch.search.fathers.facts import Facts, verdict
from lifesearch.search.fathers.forced import forced_cells, forces_itself
from lifesearch.search.fathers.method import AncestorMethod, AncestorSituation
from lifesearch.search.fathers.plan import TO_MINIMISE, TO_THIN, plan
from lifesearch.search.fathers.problem import AncestorProblem, Shape
from lifesearch.search.fathers.result import AncestorRequest, Ancestry, Interrupted
from lifesearch.search.results import require_limit
from lifesearch.workers.checkpoint import Checkpoint, Journal, State, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.method import Plan, plan_for
from lifesearch.workers.pool import OutOfTime, Pool
from lifesearch.workers.portfolio import Portfolio, work_in

# Thinning is a fixed amount of work, so that a seed repeats. This only stops it on a huge target.
_LONGEST_THINNING_SECONDS = 10.0
# Where a lone cell dies, a margin that is 3 wider has more ancestors. In other rules no margin may have.
_FRUITLESS_WIDENINGS = 4


def father(
    target: Pattern | Patch,
    rule: Rule | str = LIFE,
    *,
    generations: int = 1,
    margin: int | None = None,
    box: Box | None = None,
    smallest: bool = False,
    max_population: int | None = None,
    limit: int | None = 1,
    count: bool = False,
    forced: bool = False,
    nearest: bool = False,
    checkpoint: Checkpoint | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    on_found: Callable[[tuple[Shape, ...]], None] | None = None,
    on_result: Callable[[Ancestry], None] | None = None,
) -> Ancestry:
    """Find what becomes the target after `generations`, or prove that nothing does.

    A Pattern stands alone on an empty grid; of a Patch only the defined cells must come out right. `margin`
    confines ancestors to `box` (default: the target's own) grown by that much. `limit` is how many to find,
    and None is all. With `smallest` or `max_population`, `limit`, `count` and `forced` cover only ancestors
    that small. `on_found` gets each ancestor as it comes, followed by the generations between, and
    `on_result` gets it as a result of its own. With either, the final result keeps only the first.
    """

    def tell(part: Ancestry) -> None:
        if on_found:
            on_found((*part.patterns, *part.chain))
        if on_result:
            on_result(part)

    problem = AncestorProblem(
        target, box or target.box, Rule.parse(rule), generations, margin, max_population
    )
    request = AncestorRequest(problem, smallest, limit, count, forced, nearest)
    return answer(request, budget, progress, checkpoint, tell if on_found or on_result else None)


def answer(
    request: AncestorRequest,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    checkpoint: Checkpoint | None = None,
    tell: Callable[[Ancestry], None] | None = None,
) -> Ancestry:
    problem = request.problem
    require_limit(request.limit)
    if request.count_them or request.forced or request.limit != 1 or problem.max_population is not None:
        bounded = replace(problem, margin=request.first_margin or 0) if problem.is_endless else problem
        bounded.spacetime().require_formula()
    options = {
        "target": fingerprint(problem.target),
        "box": problem.box,
        "rule": str(problem.rule),
        "generations": problem.generations,
        "margin": problem.margin,
        "max population": problem.max_population,
        "constraints": fingerprint(problem.more_constraints) if problem.more_constraints else None,
        "smallest": request.smallest,
        "limit": request.limit,
        "count": request.count_them,
        "forced": request.forced,
        "nearest": request.nearest,
        "seed": budget.seed,
    }
    with Journal(checkpoint, "father", options, _work_in) as journal, open_pool(budget, progress) as pool:
        search = _AncestorSearch(request, pool, journal, budget.seed, tell)
        try:
            search.run()
        except OutOfTime:
            pass
        except KeyboardInterrupt:
            raise Interrupted(search.result()) from None
    return search.result()


def _work_in(state: State) -> tuple[float, ...]:
    """Any ancestor counts for more than any number of guesses, and a thinner one for more still."""
    thinness = 1 / (1 + len(state["found"][0])) if state["found"] else 0
    return state.get("finished", False), thinness, *work_in(state)


class _AncestorSearch:
    """The limit on population is left out of `_problem` until an ancestor has been thinned down to it."""

    def __init__(
        self,
        request: AncestorRequest,
        pool: Pool,
        journal: Journal,
        seed: int,
        tell: Callable[[Ancestry], None] | None,
    ) -> None:
        self._request, self._pool, self._journal, self._seed, self._tell = request, pool, journal, seed, tell
        self._problem = replace(request.problem, max_population=None)
        self._facts = self._resumed_facts()
        self._patterns: list[Shape] = []
        self._chain: tuple[Shape, ...] = ()
        self._listed = 0
        # Fields of the result, filled in as they are settled.
        self._answers: dict[str, Any] = {}

    def run(self) -> None:
        request = self._request
        self._settle(self._problem, request.nearest)
        if self._facts.ancestor:
            self._choose_margin()
            if not (request.smallest or self._journal.resumed.get("finished")):
                self._thin()
            if request.smallest or request.problem.max_population is not None:
                self._minimise()
            if self._status is Status.FOUND:
                self._survey()
        self._answers["complete"] = self._status is not Status.UNKNOWN
        self._record({"methods": {}, "finished": True})

    @property
    def _status(self) -> Status:
        return verdict(self._facts, bool(self._problem.constraints), self._request.problem.max_population)

    @property
    def _best(self) -> Pattern:
        assert self._facts.ancestor is not None
        return self._facts.ancestor

    def _settle(self, problem: AncestorProblem, nearest: bool, facts: Facts | None = None) -> Facts:
        """Run the plan to its end. With no `facts` it adds to the search's own, which outlive a timeout."""
        is_own, facts = facts is None, facts or self._facts
        portfolio = self._portfolio(plan(problem, self._situation(facts), nearest))
        self._pool.report(_progress(problem, facts))
        with closing(portfolio.events()) as events:
            for method, event in events:
                facts = facts.after(method.name, event)
                portfolio.follow(plan(problem, self._situation(facts), nearest))
                self._pool.report(_progress(problem, facts))
                if is_own:
                    self._facts = facts
                    self._record(portfolio.state(only_heuristics=True))
                if not (portfolio.methods or facts.ancestor):
                    break
        return facts

    def _choose_margin(self) -> None:
        """If the request needs a margin and has none: the least, from its first, that holds an ancestor."""
        margin = self._request.first_margin
        if margin is None or not self._problem.is_endless:
            return
        while not (problem := replace(self._problem, margin=margin)).is_answered_by(self._best):
            if ancestor := self._settle(problem, False, Facts()).ancestor:
                self._facts = replace(self._facts, ancestor=ancestor)
                break
            margin += 1
        self._problem = problem

    def _thin(self) -> None:
        self._pool.report(Progress("thinning"))
        self._improve(TO_THIN, lambda: False, _LONGEST_THINNING_SECONDS)

    def _minimise(self) -> None:
        """Close in from both sides, until the ancestor is small enough or none can be."""
        smallest, most = self._request.smallest, self._request.problem.max_population

        def is_over() -> bool:
            cells, least = self._best.population, self._facts.lower_bound or 0
            self._pool.report(Progress("thinning", best=f"best {counted(cells, 'cell')}, at least {least:,}"))
            return self._status is Status.NONE_IN_BOUNDS or cells <= (least if smallest else most or 0)

        self._facts = replace(self._facts, lower_bound=0)
        if not is_over():
            self._improve(TO_MINIMISE, is_over)
        if self._status is Status.FOUND:
            self._problem = replace(self._problem, max_population=self._best.population if smallest else most)

    def _improve(
        self, methods: Iterable[type[AncestorMethod]], is_over: Callable[[], bool], seconds: float = 0
    ) -> None:
        portfolio = self._portfolio(plan_for(methods, self._problem, self._situation(self._facts)))
        with closing(portfolio.events(seconds)) as events:
            for method, event in events:
                self._facts = self._facts.after(method.name, event)
                self._record(portfolio.state(only_heuristics=True))
                if is_over():
                    return

    def _survey(self) -> None:
        request, pool, problem = self._request, self._pool, self._problem
        if request.forced:
            pool.report(Progress("finding the forced cells"))
            patch = pool.call(forced_cells, problem)
            self._answers |= {"forced": patch, "forces_itself": forces_itself(problem, patch)}
        if request.count_them:
            self._answers["count"] = pool.call(counting.count, problem)
        if request.limit == 1:
            return
        may_widen = request.limit is not None and request.problem.is_endless
        may_widen &= problem.max_population is None and not (request.count_them or request.forced)
        beyond, listed, fruitless = None, 0, 0
        while self._list(beyond):
            listed, fruitless = self._listed, 0 if self._listed > listed else fruitless + 1
            if not may_widen or fruitless == _FRUITLESS_WIDENINGS:
                self._answers["count"] = self._listed
                return
            beyond = self._problem.region
            self._problem = replace(self._problem, margin=(self._problem.margin or 0) + 1)

    def _list(self, beyond: Box | None) -> bool:
        """Pass on ancestors up to the limit. Return whether they ran out first."""
        job = self._pool.start(listing.ancestors, self._problem, self._best, beyond)
        for message in self._pool.messages():
            if not message.final:
                self._keep(message.value)
                self._pool.report(Progress("listing", self._listed, self._request.limit, "found"))
            if self._listed == self._request.limit:
                self._pool.cancel(job)
                return False
        return True

    def _keep(self, shapes: tuple[Shape, ...]) -> None:
        self._listed += 1
        if self._listed == 1:
            self._chain = shapes[1:]
        if self._listed == 1 or not self._tell:
            self._patterns.append(shapes[0])
        if self._tell:
            self._tell(self._ancestry(Status.FOUND, patterns=shapes[:1], chain=shapes[1:]))

    def result(self) -> Ancestry:
        facts, status, answers = self._facts, self._status, self._answers
        if status is Status.FOUND and not self._listed:
            most = self._request.problem.max_population
            self._keep(replace(self._problem, max_population=most).checked(self._best))
        elif facts.nearest and not facts.ancestor:
            shapes = self._problem.checked(*facts.nearest)
            self._patterns, self._chain, answers["distance"] = [shapes[0]], shapes[1:], facts.nearest[1]
        if self._request.count_them and status not in (Status.FOUND, Status.UNKNOWN):
            answers["count"] = 0
        return self._ancestry(
            status,
            patterns=tuple(self._patterns),
            chain=self._chain,
            lower_bound=facts.lower_bound,
            optimal=bool(facts.ancestor and facts.ancestor.population == facts.lower_bound),
            has_father=False if status is Status.GARDEN_OF_EDEN else facts.has_father or None,
            witness=facts.refutation and facts.refutation.witness,
            **answers,
        )

    def _ancestry(self, status: Status, **fields: Any) -> Ancestry:
        return Ancestry(
            status=status,
            margin=self._problem.margin,
            rule=self._problem.rule,
            seconds=self._pool.deadline.elapsed,
            _request=self._request,
            **fields,
        )

    def _situation(self, facts: Facts) -> AncestorSituation:
        return AncestorSituation(facts, self._seed, self._pool.jobs)

    def _portfolio(self, plan: Plan) -> Portfolio:
        return Portfolio(self._pool, plan, saved=self._journal.resumed)

    def _record(self, state: State) -> None:
        """A checkpoint keeps the patterns, which can be checked again, and no refutation, which cannot."""
        ancestor, nearest = self._facts.ancestor, self._facts.nearest
        found = [ancestor.cells.tolist()] if ancestor else []
        self._journal.record({**state, "found": found, "nearest": nearest and nearest[0].cells.tolist()})

    def _resumed_facts(self) -> Facts:
        problem, state = self._problem, self._journal.resumed
        if state.get("found"):
            if not problem.is_answered_by(ancestor := Pattern(np.array(state["found"][0]))):
                raise CheckError("the checkpoint's ancestor is wrong; remove it to start afresh")
            return Facts(ancestor=ancestor, has_father=True)
        if state.get("nearest") is None:
            return Facts()
        nearest = Pattern(np.array(state["nearest"]))
        return Facts(nearest=(nearest, problem.misses(problem.history(nearest)[-1])))


def _progress(problem: AncestorProblem, facts: Facts) -> Progress:
    if facts.none_in_bounds:
        stage = "none within the margin; testing for any at all"
        return Progress(stage if problem.constraints else "checking that there is no ancestor")
    if facts.cases and not facts.case_is_open:
        return Progress("trying every case, since the fathers agree on most cells")
    best = [f"reached {facts.reached} of {problem.generations} generations"] if facts.reached else []
    best += [f"the nearest has {counted(facts.nearest[1], 'cell')} wrong"] if facts.nearest else []
    return Progress(
        "looking for a father" if problem.generations == 1 else "looking back", best=", ".join(best)
    )
