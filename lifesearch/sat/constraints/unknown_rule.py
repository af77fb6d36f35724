"""A rule that the search chooses, from a range."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise, zip_longest

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.partial_rule import PartialRule
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import OFFSETS, WEIGHTS, Rule
from lifesearch.sat.cover import cover, neighbourhoods_in
from lifesearch.sat.formula import Formula
from lifesearch.sat.sites import Sites
from lifesearch.sat.spacetime import Constraint, Spacetime


@dataclass(frozen=True)
class UnknownRule(Constraint):
    """One rule of the range makes each generation from the one before. Each open class gets a variable."""

    rules: PartialRule
    # For each generation, the cells that another constraint exempts from the rule.
    exempt: tuple[Pattern, ...] = ()
    replaces_rule = True

    def add_clauses(self, formula: Formula, space: Spacetime, literals: Ints) -> None:
        rules, cells = self.rules, space.distinct_transitions(literals)
        formula.imply(cells, cover(rules.least.table, True), True)
        formula.imply(cells, cover(rules.most.table, False), False)
        choices = formula.fresh(len(rules.open_classes)).tolist()
        for chosen, is_live in zip(rules.open_classes, choices, strict=True):
            formula.imply(cells, _cubes(rules, chosen, True), True, given=is_live)
            formula.imply(cells, _cubes(rules, chosen, False), False, given=-is_live)

    def least_rule(self, history: Sequence[Pattern]) -> Rule | None:
        """The rule of the range with the fewest births and survivals that makes the history, if any does."""
        occurs = np.zeros((2, 512), bool)
        for (before, after), exempt in zip_longest(pairwise(history), self.exempt[1 : len(history)]):
            sites = Sites((before | after).cells, self.rules.least.topology).grown(1)
            is_live = np.append(sites.marks(before.cells), False)
            indices = is_live[sites.neighbours.reshape(-1, len(OFFSETS))] @ WEIGHTS
            is_ruled = ~sites.marks((exempt or Pattern()).cells)
            occurs[sites.marks(after.cells)[is_ruled].astype(int), indices[is_ruled]] = True
        rule = self.rules.with_live(np.flatnonzero(occurs[1]))
        return rule if rule in self.rules and not rule.lookup[occurs[0]].any() else None

    def holds(self, history: Sequence[Pattern], rule: Rule) -> bool:
        return self.least_rule(history) is not None


@cache
def _cubes(rules: PartialRule, chosen: int, outcome: bool) -> Ints:
    """Cubes that hold the class. They reach into what all the rules agree on, which shortens the clauses."""
    members = rules.classes == chosen
    table = rules.least.lookup | members if outcome else rules.most.lookup & ~members
    cubes = cover(table.tobytes(), outcome)
    return np.asarray(cubes[neighbourhoods_in(cubes)[:, members].any(axis=1)])
