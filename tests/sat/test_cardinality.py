from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.sat.maxsat import lower_bounds
from lifesearch.sat.solver import Answer, Engine, Solver


@pytest.mark.parametrize("limit", range(9))
def test_a_totalizer_counts_exactly(limit):
    formula = Formula()
    variables = formula.fresh(5)
    total = Totalizer(formula, np.array([*variables, variables[0], TRUE, FALSE]), limit)
    at_least = np.array([total.at_least(number) for number in range(limit + 1)])
    with Solver(formula, Engine.MINISAT) as solver:
        for values in product((0, 1), repeat=5):
            cells = np.where(values, variables, -variables)
            right = np.where(np.arange(limit + 1) <= sum(values) + values[0] + 1, at_least, -at_least)
            assert solver.solve(np.append(cells, right)) is Answer.SATISFIABLE
            assert all(solver.solve(np.append(cells, -each)) is Answer.UNSATISFIABLE for each in right)


@given(st.lists(st.lists(st.sampled_from([*range(2, 10), -2, -3, -4]), min_size=1, max_size=3), max_size=30))
def test_the_last_lower_bound_is_the_true_minimum(clauses):
    formula = Formula()
    variables = formula.fresh(8)
    for clause in clauses:
        formula.add(clause)
    costs = [
        sum(values)
        for values in product((False, True), repeat=8)
        if all(any(values[abs(each) - 2] == (each > 0) for each in clause) for clause in clauses)
    ]
    with Solver(formula, Engine.GLUCOSE) as solver:
        *_, bound, answer = 0, *lower_bounds(solver, variables)
        if costs:
            assert answer is Answer.SATISFIABLE
            assert bound == solver.read(variables).sum() == min(costs)
        else:
            assert answer is Answer.UNSATISFIABLE
