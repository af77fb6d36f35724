"""What is said of a search for periodic patterns."""

import re
from dataclasses import replace

from lifesearch.analysis.results import Classification
from lifesearch.catalog.lookup import common_name
from lifesearch.core.status import Status
from lifesearch.core.text import counted, spans
from lifesearch.formats.lls import ON
from lifesearch.render.about import About
from lifesearch.report.listing import Listing
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.result import FindResult


class FindReport(Listing):
    def show(self, part: FindResult) -> None:
        (pattern,), (found,) = part.patterns, part.classifications
        problem = part.request.problem
        if not (self.count or problem.background):
            self.about = About(kind=found.kind, period=found.period)
        if not self.printer.as_json:
            rule = f", in {part.rule}" if problem.partial_rule else ""
            self.printer.say(
                _on_a_background(part) if problem.background else _headline(found) + rule, bold=True
            )
        for chain in part.chains:
            self.printer.picture(
                [pattern, *chain], part.rule, [f"generation {n}" for n in range(len(chain) + 1)]
            )
        self.add(pattern, part.rule)

    def tell(self, result: FindResult, several: bool) -> None:
        for line in _periods(result) if result.request.periods else _verdict(result, several):
            self.printer.say(line, bold=not result.patterns)
        if result.partial is not None and result.status is Status.UNKNOWN and not self.printer.as_json:
            size = "{}x{}".format(*result.partial.box[2:])
            self.printer.say(f"The longest partial result, {size}. It is no ship: its loose end falls apart.")
            self.printer.pattern(result.partial, result.rule)


def _headline(kind: Classification) -> str:
    facts = kind.facts
    noun = {
        "still-life": "Still life",
        "oscillator": f"Period-{kind.period} oscillator",
        "spaceship": f"Period-{kind.period} spaceship, {facts and facts.speed}",
    }.get(kind.kind, "Completion")
    names = filter(None, [common_name(kind.apgcode, kind.rule), kind.apgcode])
    return ", ".join([f"{noun}: {counted(kind.population, 'cell')}", f"{kind.width}x{kind.height}", *names])


def _on_a_background(part: FindResult) -> str:
    problem, grid = part.request.problem, part.rule.topology
    noun = problem.noun.capitalize() if problem.wants_object else "Completion"
    cells = counted(part.populations[0], "cell")
    return f"{noun}: {cells} off the background, shown on a {grid.width}x{grid.height} torus"


def _periods(result: FindResult) -> list[str]:
    request, lines = result.request, []
    if found := [each for each in result.periods if each]:
        lines.append(f"Found {counted(len(found), 'period')} of {len(request.periods)}: {spans(found)}.")
        lines.append("Each is the smallest that this search saw.")
    if result.periods_ruled_out:
        problem = replace(request.problem, period=result.periods_ruled_out[0])
        others = f", nor one of period {spans(rest)}" if (rest := result.periods_ruled_out[1:]) else ""
        lines.append(f"There is no {problem} in {problem.rule_in_words}{_as_one(problem)}{others}.")
    if unknown := result.periods_unknown:
        which = "another period" if found else f"period {spans(unknown)}"
        lines.append(f"Unknown: no oscillator of {which} was found within the limits, and there may be some.")
    return lines


def _verdict(result: FindResult, several: bool) -> list[str]:
    problem, largest = result.request.problem, result.request.largest
    if result.status is Status.NONE:
        why = "Conway proved that nothing moves so fast" if problem.is_too_fast else "The search is complete"
        if problem.width and not (problem.size or problem.most_cells or problem.is_too_fast):
            why = "The width is exhausted, at every length"
        return [f"None: there is no {problem} in {problem.rule_in_words}{_as_one(problem)}. {why}."]
    if result.status is Status.UNKNOWN:
        where = " and ".join(
            sorted({"boxes" if re.match(r"\d+x", each) else "strips" for each in result.ruled_out})
        )
        ruled_out = (
            [f"There is none{_as_one(problem)} in these {where}: {', '.join(result.ruled_out)}."]
            if result.ruled_out
            else []
        )
        return [
            f"Unknown: no {problem}{_in_a_range(problem)} was found within the limits, and there may be one.",
            *ruled_out,
        ]
    lines = []
    if result.request.optimises:
        more, larger = ("more", "larger") if largest else ("fewer", "smaller")
        lines.append(
            f"No {problem}{_in_a_range(problem)}{_as_one(problem)} has {more} cells."
            if result.optimal
            else f"A {larger} one is not ruled out."
        )
    if largest and problem.wants_one_object and not (problem.template or problem.most_cells):
        lines.append("Several objects together may have more: --several finds the densest.")
    if several:
        found = counted(len(result.patterns), "answer")
        lines.append(
            f"The search is complete: {found}, up to position, phase and symmetry."
            if result.complete
            else f"Found {found}; the search is not complete."
        )
    return lines


def _in_a_range(problem: PeriodicProblem) -> str:
    return f" in {problem.rule_in_words}" if problem.partial_rule else ""


def _as_one(problem: PeriodicProblem) -> str:
    """A search passes over loose combinations, so what it rules out must say so."""
    if not problem.wants_one_object:
        return " (as one object or several)" * (problem.several and problem.wants_object)
    if problem.template and (problem.template.cells == ON).any():
        return "" if problem.needs_whole_models else " that adds no stray object"
    return " that is one object"
