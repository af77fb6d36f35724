"""A search's answers, printed as they come."""

import json
from collections.abc import Mapping, Sequence
from typing import Self

from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.formats.rle import pattern_json
from lifesearch.render.about import NOTHING_KNOWN
from lifesearch.render.cells import Subject
from lifesearch.report.printer import Printer
from lifesearch.report.progress import status_line
from lifesearch.search.results import Result

# A long list is drawn only so far, and only so much of it is kept for the `-o` file.
_MOST_PICTURES = 100
_MOST_IN_A_FILE = 100_000


class Listing:
    """Pictures and RLE, or the `patterns` array of one JSON object.

    Use it in a `with` block. Leaving the block writes the `-o` file, after Ctrl-C too.
    """

    def __init__(self, printer: Printer, *, writes_file: bool = True) -> None:
        self.printer, self._writes_file = printer, writes_file and printer.output_path
        # What a page says of the first answer.
        self.about = NOTHING_KNOWN
        self._rule = LIFE
        self._kept: list[Subject] = []
        self._chain: Sequence[Subject] = ()
        self._closed = self._has_other_rules = False
        self.count = 0

    def add(
        self,
        subject: Subject,
        rule: Rule,
        chain: Sequence[Subject] = (),
        captions: Sequence[str] = (),
        *,
        drawn: bool = True,
    ) -> None:
        """An ancestor's `chain` holds the generations after it. It is drawn beside the last of them."""
        # A file is written in one rule, so it is that of the first answer.
        is_in_rule = not self._kept or rule == self._rule
        self._has_other_rules |= not is_in_rule
        if self._writes_file and len(self._kept) < _MOST_IN_A_FILE and is_in_rule:
            self._kept.append(subject)
            self._rule, self._chain = rule, self._chain or chain
        if self.printer.as_json:
            item = json.dumps(pattern_json(subject, rule))
            status_line.taken = not self.printer.piped
            # Counted before it is printed: Ctrl-C most often lands in the write, which is buffered by then.
            self.count += 1
            self.printer.emit(f", {item}" if self.count > 1 else f'{{"patterns": [{item}', end="")
            return
        self.count += 1
        if drawn and self.count <= _MOST_PICTURES:
            self.printer.picture([subject, *chain[-1:]], rule, captions)
        self.printer.rle(subject, rule)

    def end(self, result: Result, seconds: float, **more: object) -> None:
        """`seconds` covers what followed the search too."""
        self.printer.say(f"Time: {seconds:.1f} s.")
        self.close({**result.summary(), "seconds": round(seconds, 3), **more})

    def close(self, keys: Mapping[str, object]) -> None:
        """End the JSON object with its other keys."""
        self._closed, keys = True, {**keys, **self.printer.offset}
        if not self.count:
            self.printer.json({**keys, "patterns": []})
        elif self.printer.as_json:
            self.printer.emit(f"], {json.dumps(keys)[1:]}")
        status_line.taken = False

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self.count and not self._closed:
            self.close({"status": Status.FOUND, "complete": False})
        self.printer.write(self._kept, self._rule, chain=self._chain, about=self.about)
        if self._has_other_rules:
            self.printer.say(
                f"That file holds only the {len(self._kept):,} of {self.count:,} in {self._rule}."
            )
        elif self._kept and self.count > len(self._kept):
            self.printer.say(f"That file holds the first {len(self._kept):,} of {self.count:,}.")
