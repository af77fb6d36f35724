"""Which methods look for ancestors, at each stage."""

from lifesearch.search.fathers.cases import ByCases, Rigidity
from lifesearch.search.fathers.facts import is_settled
from lifesearch.search.fathers.lower_bound import LowerBound
from lifesearch.search.fathers.method import AncestorMethod, AncestorSituation
from lifesearch.search.fathers.nearest import Nearest
from lifesearch.search.fathers.problem import AncestorProblem
from lifesearch.search.fathers.recurrence import Recurrence
from lifesearch.search.fathers.refuting import Confirm, Refute
from lifesearch.search.fathers.solving import Solve
from lifesearch.search.fathers.stepping import Guess
from lifesearch.search.fathers.thinning import KeepThinning, Thin
from lifesearch.workers.method import Plan, plan_for

# To find an ancestor, or to show that there is none.
METHODS: tuple[type[AncestorMethod], ...] = (Recurrence, Solve, Guess, Rigidity, ByCases, Refute, Confirm)
# Once there is one: to make it a little thinner, and to make it the smallest.
TO_THIN: tuple[type[AncestorMethod], ...] = (Thin,)
TO_MINIMISE: tuple[type[AncestorMethod], ...] = (LowerBound, KeepThinning)


def plan(problem: AncestorProblem, situation: AncestorSituation, nearest: bool) -> Plan:
    """What should be running, given the facts so far."""
    facts = situation.facts
    methods = () if is_settled(facts, bool(problem.constraints)) else METHODS
    if methods and Recurrence.name not in facts.tried:
        # Running the target forwards takes milliseconds, and an earlier phase is the most natural answer.
        return plan_for([Recurrence], problem, situation)
    return plan_for([*methods, Nearest] if nearest else methods, problem, situation)
