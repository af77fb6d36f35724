"""Results on standard output and in the `-o` file, and progress, the same way for every command."""

import io
import json
import os
import shutil
import sys
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Self

import click

from lifesearch.core.errors import InputError
from lifesearch.core.files import real_path, replacing
from lifesearch.core.rule import Rule
from lifesearch.core.text import printable
from lifesearch.formats import writing
from lifesearch.formats.document import Document
from lifesearch.formats.records import offset_json
from lifesearch.render import terminal
from lifesearch.render.about import NOTHING_KNOWN, About
from lifesearch.render.cells import Subject, sheet
from lifesearch.render.files import PICTURE_EXTENSIONS, save_picture
from lifesearch.render.themes import theme_named
from lifesearch.report.progress import ProgressDisplay, status_line

_PIPED_COLUMNS, _PIPED_ROWS = 100, 32


class Printer:
    """Words and pictures for a person, or JSON for a program: each method is silent in the other mode.

    Unless it goes to a terminal, all but the RLE is on `#C` lines, so that the next command can read it.
    """

    def __init__(
        self,
        as_json: bool = False,
        output_path: Path | None = None,
        theme: str = "dark",
        side_by_side: bool = False,
    ) -> None:
        if output_path:
            _check_output(output_path)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        self.as_json = as_json
        self.output_path = output_path
        self.theme = theme
        # The input, if results share its coordinates. They are then placed where it lies in Golly.
        self.anchor: Document | None = None
        self._side_by_side = side_by_side
        self.piped = not sys.stdout.isatty()
        self.progress = ProgressDisplay()
        self._colour = terminal.wants_colour(sys.stdout)

    def say(self, text: str = "", *, bold: bool = False) -> None:
        """One line of prose. Users' text in it cannot act on the terminal."""
        self._comment([terminal.styled(printable(text), terminal.BOLD, bold and self._colour)])

    def picture(
        self, subjects: Sequence[Subject], rule: Rule, captions: Sequence[str] = (), scale: int = 1
    ) -> None:
        """The subjects side by side in one coordinate frame, with no RLE."""
        if self.as_json:
            return
        columns, rows = (_PIPED_COLUMNS, _PIPED_ROWS) if self.piped else shutil.get_terminal_size()
        lines = terminal.picture(
            subjects,
            rule,
            captions=captions,
            columns=columns,
            rows=rows - 2,
            colour=self._colour,
            scale=scale,
            inks=theme_named(self.theme).inks,
        )
        self._comment(["", *lines, ""])

    def rle(self, subject: Subject, rule: Rule) -> None:
        if not self.as_json:
            self.emit(writing.to_text(self._placed(subject, rule)), end="")

    def _placed(self, subject: Subject, rule: Rule) -> Document:
        return replace(Document.of(subject, rule), position=self.anchor.origin if self.anchor else None)

    @property
    def offset(self) -> dict[str, object]:
        """The JSON key that places results as `#CXRLE` does."""
        return offset_json(self.anchor.origin, self.anchor.rule) if self.anchor else {}

    def pattern(self, subject: Subject, rule: Rule) -> None:
        self.picture([subject], rule)
        self.rle(subject, rule)

    def json(self, keys: Mapping[str, object]) -> None:
        if self.as_json:
            self.emit(json.dumps(keys))

    def emit(self, text: str, end: str = "\n") -> None:
        self.erase_progress()
        click.echo(text + end, nl=False)

    def erase_progress(self) -> None:
        status_line.erase()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.erase_progress()

    def write(
        self,
        result: Subject | Document | Sequence[Subject],
        rule: Rule,
        *,
        chain: Sequence[Subject] = (),
        about: About = NOTHING_KNOWN,
    ) -> None:
        """Write the `-o` file, if there is one.

        Several patterns go side by side, but RLE holds them one after another unless that was asked for.
        `chain` holds the generations after a single ancestor, its target last; GIFs and pages play them.
        `about` is what a page says of the result.
        """
        path = self.output_path
        if path is None:
            return
        extension = writing.extension_of(path)
        note = ""
        if isinstance(result, Sequence):
            if not result:
                return
            on_plane, generations = rule.topology.is_plane, len(chain)
            if len(result) > 1 and extension == ".rle" and not (self._side_by_side and on_plane):
                with replacing(path) as draft:
                    writing.write([self._placed(each, rule) for each in result], draft, rule)
                advice = "--side-by-side shows them all" if on_plane else "a bounded grid holds no more"
                wrote = f"Wrote {path}: {len(result):,} patterns, one after another."
                self.say(f"{wrote} Golly opens only the first: {advice}.")
                return
            if len(result) > 1 and not on_plane:
                result, note = result[:1], ": the first pattern only, since a bounded grid holds one"
            elif len(result) > 1:
                chain, note = (), f": {len(result):,} patterns side by side"
                about = About(none_back=about.none_back, back=about.back, count=len(result))
            result = sheet(result, generations)
        with replacing(path) as draft:
            if extension:
                writing.write(
                    result if isinstance(result, Document) else self._placed(result, rule), draft, rule
                )
            else:
                save_picture(result, draft, rule, chain, self.theme, about)
        self.say(f"Wrote {path}{note}.")

    def _comment(self, lines: list[str]) -> None:
        if not self.as_json:
            self.emit("\n".join(f"#C {line}".rstrip() if self.piped else line for line in lines))


def _check_output(path: Path) -> None:
    """Refuse before the search what could not be written after it."""
    known = (*writing.EXTENSIONS, *PICTURE_EXTENSIONS)
    if not writing.extension_of(path) and path.suffix.lower() not in PICTURE_EXTENSIONS:
        raise InputError(f"cannot tell the format of {path} from its extension: use {' '.join(known)}")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not all(os.access(each, os.W_OK) for each in (path, real_path(path).parent) if each.exists()):
        raise InputError(f"cannot write {path}: permission denied")
