"""Which judge a problem gets."""

from lifesearch.search.periodic.background import BackgroundJudge
from lifesearch.search.periodic.judge import Judge
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.unknown_rule import UnknownRuleJudge


def judge_of(problem: PeriodicProblem) -> Judge:
    if problem.background:
        return BackgroundJudge(problem)
    return UnknownRuleJudge(problem) if problem.partial_rule else Judge(problem)
