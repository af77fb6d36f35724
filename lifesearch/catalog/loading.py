"""What a PATTERN argument may be: a file, `-`, an apgcode, literal RLE or a catalog name."""

import io
import os
import re
import sys
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import BinaryIO

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.formats import kaggle
from lifesearch.formats.apgcode import is_apgcode
from lifesearch.formats.document import Document
from lifesearch.formats.reading import (
    Found,
    contents,
    documents_in,
    files_in,
    first_of,
    is_picture,
    read_limited,
)
from lifesearch.formats.unknowns import read_unknowns

_LITERAL = re.compile(r"[$\n=]|!\s*$|^[\s0-9]*[bo][\s0-9bo]*$")
_HEAD_BYTES = 2**15


def load_all(argument: str, rule: str | None = None, catalog: Path | None = None) -> Iterator[Document]:
    """Every pattern that an argument gives, and at least one: piped output may hold several."""
    return (replace(each, source=argument) for each in _documents(argument, rule, catalog))


def load_one(argument: str, rule: str | None = None, catalog: Path | None = None) -> Document:
    """For a command that takes one pattern. It warns if the argument gives more."""
    name = "standard input" if argument == "-" else argument if os.path.lexists(argument) else "the text"
    return first_of(load_all(argument, rule, catalog), name)


def load_bulk(
    argument: str, rule: str | None, catalog: Path | None
) -> Iterator[tuple[str, Document | InputError]]:
    """Like `load_all`, for a folder or a zip archive too. Each whole pattern or refusal comes with a name."""
    if not (os.path.isdir(argument) or (os.path.isfile(argument) and zipfile.is_zipfile(argument))):  # noqa: PTH112, PTH113
        yield from _numbered(argument, lambda: load_all(argument, rule, catalog))
        return
    name = ""
    for name, data in pattern_files_in(argument):
        if isinstance(data, InputError):
            yield name, data
        else:
            yield from _numbered(name, partial(documents_in, data, name, rule))
    if not name:
        yield argument, InputError(f"{argument}: there are no files here")


def pattern_files_in(path: str | Path) -> Iterator[Found]:
    """A picture is a pattern only when it is named, since collections keep previews beside their files."""
    for name, data in files_in(path):
        if isinstance(data, bytes) and is_picture(data) and name != str(Path(path)):
            yield name, InputError(f"{name}: a picture is read only when it is named on its own")
        else:
            yield name, data


def _numbered(
    name: str, read: Callable[[], Iterator[Document]]
) -> Iterator[tuple[str, Document | InputError]]:
    try:
        for place, document in enumerate(read(), 1):
            source = name if place == 1 else f"{name} (pattern {place})"
            try:
                if document.is_patch:
                    raise InputError("a pattern with don't-care cells (?) cannot be run")
                document.require_runnable()
            except InputError as error:
                yield source, InputError(f"{source}: {error}")
            else:
                yield source, document
    except InputError as error:
        yield name, error


def load_targets(
    argument: str, rule: str | None, catalog: Path | None
) -> list[Document] | list[kaggle.Board] | bytes:
    """Like `load_all`, but a CSV of boards gives those, and a picture its bytes."""
    if (stream := _opened(argument)) is None:
        return list(load_all(argument, rule, catalog))
    name = "standard input" if argument == "-" else argument
    with stream:
        head = stream.read(_HEAD_BYTES)
        if is_picture(head):
            return head + read_limited(stream, name)
        if not kaggle.has_header(head.decode("utf-8-sig", "replace")):
            return list(documents_in(head + read_limited(stream, name), name, rule))
        # A CSV may be past the limit on a pattern file, so it is read a line at a time.
        parts = io.BytesIO(head + stream.readline(_HEAD_BYTES)), stream
        first, later = (io.TextIOWrapper(part, "utf-8-sig", "replace") for part in parts)
        with first, later:
            return kaggle.boards_in(chain(first, later), name)


def _opened(argument: str) -> BinaryIO | None:
    """None leaves the argument, and what to say of a file that cannot be read, to `load_all`."""
    try:
        return open(sys.stdin.fileno(), "rb", closefd=False) if argument == "-" else Path(argument).open("rb")
    except (OSError, ValueError, AttributeError):
        return None


def load_reaction(
    argument: str, rule: str | None, catalog: Path | None, *, red: bool
) -> tuple[Document, Pattern | None]:
    """The reaction, and the cells that are marked as unknown but still if there are any."""
    if not (source := _source(argument)):
        document = next(_from_catalog(argument, rule, catalog))
        document.require_whole()
        return document, None
    document, unknown, still = first_of(read_unknowns(*source, rule, red=red), source[1])
    if unknown.population:
        raise InputError(
            f"{source[1]}: a reaction has no unknown cells (?): mark the catalyst's cells with +"
        )
    return document, still if still.population else None


def _documents(argument: str, rule: str | None, catalog: Path | None) -> Iterator[Document]:
    source = _source(argument)
    return documents_in(*source, rule) if source else _from_catalog(argument, rule, catalog)


def _source(argument: str) -> tuple[bytes, str] | None:
    """The bytes and what a message calls them, unless the argument is a name in the catalog."""
    if argument == "-":
        return read_limited(sys.stdin.buffer, "standard input") if sys.stdin else b"", "standard input"
    # Unlike Path.exists, this allows text too long to be a file's name.
    if os.path.lexists(argument):
        return contents(Path(argument)), argument
    if is_apgcode(argument.strip()) or _LITERAL.search(argument):
        return os.fsencode(argument), "the pattern"
    return None


def _from_catalog(name: str, rule: str | None, catalog: Path | None) -> Iterator[Document]:
    from lifesearch.catalog.lookup import find_entry

    if not (entry := find_entry(name, catalog)):
        if re.search(r"[/\\]|\.[A-Za-z]\w*$", name):
            raise InputError(f"{name}: no such file")
        raise InputError(f"{name!r} is not a file, a name in the catalog, an apgcode or RLE ending in !")
    for document in documents_in(entry.rle.encode(), name, rule):
        yield replace(
            document, name=entry.name or "", author=", ".join(entry.authors), comments=entry.comments
        )
