import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.topology import PLANE, Topology
from lifesearch.simulate import plain
from lifesearch.simulate.keys import pattern_of
from lifesearch.simulate.tiles import TooLarge, Universe, advance
from tests import oracle

GLIDER = oracle.drawn(".O. ..O OOO")
R_PENTOMINO = oracle.drawn(".OO OO. .O.")
# Narrower than the halo, about one tile, and with a last tile that must borrow from the one before.
sides = st.sampled_from([0, 0, 1, 2, 3, 5, 6, 7, 25, 51, 52, 53, 57, 58, 59, 105])
topologies = st.one_of(st.just(PLANE), st.builds(Topology, sides, sides, st.booleans()))
corners = st.sampled_from([-4, 0, 44, 48, 100])


def soup(side, seed=0):
    return Pattern.from_grid(np.random.default_rng(seed).random((side, side)) < 0.4)


@settings(max_examples=120)
@given(
    st.integers(0, 99), corners, corners, oracle.rules, topologies, st.lists(st.integers(0, 8), max_size=3)
)
def test_agrees_with_the_oracle(seed, x, y, rule, topology, runs):
    rule, pattern = Rule(rule.table, topology), soup(9, seed).shifted(x, y)
    universe = Universe(pattern, rule)
    for generations in runs:
        universe.advance(generations)
    expected = oracle.step(set(pattern), rule, sum(runs))
    assert set(universe.pattern()) == expected
    assert (universe.population, universe.generation) == (len(expected), sum(runs))


@settings(max_examples=10)
@given(topologies, st.sampled_from(["B3/S23", "B36/S23"]))
@example(Topology(105, 57, True), "B3/S23")
@example(Topology(57, 105, False), "B3/S23")
def test_sleeping_tiles_wake_when_they_should(topology, name):
    rule = Rule(Rule.parse(name).table, topology)
    assert advance(soup(60), rule, 400) == plain.step(soup(60), rule, 400)


@pytest.mark.parametrize("table", [bytes(512), bytes(index >> 4 & 1 for index in range(512))])
def test_rules_that_need_no_circuit(table):
    assert set(advance(GLIDER, Rule(table), 7)) == oracle.step(set(GLIDER), Rule(table), 7)


def test_a_glider_leaves_no_tiles_behind():
    universe = Universe(GLIDER.shifted(-(2**50), 2**50), LIFE, max_tiles=256)
    universe.advance(400_000)
    assert universe.pattern() == GLIDER.shifted(100_000 - 2**50, 100_000 + 2**50)


def test_ash_sleeps():
    universe = Universe(R_PENTOMINO, LIFE)
    universe.advance(6000)
    assert universe.population == 116
    assert universe.active_tiles <= 6 * 4  # Only the six gliders.
    assert advance(oracle.drawn("OOO"), LIFE, 10**18 + 1) == Pattern([(1, -1), (1, 0), (1, 1)])


def test_the_arrays_grow_while_an_envelope_is_traced():
    gliders = Pattern((x + 200 * i, y + 150 * j) for x, y in GLIDER for i in range(15) for j in range(15))
    universe, expected = Universe(gliders.shifted(45, 45), LIFE), Pattern()
    for generation in range(61):
        expected |= plain.step(gliders, LIFE, generation % 4).shifted(*[45 + generation // 4] * 2)
    assert pattern_of(universe.envelope(60)) == expected
    assert universe.pattern() == gliders.shifted(60, 60)


def test_refuses_to_outgrow_its_limit():
    with pytest.raises(TooLarge, match="300 tiles"):
        Universe(soup(10), Rule.parse("B2/S"), max_tiles=300).advance(5000)
