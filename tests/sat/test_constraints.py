"""The models of a spacetime are the histories that obey the rule and for which its constraints hold."""

import importlib
import pkgutil
from functools import cache
from itertools import product

import numpy as np
import pytest

from lifesearch import Box, Pattern, Rule, Symmetry
from lifesearch.core.partial_rule import PartialRule
from lifesearch.core.symmetry import FLIP_Y, IDENTITY
from lifesearch.formats.lls import parse_lls
from lifesearch.sat import constraints
from lifesearch.sat.constraints.background import Background
from lifesearch.sat.constraints.change import MaxChange
from lifesearch.sat.constraints.equal import Equal, Symmetric
from lifesearch.sat.constraints.given import Given
from lifesearch.sat.constraints.period import ExactPeriod
from lifesearch.sat.constraints.population import Population
from lifesearch.sat.constraints.stable import StableOutside
from lifesearch.sat.constraints.template import FollowsTemplate
from lifesearch.sat.constraints.unknown_rule import UnknownRule
from lifesearch.sat.constraints.width import Width
from lifesearch.sat.constraints.within import NotEmpty, Within
from lifesearch.sat.sites import cells_of
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.sat.spacetime import Constraint, Spacetime
from lifesearch.search.fathers.listing import models
from tests.oracle import drawn, drawn_patch, random_rule, step

BOX, STEPS = Box(0, 0, 3, 3), 6
RULES = [Rule.parse(each) for each in ("B3/S23", "B2/S34H:T3,3", "B23/S1:P3,3", "B13/S02:T4,0")] + [
    random_rule(3, 0.1)
]
EXAMPLES = [
    [Given(drawn("... OOO"), 1)],
    [Given(Pattern([(7, 7)]), 1)],
    [Given(drawn_patch("O?. ?O?"), 0)],
    [Given(drawn_patch("O"), 0), Given(drawn_patch("."), 0)],
    [Within(Box(1, 0, 2, 3), 2)],
    [NotEmpty(1)],
    [NotEmpty(3, Box(0, 0, 2, 2))],
    [Equal(IDENTITY, (0, 0), 2)],
    [Equal(IDENTITY, (1, 0), 1)],
    [Equal.about_centre(BOX, FLIP_Y, (0, 0), 1)],
    [Symmetric(Symmetry.C4, BOX)],
    [Symmetric(Symmetry.D2_VERTICAL, Box(1, 1, 2, 2))],
    [Symmetric(Symmetry.C2, BOX), Given(drawn_patch("O?? ??? ??."), 0)],
    [StableOutside(Box(0, 0, 2, 2))],
    [Population(3)],
    [Population(4, 2, generations=2)],
    [Symmetric(Symmetry.C2, BOX), Population(4, 3)],
    [Population(None, 4)],
    [Population(5, 3, generations=2)],
    [MaxChange(change=4)],
    [MaxChange(decay=2, growth=1)],
    [MaxChange(growth=0), Equal(IDENTITY, (0, 0), 2)],
    [Width(2, (0, 1))],
    [Width(3, (1, -1))],
    [Width(4, (4, 2))],
    [ExactPeriod(2)],
    [ExactPeriod(4, (2, 0))],
    [ExactPeriod(6)],
    [FollowsTemplate(parse_lls("a * 1\n* -a *\n\n* 0 *\nb * b"))],
    [FollowsTemplate(parse_lls("a -a a\n* * *\n\n-a * a\n* * *")), Equal(IDENTITY, (0, 0), 2)],
]
# These say how each generation follows from the last, so they are compared on any pair of generations.
IN_PLACE_OF_THE_RULE = [
    UnknownRule(PartialRule.parse("B3/S23..B3678/S235678")),
    UnknownRule(PartialRule.parse("B/S..B2345/S0123")),
    UnknownRule(PartialRule.parse("B2c/S1e..B2-a3/S012")),
    UnknownRule(PartialRule.parse("B3/S2..B123/S0234:T3,2")),
    Background.of(drawn("O"), Box(0, 0, 1, 2), Rule.parse("B3/S23")),
    Background.of(drawn("OO OO"), Box(0, 0, 4, 4), Rule.parse("B3/S23")),
    Background.of(drawn("OOO"), Box(0, -1, 5, 5), Rule.parse("B3/S23")),
]


@cache
def histories(rule):
    """Every history that stays in the box."""
    inside, found = set(Pattern(cells_of(BOX))), []
    for bits in np.ndindex((2,) * BOX.area):
        history = [set(Pattern.from_grid(np.reshape(bits, (3, 3))))]
        while len(history) <= STEPS and history[-1] <= inside:
            history.append(step(history[-1], rule))
        found += [list(map(Pattern, history))] * (history[-1] <= inside)
    return found


@pytest.mark.parametrize("rule", RULES, ids=range(len(RULES)))
@pytest.mark.parametrize("given", EXAMPLES, ids=lambda each: "+".join(type(one).__name__ for one in each))
def test_the_models_are_the_histories_for_which_the_constraints_hold(rule, given):
    space = Spacetime.within(cells_of(BOX), rule, STEPS).with_(*given)
    formula, literals = space.encode(seed=1)
    with Solver(formula, Engine.MINISAT) as solver:
        found = [space.pattern(each) for each in models(solver, literals)]
    expected = {each[0] for each in histories(rule) if all(one.holds(each, rule) for one in given)}
    assert len(found) == len(expected) and set(found) == expected


@pytest.mark.parametrize("given", IN_PLACE_OF_THE_RULE, ids=lambda each: type(each).__name__)
def test_the_models_are_the_steps_that_a_constraint_makes_in_place_of_the_rule(given):
    rule, box = given.rules.least if isinstance(given, UnknownRule) else RULES[0], Box(0, 0, 3, 2)
    space = Spacetime.within(cells_of(box), rule, 1).with_(given)
    formula, literals = space.encode(seed=1)
    with Solver(formula, Engine.MINISAT) as solver:
        found = set()
        while solver.solve() is Answer.SATISFIABLE:
            values = solver.read(literals)
            found.add((space.pattern(values), space.pattern(values, 1)))
            solver.add(np.unique(np.where(values, -literals, literals)))
    every = [Pattern.from_grid(np.reshape(bits, (2, 3))) for bits in np.ndindex((2,) * box.area)]
    assert len(found) > 1 and all(given.holds(each, rule) for each in found)
    others = set(product(every, repeat=2)) - found
    assert not any(
        given.holds(each, rule) for each in sorted(others, key=lambda pair: [*map(list, pair)])[::3]
    )


def test_every_constraint_has_an_example_that_rules_something_out_and_leaves_something():
    for module in pkgutil.iter_modules(constraints.__path__):
        importlib.import_module(f"{constraints.__name__}.{module.name}")
    telling = {
        type(each)
        for (each, *others) in EXAMPLES
        for rule in RULES
        if not others and len({each.holds(history, rule) for history in histories(rule)}) == 2
    }
    telling |= set(map(type, IN_PLACE_OF_THE_RULE))
    # A lazy one needs the solver for ancestors, and is compared with brute force beside that.
    ours = [each for each in Constraint.__subclasses__() if each.__module__.startswith("lifesearch.")]
    assert telling == {each for each in ours if not each.is_lazy}
