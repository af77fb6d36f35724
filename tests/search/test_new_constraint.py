"""No method can ignore a constraint: it keeps one that it has never heard of, or it is not asked."""

from dataclasses import dataclass, replace

import numpy as np
import pytest

from lifesearch import Box, CheckError, Checkpoint, InputError, Pattern, Rule, Status, Symmetry
from lifesearch.core.rule import LIFE
from lifesearch.sat.constraints.equal import Symmetric
from lifesearch.sat.spacetime import Constraint
from lifesearch.search.eden import plan as eden_plan
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.fathers import plan as father_plan
from lifesearch.search.fathers import search as fathers
from lifesearch.search.fathers.facts import Facts
from lifesearch.search.fathers.method import AncestorSituation
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.fathers.result import AncestorRequest
from lifesearch.search.fathers.stepping import Guess
from lifesearch.search.periodic import result as periodic_result
from lifesearch.search.periodic import search as periodic
from lifesearch.search.periodic.request import problem_of
from lifesearch.workers.method import ANY_CONSTRAINT, Candidate, plan_for
from tests.oracle import drawn
from tests.search.fathers import brute
from tests.search.methods import run_turn
from tests.search.periodic.brute import cycles, id_of, is_object

BOX = Box(0, 0, 4, 3)


@dataclass(frozen=True)
class Differ(Constraint):
    """Two cells of the first generation differ. This is all that a new constraint has to write."""

    cells: tuple

    def add_clauses(self, formula, space, literals):
        pair = literals[space.places(0, space.sites.numbers(np.array(self.cells)))]
        formula.add_all(np.array([pair, -pair]))

    def holds(self, history, rule):
        return sum(cell in set(history[0]) for cell in self.cells) == 1


DIFFER = Differ(((0, 0), (1, 1)))
BLOCK = drawn("OO OO")


def ancestor_problem(target, *constraints, generations=1, rule=LIFE):
    margin = 0 if rule.topology.is_plane else None
    return AncestorProblem(target, BOX, rule, generations, margin, more_constraints=constraints)


@pytest.mark.parametrize("generations", [1, 2])
@pytest.mark.parametrize(
    "method",
    [*father_plan.METHODS, *father_plan.TO_THIN, *father_plan.TO_MINIMISE, father_plan.Nearest],
    ids=lambda each: each.name,
)
def test_each_method_for_ancestors_keeps_it_or_declines(method, generations):
    problem = ancestor_problem(BLOCK, DIFFER, generations=generations)
    facts = (
        Facts() if method in (*father_plan.METHODS, father_plan.Nearest) else Facts(ancestor=drawn("OO O."))
    )
    offers = plan_for([method], problem, AncestorSituation(facts))
    assert method.known_constraints is ANY_CONSTRAINT or not offers
    for offered, _ in offers:
        found = [each.value for each in run_turn(offered)[0] if isinstance(each, Candidate)]
        assert all(DIFFER.holds([each], LIFE) for each in found)


@pytest.mark.parametrize("rule", [LIFE, Rule.parse("B3/S23:T4,3")], ids=str)
@pytest.mark.parametrize("generations", [1, 2])
@pytest.mark.parametrize("constraint", [DIFFER, Symmetric(Symmetry.C2, BOX)], ids=["new", "symmetric"])
@pytest.mark.parametrize("target", [BLOCK, drawn(".OO. O..O .OO."), Pattern()], ids=["block", "hive", "none"])
def test_ancestors_under_it_agree_with_brute_force(target, constraint, generations, rule):
    every = map(Pattern.from_grid, brute.ancestors(target, rule, 4, 3, generations))
    expected = [each for each in every if constraint.holds([each], rule)]
    problem = ancestor_problem(target, constraint, generations=generations, rule=rule)
    counted = fathers.answer(AncestorRequest(problem, count_them=True))
    assert (counted.count, counted.status is Status.FOUND) == (len(expected), bool(expected))
    if expected:
        least = min(each.population for each in expected)
        smallest = fathers.answer(AncestorRequest(problem, smallest=True, limit=None))
        assert set(smallest.patterns) == {each for each in expected if each.population == least}
        assert smallest.optimal and not smallest.claims


def test_no_ancestor_under_it_is_not_a_garden_of_eden():
    rule = Rule.parse("B3/S23:T4,3")
    result = fathers.answer(AncestorRequest(ancestor_problem(BLOCK, Differ(((0, 0), (0, 0))), rule=rule)))
    assert (result.status, result.has_father, result.claims) == (Status.NONE_IN_BOUNDS, True, [])


def test_a_method_that_says_it_knows_a_constraint_and_does_not_is_caught(monkeypatch):
    monkeypatch.setattr(Guess, "known_constraints", ANY_CONSTRAINT)
    monkeypatch.setattr(father_plan, "METHODS", (Guess,))
    with pytest.raises(CheckError, match="breaks the constraint Differ"):
        fathers.answer(
            AncestorRequest(ancestor_problem(BLOCK, Differ(((3, 2), (9, 9))), Differ(((8, 8), (9, 9)))))
        )


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        ("still-life", {}),
        ("oscillator", {}),
        ("oscillator", {"max_population": 6}),
        ("spaceship", {"speed": "c/4d"}),
    ],
)
@pytest.mark.parametrize("cells", [((0, 0), (0, 1)), ((3, 3), (9, 9)), ((8, 8), (9, 9))])
def test_periodic_patterns_under_it_agree_with_brute_force(kind, options, cells):
    differ = Differ(cells)
    problem = replace(problem_of(kind, size=4, **options), more_constraints=(differ,))
    result = periodic.answer(periodic_result.PeriodicRequest(problem, limit=None))
    starts = [Pattern.from_grid(each[0]) for each in cycles(problem) if is_object(each, problem)]
    expected = {id_of(each, problem) for each in starts if differ.holds([each], LIFE)}
    assert result.complete and {id_of(each, problem) for each in result.patterns} == expected
    assert all(differ.holds([each], LIFE) for each in result.patterns)


@pytest.mark.parametrize("size", [(4, 4), (12, 12), (30, 6)])
@pytest.mark.parametrize("exhaustive", [False, True])
def test_every_method_for_orphans_declines_it(size, exhaustive):
    problem = OrphanProblem(*size, LIFE)
    assert eden_plan.plan(problem, None, exhaustive, 0, True)
    with pytest.raises(InputError, match="no method"):
        eden_plan.plan(replace(problem, more_constraints=(DIFFER,)), None, exhaustive, 0, True)


def test_a_checkpoint_made_under_it_serves_no_search_without_it(tmp_path):
    never = Differ(((0, 0), (0, 0)))
    problem = replace(problem_of("still-life", size=4), more_constraints=(never,))
    result = periodic.answer(periodic_result.PeriodicRequest(problem), checkpoint=Checkpoint(tmp_path))
    assert result.status is Status.NONE
    assert periodic.find("still-life", size=4, checkpoint=Checkpoint(tmp_path, True)).status is Status.FOUND
