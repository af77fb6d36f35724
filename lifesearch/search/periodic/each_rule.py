"""A narrow range of rules, swept one rule at a time. That covers a box far sooner than a solver does."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from lifesearch.sat.constraints.unknown_rule import UnknownRule
from lifesearch.search import tuning
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.narrower import label_of
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.sweep import Sweep
from lifesearch.workers.method import Events, Share, Turn


@dataclass(frozen=True)
class SweepEachRule(Sweep):
    """The bits of a task's number say which of the range's open classes are live in its rule."""

    known_constraints = (*Sweep.known_constraints, UnknownRule)

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        if problem.partial_rule and problem.size and not (problem.needs_whole_models or problem.needs_solver):
            rules = 2 ** len(problem.partial_rule.open_classes)
            if rules <= tuning.MOST_RULES_TO_SWEEP:
                yield cls(problem, label_of(problem), problem, rules), Share(tuning.WHOLE_BOX)

    def run(self, turn: Turn) -> Events:
        rules = self.problem.partial_rule
        assert rules is not None
        rule = rules.with_live([each for bit, each in enumerate(rules.open_classes) if turn.task >> bit & 1])
        return Sweep(self.problem, self.label, self.box.in_rule(rule), 1).run(turn._replace(task=0))
