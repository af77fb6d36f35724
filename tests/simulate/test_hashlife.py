import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.simulate.hashlife import HashLife, OutOfRoom
from lifesearch.simulate.tiles import advance
from tests.oracle import drawn, patterns, random_rule, rules, step

GLIDER = drawn(".O. ..O OOO")


def leap(pattern, rule, generations, memory=2**26):
    engine = HashLife(Quadtree.from_pattern(pattern), rule, memory)
    while engine.generation < generations:
        engine.work(generations)
    return engine


def soup(side, seed):
    return Pattern.from_grid(np.random.default_rng(seed).random((side, side)) < 0.4)


@given(patterns(), rules, st.integers(0, 10), st.integers(-70, 70))
def test_it_agrees_with_the_oracle(pattern, rule, generations, offset):
    pattern |= pattern.shifted(offset, 29)
    assert set(leap(pattern, rule, generations).cells().to_pattern()) == step(set(pattern), rule, generations)


@given(st.integers(0, 99), rules, st.integers(1, 300))
def test_it_agrees_with_the_tiles(seed, rule, generations):
    pattern = soup(70, seed)
    assert leap(pattern, rule, generations).cells().to_pattern() == advance(pattern, rule, generations)


@pytest.mark.parametrize("generations", [31, 32, 64, 127, 128, 256, 257])
def test_growth_at_the_speed_of_light_is_not_clipped(generations):
    rule, corners = Rule.parse("B1/S012345678"), Pattern([(0, 0), (127, 127)])
    assert leap(corners, rule, generations).cells().to_pattern() == advance(corners, rule, generations)


@pytest.mark.parametrize(("rule", "generations"), [(LIFE, 5000), (random_rule(2), 300)])
def test_collecting_garbage_changes_nothing(monkeypatch, rule, generations):
    collect, sizes = HashLife._collect, []
    monkeypatch.setattr(HashLife, "_collect", lambda self, size: sizes.append(size) or collect(self, size))
    engine = leap(soup(200, 1), rule, generations, memory=2**19)
    assert len(sizes) > 2
    assert engine.cells().to_pattern() == advance(soup(200, 1), rule, generations)


def test_a_pattern_that_outgrows_the_memory_keeps_its_last_generation():
    rule = Rule.parse("Seeds")
    engine = HashLife(Quadtree.from_pattern(soup(20, 1)), rule, 2**18)
    with pytest.raises(OutOfRoom, match="--memory"):
        while True:
            engine.work(2**20)
    assert engine.generation > 0
    assert engine.cells().to_pattern() == advance(soup(20, 1), rule, engine.generation)


def test_a_glider_flies_past_64_bits():
    tree = leap(GLIDER, LIFE, 4 * 10**30).cells()
    assert tree.shifted(-(10**30), -(10**30)).to_pattern() == GLIDER


def test_a_population_past_64_bits_is_exact():
    # West xor east draws Pascal's triangle mod 2, and its row 2^k - 1 is all odd.
    table = bytes((index >> 5 ^ index >> 3) & 1 for index in range(512))
    assert leap(drawn("O"), Rule(table), 2**70 - 1).cells().population == 2**70
