from itertools import islice

import pytest

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.simulate import recurrence
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import pack
from lifesearch.simulate.plain import step
from lifesearch.simulate.recurrence import Ending, watch

GLIDER = Pattern([(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)])
PRE_BLOCK = Pattern([(0, 0), (1, 0), (0, 1)])
DIAGONAL = Pattern([(0, 0), (1, 1), (2, 2)])
R_PENTOMINO = Pattern([(1, 0), (2, 0), (0, 1), (1, 1), (1, 2)])


def as_keys(pattern, rule=LIFE):
    return islice(evolve(pack(pattern.cells), rule), 41)


def as_far_rows(pattern):
    return (step(pattern.shifted(2**50, -(2**50)), LIFE, each).cells for each in range(41))


@pytest.mark.parametrize("generations", [as_keys, as_far_rows])
@pytest.mark.parametrize(
    ("pattern", "expected"),
    [
        (GLIDER, (Ending.BACK, 0, 4, (1, 1), 4)),
        (PRE_BLOCK, (Ending.ENTERED_CYCLE, 1, 1, (0, 0), 2)),
        (DIAGONAL, (Ending.DIED, 2, 0, (0, 0), 2)),
        (R_PENTOMINO, (Ending.GAVE_UP, 40, 0, (0, 0), 41)),
    ],
)
def test_each_ending(generations, pattern, expected):
    found = watch(generations(pattern), LIFE.topology, any_cycle=True, wrapping_moves=False)
    assert (found.ending, found.generation, found.period, found.shift, len(found.phases)) == expected


def test_a_later_cycle_is_noticed_only_on_request():
    assert watch(as_keys(PRE_BLOCK), LIFE.topology).ending is Ending.GAVE_UP


def test_a_move_round_a_torus_counts_unless_it_is_ruled_out():
    rule = Rule.parse("B3/S23:T8,8")
    found = [watch(as_keys(GLIDER, rule), rule.topology, wrapping_moves=each) for each in (True, False)]
    assert [(each.period, each.shift) for each in found] == [(4, (1, 1)), (32, (0, 0))]


def test_the_limits_on_cells(monkeypatch):
    assert watch(as_keys(GLIDER), LIFE.topology, max_cells=12)[:2] == (Ending.GAVE_UP, 2)
    monkeypatch.setattr(recurrence, "MAX_KEPT_CELLS", 12)
    found = watch(as_keys(GLIDER), LIFE.topology)
    assert (found.period, len(found.phases)) == (4, 1)
