"""Catalysts against brute force: every stable pattern of a box in every place, on sets of cells."""

from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

from lifesearch import Budget, CheckError, Checkpoint, Pattern, Rule, Status, find_catalyst
from lifesearch.check.catalysts import require_catalyst
from lifesearch.core.rule import LIFE
from lifesearch.search.catalysts import search, solving
from lifesearch.search.catalysts.judge import Judge
from lifesearch.search.catalysts.problem import problem_of
from lifesearch.search.catalysts.trying import TryStillLifes
from lifesearch.workers.method import Candidate, Turn
from tests.oracle import drawn, step

GLIDER, R_PENTOMINO, PI = drawn(".O. ..O OOO"), drawn(".OO OO. .O."), drawn("OOO O.O O.O")
EATER = drawn("OO.. O... .OOO ...O").shifted(4, 5)
CASES = [
    (R_PENTOMINO, "B3/S23", (3, 3), 4, 2, "1..4"),
    (PI, "B36/S23", (2, 2), 6, 3, "3..9"),
    (drawn("..O ... OOO"), "B3/S12", (2, 2), 3, 1, "1..4"),
    (drawn(".OO OO. .OO"), "B2-a/S12", (2, 2), 3, 1, "1..4"),
    (drawn("O.O .OO ..O"), "B3/S023", (2, 2), 3, 1, "1..4"),
]


def rectangle(x, y, width, height):
    return Pattern(product(range(x, x + width), range(y, y + height)))


@cache
def stable_patterns(rule, size):
    grids = (np.reshape(bits, size[::-1]) for bits in product((0, 1), repeat=size[0] * size[1]))
    shapes = {Pattern.from_grid(each).at_origin() for each in grids if each.any()}
    return [each for each in shapes if step(set(each), rule) == set(each)]


def catalysis(alone, still, rule, within, hold, contacts):
    """The first contact and the start of the hold, straight from the definition."""
    zone = {(x + dx, y + dy) for x, y in still for dx in range(-2, 3) for dy in range(-2, 3)}
    if zone & alone[0]:
        return None
    run, contact = [alone[0] | still], None
    while len(run) <= (contact + within + hold if contact else contacts[-1]):
        run.append(step(run[-1], rule))
        if not contact and not (still <= run[-1] and run[-1] - still == alone[len(run) - 1]):
            contact = len(run) - 1
    for start in range(contact, contact + within + 1) if contact in contacts else ():
        is_clear = all(each & zone == still for each in run[start : start + hold + 1])
        if is_clear and run[start + hold] - still != alone[start + hold]:
            return contact, start
    return None


@cache
def brute_force(problem):
    alone = [set(problem.reaction)]
    while len(alone) <= problem.end:
        alone.append(step(alone[-1], problem.rule))
    x, y, width, height = Pattern(set().union(*alone[: problem.contact[-1]])).box.grown(2 + max(problem.size))
    found = {}
    for shape, offset in product(stable_patterns(problem.rule, problem.size), rectangle(x, y, width, height)):
        still = shape.shifted(*offset)
        if problem.region is None or set(still) <= set(problem.region):
            found[still] = catalysis(
                alone, set(still), problem.rule, problem.within, problem.hold, problem.contact
            )
    return {still: times for still, times in found.items() if times}


def problem_for(case, region=None):
    reaction, rule, size, within, hold, contact = case
    times = {"within": within, "hold": hold, "contact": contact}
    size = None if region else size
    return problem_of(reaction, Rule.parse(rule), size=size, region=region, max_population=None, **times)


def searched(problem, **options):
    place = {"region": problem.region} if problem.region else {"size": problem.size}
    times = {
        "within": problem.within,
        "hold": problem.hold,
        "contact": f"{problem.contact[0]}..{problem.contact[-1]}",
    }
    return find_catalyst(problem.reaction, problem.rule, **place, **times, **options)


@pytest.fixture
def quick_fates(monkeypatch):
    monkeypatch.setattr("lifesearch.search.catalysts.judge._FATE", 1)
    monkeypatch.setattr("lifesearch.search.catalysts.judge.WATCHED", 1)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_trying_finds_what_brute_force_does(case):
    problem = problem_for(case)
    method, judge, found = TryStillLifes(problem, seed=0), Judge(problem), {}
    for task in range(method.tasks):
        for placed in (event.value for event in method.run(Turn(task)) if isinstance(event, Candidate)):
            if recovery := judge.recovery(placed):
                found[placed.still_life] = placed.contact, recovery[0]
    assert found == brute_force(problem) != {}


@pytest.mark.parametrize("case", CASES, ids=lambda case: case[1])
def test_the_solver_alone_finds_the_same_outcomes_in_a_region(case, monkeypatch, quick_fates):
    x, y, _, _ = min(brute_force(problem_for(case)), key=list).box
    problem = problem_for(case, rectangle(x, y, 3, 3))
    tried = searched(problem, exhaustive=True)
    assert {each.still_life for each in tried.catalysts} <= set(brute_force(problem))
    monkeypatch.setattr(search, "METHODS", (solving.SolveCatalyst,))
    monkeypatch.setattr(solving, "_TRIED_AREA", 0)
    solved, smallest = searched(problem, exhaustive=True), searched(problem, smallest=True)
    assert solved.complete and tried.complete and smallest.optimal
    assert {each.outcome for each in solved.catalysts} == {each.outcome for each in tried.catalysts}
    assert smallest.least_cells == min(each.population for each in brute_force(problem))


@pytest.mark.parametrize("method", search.METHODS)
def test_an_eater_needs_three_generations_and_its_own_place(method, monkeypatch):
    monkeypatch.setattr(search, "METHODS", (method,))
    monkeypatch.setattr(solving, "_TRIED_AREA", 0)
    asked = {"contact": "..8", "hold": 4}
    (found,) = find_catalyst(GLIDER, region=rectangle(4, 5, 4, 4), within=3, **asked).catalysts
    assert (found.still_life, found.contact, found.recovered, found.left) == (EATER, 5, 8, Pattern())
    for region, within in (
        (rectangle(4, 5, 4, 4), 2),
        (rectangle(4, 5, 4, 3), 3),
        (rectangle(-9, 0, 4, 4), 3),
    ):
        result = find_catalyst(GLIDER, region=region, within=within, **asked)
        assert (result.status, result.complete) == (Status.NONE, True)


def test_the_solver_finds_a_catalyst_in_a_box_that_may_lie_anywhere(monkeypatch):
    monkeypatch.setattr(search, "METHODS", (solving.SolveCatalyst,))
    result = find_catalyst(GLIDER, size=8, within=3, budget=Budget(jobs=1, timeout=120))
    assert result.status is Status.FOUND and not result.complete


def test_the_smallest_catalyst_for_a_glider_is_eater_1(lifesearch):
    told = lifesearch("find", "catalyst", "glider", "--size", "6x6", "--smallest", "--json").json
    assert (told["status"], told["optimal"], told["contact"]) == ("found", True, None)
    assert (told["catalysts"][0]["apgcode"], told["patterns"][0]["population"]) == ("xs7_178c", 12)
    (entry,) = lifesearch("catalog", "list", "--origin", "catalyst", "--json").lines
    assert entry["comments"] == ["Derived from glider."]


def test_the_words(lifesearch):
    out = lifesearch("find", "catalyst", "glider", "--size", 4, "--all").out
    assert "eater 1" in out and "Nothing of the reaction is left" in out and "complete: 1 outcome" in out
    out = lifesearch("find", "catalyst", "r-pentomino", "--size", 2, "--contact", "3").out
    assert "generation 3. It is whole and clear from 5" in out and "leaves 2 x block" in out
    done = lifesearch("find", "catalyst", "r-pentomino", "--size", 2, "--contact", "..2")
    assert done.status == 0 and "None" in done.out and "first touched in generations 1..2" in done.out
    done = lifesearch("find", "catalyst", "glider", "--size", 12, "--within", 1, "--timeout", 0.5, "--json")
    assert (done.status, done.json["status"], done.json["complete"]) == (3, "unknown", False)


@pytest.mark.parametrize(
    "text",
    [
        "x = 8, y = 9, rule = LifeHistory\n.A$2.A$3A3$4.4D$4.4D$4.4D$4.4D!",
        "bo$2bo$3o3$4b4+$4b4+$4b4+$4b4+!",
        "!A + B\n.O\n..O\nOOO\n\n\n" + "....++++\n" * 4,
    ],
)
def test_a_drawn_region(lifesearch, text):
    told = lifesearch("find", "catalyst", "-", "--json", stdin=text).json
    assert [(each["still_life"]["x"], each["still_life"]["y"]) for each in told["catalysts"]] == [(4, 5)]


def test_several_answers_have_different_futures(quick_fates):
    result = find_catalyst(R_PENTOMINO, size=3, contact="..25", limit=4)
    futures = {
        Pattern(step(set(each.left), LIFE, 50 - each.recovered)).at_origin() for each in result.catalysts
    }
    assert len(futures) == 4 and not result.complete


def test_a_finished_search_resumes_with_its_answers(tmp_path, monkeypatch):
    asked = {"size": 4, "smallest": True, "exhaustive": True}
    first = find_catalyst(GLIDER, **asked, checkpoint=Checkpoint(tmp_path / "state"))
    monkeypatch.setattr(search, "METHODS", ())
    again = find_catalyst(GLIDER, **asked, checkpoint=Checkpoint(tmp_path / "state", resume=True))
    assert again == replace(first, complete=True, optimal=True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("glider", "give --size"),
        ("block --size 4", "no reaction"),
        ("glider --size 33", "at most 32x32"),
        ("glider --size 4 --hold 0", "--hold must be"),
        ("glider --size 4 --contact 5..", "--contact must end"),
        ("glider --size 4 --rule B3/S23:T20,20", "open plane"),
        ("3o$?o! --size 4", "no unknown cells"),
        ("3o4$2+! --size 4", "not both"),
    ],
)
def test_bad_input(lifesearch, arguments, cause):
    assert lifesearch("find", "catalyst", *arguments.split()).refused(cause)


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"still_life": drawn("OOO").shifted(9, 9)}, "no still life"),
        ({"size": (3, 4)}, "leaves its box"),
        ({"region": rectangle(0, 0, 7, 9)}, "leaves its box"),
        ({"still_life": EATER.shifted(-1, -1)}, "starts in contact"),
        ({"contact": 6}, "another first contact"),
        ({"hold": range(7, 12)}, "not whole again"),
        ({"within": 2}, "too late"),
    ],
)
def test_the_checker_refuses_what_is_no_catalyst(change, fault):
    right = {"still_life": EATER, "contact": 5, "hold": range(8, 12), "within": 3, "size": (4, 4)}
    require_catalyst(GLIDER, rule=LIFE, **right)
    with pytest.raises(CheckError, match=fault):
        require_catalyst(GLIDER, rule=LIFE, **right | change)
