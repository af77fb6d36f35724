import numpy as np
import pytest
from hypothesis import given

from lifesearch.core.box import Box
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE
from lifesearch.sat.constraints.given import Given
from lifesearch.sat.cover import cover
from lifesearch.sat.formula import Formula
from lifesearch.sat.sites import cells_of
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.sat.spacetime import Spacetime
from tests import oracle


def test_life_takes_190_clauses():
    assert (len(cover(LIFE.table, True)), len(cover(LIFE.table, False))) == (84, 106)


@given(oracle.patches(3, 3), oracle.rules)
def test_models_are_fathers_and_refutations_are_orphans(patch, rule):
    space = Spacetime.cone(cells_of(patch.box), rule, 1).with_(Given(patch, 1))
    formula, literals = space.encode()
    with Solver(formula) as solver:
        answer = solver.solve()
        assert (answer is Answer.SATISFIABLE) == (oracle.count_fathers(patch.states, rule) > 0)
        if answer is Answer.SATISFIABLE:
            found = space.pattern(solver.read(literals))
            assert patch.matches(Pattern(oracle.step(set(found), rule)))


@given(oracle.patterns(5, 5), oracle.rules)
def test_a_known_father_forces_its_child(pattern, rule):
    space = Spacetime.within(cells_of(Box(-1, -1, 7, 7)), rule, 1).with_(Given(pattern, 0))
    formula, literals = space.encode(backwards=True)
    with Solver(formula, Engine.MINISAT) as solver:
        assert solver.solve() is Answer.SATISFIABLE
        assert set(space.pattern(solver.read(literals), 1)) == oracle.step(set(pattern), rule)


def test_an_empty_clause_is_unsatisfiable():
    formula = Formula()
    formula.add([])
    with Solver(formula) as solver:
        assert solver.solve() is Answer.UNSATISFIABLE


def test_a_spent_budget_is_not_a_no():
    patch = Patch(np.random.default_rng(1).integers(0, 2, (20, 20)))
    formula, _ = Spacetime.cone(cells_of(patch.box), LIFE, 1).with_(Given(patch, 1)).encode()
    with Solver(formula) as solver:
        answer = solver.solve(conflicts=0)
    assert answer is Answer.UNDECIDED
    with pytest.raises(TypeError):
        bool(answer)
