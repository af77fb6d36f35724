"""The one door to PySAT.

Use it in worker processes only (see `workers.pool`). CaDiCaL cannot be interrupted, may abort, and can
write stale proof bytes into another open file, so it stays out of the process that holds the
catalog and the deadline.
"""

from collections.abc import Iterable, Mapping
from enum import Enum
from typing import NoReturn, Self

import numpy as np
from pysat import solvers
from pysat.card import ITotalizer as ITotalizer

from lifesearch.core.arrays import Bools, Ints
from lifesearch.formats.dimacs import Clauses


class Answer(Enum):
    SATISFIABLE = "satisfiable"
    UNSATISFIABLE = "unsatisfiable"
    UNDECIDED = "undecided"

    def __bool__(self) -> NoReturn:
        raise TypeError("compare an Answer with `is`: running out of conflicts is not a no")


class Engine(Enum):
    CADICAL = "cadical195"
    GLUCOSE = "glucose4"
    # The fastest for many small calls under assumptions.
    MINISAT = "minisat22"


# Settings of CaDiCaL for the formulas of ancestors.
FOR_FINDING = {"stabilizeonly": 1}
FOR_REFUTING = FOR_FINDING | dict.fromkeys(("inprocessing", "walk", "rephase", "target", "chrono"), 0)
# A long refutation spends its time on old learnt clauses, so they are dropped sooner.
FOR_REFUTING |= {"reduceint": 50, "reducetarget": 85, "scorefactor": 985}


class Solver:
    """An incremental solver loaded with a formula."""

    def __init__(
        self,
        formula: Clauses,
        engine: Engine = Engine.CADICAL,
        *,
        with_proof: bool = False,
        settings: Mapping[str, int] | None = None,
    ) -> None:
        # The highest variable in use. Raise it to take new ones.
        self.variables = 0
        self._solver = solvers.Solver(name=engine.value, with_proof=with_proof)
        if settings:
            self._solver.configure(settings)
        self.load(formula)

    def load(self, formula: Clauses) -> None:
        self.variables = max(self.variables, formula.variables)
        add_clause = self._solver.solver.add_clause  # Past the wrapper, which doubles the cost.
        for clause in formula:
            add_clause(clause)

    def add(self, clause: Iterable[int]) -> None:
        """Add a clause. Read the model first: CaDiCaL aborts if it is asked for one afterwards."""
        self._solver.add_clause([int(literal) for literal in clause])

    def prefer(self, literals: Ints) -> None:
        """Try these literals before their negations."""
        self._solver.set_phases(literals.ravel().tolist())

    def solve(self, assumptions: Ints | None = None, *, conflicts: int | None = None) -> Answer:
        assumed = [] if assumptions is None else assumptions.ravel().tolist()
        if conflicts is None:
            outcome = self._solver.solve(assumed)
        else:
            self._solver.conf_budget(max(conflicts, 1))  # PySAT reads 0 as no limit.
            outcome = self._solver.solve_limited(assumed)
        return {True: Answer.SATISFIABLE, False: Answer.UNSATISFIABLE, None: Answer.UNDECIDED}[outcome]

    def read(self, literals: Ints) -> Bools:
        """The truth of each literal in the last model."""
        model = np.array(self._solver.get_model(), np.int32)
        # The model stops at the highest variable in any clause; those beyond it are free, so false.
        truth = np.zeros(max(len(model), int(np.abs(literals).max(initial=0))) + 1, bool)
        truth[model[model > 0]] = True
        values: Bools = truth[np.abs(literals)] ^ (literals < 0)
        return values

    def core(self) -> list[int]:
        """Assumptions that were enough for the last refutation."""
        return list(self._solver.get_core() or [])

    def proof(self) -> list[str]:
        """The DRAT lines of a refutation that was made without assumptions."""
        return list(self._solver.get_proof())

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._solver.delete()
