"""What is said of a search for ancestors."""

from collections.abc import Iterator

import numpy as np

from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.status import Status
from lifesearch.core.text import ancestor_in_words, counted
from lifesearch.report.listing import Listing
from lifesearch.report.printer import Printer
from lifesearch.search.fathers.problem import AncestorProblem, Shape, live_of
from lifesearch.search.fathers.result import Ancestry, Interrupted

_MOST_DRAWN_BETWEEN = 10


class FatherReport(Listing):
    def __init__(self, printer: Printer, timeout: float, *, forced: bool) -> None:
        # The file of --forced holds the forced cells, not the ancestor that was found on the way.
        super().__init__(printer, writes_file=not forced)
        self._timeout = timeout

    def show(self, part: Ancestry) -> None:
        # A single ancestor waits for its verdict to be printed first.
        if part.request.limit != 1:
            self._draw(part)

    def tell(self, ancestry: Ancestry) -> None:
        printer, target, rule = self.printer, ancestry.request.problem.target, ancestry.rule
        for place, sentence in enumerate(_sentences(ancestry, self.count, self._timeout)):
            printer.say(sentence, bold=place == 0)
        if ancestry.forced and ancestry.forced.defined and not printer.as_json:
            printer.picture([ancestry.forced, target], rule, ("forced", "target"))
            printer.rle(ancestry.forced, rule)
        elif not ancestry.patterns:
            printer.picture([target], rule, ["target"])
        elif not self.count:
            self._draw(ancestry)
        if ancestry.forced:
            printer.write(ancestry.forced, rule)

    def _draw(self, ancestry: Ancestry) -> None:
        first, problem = ancestry.patterns[0], ancestry.request.problem
        chain = [*ancestry.chain, _descendant(first, problem) if ancestry.distance else problem.target]
        captions = [f"{back} back" for back in range(len(chain), 1, -1)]
        captions += ["father", "nearest" if ancestry.distance else "target"]
        self.add(first, ancestry.rule, chain, (captions[0], captions[-1]))
        if ancestry.request.limit == 1 and 1 < len(chain) <= _MOST_DRAWN_BETWEEN:
            self.printer.picture([first, *chain], ancestry.rule, captions)

    def __exit__(self, *raised: object) -> None:
        if isinstance(stop := raised[1], Interrupted) and stop.ancestry.patterns and not self.count:
            wrong = stop.ancestry.distance
            misses = f", with {counted(wrong, 'cell')} wrong" if wrong else ""
            self.printer.say(f"Interrupted. The best so far{misses}:", bold=True)
            self._draw(stop.ancestry)
            self.close(stop.ancestry.summary())
        super().__exit__(*raised)


def _descendant(ancestor: Shape, problem: AncestorProblem) -> Shape:
    last, target = problem.history(live_of(ancestor))[-1], problem.target
    if not isinstance(target, Patch):
        return last
    return Patch(np.where(target.states == DONT_CARE, DONT_CARE, last.grid(target.box)), *target.box[:2])


def _sentences(ancestry: Ancestry, shown: int, timeout: float) -> Iterator[str]:
    """The verdict, then the details. `shown` is how many ancestors were listed."""
    request, problem = ancestry.request, ancestry.request.problem
    if ancestry.status is Status.FOUND:
        yield from _found(ancestry, shown)
        return
    yield from _not_found(ancestry, timeout)
    if ancestry.distance:
        when = counted(problem.generations, "generation")
        wrong = counted(ancestry.distance, "cell")
        yield f"Nearest: after {when} this pattern differs from the target in {wrong}."
    elif not request.nearest and not problem.is_patch and ancestry.status is not Status.NONE_IN_BOUNDS:
        yield "--nearest finds a pattern that comes close."


def _found(ancestry: Ancestry, shown: int) -> Iterator[str]:
    request, problem = ancestry.request, ancestry.request.problem
    within, first = _within(ancestry), ancestry.patterns[0]
    if request.smallest and ancestry.optimal:
        within = f" of {counted(first.population, 'cell')}{within}"
    elif problem.max_population is not None:
        within = f" of at most {counted(problem.max_population, 'cell')}{within}"
    if ancestry.count is not None:
        yield f"Exactly {_ancestors(ancestry.count, problem)}{within}."
    elif shown > 1:
        yield f"Found {_ancestors(shown, problem)}{within}. There may be more."
    else:
        size = f"{counted(first.population, 'cell')} in {first.box.width}x{first.box.height}"
        article = "a" if problem.generations == 1 else "an"
        yield f"Found {article} {_ancestor(problem)}: {size}, checked by simulation."
    if ancestry.optimal:
        yield f"Proved smallest: none{_within(ancestry)} has fewer cells."
    elif request.smallest:
        lowest = ancestry.lower_bound or 0
        yield f"Not proved smallest: time ran out with a lower bound of {lowest:,}{within}."
    if ancestry.forced:
        cells = f"{counted(ancestry.forced.defined, 'cell')}, {ancestry.forced.population:,} live"
        yield f"Forced in every {_ancestor(problem)}{within}: {cells}."
        yield f"The target {'forces' if ancestry.forces_itself else 'does not force'} itself."
    if ancestry.was_cut_short:
        yield f"Time ran out before the {'count was' if request.count_them else 'forced cells were'} settled."


def _not_found(ancestry: Ancestry, timeout: float) -> Iterator[str]:
    problem = ancestry.request.problem
    grid, ancestor = problem.rule.topology, _ancestor(problem)
    target = "patch" if problem.is_patch else "pattern"
    anywhere = "whatever surrounds it" if problem.is_patch else "finite or infinite"
    anywhere = anywhere if grid.is_plane else f"on the grid {grid}"
    if ancestry.status is Status.GARDEN_OF_EDEN:
        yield f"Garden of Eden: this {target} has no father, {anywhere}."
    elif ancestry.status is Status.NO_ANCESTOR:
        but = "a father, but " if ancestry.has_father else ""
        yield f"No ancestor: this {target} has {but}no {ancestor}, {anywhere}."
    elif ancestry.status is Status.NONE_IN_BOUNDS:
        few = (
            ""
            if ancestry.lower_bound is None
            else f" of at most {counted(problem.max_population or 0, 'cell')}"
        )
        yield f"None in bounds: there is no {ancestor}{few}{_within(ancestry)}."
        yield "That says nothing of what lies beyond those bounds."
    else:
        yield f"Unknown: no such {ancestor} was found or ruled out in {timeout:g} s."
        if ancestry.has_father and problem.generations > 1:
            yield "The target does have a father."
        elif ancestry.has_father and problem.is_endless and ancestry.lower_bound is None:
            yield "A father exists, but no finite one was found."


def _within(ancestry: Ancestry) -> str:
    return "" if ancestry.margin is None else f" within margin {ancestry.margin}"


def _ancestor(problem: AncestorProblem) -> str:
    return ancestor_in_words(problem.generations)


def _ancestors(number: int, problem: AncestorProblem) -> str:
    noun, space, rest = _ancestor(problem).partition(" ")
    return f"{counted(number, noun)}{space}{rest}"
