"""Each method alone, since in a race a quicker one would hide its faults."""

from itertools import islice, product

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesearch.core.box import Box
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.topology import Topology
from lifesearch.sat.formula import Formula
from lifesearch.sat.solver import Solver
from lifesearch.search.fathers import counting, listing
from lifesearch.search.fathers.annealing import Recipe, anneal
from lifesearch.search.fathers.bands import STRICT, Bands
from lifesearch.search.fathers.boards import finished
from lifesearch.search.fathers.cases import Rigidity
from lifesearch.search.fathers.facts import Rigid
from lifesearch.search.fathers.nearest import approach
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.fathers.refuting import Refute
from lifesearch.search.fathers.solving import Solve
from lifesearch.search.fathers.stepping import guess
from lifesearch.search.fathers.thinning import keep_thinning, thin
from tests import oracle
from tests.search.fathers import brute
from tests.search.fathers.brute import BLOCK, ORPHAN, becomes, soup
from tests.search.methods import run_to_the_end, run_turn


def asked(target, rule=LIFE, generations=1, margin=None):
    return AncestorProblem(target, target.box, Rule.parse(rule), generations, margin)


@given(oracle.patterns(4, 3), oracle.rules, st.integers(0, 99))
def test_a_band_with_a_full_beam_is_the_smallest(start, rule, seed):
    target, box = Pattern(oracle.step(set(start), rule)), Box(0, 0, 4, 3)
    space = AncestorProblem(target, box, rule, margin=0).spacetime()
    values = space.values_of([start])
    Bands(space, values, STRICT, np.random.default_rng(seed)).redraw(box, 5000)
    assert becomes(space.pattern(values), target, rule)
    starts = np.pad(brute.futures(rule, 4, 3, 0)[0], ((0, 0), (1, 1), (1, 1)))
    fathers = starts[(brute.stepped(starts, rule) == target.grid(box.grown(1))).all(axis=(1, 2))]
    assert space.pattern(values).population == fathers.sum(axis=(1, 2)).min()


@given(oracle.rules, st.sampled_from([Topology(), Topology(9, 8, wraps=True), Topology(9, 8)]))
def test_annealing_counts_its_faults_truly(rule, grid):
    space = asked(soup(8, 0, 0), Rule(rule.table, grid), 2, margin=1).spacetime()
    values = space.blank()
    assert anneal(space, values, Recipe(sweeps=100), np.random.default_rng(0)) == space.broken(values).sum()


@pytest.mark.parametrize(("rule", "back"), [("B3/S23", 1), ("B3/S23", 3), ("B36/S23:T12,12", 2)])
def test_stepping_finds_an_ancestor(rule, back):
    problem = asked(soup(8, 2, 6, Rule.parse(rule)), rule, back)
    found = next(filter(None, (finished(guess(problem, 0, attempt)) for attempt in range(9))))
    assert becomes(found, problem.target, rule, back)


@pytest.mark.parametrize(("side", "back"), [(24, 1), (3, 2)])
def test_thinning_keeps_the_target(side, back):
    problem = asked(soup(side, 1, 2), generations=back)
    first = run_to_the_end(Solve(problem))[0][0] | Pattern([(-20, 0)])
    for thinner in (list(thin(problem, first, 0))[-1], next(keep_thinning(problem, first, 0, 0))):
        assert thinner.population < first.population
        assert becomes(thinner, problem.target, LIFE, back)


def test_the_nearest_some_generations_back_tells_its_true_distance():
    target = soup(7, 4, 0)
    steps = list(islice(approach(asked(target, generations=2), 0), 3))
    assert steps[-1][1] < target.population / 2
    for start, distance in steps:
        assert distance == len(oracle.step(set(start), LIFE, 2) ^ set(target))


def test_an_orphan_is_found_in_a_corner_of_a_huge_target():
    (refutation,), _ = run_turn(Refute(asked(ORPHAN.shifted(-17, 40) | BLOCK.shifted(10**6, 10**6))))
    assert refutation.generations == 1
    assert refutation.witness.live == ORPHAN.shifted(-17, 40)


@settings(max_examples=60)
@given(oracle.rules, st.integers(0, 2**32), st.integers(1, 5))
def test_the_parts_of_a_rigid_target_cover_every_case(rule, seed, parts):
    rule = Rule(rule.table, Topology(4, 3, wraps=True))
    target = Pattern.from_grid(np.random.default_rng(seed).choice(brute.futures(rule, 4, 3, 1)[1]))
    for cases in [
        each.cases for each in run_turn(Rigidity(asked(target, rule, 2)))[0] if isinstance(each, Rigid)
    ]:
        outcomes = [cases.refute(part, parts) for part in range(parts)]
        found = [each for each in outcomes if isinstance(each, Pattern)]
        if not found:
            cases.require_all(outcomes)
        assert bool(found) == bool(len(brute.ancestors(target, rule, 4, 3, 2)))
        assert all(becomes(each, target, rule, 2) for each in found)


def test_a_list_that_outgrows_its_batch_has_no_duplicates(monkeypatch):
    monkeypatch.setattr(listing, "_BATCH", 5)
    formula = Formula()
    literals = formula.fresh(7)
    formula.add(literals[:2])
    with Solver(formula) as solver:
        listed = sorted(tuple(model) for model in listing.models(solver, literals))
    assert listed == [each for each in product((False, True), repeat=7) if any(each[:2])]


@pytest.mark.parametrize("limits", [{"_MOST_FRONTIERS": 500}, {"_NARROW": 0}, {"_NARROW": 0, "_WIDEST": 0}])
def test_each_way_of_counting(monkeypatch, limits):
    for name, value in limits.items():
        monkeypatch.setattr(counting, name, value)
    states = np.array([[1, 1, 1], [1, 1, 1]])
    assert finished(counting.count(asked(Patch(states)))) == oracle.count_fathers(states, LIFE)


def test_a_count_past_64_bits():
    assert finished(counting.count(asked(oracle.drawn_patch("O??" * 12)))) == 140**12
