"""The library's `father`: its arguments, its checkpoint and its workers."""

from collections.abc import Callable
from dataclasses import replace

from lifesearch.core.arguments import Given
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.fathers.problem import AncestorProblem, Shape
from lifesearch.search.fathers.result import AncestorRequest, Ancestry, Interrupted
from lifesearch.search.fathers.stages import AncestorSearch
from lifesearch.search.results import require_limit
from lifesearch.workers.checkpoint import Checkpoint, Journal, State, fingerprint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime
from lifesearch.workers.portfolio import work_in


def father(
    target: Pattern | Patch | Given,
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
    nontrivial: bool = False,
    symmetry: str | None = None,
    mask: Patch | Given | None = None,
    copies: bool = False,
    give_way: bool = False,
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

    A non-trivial ancestor is preferred, and `nontrivial` requires it. `symmetry` is about the centre of
    `box`. The oldest generation matches `mask`, which shares the target's coordinates. A list up to a `limit`
    leaves out what differs only by sparks and symmetry, unless `copies`. With `give_way`, a few of the
    target's cells may come out otherwise if that is much easier.
    """
    assert isinstance(target, Pattern | Patch) and isinstance(mask, Patch | None)

    def tell(part: Ancestry) -> None:
        if on_found:
            on_found((*part.patterns, *part.chain))
        if on_result:
            on_result(part)

    problem = AncestorProblem(
        target,
        box or target.box,
        Rule.parse(rule),
        generations,
        margin,
        max_population,
        symmetry=Symmetry.parse(symmetry or "C1"),
        mask=mask,
        nontrivial=nontrivial,
    )
    if problem.is_endless and problem.is_plainly_impossible:
        # Every margin gives the same answer, and the search could not end without one.
        problem = replace(problem, margin=0)
    request = AncestorRequest(problem, smallest, limit, count, forced, nearest, copies, give_way)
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
        bounded = replace(problem, margin=request.least_margin) if problem.is_endless else problem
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
        "symmetry": None if problem.symmetry is Symmetry.C1 else problem.symmetry,
        "mask": problem.mask and fingerprint(problem.mask),
        "nontrivial": problem.nontrivial or None,
    }
    with Journal(checkpoint, "father", options, _work_in) as journal, open_pool(budget, progress) as pool:
        search = AncestorSearch(request, pool, journal, budget.seed, tell)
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
