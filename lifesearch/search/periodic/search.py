"""The library's `find`: still lifes, oscillators and spaceships to order, and completions of templates."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import astuple, replace

from lifesearch.core.arguments import Given
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.text import spans
from lifesearch.formats.document import Document
from lifesearch.search.periodic.hunt import Hunt
from lifesearch.search.periodic.one_period import OnePeriodSearch
from lifesearch.search.periodic.problem import MAX_POPULATION
from lifesearch.search.periodic.request import Periods, Tile, Wanted, parse_periods, problem_of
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
    width: int | None = None,
    population: int | None = None,
    max_population: int | None = None,
    min_population: int | None = None,
    several: bool = False,
    max_change: int | None = None,
    max_decay: int | None = None,
    max_growth: int | None = None,
    background: Tile | Given | None = None,
    still: bool = False,
    smallest: bool = False,
    largest: bool = False,
    exhaustive: bool = False,
    limit: int | None = None,
    checkpoint: Checkpoint | None = None,
    on_found: Callable[[Pattern], None] | None = None,
    on_result: Callable[[FindResult], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> FindResult:
    """Find a `"still-life"`, `"oscillator"` or `"spaceship"`, or complete a template.

    A template is a Patch, a Document, a path, a binary file or a file's text. The box holds every phase;
    with no `size` it grows. The rule is by default the file's, or Life. `on_found` gets each answer as it
    comes, and `on_result` gets it as a result of its own.

    With `still`, the red cells of a LifeHistory template are unknown but still.

    A ship's `width` bounds its breadth across the direction of travel, and leaves its length free.

    An oscillator's `period` may be several, such as `"9..200"` or a `range`. The answers, told at the end,
    are then the smallest that was seen of each.

    The rule may be a range such as `"B3/S23..B36/S238"`. On a `background`, which is a tile, answers come on
    a torus. The result's `rules` then give each pattern's own.
    """
    assert isinstance(background, Patch | Document | None)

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
        width=width,
        population=population,
        max_population=max_population,
        # With a lower bound, every answer is counted in its thinnest phase, even a ship.
        min_population=1 if largest and min_population is None else min_population,
        several=several,
        max_change=max_change,
        max_decay=max_decay,
        max_growth=max_growth,
        background=background,
        still=still,
    )
    require_limit(limit)
    if periods:
        if what != "oscillator" or smallest or largest or exhaustive or problem.background:
            raise InputError(
                "a range of periods is for `find oscillator`, "
                "without --smallest, --largest, --all or --background"
            )
        replace(problem, period=periods[-1]).check()
        return answer(PeriodicRequest(problem, False, limit, periods), budget, progress, checkpoint, tell)
    if exhaustive and not (problem.size or problem.most_cells or smallest or limit):
        raise InputError("--all would never end: add --size, --population, --max-population or --limit")
    if exhaustive and (several or problem.partial_rule) and not (problem.size or limit):
        raise InputError("--all would never end with --several or a range of rules: add --size or --limit")
    request = PeriodicRequest(problem, smallest, limit or (None if exhaustive else 1), largest=largest)
    if largest:
        _check_largest(request)
    return answer(request, budget, progress, checkpoint, tell)


def _check_largest(request: PeriodicRequest) -> None:
    problem = request.problem
    if request.smallest:
        raise InputError("give --smallest or --largest, not both")
    if not problem.size:
        raise InputError("--largest needs --size")
    # Counting up to the whole area takes clauses in line with its square.
    if problem.box.area * problem.counted_phases > MAX_POPULATION:
        raise InputError(f"--largest is limited to {MAX_POPULATION:,} cells, as width x height x period")


def answer(
    request: PeriodicRequest,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    checkpoint: Checkpoint | None = None,
    tell: Callable[[FindResult], None] = lambda part: None,
) -> FindResult:
    problem = request.problem
    options = {
        "rule": str(problem.partial_rule or problem.rule),
        "isotropic": (problem.partial_rule and problem.partial_rule.letters) or None,
        "size": problem.size and "{}x{}".format(*problem.size),
        **{name: getattr(problem, name) for name in ("period", "shift", "symmetry", "glide", "population")},
        "width": problem.width,
        "max population": problem.max_population,
        "template": problem.template and fingerprint(problem.template),
        "constraints": fingerprint(problem.more_constraints) if problem.more_constraints else None,
        "smallest": request.smallest,
        "largest": request.largest or None,
        "min population": problem.min_population,
        "several": problem.several or None,
        "max change": problem.max_change and astuple(problem.max_change),
        "background": problem.background and fingerprint(problem.background),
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
