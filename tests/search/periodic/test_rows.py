"""Ships by width, against the plain stepper and against a solver on a long box."""

import json
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from lifesearch import Budget, CheckError, Checkpoint, InputError, Status, find
from lifesearch.core.partial_rule import PartialRule
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.sat.solver import Answer, Solver
from lifesearch.search import tuning
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.rows import successors
from lifesearch.search.periodic.rows.fringe import Fringe
from lifesearch.search.periodic.rows.partial import Partial
from lifesearch.search.periodic.rows.strip import Form, Strip
from lifesearch.search.periodic.rows.walker import Walker
from tests import oracle
from tests.search.eden.test_resume import Stop, rewritten
from tests.search.test_resume import stop_at

MOTIONS = [
    *((1, (0, 1)), (2, (1, 0)), (2, (0, -2)), (3, (0, 1)), (3, (-2, 0)), (4, (0, 2)), (4, (1, 0))),
    *(
        (2, (1, 1)),
        (3, (-1, 1)),
        (4, (1, 1)),
        (4, (2, -2)),
        (4, (2, 1)),
        (5, (0, 2)),
        (6, (0, 3)),
        (6, (2, 0)),
    ),
]
PLANTED = 2 * len(MOTIONS)
RULES = PartialRule.parse("B/S..B2aceikn345678/S012345678")
ONE_CORE = Budget(jobs=1)


@pytest.fixture(autouse=True, scope="module")
def loaded_kernels():
    """Forked workers inherit them."""
    walk(Strip(LIFE, 2, (0, 1), 2, Form.ASYMMETRIC))


def walk(strip, work=10**7, room=None, parts=1):
    """The rows of the first ship, or None if the strip is exhausted, or else an empty list."""
    walker, waiting = Walker(strip), [Fringe.root()]
    for turn, fringe in enumerate(waiting):
        stretch = min(50 << turn, work // 20)
        steps = list(walker.walk(replace(fringe, room=room or fringe.room), stretch))
        if ships := [rows for _, rows in steps if rows]:
            return ships[0]
        if (work := work - stretch) < 10**4:
            return []
        if len((left := steps[-1][0]).nodes):
            waiting += [Fringe.at(each.bookmark) for each in (left.parts(parts) if turn % 4 == 3 else [left])]
    return None


def is_ship_of(strip, rows):
    cells, (dx, dy) = set(strip.history(rows)[0]), strip.shift
    history = [oracle.step(cells, strip.rule, n) for n in range(strip.period + 1)]
    lanes = [(x * dy - y * dx) // np.gcd(dx, dy) for each in history for x, y in each]
    moved = [
        {(x + dx * n / strip.period, y + dy * n / strip.period) for x, y in cells}
        for n in range(len(history))
    ]
    returns = [n for n in range(1, len(history)) if history[n] == moved[n]]
    return returns == [strip.period] and max(lanes) - min(lanes) < strip.width


def in_a_box(strip, length, seed=0, rules=None):
    """By a solver: the least of the rules in which a ship fits this much of the strip, if there is one."""
    dx, dy = strip.shift
    problem = PeriodicProblem(
        rule=strip.rule,
        partial_rule=rules,
        period=strip.period,
        shift=strip.shift,
        size=(length if dx else strip.width, length if dy else strip.width),
        width=strip.width,
        symmetry=Symmetry.parse(("D2-" if dx else "D2|") if strip.form is Form.SYMMETRIC else "C1"),
        glide=strip.form is Form.GLIDE,
    )
    formula, literals = (space := problem.spacetime()).encode(seed)
    with Solver(formula) as solver:
        if solver.solve() is Answer.UNSATISFIABLE:
            return None
        return problem.rule_of([space.pattern(solver.read(literals), t) for t in range(strip.period + 1)])


@cache
def planted_strip(seed):
    """In a rule that was made to hold a ship there, if there is one."""
    chance = np.random.default_rng(seed)
    period, shift = MOTIONS[seed % len(MOTIONS)]
    forms = [Form.ASYMMETRIC, *[Form.SYMMETRIC] * (0 in shift)]
    form = Form(chance.choice(forms + [Form.GLIDE] * (0 in shift and period % 2 == sum(shift) % 2 == 0)))
    strip = Strip(RULES.least, period, shift, int(chance.integers(4, 6)), form)
    return replace(strip, rule=in_a_box(strip, 4 + max(map(abs, shift)), seed + 1, RULES) or LIFE)


def mutant(strip, seed):
    """Narrower, or in a rule that differs in one neighbourhood and so is no longer isotropic."""
    if seed % 2:
        return replace(strip, width=strip.width - 2 + (strip.form is Form.ASYMMETRIC))
    table = strip.rule.lookup.copy()
    table[np.random.default_rng(seed).choice(np.flatnonzero(table))] = 0
    return replace(strip, rule=Rule(table.tobytes()), form=Form.ASYMMETRIC)


def agrees_with_the_solver(strip):
    """Whether there was a ship, unless the work ran out."""
    rows = walk(strip, 10**6)
    assert is_ship_of(strip, rows) if rows else rows == [] or not in_a_box(strip, 8)
    return None if rows == [] else bool(rows)


def test_ships_are_right_and_none_is_missed_in_rules_that_were_made_for_them():
    strips = [planted_strip(seed) for seed in range(PLANTED)]
    assert [agrees_with_the_solver(each) for each in strips].count(True) >= PLANTED * 0.7
    mutants = [agrees_with_the_solver(mutant(each, seed)) for seed, each in enumerate(strips)]
    assert mutants.count(True) >= 3 and mutants.count(False) >= 5


@settings(max_examples=30)
@given(st.integers(0, PLANTED - 1), st.integers(0, 100))
def test_halves_a_cramped_fringe_and_its_parts_come_to_the_same(seed, mutation):
    strip = mutant(planted_strip(seed), mutation) if mutation % 3 else planted_strip(seed)
    whole = walk(strip, 10**6)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(successors, "_MOST_BITS_IN_ONE_TABLE", 2 + 2 * strip.shear)
        cramped = walk(strip, 10**7, room=40, parts=3)
    assert [] in (whole, cramped) or (cramped is None if whole is None else is_ship_of(strip, cramped))


@pytest.mark.parametrize(
    ("period", "shift", "width", "form"),
    [
        (4, (1, 1), 4, "asymmetric"),
        (4, (0, 2), 5, "glide"),
        (4, (-2, 0), 5, "asymmetric"),
        (3, (0, 1), 12, "symmetric"),
    ],
)
def test_the_narrowest_ships_of_life(period, shift, width, form):
    strip = Strip(LIFE, period, shift, width, Form(form))
    assert is_ship_of(strip, walk(strip, parts=2, room=500))
    assert walk(replace(strip, width=width - 1 - (form != "asymmetric"))) is None


def test_a_strip_wide_enough_for_two_tables():
    strip = Strip(LIFE, 3, (0, 1), 16, Form.SYMMETRIC)
    assert is_ship_of(strip, walk(strip, 10**8))


def test_an_endless_wave_does_not_keep_a_width_from_being_exhausted():
    result = find("spaceship", speed="c/2", width=7, budget=Budget(timeout=60))
    assert (result.status, result.complete) == (Status.NONE, True)
    assert result.to_json()["partial"]["population"] == result.partial.population


@pytest.mark.parametrize(
    ("options", "cells"), [({"speed": "c/4d"}, 5), ({"speed": "2c/4", "glide": True}, 9)]
)
def test_the_smallest_of_a_width(options, cells):
    result = find("spaceship", **options, width=5, budget=ONE_CORE)
    assert min(len(oracle.step(set(result.patterns[0]), LIFE, n)) for n in range(4)) == cells
    assert "partial" not in result.to_json()


def test_a_width_bounds_both_parities_a_box_and_a_range_of_rules():
    assert find("spaceship", speed="c/3", width=13, symmetry="D2|").status is Status.FOUND
    assert find("spaceship", speed="c/3", width=11, symmetry="D2|").status is Status.NONE
    assert find("spaceship", speed="c/4d", width=3, size=5).status is Status.NONE
    assert find("spaceship", "B3/S23..B36/S23", speed="c/4d", width=4).status is Status.FOUND


def test_boxes_find_what_the_rows_hide_behind_ships_that_are_no_answers():
    # Two gliders on one lane are wanted, and the rows of the second are never tried after the first.
    result = find("spaceship", speed="c/4d", width=4, several=True, min_population=10)
    assert (result.status, result.patterns[0].population) == (Status.FOUND, 10)
    assert find("spaceship", speed="2c/4", width=7, min_population=10).status is Status.FOUND


def test_a_search_that_is_stopped_again_and_again_exhausts_the_width(tmp_path, monkeypatch):
    monkeypatch.setattr(tuning, "ROW_WORK_AN_EFFORT", 1)
    asked, result, stops = {"speed": "c/4", "width": 12, "symmetry": "D2|"}, None, 0
    while result is None:
        try:
            limits = {"budget": Budget(jobs=1 + stops % 3), "progress": stop_at(6 + 2 * stops)}
            result = find("spaceship", **asked, checkpoint=Checkpoint(tmp_path, True), **limits)
        except Stop:
            stops += 1
    assert stops > 1 and result.status is Status.NONE and result.partial.box.height > 5


def test_a_stored_partial_result_is_checked(tmp_path):
    find("spaceship", speed="c/3", width=5, checkpoint=Checkpoint(tmp_path / "run"))
    assert json.loads((tmp_path / "run").read_text())["state"]["partial"]
    forged = rewritten(
        tmp_path / "run", lambda saved: saved["state"].update(partial=[5, "asymmetric", [1] * 30])
    )
    with pytest.raises(CheckError):
        find("spaceship", speed="c/3", width=5, checkpoint=forged)


def test_partial_results_obey_the_rule():
    for strip in map(planted_strip, range(PLANTED)):
        list((walker := Walker(strip)).walk(Fringe.root(), 10**6))
        assert strip.rule == LIFE or Partial(strip, tuple(walker.longest)).pattern().population


@pytest.mark.parametrize(
    ("what", "options", "message"),
    [
        ("spaceship", {"speed": "c/3", "width": 0}, "from 1 to 28"),
        ("spaceship", {"speed": "c/3", "width": 29}, "from 1 to 28"),
        ("spaceship", {"speed": "c/3", "width": 5, "rule": "B3/S23:T9,9"}, "open plane"),
        ("spaceship", {"speed": "c/3", "width": 5, "exhaustive": True}, "never end"),
        ("oscillator", {"width": 5}, "for a spaceship"),
    ],
)
def test_bad_widths(what, options, message):
    with pytest.raises(InputError, match=message):
        find(what, **options)
