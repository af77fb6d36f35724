"""Which methods look for periodic patterns."""

from lifesearch.search import tuning
from lifesearch.search.periodic.descent import Descent
from lifesearch.search.periodic.each_rule import SweepEachRule
from lifesearch.search.periodic.growth import Growth
from lifesearch.search.periodic.hasslers.method import Hasslers
from lifesearch.search.periodic.lower_bound import LowerBound
from lifesearch.search.periodic.method import PeriodicMethod, PeriodicSituation
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.rows.method import Rows
from lifesearch.search.periodic.solving import SolveBox
from lifesearch.search.periodic.sweep import Sweep
from lifesearch.workers.method import Plan, Share, plan_for

METHODS: tuple[type[PeriodicMethod], ...] = (
    Sweep,
    SweepEachRule,
    SolveBox,
    Growth,
    Descent,
    LowerBound,
    Hasslers,
    Rows,
)


def plan(problem: PeriodicProblem, situation: PeriodicSituation, wants_all: bool) -> Plan:
    """What should be running, given the parts that are covered."""
    offers = plan_for(METHODS, problem, situation)
    if not (wants_all and any(method.is_exhaustive for method, _ in offers)):
        return offers
    return [
        (method, share if method.is_exhaustive else Share(share.weight / tuning.LISTING_HANDICAP))
        for method, share in offers
    ]
