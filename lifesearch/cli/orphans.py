"""What `eden` and `orphan` do with an orphan, and the words for how they ended."""

import time
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

import click

from lifesearch.catalog.entry import GARDEN_OF_EDEN
from lifesearch.check.proof import prove
from lifesearch.cli.exits import complain
from lifesearch.cli.output import Printer, Stream
from lifesearch.cli.proofs import folder_of
from lifesearch.cli.saving import Saver
from lifesearch.core.budget import Budget, OnProgress, Progress
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.symmetry import Symmetry
from lifesearch.core.text import counted
from lifesearch.search.eden.search import Coverage, EdenResult
from lifesearch.search.eden.shrink import DEFAULT_TRIES, PADDING, OrphanResult, orphan, require_options
from lifesearch.search.eden.space import Space

# A budget of 0 would mean no limit.
_NO_TIME = 1e-9


class Showcase:
    """Shrinks, stores, prints and proves orphans, all within one timeout."""

    def __init__(
        self,
        printer: Printer,
        stream: Stream,
        save: Saver,
        rule: Rule,
        budget: Budget,
        progress: OnProgress,
        fewest: str | None,
        tries: int | None,
        proof: Path | None,
    ) -> None:
        self._printer, self._stream, self._save, self._rule = printer, stream, save, rule
        self._budget, self._progress, self._proof = budget, progress, proof
        self._fewest, self._tries = fewest or "defined", DEFAULT_TRIES if tries is None else tries
        require_options(self._fewest, self._tries)
        self._started = time.monotonic()
        self._shown: list[Patch] = []

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def after_saying(self, note: str) -> OnProgress:
        """The progress display, which first gives the note. By then the options have proved good."""
        unsaid = [note] if note else []

        def report(progress: Progress) -> None:
            if unsaid and self._printer.as_json:
                click.echo(unsaid.pop(), err=True)
            elif unsaid:
                self._printer.say(unsaid.pop())
            self._progress(progress)

        return report

    def store(self, patch: Patch) -> None:
        self._save(patch, self._rule, label=GARDEN_OF_EDEN)

    def show(self, patch: Patch, remark: str = "") -> None:
        self.store(patch)
        self._shown.append(patch)
        size = f"{patch.box.width}x{patch.box.height}"
        defined = f" of {patch.defined} defined" if remark else ""
        place = f" at ({patch.box.x}, {patch.box.y})" if self._rule.topology.has_walls else ""
        self._printer.say(
            f"Garden of Eden, proved: this {size} patch{place} has no father in {self._rule}.", bold=True
        )
        live, symmetry = counted(patch.population, "live cell"), Symmetry.of(patch.states)
        self._printer.say(f"{live}{defined}, symmetry {symmetry}.{remark}")
        self._stream.add(patch)

    def shrink(self, target: Pattern | Patch) -> OrphanResult:
        result = orphan(
            target,
            self._rule,
            fewest=self._fewest,
            tries=self._tries,
            budget=self._left(),
            progress=self._progress,
        )
        for patch in result.patterns:
            self.show(
                patch,
                " No cell can be dropped." if result.minimal else " Time ran out before it was minimal.",
            )
        return result

    def show_shrunk(self, orphans: Iterable[Patch]) -> bool:
        """Whether all of them became minimal."""
        minimal = True
        for patch in orphans:
            result = self.shrink(patch)
            minimal &= result.minimal
            if not result.patterns:
                self.show(patch, " Time ran out before it could be shrunk.")
        return minimal

    def prove(self) -> bool:
        """Write the proofs, if they were asked for. False means that time ran out."""
        if self._proof and not self._shown:
            self._printer.say("No proof was written: only an orphan has one.")
        for number, patch in enumerate(self._shown if self._proof else (), 1):
            folder = folder_of(self._proof or Path(), number)
            if not prove(patch, folder, self._rule, budget=self._left(), progress=self._progress):
                complain(f"time ran out before the proof in {folder} was written; raise --timeout")
                return False
            self._printer.say(f"Wrote the proof to {folder}; `lifesearch verify` checks it.")
        return True

    def _left(self) -> Budget:
        timeout = self._budget.timeout
        return replace(
            self._budget, timeout=timeout and max(timeout - self.seconds, _NO_TIME), scheduler=None
        )


def verdict_line(result: EdenResult, space: Space, several: bool) -> str:
    box = f"{space.width}x{space.height}"
    box += f" box with {space.symmetry} symmetry" if space.symmetry is not Symmetry.C1 else " box"
    if result.status is Status.NONE:
        return f"None: every {box} has a father in {space.rule}. The search is complete."
    if result.status is Status.UNKNOWN:
        return f"Unknown: time ran out with no orphan found in a {box}. --resume carries on."
    found = counted(len(result.patterns), "orphan")
    if result.complete:
        return f"The search is complete: {found} in a {box}, up to rotation and reflection."
    return f"Found {found} in a {box}{'; the search is not complete' if several else ''}."


def coverage_line(coverage: Coverage) -> str:
    where = f"{coverage.width}x{coverage.height} {coverage.symmetry}"
    if coverage.total is None:
        return f"Tried {counted(coverage.covered, f'{coverage.method} run')} in {where}."
    total = f"{coverage.total:,}" if coverage.total < 10**15 else f"2^{coverage.total.bit_length() - 1}"
    return f"Covered {coverage.covered:,} of {total} candidates in {where}, by the {coverage.method}."


def no_orphan_line(status: Status, is_patch: bool, rule: Rule) -> str:
    if status is Status.UNKNOWN:
        return "Unknown: time ran out before a father was found or ruled out."
    if is_patch:
        return "None: the patch has a father, so it holds no orphan."
    if rule == LIFE or rule.topology.is_finite:
        return "None: the pattern is no Garden of Eden, so it holds no orphan."
    return f"None: there is no orphan within {PADDING} cells of the pattern's rectangle."
