"""Answers as a checkpoint holds them."""

from collections.abc import Iterator
from dataclasses import replace
from typing import TypeAlias

import numpy as np

from lifesearch.core.errors import CheckError
from lifesearch.core.pattern import Pattern
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.judges import judge_of
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.workers.pool import Pool

# The population and the greatest one that were asked for then, and the x, y, x, y... of each generation
# that was judged. Judging those again checks the answer, and gives it in the same place and phase.
Row: TypeAlias = tuple[int | None, int | None, list[list[int]]]

_RESTORED_A_TASK = 64


def row_of(found: Found, problem: PeriodicProblem) -> Row:
    return problem.population, problem.max_population, [each.cells.ravel().tolist() for each in found.judged]


def restored(rows: list[Row], problem: PeriodicProblem, pool: Pool) -> Iterator[tuple[Found, Row]]:
    return pool.in_batches(_judged_again, rows, _RESTORED_A_TASK, problem)


def _judged_again(rows: list[Row], problem: PeriodicProblem) -> Iterator[tuple[Found, Row]]:
    for row in rows:
        population, max_population, history = row
        judge = judge_of(replace(problem, population=population, max_population=max_population))
        if not (found := judge.answer([Pattern(np.array(each)) for each in history])):
            raise CheckError("the checkpoint lists a pattern that is no answer; remove it to start afresh")
        yield found, row
