"""What is said of a search for ancestors."""

from collections.abc import Iterator, Mapping

from lifesearch.core.patch import Patch
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.text import ancestor_in_words, counted
from lifesearch.formats.rle import to_rle
from lifesearch.render.about import About
from lifesearch.report.listing import Listing
from lifesearch.report.printer import Printer
from lifesearch.search.fathers.problem import AncestorProblem, live_of
from lifesearch.search.fathers.result import Ancestry, Interrupted

_MOST_DRAWN_BETWEEN = 10


class FatherReport(Listing):
    def __init__(self, printer: Printer, argument: str, timeout: float, *, forced: bool) -> None:
        # The file of --forced holds the forced cells, not the ancestor that was found on the way.
        super().__init__(printer, writes_file=not forced)
        self._argument, self._timeout = argument, timeout

    def close(self, keys: Mapping[str, object]) -> None:
        super().close({**keys, "input": self._argument})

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
            self._draw_self_forcing(ancestry)
        elif not ancestry.patterns:
            printer.picture([target], rule, ["target"])
            if printer.piped:
                printer.say("With no answer, this is the target:")
                printer.rle(target, rule)
        elif not self.count:
            self._draw(ancestry)
        if ancestry.forced:
            printer.write(ancestry.forced, rule)

    def _draw_self_forcing(self, ancestry: Ancestry) -> None:
        part = ancestry.self_forcing
        if part and part.defined and part not in (ancestry.forced, ancestry.request.problem.target):
            self.printer.picture([part], ancestry.rule, ["forces itself"])
            # As prose, so that piped output still holds one pattern.
            for line in to_rle(part, ancestry.rule).splitlines():
                self.printer.say(line)

    def _draw(self, ancestry: Ancestry) -> None:
        first, problem = ancestry.patterns[0], ancestry.request.problem
        chain = [*ancestry.chain, problem.descendant(live_of(first)) if ancestry.distance else problem.target]
        captions = [f"{back} back" for back in range(len(chain), 1, -1)]
        self.about = About(back=len(chain), misses=0 if ancestry.gave_way else ancestry.distance or 0)
        captions += ["father", "nearest" if self.about.misses else "target"]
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


def _sentences(ancestry: Ancestry, shown: int, timeout: float) -> Iterator[str]:
    """The verdict, then the details. `shown` is how many ancestors were listed."""
    request, problem = ancestry.request, ancestry.request.problem
    if ancestry.status is Status.FOUND:
        yield from _found(ancestry, shown)
        return
    yield from _not_found(ancestry, timeout)
    if ancestry.self_forcing:
        yield "With no ancestor, it forces nothing."
    if ancestry.distance:
        when = counted(problem.generations, "generation")
        wrong = counted(ancestry.distance, "cell")
        yield f"Nearest: after {when} this pattern differs from the target in {wrong}."
    elif request.nearest:
        yield "Nothing close was found: each try got more than a third as many cells wrong as are live."
    elif not problem.is_patch and ancestry.status is not Status.NONE_IN_BOUNDS:
        yield "--nearest finds a pattern that comes close."


def _found(ancestry: Ancestry, shown: int) -> Iterator[str]:
    request, problem = ancestry.request, ancestry.request.problem
    within, first = _within(ancestry), ancestry.patterns[0]
    if request.smallest and ancestry.optimal:
        within = f" of {counted(first.population, 'cell')}{within}"
    elif problem.max_population is not None:
        within = f" of at most {counted(problem.max_population, 'cell')}{within}"
    if request.limit not in (1, shown) and not request.is_about_all and ancestry.complete:
        kind = "other" if ancestry.trivial else "other non-trivial one"
        yield f"Found {_ancestors(shown, problem)}{within}."
        yield f"No {kind} differs by more than sparks and symmetry. --all lists the copies too."
    elif ancestry.count is not None:
        yield f"Exactly {_ancestors(ancestry.count, problem)}{within}."
    elif shown > 1:
        yield f"Found {_ancestors(shown, problem)}{within}. There may be more."
    else:
        size = f"{counted(first.population, 'cell')} in {first.box.width}x{first.box.height}"
        article = "a" if problem.generations == 1 or problem.nontrivial else "an"
        yield f"Found {article} {_ancestor(problem)}{_constrained(problem)}: {size}, checked by simulation."
        if request.limit != 1:
            yield "There may be more."
    if ancestry.gave_way:
        yield f"The letters gave way in {counted(ancestry.distance or 0, 'cell')}. --exact keeps their shape."
    if ancestry.optimal:
        none = "no non-trivial one" if problem.nontrivial else "none"
        yield f"Proved smallest: {none}{_within(ancestry)} has fewer cells."
    elif request.smallest:
        lowest = ancestry.lower_bound or 0
        yield f"Not proved smallest: time ran out with a lower bound of {lowest:,}{within}."
    yield from _triviality(ancestry, shown)
    if ancestry.forced:
        cells = f"{counted(ancestry.forced.defined, 'cell')}, {ancestry.forced.population:,} live"
        yield f"Forced in every {_ancestor(problem)}{within}: {cells}."
        yield f"The target {'forces' if ancestry.forces_itself else 'does not force'} itself."
        if ancestry.self_forcing != problem.target:
            yield _self_forcing(ancestry.self_forcing)
    if ancestry.was_cut_short:
        yield f"Time ran out before the {'count was' if request.count_them else 'forced cells were'} settled."


def _self_forcing(part: Patch | None) -> str:
    if part is None:
        return "Time ran out before the part that forces itself was settled."
    size = f"{counted(part.defined, 'cell')}, {part.population:,} live" if part.defined else "none"
    return f"The largest part that forces itself, whatever surrounds it: {size}."


def _triviality(ancestry: Ancestry, shown: int) -> Iterator[str]:
    request, problem = ancestry.request, ancestry.request.problem
    if problem.nontrivial or (request.is_about_all and not (request.smallest and request.limit == 1)):
        return
    if problem.period:
        recurs = (
            "is stable" if problem.own_phase(0) == problem.own_phase(1) else f"has period {problem.period:,}"
        )
        yield f"The target {recurs}, so it is its own ancestor."
    if ancestry.trivial:
        is_early = problem.nontriviality.is_early(problem.history(live_of(ancestry.patterns[0])))
        why = "the target is there before the end" if is_early else "one of its islands is idle"
        yield f"{'The first' if shown > 1 else 'This one'} is trivial: {why}. --nontrivial allows none such."
    elif problem.period:
        these = "These are" if shown > 1 else "This one is"
        yield f"{these} non-trivial: the target first appears at the end, and no spark is idle."


def _not_found(ancestry: Ancestry, timeout: float) -> Iterator[str]:
    problem = ancestry.request.problem
    grid, ancestor = problem.rule.topology, _ancestor(problem.unconstrained if ancestry.witness else problem)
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
        if problem.lacks_symmetry:
            yield "The target lacks that symmetry about the centre of its rectangle, so no margin would help."
        else:
            yield "That says nothing of what lies beyond those bounds."
    else:
        yield f"Unknown: no such {ancestor} was found or ruled out in {timeout:g} s."
        if ancestry.has_father and problem.generations > 1:
            yield "The target does have a father."
        elif (
            ancestry.has_father
            and not problem.constraints
            and problem.is_endless
            and ancestry.lower_bound is None
        ):
            yield "A father exists, but no finite one was found."


def _within(ancestry: Ancestry) -> str:
    margin = "" if ancestry.margin is None else f" within margin {ancestry.margin}"
    return _constrained(ancestry.request.problem) + margin


def _constrained(problem: AncestorProblem) -> str:
    symmetry = "" if problem.symmetry is Symmetry.C1 else f" with {problem.symmetry} symmetry"
    return symmetry + (" under the mask" if problem.mask else "")


def _ancestor(problem: AncestorProblem) -> str:
    return ("non-trivial " if problem.nontrivial else "") + ancestor_in_words(problem.generations)


def _ancestors(number: int, problem: AncestorProblem) -> str:
    noun, space, rest = ancestor_in_words(problem.generations).partition(" ")
    return f"{counted(number, ('non-trivial ' if problem.nontrivial else '') + noun)}{space}{rest}"
