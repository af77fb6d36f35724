"""Refute several generations back, case by case.

The known targets that have a father but no grandfather are rigid. So the checker first fixes the cells that
all ancestors share, a generation at a time, and what is left is split into cases for the cores.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import numpy as np

from lifesearch.check.ancestor_formulas import ruled_in_rectangles
from lifesearch.check.claims import NoAncestor
from lifesearch.check.refutations import CASES, Cases
from lifesearch.check.stages import StagedSolver
from lifesearch.core.patch import EDEN_PADDING
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE
from lifesearch.sat.sites import TooLarge
from lifesearch.sat.solver import Answer
from lifesearch.sat.spacetime import MAX_TRANSITIONS_IN_A_FORMULA
from lifesearch.search import tuning
from lifesearch.search.fathers.facts import CaseIsOpen, CasesSettled, HasFather, Rigid
from lifesearch.search.fathers.method import RIGIDITY, AncestorMethod, AncestorSituation
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.fathers.refuting import refuted_in_a_tile
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, Covered, Events, Fact, Refuted, Share, Turn

_MOST_PARTS = CASES // 4
# The fraction of a rigid target's father on which all fathers agree.
_RIGID = 1 / 3


@dataclass(frozen=True)
class Rigidity(AncestorMethod):
    """Finds out whether the target is rigid, and on the way whether it has a father."""

    name = RIGIDITY
    known_constraints = ANY_CONSTRAINT

    @classmethod
    def applies(cls, problem: AncestorProblem, situation: AncestorSituation) -> Iterator[tuple[Self, Share]]:
        if problem.generations > 1:
            yield cls(problem), Share(workers=1, delay=tuning.SHORT_DELAY if problem.is_cramped else 0)

    def run(self, turn: Turn) -> Events:
        if refuted := refuted_in_a_tile(self.problem):
            yield refuted
        else:
            with suppress(TooLarge):
                yield from self._fix_shared_cells()
        return Covered()

    def _fix_shared_cells(self) -> Generator[Refuted | Fact, None, None]:
        problem, rule = self.problem, self.problem.rule
        claim = NoAncestor(problem.padded(EDEN_PADDING), rule, problem.generations)
        if claim.patch.box.area > MAX_TRANSITIONS_IN_A_FORMULA:
            return
        with StagedSolver(claim) as solver:
            for back in range(1, problem.generations):
                if solver.go_back() is Answer.UNSATISFIABLE:
                    yield Refuted(claim.patch, back)
                    return
                if back == 1 and (rule == LIFE or problem.is_all_within(EDEN_PADDING)):
                    yield HasFather()
                if ruled_in_rectangles(claim.patch, problem.generations) > MAX_TRANSITIONS_IN_A_FORMULA:
                    return
                if solver.fix_shared() < _RIGID:
                    if back == 1:
                        return
                    break
        yield Rigid(Cases(claim, np.array(solver.shared, int)))


@dataclass(frozen=True)
class ByCases(AncestorMethod):
    """Each task refutes a part of the cases."""

    cases: Cases
    parts: int
    name = "cases"
    known_constraints = ANY_CONSTRAINT

    @classmethod
    def applies(cls, problem: AncestorProblem, situation: AncestorSituation) -> Iterator[tuple[Self, Share]]:
        if situation.facts.cases and not situation.facts.case_is_open:
            method = cls(problem, situation.facts.cases, min(situation.jobs, _MOST_PARTS))
            yield method, Share(workers=method.tasks)

    @property
    def tasks(self) -> int:
        return self.parts

    def run(self, turn: Turn) -> Events:
        outcome = self.cases.refute(turn.task, self.parts)
        if not isinstance(outcome, Pattern):
            yield CasesSettled(outcome, self.parts)
        else:
            yield Candidate(outcome) if self.problem.is_answered_by(outcome) else CaseIsOpen()
        return Covered()
