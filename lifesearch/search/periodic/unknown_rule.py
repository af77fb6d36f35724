"""Judging an answer whose rule was left open. It is judged in a rule of its own, which it is given."""

from collections.abc import Iterator, Sequence

from lifesearch.analysis.cycle import find_cycle
from lifesearch.analysis.identify import keys_of
from lifesearch.analysis.identity import thinnest_phases
from lifesearch.analysis.objects import separate
from lifesearch.analysis.rule_range import neighbourhoods_of
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import OFFSETS, Rule
from lifesearch.search.periodic.judge import Found, Judge, holds_given_cell


class UnknownRuleJudge(Judge):
    """An answer's rule is the least that runs it, unless it takes a greater one to make it one object."""

    def answer(self, history: Sequence[Pattern]) -> Found | None:
        problem = self.problem
        if not (least := problem.rule_of(history)):
            return None
        rule: Rule | None = least
        if problem.wants_one_object and not holds_given_cell(problem.template, history):
            rule = next(self._binding_rules(history[0], least, frozenset()), None)
        if not (rule and (found := Judge(problem.in_rule(rule)).answer(history))):
            return None
        # The id is taken in the least rule, so that a pattern comes once whichever rule binds it.
        phases = thinnest_phases(history[0], least, found.classification.period or 1)
        new_id = self._new_id(phases, least)
        return found._replace(id=new_id, judged=tuple(history)) if new_id else None

    def _binding_rules(self, pattern: Pattern, rule: Rule, decided: frozenset[int]) -> Iterator[Rule]:
        """Rules from this one up that run the pattern alike, and in which it cannot be split.

        Parts that stand alone in one rule do so in any that agrees on their neighbourhoods. So each branch
        changes the outcome of one neighbourhood that only the parts have.
        """
        rules = self.problem.partial_rule
        assert rules is not None
        if not (cycle := find_cycle(keys_of(pattern, rule), rule, self.problem.steps)):
            return
        if len(parts := separate(cycle).objects) == 1:
            yield rule
            return

        def classes_in(*neighbourhoods: int) -> set[int]:
            occurring = [index for each in neighbourhoods for index in range(512) if each >> index & 1]
            return set(rules.classes[occurring].tolist())

        decided |= classes_in(neighbourhoods_of(cycle))
        choices = set(rules.open_classes) - decided
        # A rule that ignores some neighbours splits cells that touch, which any other rule keeps together.
        if len(rule.neighbourhood) == len(OFFSETS):
            choices &= classes_in(*map(neighbourhoods_of, parts))
        for choice in sorted(choices):
            decided |= {choice}
            yield from self._binding_rules(pattern, rules.with_live([choice], rule), decided)
