"""Many small boards, each taken back on one core within its own share of the time."""

import hashlib
import math
import os
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from pathlib import Path
from typing import Any, BinaryIO, TypeVar

from lifesearch.analysis.finding import Finding
from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, Deadline, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.topology import Topology
from lifesearch.formats.kaggle import Board, contest_of
from lifesearch.sat.solver import Answer
from lifesearch.search.fathers.board_csv import StartsFile, open_journal
from lifesearch.search.fathers.nearest import approach
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.fathers.recurrence import earlier_phase
from lifesearch.search.fathers.solving import solve_space
from lifesearch.search.fathers.stepping import guess
from lifesearch.search.results import Result
from lifesearch.workers.checkpoint import Checkpoint
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime, Pool

Returned = TypeVar("Returned")

# The limits of a board's share of the timeout.
SHORTEST_SECONDS, LONGEST_SECONDS = 1.0, 60.0

_SHARE_FOR_BEST_EFFORT = 0.15
_CONFLICTS_PER_SECOND = 3000


@dataclass(frozen=True)
class BoardResult(Result):
    """Unless the status is FOUND, its one pattern is a best effort that gets `distance` cells wrong."""

    patterns: tuple[Pattern]
    board: Board
    distance: int
    seconds: float

    def summary(self) -> dict[str, Any]:
        facts = {"status": self.status, "distance": self.distance, "seconds": round(self.seconds, 3)}
        return {"id": self.board.id, "generations": self.board.delta, **facts}

    def findings(self) -> list[Finding]:
        (start,) = self.patterns
        if self.status is not Status.FOUND or not start.population:
            return []
        return [Finding("father", tuple(_problem(self.board, self.rule).history(start)), self.rule)]


@dataclass(frozen=True)
class BoardTotals:
    """Of the boards that are `done`, in this run and those that it resumed."""

    done: int
    # How many were solved exactly, by delta, and how many were neither solved nor refuted.
    solved: dict[int, int]
    unknown: int
    # The wrong cells of all best efforts.
    distance: int
    # The file that holds the rows. It is beside the one that was asked for while that has more of them.
    path: Path | None


def father_boards(
    boards: Sequence[Board],
    rule: Rule | str = LIFE,
    *,
    output: str | os.PathLike[str] | BinaryIO | None = None,
    mark: bool = False,
    board_timeout: float | None = None,
    checkpoint: Checkpoint | None = None,
    on_result: Callable[[BoardResult], None] | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> BoardTotals:
    """Take each board back, in order, and write its row to `output`, with two more columns if `mark`.

    Without `board_timeout`, the boards that are left share the time that is left. A `checkpoint` needs an
    `output` that is a path.
    """
    boards = list(boards)
    contest = contest_of(boards)
    rule = _on_grid(rule, contest.grid)
    if board_timeout is not None and not board_timeout > 0:
        raise InputError(f"a board's timeout must be a number of seconds above 0, not {board_timeout}")
    output = Path(output) if isinstance(output, str | os.PathLike) else output
    digest = hashlib.sha256(repr(boards).encode()).hexdigest()[:16]
    options = {"boards": digest, "rule": str(rule), "seed": budget.seed, "mark": mark}
    with open_journal(checkpoint, output, options) as journal:
        tally = Counter[str](journal.resumed.get("tally", {}))
        with (
            closing(StartsFile(output, contest, mark, journal)) as file,
            open_pool(budget, progress) as pool,
            suppress(OutOfTime),
        ):
            for result in _results(boards[tally["boards"] :], rule, board_timeout, budget.seed, pool):
                if on_result:
                    on_result(result)
                tally.update({"boards": 1, result.status.value: 1, "distance": result.distance})
                tally[f"delta {result.board.delta}"] += result.status is Status.FOUND
                file.add(result.board, *result.patterns, result.status, result.distance, tally)
    done = tally["boards"]
    solved = {delta: tally[f"delta {delta}"] for delta in sorted({each.delta for each in boards[:done]})}
    return BoardTotals(done, solved, tally[Status.UNKNOWN], tally["distance"], file.path)


def _results(
    boards: Sequence[Board], rule: Rule, board_timeout: float | None, seed: int, pool: Pool
) -> Iterator[BoardResult]:
    def tasks() -> Iterator[tuple[object, ...]]:
        for place, board in enumerate(boards):
            share = 0.8 * pool.deadline.remaining / math.ceil((len(boards) - place) / pool.jobs)
            yield board, rule, seed, board_timeout or min(max(share, SHORTEST_SECONDS), LONGEST_SECONDS)

    pool.report(Progress("taking boards back", 0, len(boards), "boards"))
    for done, result in enumerate(pool.map(take_back, tasks()), 1):
        _problem(result.board, rule).checked(*result.patterns, result.distance)
        yield result
        pool.report(Progress("taking boards back", done, len(boards), "boards"))


def _on_grid(rule: Rule | str, grid: Topology) -> Rule:
    rule = Rule.parse(rule)
    if not rule.topology.is_plane and rule.topology != grid:
        raise InputError(
            f"boards lie on the {'torus' if grid.wraps else 'walled grid'} {grid}, not on {rule.topology}"
        )
    return Rule(rule.table, grid)


def take_back(board: Board, rule: Rule, seed: int, seconds: float) -> BoardResult:
    """One board's result. It watches the clock itself, so that it can end with a best effort."""
    _load_kernels()
    problem = _problem(board, rule)
    deadline, for_exact = Deadline(seconds), Deadline(seconds * (1 - _SHARE_FOR_BEST_EFFORT))
    outcome = earlier_phase(problem) or _exactly(problem, seed, for_exact)
    if isinstance(outcome, Pattern):
        return BoardResult(Status.FOUND, (outcome,), board, 0, deadline.elapsed, rule=rule)
    *_, (start, distance) = approach(problem, seed, 0, deadline)
    status = outcome if distance else Status.FOUND
    return BoardResult(status, (start,), board, distance, deadline.elapsed, rule=rule)


@cache
def _load_kernels() -> None:
    """Compiling must not come out of a board's time."""
    cell = Pattern([(0, 0)])
    for generations in (1, 2):
        finished(guess(AncestorProblem(cell, cell.box, LIFE, generations), 0, 0))


def _exactly(problem: AncestorProblem, seed: int, deadline: Deadline) -> Pattern | Status:
    one_step: Pattern | Answer = Answer.UNDECIDED
    for attempt in count():
        if found := finished(guess(problem, seed, attempt, deadline)):
            return found
        if not (left := deadline.remaining):
            break
        if one_step is Answer.UNDECIDED and (attempt or problem.generations > 1):
            conflicts = int(min(left, 2**attempt) * _CONFLICTS_PER_SECOND)
            last = replace(problem, generations=1)
            one_step = solve_space(last, last.spacetime(), conflicts, sparse=False)
            if one_step is Answer.UNSATISFIABLE:
                require_no_ancestor(problem.part(problem.box), problem.rule)
                return Status.GARDEN_OF_EDEN
            if isinstance(one_step, Pattern) and problem.generations == 1:
                return one_step
    return Status.UNKNOWN


def finished(task: Generator[object, None, Returned]) -> Returned:
    """What a task returns, run in this process."""
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: Returned = end.value
            return result


def _problem(board: Board, rule: Rule) -> AncestorProblem:
    grid = board.contest.grid
    return AncestorProblem(board.pattern, Box(0, 0, grid.width, grid.height), rule, board.delta)
