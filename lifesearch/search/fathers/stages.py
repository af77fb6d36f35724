"""The stages of a search: first whether there is an ancestor, then whatever more was asked about them."""

import math
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from dataclasses import replace
from typing import Any

import numpy as np

from lifesearch.core.budget import Progress
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.sat.sites import TooLarge
from lifesearch.search import tuning
from lifesearch.search.fathers import counting, listing
from lifesearch.search.fathers.facts import Facts, verdict
from lifesearch.search.fathers.forced import forced_cells, forces_itself, self_forcing_part
from lifesearch.search.fathers.method import RIGIDITY, AncestorMethod, AncestorSituation
from lifesearch.search.fathers.natural import Natural
from lifesearch.search.fathers.plan import TO_BETTER, TO_MINIMISE, TO_THIN, TO_VARY, plan
from lifesearch.search.fathers.problem import AncestorProblem, Shape
from lifesearch.search.fathers.recurrence import Recurrence
from lifesearch.search.fathers.result import AncestorRequest, Ancestry
from lifesearch.search.fathers.trivial import is_trivial, without_sparks
from lifesearch.search.fathers.variety import ListAll, Variety, count_if_fewer
from lifesearch.workers.checkpoint import Journal, State
from lifesearch.workers.method import Candidate, Covered, Plan, plan_for
from lifesearch.workers.pool import Pool
from lifesearch.workers.portfolio import Portfolio

# Thinning is a fixed amount of work, so that a seed repeats. This only stops it on a huge target.
_LONGEST_THINNING_SECONDS = 10.0
# The attempts in a row that add nothing to a list, after which the solver goes through every ancestor.
_FRUITLESS_ATTEMPTS = 3


class AncestorSearch:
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
                self._thin(self._problem)
                if not (request.is_about_all or self._problem.nontrivial):
                    self._avoid_trivial()
            if request.smallest or request.problem.max_population is not None:
                self._minimise()
            if self._status is Status.FOUND:
                self._survey()
        self._answers["complete"] = self._status is not Status.UNKNOWN or self._has_given_way
        self._record({"methods": {}, "finished": True})

    @property
    def _has_given_way(self) -> bool:
        return self._status is Status.UNKNOWN and self._is_near and not self._request.nearest

    @property
    def _is_near(self) -> bool:
        facts = self._facts
        return not facts.ancestor and bool(facts.nearest and facts.nearest[1] <= self._request.tolerance)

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
        if self._has_given_way:
            return facts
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
                if not (portfolio.methods or facts.ancestor) or self._has_given_way:
                    break
        return facts

    def _choose_margin(self) -> None:
        """If the request needs a margin and has none: the least, from its first, that holds an ancestor."""
        margin = self._request.least_margin
        if not (self._request.needs_margin and self._problem.is_endless):
            return
        while not (problem := replace(self._problem, margin=margin)).is_answered_by(self._best):
            if ancestor := self._settle(problem, False, Facts()).ancestor:
                self._facts = replace(self._facts, ancestor=ancestor)
                break
            margin += 1
        self._problem = problem

    def _thin(self, problem: AncestorProblem) -> None:
        # Those that look natural are thin already, and thinning would scatter them.
        if self._facts.finder not in (Natural.name, Recurrence.name):
            self._pool.report(Progress("thinning"))
            self._improve(TO_THIN, problem, lambda: False, _LONGEST_THINNING_SECONDS)

    def _avoid_trivial(self) -> None:
        """Drop the idle sparks. If the ancestor is trivial even then, look for another for a few seconds."""
        # A wrong ancestor must be reported, and not just replaced.
        self._problem.checked(self._best)
        self._facts = replace(self._facts, ancestor=without_sparks(self._problem, self._best))
        problem = replace(self._problem, nontrivial=True)
        if problem.is_plainly_impossible or not is_trivial(self._problem, self._best):
            return
        self._pool.report(Progress("looking for a non-trivial ancestor"))
        # There is a father, so nothing waits for the test for rigidity.
        facts = Facts(tried=frozenset([RIGIDITY]))
        portfolio = Portfolio(self._pool, plan_for(TO_BETTER, problem, self._situation(facts)))
        with suppress(TooLarge), closing(portfolio.events(tuning.NONTRIVIAL_SECONDS)) as events:
            for method, event in events:
                facts = facts.after(method.name, event)
                if facts.ancestor or facts.none_in_bounds:
                    break
                portfolio.follow(plan_for(TO_BETTER, problem, self._situation(facts)))
        if facts.ancestor:
            before, most = self._facts, self._request.problem.max_population
            self._facts = replace(before, ancestor=facts.ancestor, finder=facts.finder)
            self._thin(problem)
            if most is not None and self._best.population > most:
                self._facts = before

    def _minimise(self) -> None:
        """Close in from both sides, until the ancestor is small enough or none can be."""
        smallest, most = self._request.smallest, self._request.problem.max_population

        def is_over() -> bool:
            cells, least = self._best.population, self._facts.lower_bound or 0
            self._pool.report(Progress("thinning", best=f"best {counted(cells, 'cell')}, at least {least:,}"))
            return self._status is Status.NONE_IN_BOUNDS or cells <= (least if smallest else most or 0)

        self._facts = replace(self._facts, lower_bound=0)
        if not is_over():
            self._improve(TO_MINIMISE, self._problem, is_over)
        if self._status is Status.FOUND:
            self._problem = replace(self._problem, max_population=self._best.population if smallest else most)

    def _improve(
        self,
        methods: Iterable[type[AncestorMethod]],
        problem: AncestorProblem,
        is_over: Callable[[], bool],
        seconds: float = 0,
    ) -> None:
        portfolio = self._portfolio(plan_for(methods, problem, self._situation(self._facts)))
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
        if request.limit != 1:
            (self._list_all if request.is_about_all else self._list_different)()
        if request.forced:
            pool.report(Progress("finding the part that forces itself"))
            self._answers["self_forcing"] = pool.call(self_forcing_part, problem, self._answers["forced"])

    def _list_all(self) -> None:
        """Pass on ancestors up to the limit."""
        request, problem = self._request, self._problem
        may_widen = request.limit is not None and request.problem.is_endless
        may_widen &= problem.max_population is None and not (request.count_them or request.forced)
        job = self._pool.start(listing.ever_wider, problem, self._best, may_widen)
        for message in self._pool.messages():
            if not message.final:
                margin, shapes = message.value
                if margin != self._problem.margin:
                    self._problem = replace(problem, margin=margin)
                if self._is_last(shapes):
                    self._pool.cancel(job)
                    return
        self._answers["count"] = self._listed

    def _list_different(self) -> None:
        """Pass on ancestors that really differ, up to the limit. If the first is non-trivial, all are."""
        problem = replace(self._problem, nontrivial=not is_trivial(self._problem, self._best))
        variety, fruitless = Variety(problem), 0

        def planned() -> Plan:
            patience = math.inf if fruitless < _FRUITLESS_ATTEMPTS else 0
            situation = AncestorSituation(Facts(), self._seed, self._pool.jobs, True, patience=patience)
            return plan_for(TO_VARY, problem, situation)

        variety.is_new(self._best)
        self._is_last(problem.checked(self._best))
        portfolio = Portfolio(self._pool, planned())
        with closing(portfolio.events()) as events:
            for method, event in events:
                if isinstance(event, Candidate) and variety.is_new(event.value):
                    fruitless = -1
                    if self._is_last(problem.checked(event.value)):
                        return
                elif isinstance(event, Covered):
                    if isinstance(method, ListAll):
                        if problem.is_endless:
                            self._problem = replace(self._problem, margin=event.count)
                        break
                    fruitless += 1
                    portfolio.follow(planned())
        self._answers["count"] = self._pool.call(count_if_fewer, self._problem, self._request.limit)

    def _is_last(self, shapes: tuple[Shape, ...]) -> bool:
        """Add an ancestor to the list, and say whether that fills it."""
        self._keep(shapes)
        self._pool.report(Progress("listing", self._listed, self._request.limit, "found"))
        return self._listed == self._request.limit

    def _keep(self, shapes: tuple[Shape, ...], **fields: Any) -> None:
        self._listed += 1
        if self._listed == 1:
            self._chain = shapes[1:]
        if self._listed == 1 or not self._tell:
            self._patterns.append(shapes[0])
        if self._tell:
            self._tell(self._ancestry(Status.FOUND, patterns=shapes[:1], chain=shapes[1:], **fields))

    def result(self) -> Ancestry:
        facts, status, answers = self._facts, self._status, self._answers
        if status is Status.FOUND and not self._listed:
            most = self._request.problem.max_population
            self._keep(replace(self._problem, max_population=most).checked(self._best))
        elif facts.nearest and self._has_given_way:
            pattern, distance = facts.nearest
            status, made = Status.FOUND, self._problem.descendant(pattern)
            pattern = without_sparks(replace(self._problem, target=made), pattern)
            answers |= {"distance": distance, "gave_way": made}
            self._keep(self._problem.checked(pattern, distance), distance=distance, gave_way=made)
        elif facts.nearest and self._is_near:
            pattern, answers["distance"] = facts.nearest
            shapes = self._problem.checked(pattern, answers["distance"])
            self._patterns, self._chain = [shapes[0]], shapes[1:]
        if self._request.forced and facts.refutation:
            # All of no ancestors would hold anything, but that forces nothing.
            answers |= {"forces_itself": False, "self_forcing": Patch(np.zeros((0, 0), int))}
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
        request, deadline = self._request, self._pool.deadline
        patience = min(tuning.GIVE_WAY_DELAY, (deadline.elapsed + deadline.remaining) * tuning.GIVE_WAY_SHARE)
        patience = tuning.NEAREST_DELAY if request.nearest else patience
        return AncestorSituation(
            facts, self._seed, self._pool.jobs, tolerance=request.tolerance, patience=patience
        )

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
        stage = "none within the bounds; testing for any at all"
        return Progress(stage if problem.constraints else "checking that there is no ancestor")
    if facts.cases and not facts.case_is_open:
        return Progress("trying every case, since the fathers agree on most cells")
    best = [f"reached {facts.reached} of {problem.generations} generations"] if facts.reached else []
    best += [f"the nearest has {counted(facts.nearest[1], 'cell')} wrong"] if facts.nearest else []
    return Progress(
        "looking for a father" if problem.generations == 1 else "looking back", best=", ".join(best)
    )
