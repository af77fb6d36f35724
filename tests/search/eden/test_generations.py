"""Patches with an ancestor N - 1 generations back and none N back."""

import numpy as np
import pytest

from lifesearch import Budget, Checkpoint, InputError, Patch, Rule, Status, Symmetry, eden, orphan
from lifesearch.core.patch import DONT_CARE
from tests.oracle import is_orphan, step

BARREN = Rule.parse("B3/S")


def holds(cells, patch):
    x, y, _, _ = patch.box
    defined = np.argwhere(patch.states != DONT_CARE).tolist()
    return all(((x + dx, y + dy) in cells) == patch.states[dy, dx] for dy, dx in defined)


def require_exact_depth(result, generations):
    assert result.generations == generations
    for patch, ancestor, finite in zip(
        result.patterns, result.ancestors, result.finite_patterns, strict=True
    ):
        assert step(set(ancestor.live), result.rule, generations - 1) == set(finite)
        assert holds(set(finite), patch)
        assert is_orphan(patch, result.rule.on_plane, generations)


@pytest.mark.parametrize(
    ("size", "rule", "generations", "symmetry"),
    [
        ("6x6", "B3/S", 2, None),
        ("8x8", "B3/S", 3, None),
        ("9x8", "B3/S", 2, "C1"),
        ("10x8", "B3/S", 2, "C2"),
        ("6x6", "B3/S:T12,12", 2, None),
        ("6x6", "B3/S:P10,10", 2, None),
    ],
)
def test_the_patch_has_the_one_ancestor_and_lacks_the_other(size, rule, generations, symmetry):
    result = eden(size, rule, generations=generations, symmetry=symmetry)
    (patch,) = result.patterns
    require_exact_depth(result, generations)
    assert patch.box.width <= int(size.split("x")[0]) and patch.box.height <= int(size.split("x")[1])
    assert set(Symmetry.parse(symmetry or "C1").transforms) <= set(Symmetry.of(patch.states).transforms)


def test_a_seed_gives_the_same_patches_on_any_number_of_cores():
    one, three = (eden("12x12", BARREN, generations=2, limit=3, budget=Budget(jobs=jobs)) for jobs in (1, 3))
    assert one.patterns == three.patterns
    assert len(set(one.patterns)) == 3
    require_exact_depth(one, 2)


def test_a_rule_in_which_all_has_an_ancestor_never_gets_an_answer():
    result = eden("6x6", "B1357/S1357", generations=2, budget=Budget(timeout=1))
    assert (result.status, result.patterns, result.note) == (Status.UNKNOWN, (), "")


def test_a_checkpoint_keeps_the_ancestor_and_the_generations(tmp_path):
    first = eden("6x6", BARREN, generations=2, checkpoint=Checkpoint(tmp_path / "run.json"))
    again = eden("6x6", BARREN, generations=2, checkpoint=Checkpoint(tmp_path / "run.json", resume=True))
    assert (again.patterns, again.ancestors) == (first.patterns, first.ancestors)
    with pytest.raises(InputError, match="generations"):
        eden("6x6", BARREN, generations=3, checkpoint=Checkpoint(tmp_path / "run.json", resume=True))


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"generations": 0}, "from 1 to 8"),
        ({"generations": 9}, "from 1 to 8"),
        ({"generations": 2, "exhaustive": True}, "--all"),
        ({"generations": 2, "method": "beam"}, "--method"),
        ({"generations": 2, "rule": "B3/S:P9,9"}, "2 cells of room"),
        ({"method": "plant"}, "--generations 2"),
    ],
)
def test_what_cannot_be_searched_is_refused(options, cause):
    with pytest.raises(InputError, match=cause):
        eden("6x6", **options)


@pytest.mark.parametrize(("size", "generations"), [("6x6", 2), ("8x8", 3)])
def test_no_cell_of_a_shrunk_patch_can_be_dropped(size, generations):
    (whole,) = eden(size, BARREN, generations=generations).patterns
    result = orphan(whole, BARREN, generations=generations, tries=1)
    (patch,) = result.patterns
    assert result.minimal and patch.defined < whole.defined
    require_exact_depth(result, generations)
    for place in map(tuple, np.argwhere(patch.states != DONT_CARE)):
        states = patch.states.copy()
        states[place] = DONT_CARE
        assert not is_orphan(Patch(states), BARREN, generations)


def test_only_a_patch_of_just_that_depth_is_shrunk():
    assert orphan(Patch([[1]]), generations=2).status is Status.NONE
    with pytest.raises(InputError, match="no father, so shrink it with --generations 1"):
        orphan(Patch(np.ones((4, 4), int)), BARREN, generations=2)
