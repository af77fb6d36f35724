"""The search for orphans in a box: run the plan's tasks, keep each orphan once, and record how far it got."""

from collections import deque
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, replace

from lifesearch.analysis.identity import patch_id
from lifesearch.check.refutations import has_no_ancestor
from lifesearch.core.box import parse_size
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import CheckError, InputError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.text import counted
from lifesearch.search.eden.ledger import Ledger, key_of, work_in
from lifesearch.search.eden.plan import plan, schedule, sparse_plan
from lifesearch.search.eden.space import Findings, Method, Space
from lifesearch.workers.checkpoint import Checkpoint, Journal
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime, Pool

MAX_SIDE = 100_000
_RESTORED_A_TASK = 16


@dataclass(frozen=True)
class Coverage:
    """What a method did in one box: `covered` of `total` candidates or, with no `total`, so many runs."""

    method: str
    width: int
    height: int
    symmetry: Symmetry
    covered: int
    total: int | None


@dataclass(frozen=True)
class EdenResult:
    """`complete` says that the whole box was covered, so `patterns` holds every class of orphan in it."""

    status: Status
    patterns: tuple[Patch, ...]
    complete: bool
    coverage: tuple[Coverage, ...]
    seconds: float


def eden(
    size: str | int | tuple[int, int],
    rule: Rule | str = LIFE,
    *,
    symmetry: Symmetry | str | None = None,
    exhaustive: bool = False,
    limit: int | None = None,
    max_population: int | None = None,
    method: str | None = None,
    checkpoint: Checkpoint | None = None,
    on_found: Callable[[Patch], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> EdenResult:
    """Find a proved orphan that fits in a box, or `limit` of them or, if `exhaustive`, all that fill it.

    `on_found` gets each one as it comes. The same seed gives the same answer on any number of cores.
    """
    space = checked_space(size, rule, symmetry)
    if limit is not None and limit < 1:
        raise InputError(f"the limit must be at least 1, not {limit}")
    # On a torus that holds a whole father, a box has the fathers that it has on the plane.
    feels_the_grid = space.is_cramped or space.rule.topology.has_walls
    searched = space if feels_the_grid else replace(space, rule=space.rule.on_plane)
    if max_population is None:
        shares = plan(searched, method, exhaustive, budget.seed, any_symmetry=symmetry is None)
    elif exhaustive or method not in (None, "anneal"):
        raise InputError("--max-population anneals, so it goes with neither --all nor another --method")
    elif max_population < 1:
        raise InputError(f"the population must be at least 1, not {max_population}")
    else:
        shares = sparse_plan(searched, budget.seed, symmetry is None, max_population)
    options = {
        "size": f"{space.width}x{space.height}",
        "rule": str(space.rule),
        "symmetry": symmetry and space.symmetry,
        "all": exhaustive,
        "limit": limit,
        "max population": max_population,
        "method": method,
        "seed": budget.seed,
    }
    with Journal(checkpoint, "eden", options, work_in) as journal, open_pool(budget, progress) as pool:
        ledger = Ledger(shares, journal.resumed, journal.note)
        hunt = _Hunt(space, searched, ledger, limit or (None if exhaustive else 1), on_found)
        complete = False
        with suppress(OutOfTime):
            hunt.restore(pool)
            hunt.carry_on(pool, journal)
            complete = hunt.complete
        status = Status.FOUND if hunt.found else Status.NONE if complete else Status.UNKNOWN
        coverage = tuple(hunt.coverage(each) for each, tally in ledger.tallies.items() if tally.done)
        return EdenResult(status, tuple(hunt.found.values()), complete, coverage, pool.elapsed)


def checked_space(
    size: str | int | tuple[int, int], rule: Rule | str, symmetry: Symmetry | str | None
) -> Space:
    space = Space(*parse_size(size), Rule.parse(rule), Symmetry.parse("C1" if symmetry is None else symmetry))
    name, grid = f"{space.width}x{space.height}", space.rule.topology
    if max(space.width, space.height) > MAX_SIDE:
        raise InputError(f"a {name} box is too large: a side may be {MAX_SIDE:,} at most")
    if space.width > (grid.width or MAX_SIDE) or space.height > (grid.height or MAX_SIDE):
        raise InputError(f"a {name} box does not fit on the grid of {space.rule}")
    if not space.symmetry.fits(space.width, space.height):
        raise InputError(f"{space.symmetry} symmetry needs a square box, and {name} is not one")
    space.rule.on_plane.require(space.symmetry)
    return space


def _run(method: Method, task: int) -> Findings:
    return method.run(task)


def _restored(patches: list[Patch], rule: Rule) -> Iterator[Patch]:
    for patch in patches:
        if not has_no_ancestor(patch, rule):
            raise CheckError("the checkpoint lists an orphan that has a father; remove it to start afresh")
        yield patch


class _Hunt:
    def __init__(
        self,
        space: Space,
        searched: Space,
        ledger: Ledger,
        limit: int | None,
        on_found: Callable[[Patch], None] | None,
    ) -> None:
        self._space, self._ledger, self._limit, self._on_found = space, ledger, limit, on_found
        self._sweeps = [each for each in ledger.shares if each.space == searched and each.tasks]
        self.found: dict[str, Patch] = {}

    @property
    def complete(self) -> bool:
        return any(map(self._ledger.has_covered, self._sweeps))

    @property
    def _finished(self) -> bool:
        return self.complete or len(self.found) == self._limit

    def coverage(self, method: Method) -> Coverage:
        space, covered = method.space, self._ledger.tallies[method].covered
        total = method.tasks and 1 << space.bits
        return Coverage(method.name, space.width, space.height, space.symmetry, covered, total)

    def restore(self, pool: Pool) -> None:
        """Pass on the checkpoint's orphans, each once it has been proved again."""
        orphans, rule = self._ledger.orphans(), self._space.rule
        batches = (
            (orphans[at : at + _RESTORED_A_TASK], rule) for at in range(0, len(orphans), _RESTORED_A_TASK)
        )
        with closing(pool.stream(_restored, batches)) as events:
            for _, patch, final in events:
                if not final and self._is_new(patch):
                    self._tell(patch)

    def carry_on(self, pool: Pool, journal: Journal) -> None:
        ledger, started = self._ledger, deque[Method]()
        done = {each: tally.done for each, tally in ledger.tallies.items()}

        def tasks() -> Iterator[tuple[Method, int]]:
            for method, task in schedule(ledger.shares, done):
                started.append(method)
                yield method, task

        if self._finished:
            return
        pool.report(self._progress(next(schedule(ledger.shares, done))[0]))
        with closing(pool.stream(_run, tasks())) as events:
            for _, value, final in events:
                if final:
                    method = started.popleft()
                    ledger.tallies[method].done += 1
                    ledger.tallies[method].covered += value
                    journal.record(ledger.state())
                    pool.report(self._progress(method))
                elif self._is_new(patch := self._placed(value)):
                    ledger.add(patch)
                    self._tell(patch)
                    journal.record(ledger.state())
                if self._finished:
                    return

    def _placed(self, patch: Patch) -> Patch:
        """A smaller orphan goes in the box's middle, if that keeps the box symmetric."""
        space = self._space
        if space.symmetry is Symmetry.C1:
            return patch
        x, y, width, height = patch.box
        return Patch(patch.states, x + (space.width - width) // 2, y + (space.height - height) // 2)

    def _is_new(self, patch: Patch) -> bool:
        return self.found.setdefault(patch_id(patch, self._space.rule), patch) is patch

    def _tell(self, patch: Patch) -> None:
        if self._on_found:
            self._on_found(patch)

    def _progress(self, method: Method) -> Progress:
        best = counted(len(self.found), "orphan") if self.found else ""
        unit, coverage = "candidates" if method.tasks else "runs", self.coverage(method)
        return Progress(key_of(method), coverage.covered, coverage.total, unit, best)
