"""Each check passes a right result, and refuses one that is wrong in just one way."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch import Box, Budget, CheckError, Patch, Pattern, Rule, Symmetry, census, eden, father, find
from lifesearch.check.claims import NoAncestor
from lifesearch.check.patterns import require_ancestors, require_periodic, require_steps
from lifesearch.check.refutations import Cases, has_no_ancestor, require_no_ancestor
from lifesearch.check.stages import StagedSolver
from lifesearch.core.rule import LIFE
from lifesearch.core.topology import Topology
from lifesearch.sat.solver import Answer, Solver
from tests import oracle
from tests.oracle import drawn, drawn_patch
from tests.search.fathers import brute

CORNER, BLOCK, GLIDER = drawn("OO O."), drawn("OO OO"), drawn(".O. ..O OOO")
ROW, COLUMN = drawn("... OOO"), drawn(".O .O .O")
CELL, ITS_FATHER = Patch([[1]], 1, 1), drawn_patch("OOO ... ...")


def test_right_ancestors_pass():
    require_ancestors([CORNER], BLOCK, LIFE, region=BLOCK.box, max_population=3)
    require_ancestors([ROW, COLUMN], ROW, LIFE)
    require_ancestors([CORNER], CORNER, LIFE, misses=1)
    require_ancestors([ITS_FATHER], CELL, LIFE)


@pytest.mark.parametrize(
    ("chain", "target", "options"),
    [
        ([CORNER], CORNER, {}),
        ([CORNER], BLOCK | Pattern([(9, 9)]), {}),
        ([CORNER], BLOCK, {"misses": 1}),
        ([ROW, ROW], COLUMN, {}),
        ([ROW, COLUMN], ROW, {"region": ROW.box}),
        ([CORNER], BLOCK, {"max_population": 2}),
        ([ITS_FATHER], Patch([[0]], 1, 1), {}),
        ([drawn_patch("OOO ... ..?")], CELL, {}),
    ],
)
def test_a_wrong_ancestor_is_refused(chain, target, options):
    with pytest.raises(CheckError):
        require_ancestors(chain, target, LIFE, **options)


def test_right_periodic_patterns_pass():
    require_periodic(GLIDER, LIFE, 4, (1, 1), box=Box(0, 0, 4, 4), populations=range(5, 6))
    require_periodic(ROW, LIFE, 2, (0, 0), symmetry=Symmetry.D4_PLUS)


@pytest.mark.parametrize(
    ("pattern", "period", "shift", "options"),
    [
        (Pattern(), 1, (0, 0), {}),
        (CORNER, 1, (0, 0), {}),
        (ROW, 4, (0, 0), {}),
        (GLIDER, 4, (1, -1), {}),
        (GLIDER, 8, (2, 2), {}),
        (GLIDER, 4, (1, 1), {"box": Box(0, 0, 3, 4)}),
        (drawn("OO.. OO.. ..OO ..OO"), 2, (0, 0), {"populations": range(8, 9)}),
        (ROW, 2, (0, 0), {"symmetry": Symmetry.C4}),
    ],
)
def test_a_wrong_periodic_pattern_is_refused(pattern, period, shift, options):
    with pytest.raises(CheckError):
        require_periodic(pattern, LIFE, period, shift, **options)


def test_only_an_exempt_cell_may_break_the_rule():
    require_steps([CORNER, CORNER], LIFE, [Pattern(), Pattern([(1, 1)])])
    with pytest.raises(CheckError):
        require_steps([CORNER, CORNER], LIFE, [Pattern([(1, 1)]), Pattern([(0, 0)])])


@given(oracle.rules, oracle.patches(3, 2), st.integers(0, 1), st.integers(1, 2), st.booleans())
def test_no_ancestor_agrees_with_brute_force(rule, patch, x, generations, wraps):
    rule, patch = Rule(rule.table, Topology(4, 3, wraps)), Patch(patch.states, x, 1)
    seen = brute.futures(rule, 4, 3, generations)[1][:, 1:, x : x + 3]
    has_one = ((seen == patch.states) | (patch.states < 0)).all(axis=(1, 2)).any()
    assert has_no_ancestor(patch, rule, generations) != has_one
    if has_one:
        with pytest.raises(CheckError):
            require_no_ancestor(patch, rule, generations)


@given(oracle.rules, oracle.patches(4, 3), st.integers(2, 3))
def test_the_stages_agree_with_one_plain_formula(rule, patch, generations):
    assert has_no_ancestor(patch, rule, generations) == oracle.is_orphan(patch, rule, generations)


@given(oracle.rules, oracle.patches(3, 2, states=(0, 1)))
def test_the_stages_fix_just_the_cells_that_all_fathers_share(rule, patch):
    with StagedSolver(NoAncestor(patch, rule, 2)) as solver:
        if solver.go_back() is Answer.SATISFIABLE:
            solver.fix_shared()
            with Solver(NoAncestor(patch, rule, 1).formula()) as plain:
                literals = [sign * each for each in range(2, 22) for sign in (1, -1)]
                shared = {each for each in literals if plain.solve(np.array([-each])) is Answer.UNSATISFIABLE}
            assert set(solver.shared) == shared


def test_cases_must_all_be_settled():
    cases = Cases(NoAncestor(CELL, Rule.parse("B8/S"), 2), np.zeros(0, int))
    one, other = cases.refute(0, 2), cases.refute(1, 2)
    cases.require_all([one, other])
    for some in ([one, one], [other]):
        with pytest.raises(CheckError):
            cases.require_all(some)


def test_a_search_withholds_a_false_orphan(monkeypatch):
    monkeypatch.setattr("lifesearch.search.eden.funnel.seems_orphan", lambda *_: True)
    with pytest.raises(CheckError):
        eden("2x2")


def test_a_search_withholds_a_false_father(monkeypatch):
    monkeypatch.setattr("lifesearch.search.fathers.thinning.thin", lambda *_: [CORNER])
    with pytest.raises(CheckError):
        father(GLIDER)


def test_a_search_withholds_a_patch_that_has_a_grandfather(monkeypatch):
    monkeypatch.setattr("lifesearch.search.eden.tester.Tester.is_orphan", lambda *_: True)
    assert eden("2x2", generations=2, symmetry="C1", budget=Budget(timeout=1)).status == "unknown"


def test_a_search_withholds_an_object_that_the_plain_stepper_does_not_confirm(monkeypatch):
    monkeypatch.setattr("lifesearch.check.patterns.step", lambda pattern, rule: pattern.shifted(1, 0))
    for search in (lambda: find("still-life", size=2), lambda: census(1)):
        with pytest.raises(CheckError):
            search()
