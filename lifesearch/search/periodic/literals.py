"""A boxed problem's literals, arranged as the methods read them."""

from functools import cached_property

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.sat.formula import Formula
from lifesearch.sat.spacetime import Spacetime
from lifesearch.search.periodic.problem import PeriodicProblem


class BoxLiterals:
    """`by_place` is as the spacetime gives them, and `grids` is indexed [generation, y, x] over the box."""

    def __init__(self, problem: PeriodicProblem, space: Spacetime, by_place: Ints) -> None:
        self.problem, self.space, self.by_place = problem, space, by_place
        self.grids: Ints = by_place[space.places_in(problem.box)]

    @classmethod
    def without_clauses(cls, problem: PeriodicProblem) -> "BoxLiterals":
        space = problem.spacetime()
        return cls(problem, space, space.literals(Formula()))

    @cached_property
    def transitions(self) -> Ints:
        """Rows of nine literals and the one that they must become."""
        return self.space.distinct_transitions(self.by_place)

    def at(self, generation: int | Ints, cells: Ints) -> Ints:
        """The literals at an array of (x, y), wherever they lie."""
        sites = self.space.sites.numbers(cells.reshape(-1, 2)).reshape(cells.shape[:-1])
        return np.asarray(self.by_place[self.space.places(generation, sites)])
