"""Many small tori, each taken back on one core within its own share of the time."""

import math
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from functools import cache
from itertools import count
from typing import TypeVar

from lifesearch.check.refutations import require_no_ancestor
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.topology import Topology
from lifesearch.formats.kaggle import SIDE, Board
from lifesearch.sat.solver import Answer
from lifesearch.search.fathers.echo import echo
from lifesearch.search.fathers.nearest import approach
from lifesearch.search.fathers.question import Question
from lifesearch.search.fathers.solving import solve_puzzle
from lifesearch.search.fathers.stepping import guess
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime

Result = TypeVar("Result")

TORUS = Topology(SIDE, SIDE, wraps=True)
# The limits of a board's share of the timeout.
SHORTEST_SECONDS, LONGEST_SECONDS = 1.0, 60.0

_SHARE_FOR_BEST_EFFORT = 0.15
_CONFLICTS_PER_SECOND = 3000


@dataclass(frozen=True)
class BoardResult:
    """Unless the status is FOUND, `start` is a best effort that gets `distance` cells of the board wrong."""

    board: Board
    status: Status
    start: Pattern
    distance: int
    seconds: float


def father_boards(
    boards: Sequence[Board],
    rule: Rule | str = LIFE,
    *,
    board_timeout: float | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> Generator[BoardResult, None, None]:
    """A result for each board in order, until the budget's time runs out.

    Without `board_timeout`, the boards that are left share the time that is left.
    """
    rule = on_torus(rule)
    if board_timeout is not None and not board_timeout > 0:
        raise InputError(f"a board's timeout must be a number of seconds above 0, not {board_timeout}")
    with open_pool(budget, progress) as pool, suppress(OutOfTime):

        def tasks() -> Iterator[tuple[object, ...]]:
            for place, board in enumerate(boards):
                share = 0.8 * pool.remaining / math.ceil((len(boards) - place) / pool.jobs)
                seconds = board_timeout or min(max(share, SHORTEST_SECONDS), LONGEST_SECONDS)
                yield board, rule, budget.seed, seconds

        pool.report(Progress("taking boards back", 0, len(boards), "boards"))
        with closing(pool.map(take_back, tasks())) as results:
            for done, result in enumerate(results, 1):
                _question(result.board, rule).checked(result.start, result.distance)
                yield result
                pool.report(Progress("taking boards back", done, len(boards), "boards"))


def on_torus(rule: Rule | str) -> Rule:
    rule = Rule.parse(rule)
    if not rule.topology.is_plane and rule.topology != TORUS:
        raise InputError(f"boards lie on the torus {TORUS}, not on {rule.topology}")
    return Rule(rule.table, TORUS)


def take_back(board: Board, rule: Rule, seed: int, seconds: float) -> BoardResult:
    """A task. It watches the clock itself, so that it can end with a best effort."""
    _load_kernels()
    began, question = time.monotonic(), _question(board, rule)
    outcome = echo(question) or _exactly(question, seed, began + seconds * (1 - _SHARE_FOR_BEST_EFFORT))
    if isinstance(outcome, Pattern):
        return BoardResult(board, Status.FOUND, outcome, 0, time.monotonic() - began)
    *_, (start, distance) = approach(question, seed, 0, began + seconds)
    return BoardResult(
        board, outcome if distance else Status.FOUND, start, distance, time.monotonic() - began
    )


@cache
def _load_kernels() -> None:
    """Compiling must not come out of a board's time."""
    cell = Pattern([(0, 0)])
    for generations in (1, 2):
        finished(guess(Question(cell, cell.box, LIFE, generations), 0, 0))


def _exactly(question: Question, seed: int, until: float) -> Pattern | Status:
    one_step: Pattern | Answer = Answer.UNDECIDED
    for attempt in count():
        if found := finished(guess(question, seed, attempt, until)):
            return found
        if (left := until - time.monotonic()) <= 0:
            break
        if one_step is Answer.UNDECIDED and (attempt or question.generations > 1):
            conflicts = int(min(left, 2**attempt) * _CONFLICTS_PER_SECOND)
            one_step = solve_puzzle(replace(question, generations=1).puzzle(), conflicts, sparse=False)
            if one_step is Answer.UNSATISFIABLE:
                require_no_ancestor(question.part(question.box), question.rule)
                return Status.GARDEN_OF_EDEN
            if isinstance(one_step, Pattern) and question.generations == 1:
                return one_step
    return Status.UNKNOWN


def finished(task: Generator[object, None, Result]) -> Result:
    """What a task returns, run in this process."""
    while True:
        try:
            next(task)
        except StopIteration as end:
            result: Result = end.value
            return result


def _question(board: Board, rule: Rule) -> Question:
    return Question(board.pattern, Box(0, 0, SIDE, SIDE), rule, board.delta)
