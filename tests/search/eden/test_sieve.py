"""The sieve's kernel against a slow twin, which steps every symmetric father and notes what it gives."""

import numpy as np
import pytest

from lifesearch.core.rule import OFFSETS, WEIGHTS, Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.sieve import NO_ORBIT, program, strike
from lifesearch.search.eden.sieve_arrays import ANYTHING, BRANCH, REPEAT

ENDLESS = 10**9
# The rule, the box, the candidates' symmetry and the fathers'.
CASES = [
    ("B3/S23", 5, 5, "C4", "C4"),
    ("B3/S23", 6, 6, "D8", "D8"),
    ("B3/S23", 5, 5, "D8", "C4"),
    ("B3/S23", 5, 5, "D4+", "D4+"),
    ("B2/S", 4, 4, "C2", "C2"),
    ("B2/S", 4, 4, "D4+", "C2"),
    ("B2-a/S12", 4, 3, "D2|", "D2|"),
    ("B4/S", 3, 2, "C1", "C1"),
]


def children_of_every_father(space, fathers):
    """Each box that some father with this symmetry gives, as bytes."""
    width, height = space.width, space.height
    orbits = fathers.orbits(width + 2, height + 2)
    numbers = np.arange(2 << orbits.max(), dtype=np.uint32)
    bits = np.unpackbits(numbers.astype("<u4").view(np.uint8).reshape(-1, 4), axis=1, bitorder="little")
    indices = np.zeros((len(numbers), height, width), np.uint16)
    for (dx, dy), weight in zip(OFFSETS, WEIGHTS, strict=True):
        indices += bits[:, orbits[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]] * np.uint16(weight)
    return {each.tobytes() for each in space.rule.lookup[indices].astype(np.uint8)}


def sieved(space, fathers, fixed, share, patience):
    """Whether each candidate is left by the kernel, and whether it has no father by brute force.

    The first orbits that the steps meet have the `fixed` states, and a random `share` of the keys is used.
    """
    steps = program(space, fathers)
    met = [each for each in dict.fromkeys(steps.orbits.tolist()) if each != NO_ORBIT]
    given, free = dict(zip(met, fixed, strict=False)), met[len(fixed) :][::-1]
    demands, places = [], []
    for step, orbit in enumerate(steps.orbits.tolist()):
        on_key = REPEAT if orbit in steps.orbits[:step] else BRANCH
        demands.append(ANYTHING if orbit == NO_ORBIT else given.get(orbit, on_key))
        places.append(free.index(orbit) if orbit in free else 0)
    keys = np.flatnonzero(np.random.default_rng(0).random(1 << len(free)) < share)
    left = np.isin(keys, strike(steps, np.array(demands), np.array(places), keys, len(free), patience))

    def candidate(key):
        states = given | {orbit: (key >> place) & 1 for place, orbit in enumerate(free)}
        return np.array([states[orbit] for orbit in range(space.bits)], np.uint8)[space.orbits]

    children = children_of_every_father(space, fathers)
    return left, np.array([candidate(key).tobytes() not in children for key in keys.tolist()])


@pytest.mark.parametrize(("fixed", "share"), [((), 1), ((1, 0), 0.6)])
@pytest.mark.parametrize(("rule", "width", "height", "symmetry", "fathers"), CASES)
def test_the_sieve_leaves_exactly_the_candidates_with_no_symmetric_father(
    rule, width, height, symmetry, fathers, fixed, share
):
    space = OrphanProblem(width, height, Rule.parse(rule), Symmetry(symmetry))
    left, fatherless = sieved(space, Symmetry(fathers), fixed, share, ENDLESS)
    assert left.tolist() == fatherless.tolist()


def test_a_sieve_that_gives_up_leaves_more_candidates_and_never_fewer():
    space = OrphanProblem(5, 5, Rule.parse("B3/S23"), Symmetry.C4)
    left, fatherless = sieved(space, Symmetry.C4, (), 1, patience=1)
    assert 0 < fatherless.sum() < left.sum() < len(left)
    assert left[fatherless].all()
