"""What is said of a search for stators."""

from lifesearch.catalog.lookup import common_name
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.report.listing import Listing
from lifesearch.search.stators.result import StatorResult


class StatorReport(Listing):
    def show(self, part: StatorResult) -> None:
        (pattern,), (found,), problem = part.patterns, part.classifications, part.problem
        excess, stator = (
            pattern.population - problem.given.population,
            pattern.population - problem.rotor[0].population,
        )
        change = (
            f"{abs(excess)} {'more' if excess > 0 else 'fewer'} than given" if excess else "as many as given"
        )
        change = "the given one" if pattern == problem.given else change
        facts = [
            f"{counted(pattern.population, 'cell')} ({change})",
            f"{stator} in the stator",
            f"{found.width}x{found.height}",
            *filter(None, [common_name(found.apgcode, found.rule), found.apgcode]),
        ]
        self.printer.say(f"Period-{problem.period} oscillator: {', '.join(facts)}", bold=True)
        self.add(pattern, part.rule)

    def tell(self, result: StatorResult, smallest: bool, several: bool) -> None:
        for line in _verdict(result, smallest, several):
            self.printer.say(line, bold=not result.patterns)


def _verdict(result: StatorResult, smallest: bool, several: bool) -> list[str]:
    problem = result.problem
    other = "other " * (not smallest and problem.allows_given)
    if result.status is Status.NONE:
        strays = " that has no cells to spare" * bool(other)
        return [f"None: there is no {other}oscillator {problem}{strays}. The search is complete."]
    if result.status is Status.UNKNOWN:
        return [f"Unknown: no {other}oscillator {problem} was found within the limits, and there may be one."]
    lines = []
    if smallest:
        lines.append(
            f"No oscillator {problem} has fewer cells."
            if result.optimal
            else "A smaller one is not ruled out."
        )
    if several:
        found = counted(len(result.patterns), f"{other}oscillator")
        kind = " that small" if smallest else " with no cells to spare and"
        lines.append(
            f"The search is complete: {found}{kind} {problem}, up to phase and symmetry."
            if result.complete
            else f"Found {found}; the search is not complete."
        )
    return lines
