import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.symmetry import HEXAGON_TRANSFORMS, SQUARE_TRANSFORMS
from tests.oracle import drawn, drawn_patch, patches


def test_a_patch_counts_live_and_defined_cells():
    patch = drawn_patch("O.? ?OO")
    assert (patch.population, patch.defined, patch.live) == (3, 4, drawn("O.. .OO"))


def test_only_defined_cells_must_match():
    patch = drawn_patch("O.? ?OO")
    assert patch.matches(drawn("O.OO OOO. OOOO"))
    assert not patch.matches(drawn("OO. .OO"))
    assert not patch.matches(drawn("O.. .O."))


def test_a_patch_from_a_pattern_defines_its_whole_box():
    patch = Patch.from_pattern(drawn("O"), Box(-1, 0, 3, 1))
    assert patch == Patch(np.array([[0, 1, 0]]), -1, 0)
    assert patch != Patch(np.array([[0, 1, 0]]))


def test_trimming_keeps_the_place_and_the_dead_cells():
    assert drawn_patch("???? ?.O? ????").trimmed() == Patch(np.array([[0, 1]]), 1, 1)


@given(patches(4, 3), st.sampled_from(SQUARE_TRANSFORMS + HEXAGON_TRANSFORMS))
def test_a_transform_moves_the_live_cells_and_defines_no_more(patch, transform):
    moved = patch.transformed(transform)
    assert moved.defined == patch.defined
    assert moved.live.at_origin() == patch.live.transformed(transform).at_origin()


@given(patches())
def test_a_pickled_patch_is_equal(patch):
    assert {pickle.loads(pickle.dumps(patch))} == {patch}


@pytest.mark.parametrize("states", [[0, 1], [[0, 2]]])
def test_other_arrays_are_refused(states):
    with pytest.raises(InputError):
        Patch(np.array(states))


@pytest.mark.parametrize("state", [255, 256, -128, 0.5, np.nan, 2**70])
def test_a_state_is_never_wrapped_or_rounded(state):
    with pytest.raises(InputError, match=f"this holds {state}"):
        Patch(np.array([[state, 0]]))


def test_an_array_of_a_patch_is_its_states():
    assert np.asarray(Patch([[1.0, 0, -1]], np.int8(3))).tolist() == [[1, 0, -1]]
