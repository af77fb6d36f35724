"""The words for orphans, and for how a search for them ended."""

import click

from lifesearch.core.box import parse_size
from lifesearch.core.budget import Progress
from lifesearch.core.patch import EDEN_PADDING
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.text import ancestor_in_words, ancestry_in_words, counted
from lifesearch.formats.rle import to_rle
from lifesearch.render.about import About
from lifesearch.report.listing import Listing
from lifesearch.report.printer import Printer
from lifesearch.search.eden.known import published_note
from lifesearch.search.eden.result import Coverage, EdenResult, OrphanResult


class OrphanReport(Listing):
    def __init__(self, printer: Printer) -> None:
        super().__init__(printer)
        self._unsaid = ""

    def warn_of_size(self, size: str, rule: Rule | str, generations: int) -> None:
        """Give what has been published of so small a box, once the search has accepted its options."""
        self._unsaid = published_note(*parse_size(size), Rule.parse(rule), generations)

    def progress(self, progress: Progress) -> None:
        note, self._unsaid = self._unsaid, ""
        if note and self.printer.as_json:
            click.echo(note, err=True)
        elif note:
            self.printer.say(note)
        self.printer.progress(progress)

    def show(self, result: EdenResult | OrphanResult, remark: str = "") -> None:
        rule, generations = result.rule, result.generations
        if isinstance(result, OrphanResult):
            remark = " No cell can be dropped." if result.minimal else " Time ran out before it was minimal."
        for number, patch in enumerate(result.patterns):
            place = f" at ({patch.box.x}, {patch.box.y})" if rule.topology.has_walls else ""
            size = f"{patch.box.width}x{patch.box.height}"
            what = f"{size} patch{place} has {ancestry_in_words(generations)} in {rule}"
            verdict = "Garden of Eden" if generations == 1 else "No ancestor"
            self.about = About(none_back=generations)
            self.printer.say(f"{verdict}, proved: this {what}.", bold=True)
            live, symmetry = counted(patch.population, "live cell"), Symmetry.of(patch.states)
            defined = f" of {patch.defined} defined" if remark else ""
            self.printer.say(f"{live}{defined}, symmetry {symmetry}.{remark}")
            if generations == 1:
                self.add(patch, rule)
            else:
                self._show_with_ancestor(result, number)

    def _show_with_ancestor(self, result: EdenResult | OrphanResult, number: int) -> None:
        """Only the patch is data, so that the next command of a pipe reads nothing else."""
        patch, ancestor, back = result.patterns[number], result.ancestors[number], result.generations - 1
        finite, name = result.finite_patterns[number], ancestor_in_words(back)
        self.printer.picture(
            [ancestor, patch], result.rule, ("father" if back == 1 else f"{back} back", "patch")
        )
        self.add(patch, result.rule, drawn=False)
        for words, shape in (
            (f"Its {name}, checked by simulation:", ancestor),
            (f"Run that for {counted(back, 'generation')}, and this finite pattern holds the patch:", finite),
        ):
            for line in ("", words, *to_rle(shape, result.rule).splitlines()):
                self.printer.say(line)
        self.printer.say()

    def tell_coverage(self, result: EdenResult, size: str, symmetry: str | None, several: bool) -> None:
        box, kept = "{}x{} box".format(*parse_size(size)), Symmetry.parse(symmetry or "C1")
        box += "" if kept is Symmetry.C1 else f" with {kept} symmetry"
        self.printer.say(_verdict(result, box, several), bold=not result.patterns)
        for each in result.coverage:
            self.printer.say(_coverage_line(each))

    def tell_why_none(self, result: OrphanResult, is_patch: bool) -> None:
        name = ancestor_in_words(result.generations)
        if result.status is Status.UNKNOWN:
            line = f"Unknown: time ran out before any {name} was found or ruled out."
        elif result.generations > 1:
            around = "" if is_patch else f", with the {EDEN_PADDING} rings of dead cells around it,"
            line = f"None: this{around} has an {name}, and so has every part of it."
        elif is_patch:
            line = "None: the patch has a father, so it holds no orphan."
        elif result.rule == LIFE or result.rule.topology.is_finite:
            line = "None: the pattern is no Garden of Eden, so it holds no orphan."
        else:
            line = f"None: there is no orphan within {EDEN_PADDING} cells of the pattern's rectangle."
        self.printer.say(line, bold=True)


def _verdict(result: EdenResult, box: str, several: bool) -> str:
    if result.status is Status.NONE:
        return f"None: every {box} has a father in {result.rule}. The search is complete."
    noun = "orphan" if result.generations == 1 else "such pattern"
    if result.status is Status.UNKNOWN:
        return f"Unknown: time ran out with no {noun} found in the {box}. --resume carries on."
    found = counted(len(result.patterns), noun)
    if result.complete:
        return f"The search is complete: {found} in the {box}, up to rotation and reflection."
    return f"Found {found} in the {box}{'; the search is not complete' if several else ''}."


def _coverage_line(coverage: Coverage) -> str:
    where = f"{coverage.width}x{coverage.height} {coverage.symmetry}"
    if coverage.total is None:
        return f"Tried {counted(coverage.covered, f'{coverage.method} run')} in {where}."
    total = f"{coverage.total:,}" if coverage.total < 10**15 else f"2^{coverage.total.bit_length() - 1}"
    return f"Covered {coverage.covered:,} of {total} candidates in {where}, by the {coverage.method}."
