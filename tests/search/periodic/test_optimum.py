"""The smallest and the largest answer."""

import io
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesearch import Budget, Pattern, find
from lifesearch.core.rule import LIFE
from lifesearch.sat.solver import Answer, Solver
from lifesearch.search.periodic.descent import Descent
from lifesearch.search.periodic.lower_bound import LowerBound
from lifesearch.search.periodic.request import problem_of
from lifesearch.workers.method import Bound, Candidate
from tests.oracle import drawn, step
from tests.search.methods import run_to_the_end, run_turn

BURLOAFERIMETER = drawn(
    "....OO.... .....O.... ....O..... ...O.OOO.. ...O.O..O. OO.O...O.O OO.O....O. ....OOOO.. "
    ".......... ....OO.... ....OO...."
)


def search_file(generations):
    return io.BytesIO("\n\n".join("\n".join(map(" ".join, each)) for each in generations).encode())


@pytest.mark.parametrize("jobs", [1, 2])
def test_the_smallest_stator_of_a_rotor_is_proved(jobs):
    box = BURLOAFERIMETER.box.grown(2)
    phases = np.array([Pattern(step(set(BURLOAFERIMETER), LIFE, n)).grid(box) for n in range(7)])
    names = np.char.add("s", np.arange(box.area).astype(str)).reshape(phases.shape[1:])
    cells = np.where(phases.any(axis=0) & ~phases.all(axis=0), phases.astype(int).astype(str), names)
    result = find(search_file(cells), period=7, smallest=True, budget=Budget(jobs=jobs, timeout=60))
    assert (result.patterns[0].population, result.optimal) == (28, True)


@cache
def steps_in_3x3():
    starts = [Pattern.from_grid(np.reshape(bits, (3, 3))) for bits in np.ndindex((2,) * 9)]
    steps = [[each, Pattern(step(set(each), LIFE))] for each in starts]
    return [each for each in steps if all(0 <= x < 3 and 0 <= y < 3 for x, y in each[1])]


@settings(max_examples=20, deadline=None, derandomize=True)
@given(st.lists(st.sampled_from([*"************01ab", "-a"]), min_size=18, max_size=18))
def test_the_descent_and_the_lower_bound_agree_with_brute_force(tokens):
    problem = problem_of(search_file(np.reshape(tokens, (2, 3, 3))))
    cells = [
        history[0].population
        for history in steps_in_3x3()
        if all(each.holds(history, LIFE) for each in problem.constraints)
    ]
    found = run_to_the_end(Descent(problem, "", problem, 0))[0]
    assert [each.pattern.population for each in found[-1:]] == sorted(cells)[:1]
    events = run_turn(LowerBound(problem, ""))[0]
    assert [each.value.pattern.population for each in events if isinstance(each, Candidate)] == sorted(cells)[
        :1
    ]
    assert not cells or max(each.least for each in events if isinstance(each, Bound)) == min(cells)


@pytest.mark.parametrize(("size", "cells"), [(5, 16), (6, 18), (7, 28)])
def test_the_densest_still_lifes_have_their_known_populations(size, cells):
    result = find("still-life", size=size, largest=True, several=True)
    assert (result.populations, result.optimal) == ((cells,), True)


@pytest.mark.parametrize("kind", ["still-life", "oscillator"])
def test_the_largest_objects_are_those_of_the_whole_list(kind):
    every = find(kind, size=5, exhaustive=True)
    largest = find(kind, size=5, largest=True, exhaustive=True)
    expected = {each.apgcode for each in every.classifications if each.population == max(every.populations)}
    assert largest.optimal and {each.apgcode for each in largest.classifications} == expected


@pytest.mark.parametrize("kind", ["still-life", "oscillator"])
def test_the_claim_of_the_largest_is_false_for_one_cell_fewer(kind):
    (claim,) = find(kind, size=4, largest=True, several=True).claims
    for fewer, answer in ((0, Answer.UNSATISFIABLE), (1, Answer.SATISFIABLE)):
        with Solver(replace(claim, min_population=claim.min_population - fewer).formula()) as solver:
            assert solver.solve() is answer
