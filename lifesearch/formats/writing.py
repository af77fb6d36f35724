"""The one way out for pattern files. The extension tells the format."""

import gzip
from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TypeAlias, cast

from lifesearch.core.arguments import Given
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.formats.grids import in_golly
from lifesearch.formats.lif import write_life105, write_life106
from lifesearch.formats.macrocell import write_macrocell
from lifesearch.formats.pasted import MAX_LINES
from lifesearch.formats.plaintext import write_plaintext
from lifesearch.formats.reading import MAX_BYTES
from lifesearch.formats.rle import fits_rle, write_rle

Writable: TypeAlias = Document | Pattern | Patch | Quadtree
Writer: TypeAlias = Callable[[Document], list[str]]

_WRITERS: dict[str, Writer] = {
    ".rle": write_rle,
    ".cells": write_plaintext,
    ".txt": write_plaintext,
    ".lif": write_life105,
    ".life": write_life106,
    ".mc": write_macrocell,
}
# Each may be followed by .gz.
EXTENSIONS = tuple(_WRITERS)
# Listing more cells than this takes seconds, so the file's size is first foreseen from a sample.
_SAMPLED_FROM, _SAMPLED_SQUARES, _SURE_SHARE = 2**21, 2**13, 0.8
_BAND, _BANDS = 64, 32


def extension_of(path: str | PathLike[str]) -> str | None:
    """The one of EXTENSIONS that a file's name asks for, if any."""
    name = Path(path).name.lower().removesuffix(".gz")
    if name.endswith("_106.lif"):  # LifeWiki's way to tell the two apart.
        return ".life"
    return next((each for each in EXTENSIONS if name.endswith(each)), None)


def to_text(item: Writable, extension: str = ".rle", rule: Rule | str | None = None) -> str:
    """The contents of a file. `rule` is by default a document's own, or Life."""
    if not isinstance(item, Document):
        item = Document.of(item, rule or LIFE)
    elif rule:
        item = replace(item, rule=Rule.parse(rule))
    writer = _WRITERS[extension]
    if item.is_patch and writer not in (write_rle, write_plaintext):
        warning = "These are the live cells of a patch. This format cannot mark its don't-care cells."
        item = replace(item, comments=(*item.comments, warning))
    if writer is write_macrocell:
        return "".join(f"{line}\n" for line in writer(in_golly(item)))
    if writer is not write_plaintext and item.cells.population > _SAMPLED_FROM:
        _require_readable(*_foreseen(item, writer))
    lines = writer(in_golly(item))
    _require_readable(_length(lines), len(lines))
    return "".join(f"{line}\n" for line in lines)


def _foreseen(document: Document, writer: Writer) -> tuple[int, int]:
    """A low estimate of the bytes and lines that a large pattern would take, from a sample of its rows."""
    cells = document.cells
    if isinstance(cells, Pattern):
        sample = Pattern(cells.cells[(cells.cells[:, 1] - cells.box.y) // _BAND % _BANDS == 0])
    elif fits_rle(cells.box):
        sample = cells.blocks(0, _SAMPLED_SQUARES)
    else:
        return 0, 0
    lines = writer(Document.of(sample))
    scale = _SURE_SHARE * cells.population / sample.population if sample.population > _SAMPLED_SQUARES else 0
    return int(_length(lines) * scale), int(len(lines) * scale)


def _length(lines: list[str]) -> int:
    return sum(map(len, lines)) + len(lines)


def _require_readable(size: int, lines: int) -> None:
    if size > MAX_BYTES or lines > MAX_LINES:
        raise InputError(
            f"the file would be past the {MAX_BYTES >> 20} MiB or {MAX_LINES:,} lines that lifesearch reads: "
            "write a macrocell (.mc)"
        )


def write(
    item: Writable | Given | Sequence[Writable | Given],
    path: str | PathLike[str],
    rule: Rule | str | None = None,
) -> None:
    """Write a pattern in the format of the extension. An RLE file can hold several in a row."""
    items = cast(Sequence[Writable], item if isinstance(item, Sequence) else [item])
    extension = extension_of(path)
    if extension is None:
        raise InputError(
            f"{path}: name a format by the extension: {' '.join(EXTENSIONS)}, with or without .gz"
        )
    if len(items) != 1 and extension != ".rle":
        raise InputError(f"{path}: only an .rle file can hold {len(items)} patterns")
    data = "".join(to_text(each, extension, rule) for each in items).encode()
    if Path(path).suffix.lower() == ".gz":
        data = gzip.compress(data, compresslevel=6, mtime=0)
    Path(path).write_bytes(data)
