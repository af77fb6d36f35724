"""Refute several generations back, case by case.

The known targets that have a father but no grandfather are *rigid*: their fathers agree on most cells. So
those cells are fixed first, and what is left is split into cases, to be shared among the cores. The checker
does the refuting, and trusts neither the fixed cells nor the split.
"""

from collections.abc import Generator, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Self

import numpy as np

from lifesearch.check.claims import NoAncestor
from lifesearch.check.refutations import Cases, Settled
from lifesearch.core.arrays import Ints
from lifesearch.core.patch import DONT_CARE, EDEN_PADDING
from lifesearch.core.rule import LIFE
from lifesearch.sat.sites import TooLarge
from lifesearch.sat.solver import Answer, Solver
from lifesearch.sat.spacetime import FREE
from lifesearch.search import tuning
from lifesearch.search.fathers.facts import CaseIsOpen, CasesSettled, HasFather, Rigid
from lifesearch.search.fathers.forced import backbone
from lifesearch.search.fathers.local import LocalSpacetime
from lifesearch.search.fathers.method import RIGIDITY, AncestorMethod, AncestorSituation
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.fathers.refuting import confirmed, refuted_in_a_tile
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, Covered, Events, Fact, Refuted, Share, Turn

_SPLITTING_CELLS = 6
_MOST_PARTS = 2**_SPLITTING_CELLS // 4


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
                yield from self._look_at_fathers()
        return Covered()

    def _look_at_fathers(self) -> Generator[Refuted | Fact, None, None]:
        problem, rule = self.problem, self.problem.rule
        patch = problem.padded(EDEN_PADDING)
        fathers = LocalSpacetime.of_patch(patch, rule, 1)
        formula, literals = fathers.formula()
        with Solver(formula) as solver:
            if solver.solve() is Answer.UNSATISFIABLE:
                yield confirmed(patch, rule, 1)
                return
            if rule == LIFE or problem.is_all_within(EDEN_PADDING):
                yield HasFather()
            agreed = backbone(solver, literals[fathers.oldest], len(fathers.oldest) // 3)
        if (agreed != DONT_CARE).any():
            yield Rigid(_cases(NoAncestor(patch, rule, problem.generations), fathers, agreed))


@dataclass(frozen=True)
class ByCases(AncestorMethod):
    """Each task refutes a part of the cases, and one more shows that the fixed cells are forced."""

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
        return self.parts + 1

    def run(self, turn: Turn) -> Events:
        outcome = self.cases.refute(turn.task - 1, self.parts) if turn.task else self.cases.prove_forced()
        if isinstance(outcome, Settled):
            yield CasesSettled(outcome, self.tasks)
        else:
            yield Candidate(outcome) if self.problem.is_answered_by(outcome) else CaseIsOpen()
        return Covered()


def _cases(claim: NoAncestor, fathers: LocalSpacetime, agreed: Ints) -> Cases:
    """The cells on which the fathers agree, and a few central cells of the grandfather to split on."""
    space = LocalSpacetime.of_patch(claim.patch, claim.rule, claim.generations)
    space.require_formula()
    forced = np.column_stack([fathers.sites.cells[fathers.oldest], agreed])[agreed != DONT_CARE]
    cells = space.sites.cells[space.states[-3] == FREE]
    distances = ((cells - np.median(space.sites.cells, axis=0)) ** 2).sum(axis=1)
    return Cases(claim, forced, cells[np.argsort(distances)[:_SPLITTING_CELLS]])
