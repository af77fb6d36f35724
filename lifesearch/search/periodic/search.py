"""The library's `find`: still lifes, oscillators and spaceships to order, and completions of templates."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.text import spans
from lifesearch.search.periodic.hunt import Hunt
from lifesearch.search.periodic.one_period import OnePeriodSearch
from lifesearch.search.periodic.request import Periods, Wanted, parse_periods, problem_of
from lifesearch.search.periodic.result import FindResult, PeriodicRequest
from lifesearch.search.results import require_limit
from lifesearch.workers.checkpoint import Checkpoint, Journal, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime


def find(
    what: Wanted,
    rule: Rule | str | None = None,
    *,
    size: str | int | tuple[int, int] | None = None,
    period: Periods = None,
    shift: str | tuple[int, int] | None = None,
    speed: str | None = None,
    symmetry: str | None = None,
    glide: bool = False,
    population: int | None = None,
    max_population: int | None = None,
    smallest: bool = False,
    exhaustive: bool = False,
    limit: int | None = None,
    checkpoint: Checkpoint | None = None,
    on_found: Callable[[Pattern], None] | None = None,
    on_result: Callable[[FindResult], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> FindResult:
    """Find a `"still-life"`, `"oscillator"` or `"spaceship"`, or complete a template.

    A template is a Patch, a Path or a binary file. The box holds every phase; with no `size` it grows. The
    rule is by default the file's, or Life. `on_found` gets each answer as it comes, and `on_result` gets it
    as a result of its own.

    An oscillator's `period` may be several, such as `"9..200"` or a `range`. The answers, told at the end,
    are then the smallest that was seen of each.
    """

    def tell(part: FindResult) -> None:
        if on_found:
            on_found(*part.patterns)
        if on_result:
            on_result(part)

    first, periods = parse_periods(period)
    problem = problem_of(
        what,
        rule,
        size=size,
        period=first,
        shift=shift,
        speed=speed,
        symmetry=symmetry,
        glide=glide,
        population=population,
        max_population=max_population,
    )
    require_limit(limit)
    if periods:
        if what != "oscillator" or smallest or exhaustive:
            raise InputError("a range of periods is for `find oscillator`, without --smallest or --all")
        replace(problem, period=periods[-1]).check()
        return answer(PeriodicRequest(problem, False, limit, periods), budget, progress, checkpoint, tell)
    if exhaustive and not (problem.size or problem.most_cells or smallest or limit):
        raise InputError("--all would never end: add --size, --population, --max-population or --limit")
    request = PeriodicRequest(problem, smallest, limit or (None if exhaustive else 1))
    return answer(request, budget, progress, checkpoint, tell)


def answer(
    request: PeriodicRequest,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    checkpoint: Checkpoint | None = None,
    tell: Callable[[FindResult], None] = lambda part: None,
) -> FindResult:
    problem = request.problem
    options = {
        "rule": str(problem.rule),
        "size": problem.size and "{}x{}".format(*problem.size),
        **{name: getattr(problem, name) for name in ("period", "shift", "symmetry", "glide", "population")},
        "max population": problem.max_population,
        "template": problem.template and fingerprint(problem.template),
        "constraints": fingerprint(problem.more_constraints) if problem.more_constraints else None,
        "smallest": request.smallest,
        "limit": request.limit,
        "seed": budget.seed,
    }
    options |= {"period": spans(request.periods)} if request.periods else {}
    kind = Hunt if request.periods else OnePeriodSearch
    with Journal(checkpoint, "find", options, kind.work_in) as journal, open_pool(budget, progress) as pool:
        search = kind(request, pool, journal, budget.seed, tell)
        try:
            with suppress(OutOfTime):
                search.run()
        finally:
            # Ctrl-C must not lose the smallest so far.
            search.tell_the_rest()
        return search.result()
