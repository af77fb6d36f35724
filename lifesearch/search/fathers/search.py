"""The library's `father`: first whether there is an ancestor, then whatever more was asked about them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.search.fathers import counting, listing
from lifesearch.search.fathers.forced import forced_cells, forces_itself
from lifesearch.search.fathers.question import Question, Shape
from lifesearch.search.fathers.race import Findings, Race
from lifesearch.search.fathers.result import Ancestry, Interrupted
from lifesearch.search.fathers.thinning import bound, keep_thinning, thin
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime, Pool

OnFound = Callable[[tuple[Shape, ...]], None]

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
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    on_found: OnFound | None = None,
) -> Ancestry:
    """Find what becomes the target after `generations`, or prove that nothing does.

    A Pattern stands alone on an empty grid; of a Patch only the defined cells must come out right. `margin`
    confines ancestors to `box` (default: the target's own) grown by that much. `limit` is how many to find,
    and None is all. With `smallest` or `max_population`, `limit`, `count` and `forced` cover only ancestors
    that small. `on_found` gets each ancestor as it comes, followed by the generations between; the result
    then keeps only the first.
    """
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    if max_population is not None and max_population < 0:
        raise InputError(f"the population must be at least 0, not {max_population}")
    question = Question(target, box or target.box, Rule.parse(rule), generations, margin)
    sized = smallest or max_population is not None
    # Infinitely many ancestors differ only in far cells that die, so these questions need a margin.
    first_margin = generations + sized if sized or count or limit != 1 else None
    if count or forced or limit != 1 or max_population is not None:
        bounded = replace(question, margin=first_margin or 0) if question.is_endless else question
        bounded.puzzle().require_formula()
    with open_pool(budget, progress) as pool:
        search = _Search(pool, question, budget.seed, on_found)
        try:
            if search.settle(first_margin, nearest):
                if not smallest:
                    search.thin()
                if not sized or search.shrink(smallest, max_population):
                    search.survey(limit, count, forced)
            search.answers["complete"] = search.findings.status is not Status.UNKNOWN
        except OutOfTime:
            pass
        except KeyboardInterrupt:
            raise Interrupted(search.result(max_population, count)) from None
    return search.result(max_population, count)


class _Search:
    def __init__(self, pool: Pool, question: Question, seed: int, on_found: OnFound | None) -> None:
        self._pool, self._question, self._seed, self._on_found = pool, question, seed, on_found
        self._max_population: int | None = None
        self._patterns: list[Shape] = []
        self._chain: tuple[Shape, ...] = ()
        self._listed = 0
        self._margin_was_chosen = False
        self.findings = Findings()
        # Fields of the result, filled in as they are settled.
        self.answers: dict[str, Any] = {}

    @property
    def _best(self) -> Pattern:
        assert self.findings.ancestor is not None
        return self.findings.ancestor

    def settle(self, first_margin: int | None, nearest: bool) -> bool:
        """Whether there is an ancestor. A margin, if needed, is the least from `first_margin` with one."""
        Race(self._pool, self._question, self._seed, self.findings, nearest).run()
        if self.findings.status is not Status.FOUND:
            return False
        if first_margin is not None and self._question.is_endless:
            question = replace(self._question, margin=first_margin)
            while question.strays(question.history(self._best)):
                Race(self._pool, question, self._seed, within := Findings(), False).run()
                if within.ancestor is not None:
                    self.findings.ancestor = within.ancestor
                else:
                    question = replace(question, margin=(first_margin := first_margin + 1))
            self._question, self._margin_was_chosen = question, True
        return True

    def thin(self) -> None:
        self._pool.report(Progress("thinning"))
        job = self._pool.start(thin, self._question, self._best, self._seed)
        for event in self._pool.messages(_LONGEST_THINNING_SECONDS):
            self._offer(event.value)
        self._pool.cancel(job)

    def shrink(self, smallest: bool, max_population: int | None) -> bool:
        """Close in from both sides. Return whether an ancestor is small enough."""
        pool, question, lowest = self._pool, self._question, 0
        pool.start(bound, question)
        for stream in range(max(pool.jobs - 1, 1)):
            pool.start(keep_thinning, question, self._best, self._seed, stream)
        events = pool.messages()
        while True:
            population = self._best.population
            self.answers |= {"lower_bound": lowest, "optimal": lowest == population}
            if max_population is not None and lowest > max_population:
                self.findings.status = Status.NONE_IN_BOUNDS
                break
            if population <= (lowest if smallest or max_population is None else max_population):
                break
            pool.report(Progress("thinning", best=f"best {counted(population, 'cell')}, at least {lowest:,}"))
            found = next(events).value
            lowest = found if isinstance(found, int) else lowest
            self._offer(found)
        pool.cancel(*pool.running)
        self._max_population = population if smallest else max_population
        return self.findings.status is Status.FOUND

    def survey(self, limit: int | None, count: bool, forced: bool) -> None:
        pool, question = self._pool, self._question
        if forced:
            pool.report(Progress("finding the forced cells"))
            patch = pool.call(forced_cells, question, self._max_population)
            self.answers |= {"forced": patch, "forces_itself": forces_itself(question, patch)}
        if count:
            self.answers["count"] = pool.call(counting.count, question, self._max_population)
        if limit == 1:
            return
        may_widen = limit is not None and self._margin_was_chosen
        may_widen &= self._max_population is None and not (count or forced)
        beyond, listed, fruitless = None, 0, 0
        while self._list(limit, beyond):
            listed, fruitless = self._listed, 0 if self._listed > listed else fruitless + 1
            if not may_widen or fruitless == _FRUITLESS_WIDENINGS:
                self.answers["count"] = self._listed
                return
            beyond = self._question.region
            self._question = replace(self._question, margin=(self._question.margin or 0) + 1)

    def _list(self, limit: int | None, beyond: Box | None) -> bool:
        """Pass on ancestors up to the limit. Return whether they ran out first."""
        job = self._pool.start(listing.ancestors, self._question, self._max_population, self._best, beyond)
        for event in self._pool.messages():
            if not event.final:
                self._keep(event.value)
                self._pool.report(Progress("listing", self._listed, limit, "found"))
            if self._listed == limit:
                self._pool.cancel(job)
                return False
        return True

    def _offer(self, found: object) -> None:
        if isinstance(found, Pattern) and found.population <= self._best.population:
            self.findings.ancestor = found

    def _keep(self, shapes: tuple[Shape, ...]) -> None:
        self._listed += 1
        if self._listed == 1:
            self._chain = shapes[1:]
        if self._listed == 1 or not self._on_found:
            self._patterns.append(shapes[0])
        if self._on_found:
            self._on_found(shapes)

    def result(self, max_population: int | None, count: bool) -> Ancestry:
        findings, question, answers = self.findings, self._question, self.answers
        status = findings.status
        if status is Status.FOUND and max_population is not None and self._best.population > max_population:
            status = Status.UNKNOWN
        if status is Status.FOUND and not self._listed:
            self._keep(question.checked(self._best, max_population=max_population))
        elif findings.nearest and findings.ancestor is None:
            shapes = question.checked(*findings.nearest)
            self._patterns, self._chain, answers["distance"] = [shapes[0]], shapes[1:], findings.nearest[1]
        if count and status not in (Status.FOUND, Status.UNKNOWN):
            answers["count"] = 0
        return Ancestry(
            status=status,
            patterns=tuple(self._patterns),
            chain=self._chain,
            margin=question.margin,
            has_father=findings.has_father,
            witness=findings.witness,
            **answers,
        )
