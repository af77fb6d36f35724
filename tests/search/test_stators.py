"""Stators against brute force: every setting of the still cells of a small box."""

from itertools import pairwise

import numpy as np
import pytest

from lifesearch import Catalog, CheckError, Checkpoint, Pattern, Rule, Status, find_stator, parse
from lifesearch.catalog.describe import describe
from lifesearch.catalog.shipped import shipped_entries
from lifesearch.check.stators import require_same_rotor
from lifesearch.core.rule import LIFE, OFFSETS, WEIGHTS
from tests.oracle import drawn

BURLOAFERIMETER = parse("4b2o$5bo$4bo$3bob3o$3bobo2bo$2obo3bobo$2obo4bo$4b4o2$4b2o$4b2o!").pattern
BEACON, BLINKER = drawn("OO.. O... ...O ..OO"), drawn("OOO")
CASES = [
    (BEACON, "B3/S23", "4x5"),
    (BLINKER, "B3/S23", "5x4"),
    (BLINKER, "B3/S023", "5x4"),
    (BEACON, "B3/S235", "5x4"),
    (BEACON, "B3/S23", "3x4"),
    (drawn("OO"), "B2/S34H", "4x4"),
]


def brute_force(problem):
    """Every oscillator in the box with that rotor, stray still lifes and all."""
    box = problem.box.grown(2)
    rotor = [each.grid(box) for each in (*problem.rotor, problem.rotor[0])]
    is_free = np.pad(~problem.rotor_cells.grid(problem.box), 2)
    stators = np.zeros((1 << is_free.sum(), *is_free.shape), bool)
    stators[:, is_free] = np.arange(len(stators))[:, None] >> np.arange(is_free.sum()) & 1
    for before, after in pairwise(rotor):
        cells = (stators | before).astype(np.int16)
        codes = sum(
            np.roll(cells, (-dy, -dx), (1, 2)) * each for (dx, dy), each in zip(OFFSETS, WEIGHTS, strict=True)
        )
        stators = stators[(problem.rule.lookup[codes] == stators | after).all(axis=(1, 2))]
    return {Pattern.from_grid(each | rotor[0], box.x, box.y) for each in stators}


def ids(patterns, rule):
    return {describe(each, rule).id for each in patterns}


@pytest.mark.parametrize(("given", "rule", "size"), CASES)
def test_the_answers_are_those_of_brute_force(given, rule, size):
    rule, every = Rule.parse(rule), find_stator(given, rule, size=size, exhaustive=True)
    expected = brute_force(every.problem)
    whole = [each for each in expected if not any(set(less) < set(each) for less in expected)]
    assert every.complete and ids(every.patterns, rule) == ids(whole, rule) - ids([given], rule)
    assert every.status is (Status.FOUND if every.patterns else Status.NONE)
    smallest = find_stator(given, rule, size=size, smallest=True, exhaustive=True)
    least = min((each.population for each in expected), default=None)
    assert ids(smallest.patterns, rule) == ids([each for each in expected if each.population == least], rule)
    assert smallest.complete and smallest.optimal == bool(expected)


def test_a_fat_burloaferimeter_comes_back_to_28_cells(lifesearch):
    others = find_stator(BURLOAFERIMETER, margin=2, limit=4)
    assert len(ids([BURLOAFERIMETER, *others.patterns], LIFE)) == 5 and not others.complete
    assert all(each.population <= 34 for each in others.classifications)
    fat = others.to_json()["patterns"][np.argmax([each.population for each in others.patterns])]
    told = lifesearch("find", "stator", fat["rle"], "--smallest", "--json").json
    assert told["given_population"] == fat["population"] > 28
    assert (told["patterns"][0]["population"], told["optimal"], told["periods"]) == (28, True, [7])


def test_a_symmetry_is_about_the_centre_of_the_rotor():
    lopsided = BEACON | drawn("OO OO").shifted(7, 0)
    result = find_stator(lopsided, margin=0, symmetry="D4X", smallest=True)
    assert result.problem.box == (-5, -5, 14, 14) and result.patterns == (BEACON,)


def test_the_words_and_the_proof(lifesearch):
    done = lifesearch("find", "stator", "beacon", "--margin", 1, "--smallest", "--proof", "proof")
    assert "6 cells (the given one)" in done.out and "6x6 box at (-1, -1) has fewer cells" in done.out
    assert lifesearch("verify", "proof").status == 0
    done = lifesearch("find", "stator", "blinker", "--margin", 0)
    assert done.status == 0 and "None: there is no other oscillator with this rotor" in done.out


def test_a_search_with_no_time_gives_back_the_given_oscillator(lifesearch):
    told = lifesearch("find", "stator", "queen bee shuttle", "--smallest", "--timeout", 1e-6, "--json").json
    assert (told["status"], told["optimal"], told["patterns"][0]["population"]) == ("found", False, 20)
    assert lifesearch("find", "stator", "queen bee shuttle", "--timeout", 1e-6).status == 3


def test_a_finished_search_resumes_with_its_answers(tmp_path):
    asked = {"margin": 0, "smallest": True, "exhaustive": True}
    first = find_stator(BURLOAFERIMETER, **asked, checkpoint=Checkpoint(tmp_path / "state"))
    assert first == find_stator(BURLOAFERIMETER, **asked, checkpoint=Checkpoint(tmp_path / "state", True))


def test_only_what_comes_of_our_own_find_counts_as_found(lifesearch):
    own = shipped_entries()["lxkzd27o5d5u"]
    for given in ("burloaferimeter", own.id):
        lifesearch("find", "stator", given, "--timeout", 20)
    with Catalog() as catalog:
        made = {(each.finds[0].origin, *each.comments) for each in catalog.entries(origin="mine")}
    assert made == {("stator", "Derived from burloaferimeter."), ("find", f"Derived from {own.id}.")}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("glider", "is a spaceship"),
        ("block", "is a still life"),
        ("r-pentomino", "no oscillator"),
        ("blinker --size 2", "must hold the rotor"),
        ("blinker --size 5 --margin 1", "not both"),
        ("blinker --margin -1", "margin must be"),
        ("blinker --margin 60", "past the limit"),
        ("blinker --symmetry C4", "rotor lacks C4"),
        ("blinker --symmetry C2 --size 6x5", "cannot have C2"),
        ("blinker --rule B3/S23:T9,9", "open plane"),
    ],
)
def test_bad_input(lifesearch, arguments, cause):
    assert lifesearch("find", "stator", *arguments.split()).refused(cause)


def test_the_checker_refuses_another_rotor():
    require_same_rotor(BLINKER | drawn("OO OO").shifted(9, 9), BLINKER, LIFE, 2)
    for wrong in (BLINKER.shifted(1, 0), BLINKER | BLINKER.shifted(9, 9), BLINKER | drawn("O").shifted(9, 9)):
        with pytest.raises(CheckError, match="does not keep its rotor"):
            require_same_rotor(wrong, BLINKER, LIFE, 2)
