"""A fresh solver's verdict, on the checker's formula, that a patch has no ancestor. Call these in workers."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

import numpy as np

from lifesearch.check.ancestor_formulas import ConeFormula
from lifesearch.check.claims import NoAncestor, require_on_grid
from lifesearch.check.cnf import TRUE
from lifesearch.core.arrays import Ints
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import LIVE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.sat.solver import DOUBTFUL, Answer, Solver

_FORCED_AT_ONCE = 30


def has_no_ancestor(patch: Patch, rule: Rule, generations: int = 1) -> bool:
    """Whatever surrounds it. One generation back, this says that the patch is an orphan."""
    require_on_grid(patch.box, rule)
    with Solver(ConeFormula(patch, rule, generations).cnf) as solver:
        return solver.solve() is Answer.UNSATISFIABLE


def require_no_ancestor(patch: Patch, rule: Rule, generations: int = 1) -> None:
    if not has_no_ancestor(patch, rule, generations):
        raise _refusal(NoAncestor(patch, rule, generations))


class Settled(NamedTuple):
    """The numbers of the forced cells that a share has proved, and the cases that it has refuted."""

    forced: list[int]
    cases: list[tuple[int, ...]]


@dataclass(frozen=True, eq=False)
class Cases:
    """A search's plan for refuting a claim on several cores. The plan is not trusted.

    `forced` has a row (x, y, state) for each cell on which all fathers are said to agree. Each is proved
    here, from those before it. The cases are the settings of the cells `split`, two generations back.
    """

    claim: NoAncestor
    forced: Ints
    split: Ints

    def settle(self, share: int, shares: int) -> Settled | Pattern:
        """A task: settle one share of the forced cells and of the cases, or else return an ancestor."""
        proved, claim = self._prove_forced(share, shares), self.claim
        cone = ConeFormula(claim.patch, claim.rule, claim.generations, fixed=self.forced)
        split, cases = _variables(cone, 2, self.split), self._cases()[share::shares]
        with Solver(cone.cnf, settings=DOUBTFUL) as solver:
            for signs in cases:
                if solver.solve(split * signs) is not Answer.UNSATISFIABLE:
                    variables, cells = cone.oldest()
                    return Pattern(cells[solver.read(variables)])
        return Settled(proved, cases)

    def require_all(self, shares: Iterable[Settled]) -> None:
        """The claim is true if this passes."""
        forced, cases = set(range(len(self.forced))), set(self._cases())
        for share in shares:
            forced -= set(share.forced)
            cases -= set(share.cases)
        if forced or cases:
            raise _refusal(self.claim)

    def _cases(self) -> list[tuple[int, ...]]:
        # Cases with equally many live cells are about equally hard, so they are dealt out in that order.
        return sorted(product((1, -1), repeat=len(self.split)), key=sum)

    def _prove_forced(self, share: int, shares: int) -> list[int]:
        cone = ConeFormula(self.claim.patch, self.claim.rule, 1)
        literals = _variables(cone, 1, self.forced) * np.where(self.forced[:, 2] == LIVE, 1, -1)
        proved: list[int] = []
        with Solver(cone.cnf) as solver:
            for turn, start in enumerate(range(0, len(literals), _FORCED_AT_ONCE)):
                batch = literals[start : start + _FORCED_AT_ONCE]
                if turn % shares == share:
                    solver.variables += 1
                    solver.add([-solver.variables, *-batch])
                    if solver.solve(np.array([solver.variables])) is not Answer.UNSATISFIABLE:
                        raise _refusal(self.claim)
                    proved += range(start, start + len(batch))
                for literal in batch:
                    solver.add([literal])
        return proved


def _variables(cone: ConeFormula, back: int, cells: Ints) -> Ints:
    variables: Ints = np.pad(cone.layers[back], (0, 1))[cone.index(cells)]
    if (variables <= TRUE).any():
        raise CheckError("a search named a cell that does not bear on its patch; please report this command")
    return variables


def _refusal(claim: NoAncestor) -> CheckError:
    return CheckError(f"the check does not confirm that {claim}; please report this command")
