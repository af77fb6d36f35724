import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesearch import Patch, Rule, Symmetry
from lifesearch.search.eden.anneal import cooling
from lifesearch.search.eden.beam import grow
from lifesearch.search.eden.estimate import BIT, estimate, window_counts
from lifesearch.search.eden.frontiers import Strip
from lifesearch.search.eden.funnel import bit_places
from lifesearch.search.eden.landscape import annealed, oldest_orbits, walk
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.shortlist import ranked
from tests.oracle import count_fathers, patches, random_rule, rules, step
from tests.search.eden.brute import boxes, classes

LIFE, SEEDS = Rule.parse("Life"), Rule.parse("B2/S")
sparse_rules = st.sampled_from([SEEDS, random_rule(1, density=0.12), random_rule(2, density=0.12)])


def estimated(states, rule):
    cells, kinds, tables = estimate(rule, *states.shape[::-1])
    return tables[kinds, (states.ravel()[cells] << np.arange(cells.shape[-1])).sum(axis=-1)].sum() / BIT


def energy(oldest, problem):
    """The weighted estimates of the middle of an ancestor and of each later generation, by plain stepping."""
    live, total = set(Patch(oldest).live), 0
    for back in reversed(range(problem.generations)):
        rings, weight = [(0, 2), (1, 3), (4, 4)][back]
        start, (height, width) = problem.generations - 1 + rings, np.subtract(problem.orbits.shape, 2 * rings)
        if back == 0 or min(width, height) >= 4:
            middle = [[(start + x, start + y) in live for x in range(width)] for y in range(height)]
            total += weight * estimated(np.array(middle, int), problem.rule)
        live = step(live, problem.rule)
    return total


@given(rules, st.sampled_from([(1, 1), (2, 3), (3, 4)]).flatmap(lambda size: patches(*size, states=(0, 1))))
def test_window_counts_are_exact(rule, patch):
    counts = window_counts(rule, patch.box.width, patch.box.height)
    index = int("".join(map(str, patch.states.ravel())), 2)
    assert counts[index] == pytest.approx(count_fathers(patch.states, rule), rel=1e-5)


@settings(max_examples=8)
@given(patches(4, 7, states=(0, 1)))
def test_the_estimate_is_near_the_true_count(patch):
    assert estimated(patch.states, LIFE) == pytest.approx(np.log2(count_fathers(patch.states, LIFE)), abs=1.5)


def test_annealing_reaches_the_least_estimate_of_a_small_space():
    least = min(estimated(each, LIFE) for each in boxes(6, 6, Symmetry.C4))
    states = annealed(OrphanProblem(6, 6, LIFE, Symmetry.C4), np.random.default_rng(0), cooling(500))
    assert estimated(states, LIFE) == pytest.approx(least, abs=1e-3)


@settings(max_examples=15)
@given(st.sampled_from([LIFE, SEEDS]), st.sampled_from(list(Symmetry)), st.integers(3, 13), st.integers(1, 3))
def test_a_walk_knows_the_energy_of_each_move_that_it_tries(rule, symmetry, side, generations):
    problem = OrphanProblem(side, side, rule, symmetry, generations=generations)
    orbits = oldest_orbits(problem)
    states = np.zeros(orbits.max() + 1, int)
    at_first = energy(states[orbits], problem)
    (stretch,) = walk(problem, np.random.default_rng(side), np.full(2, 2.0))
    for move, after, kept in list(zip(*stretch, strict=True))[:30]:
        states[move] ^= 1
        assert after / BIT == energy(states[orbits], problem) - at_first
        states[move] ^= not kept


def test_a_shortlist_is_in_the_order_of_the_estimate_and_has_one_of_each_class():
    problem = OrphanProblem(8, 8, LIFE, Symmetry.C4)
    listed = [(each >> bit_places(problem) & 1)[problem.orbits] for each in ranked(problem, 2000, 0)[:200]]
    estimates = [estimated(each, LIFE) for each in listed]
    assert estimates == sorted(estimates)
    assert len(set(map(str, classes(listed, Symmetry.D8.transforms)))) == 200


@given(sparse_rules, st.sampled_from([2, 3, 4]).flatmap(lambda height: patches(3, height, states=(0, 1, 1))))
def test_a_set_of_frontiers_is_empty_exactly_when_there_is_no_father(rule, patch):
    strip, so_far = Strip(rule, patch.box.height), np.full(patch.states.shape, -1)
    sets = strip.everything()
    for (x, y), state in np.ndenumerate(patch.states.T):
        sets, so_far[y, x] = strip.branch(sets, y)[0].chosen(np.array([state])), state
        assert bool(sets.sizes[0]) == bool(count_fathers(so_far, rule))
        if not sets.sizes[0]:
            break


@given(sparse_rules, st.integers(3, 4), st.integers(0, 15))
def test_the_beam_ends_in_an_orphan_that_keeps_its_opening(rule, height, first):
    opening = first >> np.arange(height)[:, None] & 1
    states = grow(rule, opening, 8, 5000)
    assert count_fathers(states, rule) == 0
    assert np.array_equal(states[:, :1], opening)


@given(sparse_rules, st.floats(1, 2))
def test_the_beam_needs_no_opening(rule, leaning):
    assert count_fathers(grow(rule, np.zeros((4, 0), int), 8, 5000, leaning=leaning), rule) == 0


def test_the_beam_finds_nothing_in_a_strip_too_thin_for_an_orphan():
    assert grow(LIFE, np.ones((3, 1), int), 20, 5000) is None
