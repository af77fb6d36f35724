import numpy as np
import pytest
from numpy.lib.stride_tricks import sliding_window_view

from lifesearch import Budget, CheckError, Patch, Rule, Status, Symmetry, eden
from lifesearch.analysis.identity import patch_id
from lifesearch.check.refutations import has_no_ancestor
from lifesearch.core.symmetry import SQUARE_TRANSFORMS
from lifesearch.core.topology import Topology
from lifesearch.search.eden import funnel, join
from lifesearch.search.eden.order import scrambled
from lifesearch.search.eden.problem import OrphanProblem
from tests.oracle import random_rule, step
from tests.search.eden.brute import boxes, classes, has_father
from tests.search.fathers.brute import futures
from tests.search.methods import run_to_the_end

SEEDS = Rule.parse("B2/S")
LOPSIDED = random_rule(1, density=0.12)


def swept(method):
    """The orphans that a method proposes, and how many candidates it says that it covered."""
    found, covered, _ = run_to_the_end(method)
    return [each.states for each in found], covered


def distinct(grids, rule):
    transforms = [each for each in rule.transforms if each in SQUARE_TRANSFORMS]
    return sorted(set(map(str, classes(grids, transforms))))


@pytest.fixture(autouse=True)
def small_tasks(monkeypatch):
    """So that small boxes have several tasks. The plain check is off, since it would hide a false orphan."""
    monkeypatch.setattr(funnel, "_BLOCK_BITS", 7)
    monkeypatch.setattr(funnel, "_CLUSTER_BITS", 10)
    monkeypatch.setattr(funnel, "_BLOCKS_A_CLUSTER_TASK", 4)
    monkeypatch.setattr(funnel, "_WORTH_SIEVING", 2)
    monkeypatch.setattr(join, "_STARTS_PER_TASK_BITS", 1)
    monkeypatch.setattr("lifesearch.search.eden.method.require_no_ancestor", lambda patch, rule: None)


@pytest.mark.parametrize(
    ("rule", "width", "height", "symmetry"),
    [
        (SEEDS, 3, 3, "C1"),
        (SEEDS, 4, 5, "C2"),
        (SEEDS, 3, 5, "D2-"),
        (SEEDS, 4, 4, "D2|"),
        (SEEDS, 4, 4, "D2/"),
        (SEEDS, 4, 4, "D2\\"),
        (SEEDS, 5, 5, "C4"),
        (SEEDS, 4, 7, "D4+"),
        (SEEDS, 4, 4, "D4X"),
        (SEEDS, 5, 5, "D8"),
        (Rule.parse("B2/S34H"), 4, 5, "C2"),
        (LOPSIDED, 3, 3, "C1"),
    ],
)
def test_the_funnel_agrees_with_brute_force(rule, width, height, symmetry):
    space = OrphanProblem(width, height, rule, Symmetry.parse(symmetry))
    expected = [each for each in boxes(width, height, space.symmetry) if not has_father(each, rule)]
    found, covered = swept(funnel.Funnel(space, seed=3))
    assert expected or rule.is_hexagonal
    assert distinct(found, rule) == distinct(expected, rule)
    assert covered == 1 << space.bits


@pytest.mark.parametrize("rule", [SEEDS, LOPSIDED])
@pytest.mark.parametrize(("width", "height"), [(3, 3), (3, 4), (4, 3)])
def test_the_join_agrees_with_brute_force(rule, width, height):
    grids = boxes(width, height, Symmetry.C1)
    expected = [each for each in grids if not has_father(each, rule)]
    found, covered = swept(join.Join(OrphanProblem(width, height, rule), seed=1))
    assert expected
    assert distinct(found, rule) == distinct(expected, rule)
    assert covered == len(grids)


def test_the_sieve_agrees_with_the_plain_formula_in_a_wider_box():
    space = OrphanProblem(6, 6, Rule.parse("B23/S"), Symmetry.D8)
    expected = [each for each in boxes(6, 6, Symmetry.D8) if has_no_ancestor(Patch(each), space.rule)]
    assert 0 < len(expected) < 64
    assert distinct(swept(funnel.Funnel(space, seed=0))[0], space.rule) == distinct(expected, space.rule)


@pytest.mark.parametrize("grid", ["T3,3", "P3,3"])
def test_on_a_small_grid_the_orphans_are_the_boards_that_nothing_becomes(grid):
    rule = Rule.parse(f"B3/S23:{grid}")
    boards = [frozenset(map(tuple, np.argwhere(each.T).tolist())) for each in boxes(3, 3, Symmetry.C1)]
    unreached = set(boards) - {frozenset(step(each, rule)) for each in boards}
    expected = [np.array([[int((x, y) in each) for x in range(3)] for y in range(3)]) for each in unreached]
    found, covered = swept(funnel.Funnel(OrphanProblem(3, 3, rule), seed=0))
    assert distinct(found, rule) == distinct(expected, rule)
    assert covered == 512


@pytest.mark.parametrize("method", [None, "funnel"])
def test_all_lists_each_class_once(method):
    result = eden("3x3", SEEDS, exhaustive=True, method=method, budget=Budget(seed=5))
    expected = [each for each in boxes(3, 3, Symmetry.C1) if not has_father(each, SEEDS)]
    assert (result.status, result.complete) == (Status.FOUND, True)
    assert len(result.patterns) == len(distinct(expected, SEEDS))
    assert distinct([each.states for each in result.patterns], SEEDS) == distinct(expected, SEEDS)


@pytest.mark.parametrize("bits", [0, 1, 5, 10])
def test_a_scrambled_sweep_skips_nothing(bits):
    assert sorted(scrambled(each, bits, 7) for each in range(1 << bits)) == list(range(1 << bits))


@pytest.mark.parametrize("rule", [Rule.parse("B4/S"), Rule.parse("B35/S6"), LOPSIDED, random_rule(4, 0.05)])
@pytest.mark.parametrize(("width", "height"), [(1, 1), (2, 1), (2, 2)])
def test_between_walls_a_box_is_tried_wherever_it_fits(rule, width, height):
    rule = Rule(rule.table, Topology(4, 3))
    sons = np.unique(futures(rule, 4, 3, 1)[1], axis=0)
    windows = sliding_window_view(sons, (height, width), axis=(1, 2))
    grids = boxes(width, height, Symmetry.C1)
    expected = [each for each in grids if not (windows == each).all(axis=(3, 4)).any(axis=0).all()]
    result = eden((width, height), rule, exhaustive=True)
    assert result.complete
    assert {patch_id(each, rule) for each in result.patterns} == {
        patch_id(Patch(each), rule) for each in expected
    }
    for orphan in result.patterns:
        assert not (windows[:, orphan.box.y, orphan.box.x] == orphan.states).all(axis=(1, 2)).any()


def test_a_cell_in_the_corner_is_an_orphan_though_one_in_the_middle_is_not():
    (orphan,) = eden("1x1", "B4/S:P9,9", exhaustive=True).patterns
    assert orphan == Patch([[1]], 0, 0)


def test_the_join_between_walls_still_covers_the_corners():
    by_join, by_funnel = (
        eden("1x3", "B4/S:P9,9", exhaustive=True, method=each) for each in ("join", "funnel")
    )
    assert by_join.complete and set(by_join.patterns) == set(by_funnel.patterns) != set()


def test_a_sieve_that_strikes_off_orphans_is_caught(monkeypatch):
    monkeypatch.setattr(funnel, "_sieve", lambda *arguments: arguments[-1][:0])
    with pytest.raises(CheckError, match="struck off"):
        swept(funnel.Funnel(OrphanProblem(4, 4, SEEDS, Symmetry.C2), seed=0))


def test_a_join_that_strikes_off_orphans_is_caught(monkeypatch):
    monkeypatch.setattr(join._KERNELS, "missing_tails", lambda *_: np.zeros((8, 8), np.uint64))
    with pytest.raises(CheckError, match="struck off"):
        swept(join.Join(OrphanProblem(3, 5, Rule.parse("B8/S")), seed=0))
