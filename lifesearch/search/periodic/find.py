"""Still lifes, oscillators and spaceships to order, and completions of templates."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from os import PathLike
from pathlib import Path

from lifesearch.analysis.results import Classification
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.formats.lls import Template, template_in
from lifesearch.formats.reading import contents
from lifesearch.search.periodic.goal import Goal
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.plan import box_in_words
from lifesearch.search.periodic.race import Race
from lifesearch.search.periodic.request import goal_of
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime, Pool


@dataclass(frozen=True)
class FindResult:
    """`complete`: there is no other answer. `optimal`: there is none with fewer cells.

    With no answer, `ruled_out` names the narrower boxes that were shown to hold none, such as `9x9 C2`.
    """

    status: Status
    patterns: tuple[Pattern, ...]
    classifications: tuple[Classification, ...]
    complete: bool
    optimal: bool
    ruled_out: tuple[str, ...]


def find(
    what: str | Patch | PathLike[str],
    rule: Rule | str | None = None,
    *,
    size: str | int | tuple[int, int] | None = None,
    period: int | None = None,
    shift: str | tuple[int, int] | None = None,
    speed: str | None = None,
    symmetry: str | None = None,
    glide: bool = False,
    population: int | None = None,
    max_population: int | None = None,
    smallest: bool = False,
    exhaustive: bool = False,
    limit: int | None = None,
    on_found: Callable[[Pattern], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> FindResult:
    """Find a `"still-life"`, `"oscillator"` or `"spaceship"`, or complete a template (a Patch or a Path).

    The box holds every phase; with no `size` it grows. The rule is by default the file's, or Life.
    """
    wanted: str | Template
    chosen = LIFE if rule is None else Rule.parse(rule)
    if isinstance(what, PathLike):
        wanted, chosen = template_in(contents(Path(what)), str(what), rule)
    else:
        wanted = Template.from_patch(what) if isinstance(what, Patch) else what
    goal = goal_of(
        wanted,
        chosen,
        size=size,
        period=period,
        shift=shift,
        speed=speed,
        symmetry=symmetry,
        glide=glide,
        population=population,
        max_population=max_population,
    )
    search = Search(goal, smallest, exhaustive, limit)
    return search.run(budget, progress, lambda found: on_found(found.pattern) if on_found else None)


class Search:
    """One goal's answers: the first, the smallest, several or all."""

    def __init__(self, goal: Goal, smallest: bool, exhaustive: bool, limit: int | None) -> None:
        if limit is not None and limit < 1:
            raise InputError(f"the limit must be at least 1, not {limit}")
        if exhaustive and not (goal.size or goal.most_cells or smallest or limit):
            raise InputError("--all would never end: add --size, --population, --max-population or --limit")
        self._goal, self._smallest = goal, smallest
        self._limit = limit or (None if exhaustive else 1)
        self._answers: dict[str, Found] = {}
        self._best: Found | None = None
        self._race: Race | None = None
        self._optimal = self._complete = False

    def run(
        self, budget: Budget, progress: OnProgress | None, on_found: Callable[[Found], None]
    ) -> FindResult:
        try:
            with suppress(OutOfTime), open_pool(budget, progress) as pool:
                if self._smallest:
                    self._descend(pool, budget.seed)
                if not self._smallest or (self._best and self._optimal and self._limit != 1):
                    self._list(pool, budget.seed, on_found)
        finally:
            # Ctrl-C must not lose the best so far.
            if self._best:
                self._keep(self._best, on_found)
        answers = self._answers.values()
        is_open = not answers and not self._complete
        return FindResult(
            Status.FOUND if answers else Status.UNKNOWN if is_open else Status.NONE,
            tuple(each.pattern for each in answers),
            tuple(each.classification for each in answers),
            self._complete,
            self._optimal,
            tuple(map(box_in_words, self._race.covered)) if is_open and self._race else (),
        )

    def _descend(self, pool: Pool, seed: int) -> None:
        """Ask for fewer cells than the best has, until there is no such answer."""
        goal, best = self._goal, ""
        while True:
            self._race = Race(goal, pool, seed, best=best)
            if not (found := next(iter(self._race), None)):
                self._optimal = self._race.complete and self._best is not None
                self._complete = self._race.complete and self._best is None
                return
            self._best, cells = found, found.pattern.population
            if goal.population or cells <= 1:
                self._optimal = True
                return
            goal, best = replace(goal, max_population=cells - 1), f"smallest {counted(cells, 'cell')}"

    def _list(self, pool: Pool, seed: int, on_found: Callable[[Found], None]) -> None:
        goal = self._goal
        if self._best:
            self._keep(self._best, on_found)
            goal = replace(goal, population=self._best.pattern.population)
        self._race = Race(goal, pool, seed, wants_all=self._limit is None)
        for found in self._race:
            self._keep(found, on_found)
            if len(self._answers) == self._limit:
                return
        self._complete = self._race.complete

    def _keep(self, found: Found, on_found: Callable[[Found], None]) -> None:
        if found.id not in self._answers:
            self._answers[found.id] = found
            on_found(found)
