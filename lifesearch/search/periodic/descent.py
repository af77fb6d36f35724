"""Ever smaller answers from one solver, which keeps what it has learnt as the bound tightens."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Self

from lifesearch.sat.constraints.population import Population
from lifesearch.sat.formula import Formula
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search.periodic.judge import Judge
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.narrower import label_of
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.solving import SolveBox, offer_and_rule_out
from lifesearch.workers.method import Candidate, Covered, Events, Paused, Share, Turn


@dataclass(frozen=True)
class Descent(SolveBox):
    """Its bookmark is the population of its best answer. Once it is done, no answer beats that one."""

    name, doing = "descent", "solving"
    optimises = True

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        # Without a template, growth and the narrower boxes reach a small answer sooner.
        if situation.smallest and problem.template:
            engine = Engine.CADICAL if problem.needs_solver else None
            yield cls(problem, label_of(problem), problem, situation.seed, engine), Share()

    def run(self, turn: Turn) -> Events:
        best = turn.bookmark
        wanted = replace(self.box, max_population=int(best) - 1) if best else self.box
        formula, literals = self.encode(turn)
        first, totals = literals.grids[0], None
        with Solver(formula, self.engine_for(turn)) as solver:
            solver.prefer(-first)
            for conflicts in self.conflicts_of_each_call(turn):
                if best:
                    more = Formula(solver.variables)
                    bound = Population(int(best) - 1, 0, wanted.counted_phases)
                    totals = totals or bound.count(more, literals.space, literals.by_place)
                    bound.require(more, totals)
                    solver.load(more)
                answer = solver.solve(conflicts=conflicts)
                if answer is Answer.UNSATISFIABLE:
                    return Covered()
                if answer is Answer.UNDECIDED:
                    break
                for offer in offer_and_rule_out(solver, literals):
                    if found := Judge(wanted).verdict(offer):
                        yield Candidate(offer)
                        best = str(found.pattern.population)
                        if found.pattern.population <= 1:
                            return Covered()
                        wanted = replace(wanted, max_population=int(best) - 1)
        return Paused(best)
