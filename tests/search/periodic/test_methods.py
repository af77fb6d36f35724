"""Each method alone, against stepping every pattern in the box."""

from dataclasses import replace

import pytest

from lifesearch.core.rule import LIFE, Rule
from lifesearch.sat.solver import Engine
from lifesearch.search.periodic.growth import Growth, room_to_grow
from lifesearch.search.periodic.narrower import narrower_series
from lifesearch.search.periodic.request import problem_of
from lifesearch.search.periodic.solving import SolveBox
from lifesearch.search.periodic.sweep import Sweep
from lifesearch.workers.method import Turn, run_checked
from tests.search.methods import run_to_the_end
from tests.search.periodic.brute import brute_force, is_answer

# Life, but a cell also survives with one neighbour to its east: a rule with almost no symmetry.
LOPSIDED = Rule(LIFE.table[:24] + b"\1" + LIFE.table[25:])


def problem(kind, rule, size, **options):
    return problem_of(kind, Rule.parse(rule), size=size, **options)


POSSIBLE = [
    problem("still-life", LIFE, "4x4"),
    problem("still-life", LIFE, "4x4", symmetry="D2/"),
    problem("still-life", LIFE, "4x4", population=7),
    problem("still-life", "B3/S23:T4,3", None),
    problem("still-life", "B3/S23:P4,3", None),
    problem("still-life", "B3/S23:T4,0", "4x3"),
    problem("still-life", "B3/S23:T5,5", "4x4"),
    problem("still-life", LOPSIDED, "4x4"),
    problem("oscillator", LIFE, "4x4"),
    problem("oscillator", LIFE, "4x4", symmetry="C2"),
    problem("oscillator", "B2/S34H", "4x4", max_population=4),
    problem("oscillator", "B2/S34H", "4x4", period=4),
    problem("oscillator", "B34/S34", "4x4", period=2),
    problem("oscillator", "B2/S34H:T4,3", None, period=6),
    problem("spaceship", LIFE, "4x4", speed="c/4d"),
    problem("spaceship", LIFE, "4x4", period=4, shift="-1,1", max_population=5),
    problem("spaceship", "B2/S", "4x4", period=1, shift="-1,0"),
]
IMPOSSIBLE = [
    problem("oscillator", LIFE, "4x4", period=4),
    problem("oscillator", LIFE, "4x4", period=6),
    problem("spaceship", LIFE, "4x3", speed="c/4d"),
    problem("still-life", LIFE, "5x2", population=8),
]


def swept(problem, box=None, parts=3):
    return run_to_the_end(Sweep(problem, "", box or problem, parts))[0]


def solved(problem):
    return run_to_the_end(SolveBox(problem, "", problem, 1, Engine.CADICAL))[0]


@pytest.mark.parametrize("method", [swept, solved])
@pytest.mark.parametrize("problem", POSSIBLE + IMPOSSIBLE, ids=str)
def test_a_method_gives_what_brute_force_gives(problem, method):
    found = method(problem)
    assert {each.id for each in found} == brute_force(problem)
    assert bool(found) == (problem in POSSIBLE)
    assert all(is_answer(each.pattern, problem) for each in found)


@pytest.mark.parametrize(
    "problem", [each for each in POSSIBLE if each.most_cells and each.period < 3], ids=str
)
def test_growth_gives_what_brute_force_gives(problem):
    rooms = [room_to_grow(problem, cells) for cells in range(problem.population or 1, problem.most_cells + 1)]
    assert {
        each.id for room in rooms for each in run_to_the_end(Growth(problem, "", room, 1))[0]
    } == brute_force(problem)


@pytest.mark.parametrize("problem", POSSIBLE[:5] + POSSIBLE[8:11] + POSSIBLE[14:], ids=str)
def test_a_narrower_box_gives_only_answers_to_the_problem(problem):
    found = [
        each for series in narrower_series(problem) for _, box in series for each in swept(problem, box, 1)
    ]
    assert {each.id for each in found} <= brute_force(problem)
    assert all(is_answer(each.pattern, problem) for each in found)


def test_the_series_hold_each_symmetry_and_parity_once():
    boxes = [label for series in narrower_series(problem("oscillator", LIFE, 8)) for label, _ in series]
    assert len(boxes) == len(set(boxes))
    assert {"8x8 D8", "7x7 D8", "8x7 D4+", "8x8 D2/", "6x6"} <= set(boxes)
    assert not {"8x8", "7x8 D4+", "8x8 D2\\"} & set(boxes)


def test_a_still_rim_holds_a_period_8_billiard_table(monkeypatch):
    monkeypatch.setattr(Sweep, "effort", lambda *_: 2**62)
    wanted = problem("oscillator", LIFE, "13x12", period=8)
    table = replace(problem("oscillator", LIFE, "13x12", period=8, symmetry="D2|"), rim=4)
    assert is_answer(next(run_checked(Sweep(wanted, "", table, 1), Turn())).value.pattern, wanted)


def test_sweeping_and_solving_agree_inside_a_rim():
    table = replace(problem("oscillator", LIFE, 6, symmetry="C2"), rim=2)
    assert {each.id for each in swept(table)} == {each.id for each in solved(table)} != set()


@pytest.mark.parametrize("effort", [1, 500])
@pytest.mark.parametrize("kind", [Sweep, Growth])
def test_backtracking_in_short_turns_loses_nothing(monkeypatch, kind, effort):
    wanted = problem("oscillator", LIFE, 4, population=6)
    method = kind(wanted, "", wanted if kind is Sweep else room_to_grow(wanted, 6), 2)
    whole = [each.id for each in run_to_the_end(method)[0]]
    monkeypatch.setattr(kind, "effort", lambda _, turn: effort + turn.number)
    found, _, turns = run_to_the_end(method)
    assert turns > 3
    assert {each.id for each in found} == set(whole) == brute_force(wanted)


@pytest.mark.parametrize(
    "problem",
    [
        problem("oscillator", LIFE, 6, period=3, symmetry="D2/"),
        problem("oscillator", LIFE, 8, period=5, symmetry="D8"),
        problem("oscillator", LIFE, 7, period=4, symmetry="D4+"),
        problem("spaceship", LIFE, "5x9", speed="2c/4", glide=True),
        problem("spaceship", LIFE, 5, period=4, shift="1,-1", glide=True),
    ],
    ids=str,
)
def test_sweeping_and_solving_agree_beyond_brute_force(problem):
    assert {each.id for each in swept(problem)} == {each.id for each in solved(problem)}
