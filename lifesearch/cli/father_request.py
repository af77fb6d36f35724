"""The options of `father`, and the targets that they name: patterns, words, pictures or a CSV of boards."""

import io
import re
import sys
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import Any, BinaryIO

import click

from lifesearch.cli.inputs import load_all
from lifesearch.core.box import parse_size
from lifesearch.core.budget import Budget
from lifesearch.core.errors import InputError
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats import kaggle
from lifesearch.formats.document import Document
from lifesearch.formats.grids import place_on_grid
from lifesearch.formats.reading import documents_in, read_limited

_HEAD_BYTES = 2**15
_IMAGE = re.compile(
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM....\0\0\0\0|RIFF....WEBP|II\*\0|MM\0\*|P[1-6]\s+[#\d]", re.DOTALL
)
_FOR_IMAGES = ("threshold", "dither", "invert")
_FOR_BOARDS = ("board_timeout", "mark", "resume", "checkpoint", "scheduler")
_NOT_FOR_BOARDS = (
    *("generations", "patch", "margin", "smallest", "max_population", "every", "limit", "count", "forced"),
    *("size", "proof", "dimacs", *_FOR_IMAGES),
)


@dataclass(frozen=True, kw_only=True)
class Request:
    patterns: tuple[str, ...]
    generations: int | None
    patch: bool
    margin: int | None
    smallest: bool
    max_population: int | None
    every: bool
    limit: int | None
    count: bool
    forced: bool
    nearest: bool
    text: str | None
    size: str | None
    threshold: int | None
    dither: bool
    invert: bool
    rule: str | None
    proof: Path | None
    dimacs: Path | None
    timeout: float
    jobs: int | None
    seed: int
    output: Path | None
    as_json: bool
    catalog: Path | None
    no_save: bool
    board_timeout: float | None
    mark: bool
    resume: bool
    checkpoint: Path | None
    scheduler: str | None

    @property
    def budget(self) -> Budget:
        return Budget(timeout=self.timeout, jobs=self.jobs, seed=self.seed, scheduler=self.scheduler)

    def refuse(self, names: tuple[str, ...], reason: str) -> None:
        """Refuse the first of these options that was given."""
        for option in click.get_current_context().command.params:
            if (
                option.name in names
                and (value := getattr(self, option.name)) is not None
                and value is not False
            ):
                raise InputError(f"{option.opts[-1]} {reason}")


def targets_of(request: Request) -> tuple[list[Document], list[kaggle.Board] | None]:
    """The targets, or else the boards. All are read before any search, so that bad input costs no time."""
    if not request.patterns and request.text is None:
        raise InputError("give a PATTERN, such as glider or a file, or --text")
    documents: list[Document] = []
    pictures = 0
    for argument in request.patterns:
        if (stream := _opened(argument)) is None:
            documents += load_all(argument, request.rule, request.catalog)
            continue
        name = "standard input" if argument == "-" else argument
        with stream:
            head = stream.read(_HEAD_BYTES)
            if _IMAGE.match(head):
                documents.append(_picture(request, head + read_limited(stream, name), name))
                pictures += 1
            elif kaggle.has_header(head.decode("utf-8-sig", "replace")):
                return [], _boards(request, head + stream.readline(_HEAD_BYTES), stream, name)
            else:
                documents += documents_in(head + read_limited(stream, name), name, request.rule)
    if request.text is not None:
        from lifesearch.formats.drawing import from_text

        documents.append(_in_rule(request, from_text(request.text, _size(request))))
    elif not pictures:
        request.refuse(("size",), "scales --text or a picture; to confine the father, use --margin")
    if not pictures:
        request.refuse(_FOR_IMAGES, "is for pictures")
    request.refuse(_FOR_BOARDS, "is for a CSV of boards")
    if len(documents) > 1:
        request.refuse(("output", "proof", "dimacs"), f"takes one target, and there are {len(documents)}")
    return documents, None


def _opened(argument: str) -> BinaryIO | None:
    """None leaves the argument, and what to say of a file that cannot be read, to the usual reader."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False) if argument == "-" else Path(argument).open("rb")
    except (OSError, ValueError, AttributeError):
        return None


def _picture(request: Request, data: bytes, name: str) -> Document:
    from lifesearch.formats.drawing import from_image

    size = _size(request)
    try:
        document = from_image(data, size, request.threshold or 128, request.dither, request.invert)
    except InputError as error:
        raise InputError(f"{name}: {error}") from None
    return _in_rule(request, document)


def _boards(request: Request, head: bytes, rest: Any, name: str) -> list[kaggle.Board]:
    if len(request.patterns) > 1 or request.text is not None:
        raise InputError(f"{name} is a CSV of boards, and must be the only target")
    request.refuse(_NOT_FOR_BOARDS, "does not go with a CSV of boards")
    first, later = (io.TextIOWrapper(part, "utf-8-sig", "replace") for part in (io.BytesIO(head), rest))
    try:
        with first, later:
            return list(kaggle.read_boards(chain(first, later)))
    except InputError as error:
        raise InputError(f"{name}: {error}") from None


def _size(request: Request) -> tuple[int, int] | None:
    return None if request.size is None else parse_size(request.size)


def _in_rule(request: Request, document: Document) -> Document:
    return place_on_grid(replace(document, rule=Rule.parse(request.rule or LIFE)), may_move=True)
