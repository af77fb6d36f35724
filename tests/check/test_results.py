"""Each check passes a right result, and refuses one that is wrong in just one way."""

from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch import Box, CheckError, Patch, Pattern, Rule, Symmetry, census, eden, father, find
from lifesearch.check.claims import NoAncestor
from lifesearch.check.patterns import require_ancestors, require_periodic, require_steps
from lifesearch.check.refutations import Cases, has_no_ancestor, require_no_ancestor
from lifesearch.core.rule import LIFE
from lifesearch.core.topology import Topology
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


def test_cases_are_not_believed_about_forced_cells():
    # If all around it were dead a generation back, this cell would have no grandfather.
    all_dead = np.array([(x, y, 0) for x in range(3) for y in range(3)])
    with pytest.raises(CheckError, match="does not confirm"):
        Cases(NoAncestor(CELL, LIFE, 2), all_dead, all_dead[:2, :2]).prove_forced()


def test_cases_must_all_be_settled():
    rule = Rule.parse("B8/S")
    ring = np.array([(x, y, (x, y) != (1, 1)) for x in range(3) for y in range(3)])
    cases = Cases(NoAncestor(CELL, rule, 2), ring, ring[:2, :2])
    forced, one, other = cases.prove_forced(), cases.refute(0, 2), cases.refute(1, 2)
    cases.require_all([forced, one, other])
    for some in ([forced, one, one], [one, other]):
        with pytest.raises(CheckError):
            cases.require_all(some)
    with pytest.raises(CheckError, match="does not bear"):
        replace(cases, split=np.array([(50, 50)])).refute(0, 1)


def test_a_search_withholds_a_false_orphan(monkeypatch):
    monkeypatch.setattr("lifesearch.search.eden.funnel.seems_orphan", lambda *_: True)
    with pytest.raises(CheckError):
        eden("2x2")


def test_a_search_withholds_a_false_father(monkeypatch):
    monkeypatch.setattr("lifesearch.search.fathers.thinning.thin", lambda *_: [CORNER])
    with pytest.raises(CheckError):
        father(GLIDER)


def test_a_search_withholds_a_false_no_ancestor_by_cases(monkeypatch):
    monkeypatch.setattr("lifesearch.search.fathers.cases.backbone", lambda _, cells, fewest: 0 * cells)
    for method in ("Solve", "Guess", "Refute"):
        monkeypatch.setattr(f"lifesearch.search.fathers.plan.{method}.applies", lambda *_: ())
    with pytest.raises(CheckError, match="does not confirm"):
        father(CELL, generations=2)


def test_a_search_withholds_an_object_that_the_plain_stepper_does_not_confirm(monkeypatch):
    monkeypatch.setattr("lifesearch.check.patterns.step", lambda pattern, rule: pattern.shifted(1, 0))
    for search in (lambda: find("still-life", size=2), lambda: census(1)):
        with pytest.raises(CheckError):
            search()
