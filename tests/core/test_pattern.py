import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.symmetry import QUARTER_TURN
from tests.oracle import drawn, patterns

cell_lists = st.lists(st.tuples(st.integers(-4, 4), st.integers(-4, 4)))


@given(cell_lists, st.sampled_from([1, 2**28 - 1, 2**28, 2**59]))
def test_cells_are_distinct_and_in_reading_order(cells, spacing):
    cells = [(x * spacing, y * spacing) for x, y in cells]
    assert list(Pattern(cells)) == sorted(set(cells), key=lambda cell: cell[::-1])


@given(cell_lists)
def test_equal_patterns_hash_and_pickle_alike(cells):
    one, other = Pattern(cells), pickle.loads(pickle.dumps(Pattern(reversed(cells))))
    assert one == other
    assert hash(one) == hash(other)


@pytest.mark.parametrize("left", [-(2**15) - 1, -(2**15), 2**15 - 2000, 2**15 - 1999])
def test_a_large_pattern_is_pickled_whole(left):
    line = Pattern((left + x, 0) for x in range(2000))
    assert pickle.loads(pickle.dumps(line)) == line


def test_the_place_matters():
    glider = drawn(".O. ..O OOO")
    assert glider.shifted(5, -7) != glider
    assert glider.shifted(5, -7).box == Box(5, -7, 3, 3)
    assert glider.shifted(5, -7).at_origin() == glider


@given(patterns())
def test_a_grid_holds_the_same_cells(pattern):
    assert Pattern.from_grid(pattern.grid(), *pattern.box[:2]) == pattern


def test_a_grid_crops_to_its_box():
    assert drawn("OO. .OO").grid(Box(1, 1, 3, 1)).tolist() == [[True, True, False]]


def test_a_huge_grid_is_refused():
    with pytest.raises(InputError, match="limit"):
        Pattern([(0, 0), (10**6, 10**6)]).grid()


@given(patterns(), patterns())
def test_union(one, other):
    assert set(one | other) == set(one) | set(other)


def test_a_quarter_turn_is_clockwise():
    assert drawn("OOO O..").transformed(QUARTER_TURN).at_origin() == drawn("OO .O .O")


def test_the_empty_pattern_has_an_empty_box():
    assert (Pattern().population, Pattern().box, Pattern().at_origin()) == (0, Box(0, 0, 0, 0), Pattern())


def test_cells_cannot_be_changed():
    with pytest.raises(ValueError, match="read-only"):
        drawn("O").cells[0, 0] = 1


POND = [[0, 1, 1, 0], [1, 0, 0, 1], [1, 0, 0, 1], [0, 1, 1, 0]]


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (np.array(POND), "from_grid"),
        (POND, "from_grid"),
        (np.ones((2, 2), bool), "from_grid"),
        ([(1, 2, 3)], "from_grid"),
        ([(0, 0), (1,)], "differ in length"),
        ([(0.5, 1)], "0.5 is not"),
        ([(np.nan, 1)], "nan is not"),
        ([(np.inf, 1)], "inf is not"),
        ([(2**60 + 1, 1.0)], "give integers"),
        ([(2**63, 0)], "past the limit"),
        ([(-(2**63) - 1, 0)], "past the limit"),
        (np.array([(2**63, 0)], np.uint64), "past the limit"),
        (["0110", "1001"], "'0110' is not a number"),
        ("bo$2bo$3o!", "`parse` reads text"),
        (None, "pairs, not None"),
    ],
)
def test_what_is_not_pairs_of_whole_numbers_is_refused(cells, cause):
    with pytest.raises(InputError, match=cause):
        Pattern(cells)


@pytest.mark.parametrize("cells", [[(1.0, 2.0)], np.array([(1, 2)], np.uint8), [1, 2], {(np.int8(1), 2)}])
def test_whole_numbers_of_any_type_are_coordinates(cells):
    assert list(Pattern(cells)) == [(1, 2)]


def test_coordinates_never_wrap():
    last, first = Pattern([(2**63 - 1, 0)]), Pattern([(-(2**63), 0)])
    assert first.shifted(2**64 - 1, 0) == last and first.at_origin() == Pattern([(0, 0)])
    assert list(last.transformed(QUARTER_TURN)) == [(0, 2**63 - 1)]
    for wrapping in (
        lambda: last.shifted(np.int64(1), 0),
        lambda: (first | last).at_origin(),
        lambda: first.transformed(QUARTER_TURN).transformed(QUARTER_TURN),
        lambda: first.grid(Box(2**63 - 1, 0, 2, 1)),
        lambda: Pattern.from_grid(POND, 2**63 - 2),
    ):
        with pytest.raises(InputError, match="past the limit"):
            wrapping()
    with pytest.raises(InputError, match="dx must be a whole number"):
        first.shifted(0.5, 0)


def test_an_array_of_a_pattern_is_its_grid():
    pond = Pattern.from_grid(POND, 5, -7)
    assert np.asarray(pond).dtype == bool and np.array(pond, int).tolist() == POND
    assert Pattern.from_grid(np.array(POND) * 255.0) == pond.at_origin()
    for grid, cause in (([[0.2, 1]], "neither live nor dead"), ([1, 0], "shape"), ([["O"]], "not a number")):
        with pytest.raises(InputError, match=cause):
            Pattern.from_grid(grid)
