"""What is said of a search for catalysts."""

from lifesearch.analysis.identify import identify
from lifesearch.catalog.lookup import common_name
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.report.classify import census_in_words, fate_in_brief
from lifesearch.report.listing import Listing
from lifesearch.search.catalysts.judge import WATCHED, Catalyst
from lifesearch.search.catalysts.problem import CatalystProblem
from lifesearch.search.catalysts.result import CatalystResult


class CatalystReport(Listing):
    def show(self, part: CatalystResult) -> None:
        (pattern,), (catalyst,) = part.patterns, part.catalysts
        if not self.printer.as_json:
            self.printer.say(_headline(catalyst, part.problem), bold=True)
            for line in _story(catalyst, part.problem):
                self.printer.say(line)
            captions = ["generation 0", f"generation {catalyst.recovered + part.problem.hold}"]
            self.printer.picture([pattern, catalyst.still_life | catalyst.left], part.rule, captions)
        self.add(pattern, part.rule, drawn=False)

    def tell(self, result: CatalystResult, smallest: bool, several: bool) -> None:
        for line in _verdict(result, smallest, several):
            self.printer.say(line, bold=not result.patterns)


def _headline(catalyst: Catalyst, problem: CatalystProblem) -> str:
    x, y, width, height = catalyst.still_life.box
    objects = identify(catalyst.still_life, problem.rule).objects or {}
    name = common_name(catalyst.apgcode, problem.rule)
    names = (
        [census_in_words(objects, problem.rule)] if sum(objects.values()) > 1 else [name, catalyst.apgcode]
    )
    cells = counted(catalyst.still_life.population, "cell")
    return ", ".join([f"Catalyst: {cells}", f"{width}x{height} at ({x}, {y})", *filter(None, names)])


def _story(catalyst: Catalyst, problem: CatalystProblem) -> list[str]:
    end, fate = catalyst.recovered + problem.hold, catalyst.fate.fate
    lines = [
        f"First contact is in generation {catalyst.contact}. It is whole and clear from {catalyst.recovered}."
    ]
    if not catalyst.left.population:
        return [*lines, "Nothing of the reaction is left."]
    later = (
        f"It is disturbed again in generation {catalyst.disturbed}."
        if catalyst.disturbed
        else f"Nothing disturbs it up to generation {end + WATCHED}."
    )
    lines.append(f"In generation {end} the reaction has {counted(catalyst.left.population, 'cell')}. {later}")
    if fate:
        leaves = f", and leaves {census_in_words(fate.census, problem.rule)}" if fate.census else ""
        lines.append(f"The whole pattern: {fate_in_brief(fate, problem.rule)}{leaves}.")
    return lines


def _verdict(result: CatalystResult, smallest: bool, several: bool) -> list[str]:
    problem, least = result.problem, result.least_cells or 1
    bound = [f"Any such still life has at least {counted(least, 'cell')}."] * (least > 1)
    if result.status is Status.NONE:
        return [f"None: in {problem.rule} there is no {problem}. The search is complete."]
    if result.status is Status.UNKNOWN:
        return [f"Unknown: no {problem} was found within the limits, and there may be one.", *bound]
    lines = []
    if smallest:
        lines += (
            [f"No {problem} has fewer cells."]
            if result.optimal
            else ["A smaller one is not ruled out.", *bound]
        )
    if several:
        found = counted(len(result.patterns), "outcome")
        size = " and is as small" if smallest else ""
        lines.append(
            f"The search is complete: {found}. No {problem}{size} has another."
            if result.complete
            else f"Found {found}; the search is not complete."
        )
    return lines
