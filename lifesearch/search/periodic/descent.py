"""Ever smaller or larger answers from one solver, which keeps what it has learnt as the bound tightens."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Self

from lifesearch.sat.constraints.population import Population
from lifesearch.sat.formula import Formula
from lifesearch.sat.solver import Answer, Engine, Solver
from lifesearch.search import tuning
from lifesearch.search.periodic.judges import judge_of
from lifesearch.search.periodic.method import PeriodicSituation
from lifesearch.search.periodic.narrower import label_of
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.solving import SolveBox, offer_and_rule_out
from lifesearch.workers.method import Candidate, Covered, Events, Paused, Share, Turn


@dataclass(frozen=True)
class Descent(SolveBox):
    """Its bookmark is the population of its best answer. Once it is done, no answer beats that one."""

    largest: bool = field(default=False, kw_only=True)
    name, doing = "descent", "solving"
    optimises = True

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        # Where growth and the narrower boxes can run, they reach a small answer sooner.
        if situation.largest or (situation.smallest and (problem.template or problem.needs_solver)):
            engine, label = Engine.CADICAL if problem.needs_solver else None, label_of(problem)
            share = Share(tuning.DENSEST if situation.largest and problem.period == 1 else 1)
            yield cls(problem, label, problem, situation.seed, engine, largest=situation.largest), share

    def run(self, turn: Turn) -> Events:
        box, best, largest = self.box, turn.bookmark, self.largest
        if not (wanted := box.better_than(int(best), largest=largest) if best else box):
            return Covered()
        formula, literals = self.encode(turn)
        totals = None
        with Solver(formula, self.engine_for(turn)) as solver:
            solver.prefer(literals.grids[0] if largest else -literals.grids[0])
            for conflicts in self.conflicts_of_each_call(turn):
                if best:
                    more = Formula(solver.variables)
                    bound = Population(
                        wanted.most_cells or box.box.area, wanted.least_cells, box.counted_phases
                    )
                    totals = totals or bound.count(more, literals.space, literals.by_place)
                    bound.require(more, totals)
                    solver.load(more)
                answer = solver.solve(conflicts=conflicts)
                if answer is Answer.UNSATISFIABLE:
                    return Covered()
                if answer is Answer.UNDECIDED:
                    break
                for offer in offer_and_rule_out(solver, literals):
                    if found := judge_of(wanted).verdict(offer):
                        yield Candidate(offer)
                        if not (wanted := box.better_than(found.population, largest=largest)):
                            return Covered()
                        best = str(found.population)
        return Paused(best)
