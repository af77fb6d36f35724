"""Results on standard output and in the `-o` file, the same way for every command."""

import io
import json
import os
import shutil
import sys
import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path

import click

from lifesearch.cli.progress import status_line
from lifesearch.core.errors import InputError, LifeSearchError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.status import Status
from lifesearch.core.text import printable
from lifesearch.formats import writing
from lifesearch.formats.document import Document
from lifesearch.formats.rle import to_rle
from lifesearch.render import terminal
from lifesearch.render.cells import Subject, sheet
from lifesearch.render.files import PICTURE_EXTENSIONS, write_picture

# A long list is drawn only so far, and only so much of it is kept for the `-o` file.
_MOST_PICTURES = 100
_MOST_IN_A_FILE = 100_000
_PIPED_COLUMNS, _PIPED_ROWS = 100, 32


def pattern_json(subject: Subject, rule: Rule) -> dict[str, object]:
    x, y, width, height = subject.box
    place = {"x": x, "y": y, "width": width, "height": height}
    defined = {"defined": subject.defined} if isinstance(subject, Patch) else {}
    return {"rle": to_rle(subject, rule), **place, "population": subject.population, **defined}


class Printer:
    """Words and pictures for a person, or JSON for a program: each method is silent in the other mode.

    Unless it goes to a terminal, all but the RLE is on `#C` lines, so that the next command can read it.
    """

    def __init__(self, as_json: bool = False, output_path: Path | None = None) -> None:
        if output_path:
            _check_output(output_path)
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")
        self.as_json = as_json
        self.output_path = output_path
        self.piped = not sys.stdout.isatty()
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
        )
        self._comment(["", *lines, ""])

    def rle(self, subject: Subject, rule: Rule) -> None:
        if not self.as_json:
            _emit(to_rle(subject, rule))

    def pattern(
        self, subject: Subject, rule: Rule, *, beside: Subject | None = None, captions: Sequence[str] = ()
    ) -> None:
        """A picture and the RLE. `beside` is the subject's target, in the same coordinates."""
        if beside is None:
            self.picture([subject], rule, captions)
        else:
            self.picture([subject, beside], rule, captions or ("father", "target"))
        self.rle(subject, rule)

    def json(self, keys: Mapping[str, object]) -> None:
        if self.as_json:
            _emit(json.dumps(keys))

    @contextmanager
    def stream(self, rule: Rule, title: str = "") -> Iterator["Stream"]:
        """For results that are printed as they come. The `-o` file is written on leaving, Ctrl-C or not."""
        stream = Stream(self, rule, title)
        try:
            yield stream
        finally:
            stream.finish()

    def write(
        self,
        result: Subject | Document | Sequence[Subject],
        rule: Rule,
        *,
        chain: Sequence[Subject] = (),
        title: str = "",
    ) -> None:
        """Write the `-o` file, if there is one. RLE holds several patterns in a row, the rest side by side.

        `chain` holds the generations after a single ancestor, its target last; GIFs and pages play them.
        `title` heads a page.
        """
        path = self.output_path
        if path is None:
            return
        extension = writing.extension_of(path)
        note = ""
        if isinstance(result, Sequence):
            if not result:
                return
            if len(result) > 1 and extension == ".rle":
                with replacing(path) as draft:
                    writing.write(result, draft, rule)
                self.say(f"Wrote {path}: {len(result):,} patterns, one after another.")
                return
            if len(result) > 1 and not rule.topology.is_plane:
                result, note = result[:1], ": the first pattern only, since a bounded grid holds one"
            elif len(result) > 1:
                chain, note = (), f": {len(result):,} patterns side by side"
            result = sheet(result)
        with replacing(path) as draft:
            if extension:
                writing.write(result, draft, rule)
            else:
                write_picture(result, draft, rule, chain=chain, title=title)
        self.say(f"Wrote {path}{note}.")

    def _comment(self, lines: list[str]) -> None:
        if not self.as_json:
            _emit("\n".join(f"#C {line}".rstrip() if self.piped else line for line in lines))


class Stream:
    """A growing list of patterns: pictures and RLE, or the `patterns` array of one JSON object."""

    def __init__(self, printer: Printer, rule: Rule, title: str) -> None:
        self._printer, self._rule, self._title = printer, rule, title
        self._kept: list[Subject] = []
        self._chain: Sequence[Subject] = ()
        self._closed = False
        self.count = 0

    def add(
        self,
        subject: Subject,
        *,
        beside: Subject | None = None,
        captions: Sequence[str] = (),
        chain: Sequence[Subject] = (),
    ) -> None:
        if self._printer.output_path and self.count < _MOST_IN_A_FILE:
            self._kept.append(subject)
            self._chain = self._chain or chain
        if self._printer.as_json:
            item = json.dumps(pattern_json(subject, self._rule))
            status_line.taken = not self._printer.piped
            # Counted before it is printed: Ctrl-C most often lands in the write, which is buffered by then.
            self.count += 1
            _emit(f", {item}" if self.count > 1 else f'{{"patterns": [{item}', end="")
            return
        self.count += 1
        if self.count <= _MOST_PICTURES:
            self._printer.pattern(subject, self._rule, beside=beside, captions=captions)
        else:
            self._printer.rle(subject, self._rule)

    def close(self, keys: Mapping[str, object]) -> None:
        """End the JSON object with its other keys."""
        self._closed = True
        if not self.count:
            self._printer.json({**keys, "patterns": []})
        elif self._printer.as_json:
            _emit(f"], {json.dumps(keys)[1:]}")
        status_line.taken = False

    def finish(self) -> None:
        if self.count and not self._closed:
            self.close({"status": Status.FOUND, "complete": False})
        self._printer.write(self._kept, self._rule, chain=self._chain, title=self._title)
        if self._kept and self.count > len(self._kept):
            self._printer.say(f"That file holds the first {len(self._kept):,} of {self.count:,}.")


def _emit(text: str, end: str = "\n") -> None:
    status_line.erase()
    click.echo(text + end, nl=False)


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """A draft that takes the file's place once it is whole, so that a full disk or Ctrl-C spoils nothing."""
    real = _real(path)
    if real.exists() and not real.is_file():
        yield path
        return
    try:
        with tempfile.TemporaryDirectory(prefix=".lifesearch-", dir=real.parent) as folder:
            yield (draft := Path(folder, path.name))
            if real.exists():
                shutil.copymode(real, draft)
            draft.replace(real)
    except OSError as error:
        raise LifeSearchError(f"cannot write {path}: {error.strerror or error}") from None


def _real(path: Path) -> Path:
    # Before Python 3.13, Path.resolve raises RuntimeError for a link that loops.
    return Path(os.path.realpath(path))


def _check_output(path: Path) -> None:
    """Refuse before the search what could not be written after it."""
    known = (*writing.EXTENSIONS, *PICTURE_EXTENSIONS)
    if not writing.extension_of(path) and path.suffix.lower() not in PICTURE_EXTENSIONS:
        raise InputError(f"cannot tell the format of {path} from its extension: use {' '.join(known)}")
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    if not all(os.access(each, os.W_OK) for each in (path, _real(path).parent) if each.exists()):
        raise InputError(f"cannot write {path}: permission denied")
