"""Pattern files with unknown cells: `?` for any such cell, and `+` for one that is unknown but still.

The readers know no such letters, so a file is read with each mark as a dead cell and as a live one. The cells
that differ are the marked ones. LifeHistory has no state to spare, so its red cells (D) are dead as ever,
unless the caller or a comment says that they are the still ones.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.formats.reading import documents_in

_RLE_DATA = re.compile(rb"(?:^|[\r\n])[ \t]*[\dbo?+][\dbo?+ ]*[$!]|(?:^|[\r\n])[ \t]*x *=")
_RED_IS_STILL = re.compile(rb"#C[ \t]*still[ \t]*:[ \t]*D\b", re.IGNORECASE)
# In RLE, each match is a mark or else a comment, a size or a rule, whose letters are not cells.
_NO_CELLS = rb"#(?:(?!\bx *=)[^\r\n])*|(?i:rule) *= *(?:MAP[\w+/]*|[A-Za-z]+)|= *\+|"
_ROW = re.compile(rb"[^\r\n]+")
_ONLY_CELLS = re.compile(rb"(?:\xef\xbb\xbf|\xc2\xa0|\[/?code\]|[\s>.?+O*oXx01,;])*")


class Unknowns(NamedTuple):
    """A document whose marked cells are not live. In plaintext it is a patch that does not care for them."""

    document: Document
    unknown: Pattern
    still: Pattern


def read_unknowns(
    data: bytes, source_name: str, rule: Rule | str | None, *, red: bool = False
) -> Iterator[Unknowns]:
    """Each pattern of a file. With `red`, the red cells of LifeHistory are still ones."""

    def read(unknown: bytes, still: bytes) -> Iterator[Document]:
        return documents_in(spelt(data, unknown, still), source_name, rule)

    def spelt(text: bytes, unknown: bytes, still: bytes) -> bytes:
        if not is_rle:
            # A plus in a title or a comment is no cell.
            return _ROW.sub(
                lambda row: row[0].replace(b"+", still) if _ONLY_CELLS.fullmatch(row[0]) else row[0], text
            )
        marks = _NO_CELLS + (rb"([+D])" if red and still == b"o" else rb"(\+)")
        return re.sub(marks, lambda each: still if each[1] else each[0], text.replace(b"?", unknown))

    if b"\0" in data:
        # It is compressed, or else the reader says what is wrong with it.
        yield from (Unknowns(each, Pattern(), Pattern()) for each in documents_in(data, source_name, rule))
        return
    is_rle = bool(_RLE_DATA.search(data.removeprefix(b"\xef\xbb\xbf")))
    red = red or bool(_RED_IS_STILL.search(data))
    dead, live = (b"b", b"o") if is_rle else (b"?", b"O")
    readings = read(dead, dead), read(dead, live), read(live if is_rle else dead, dead)
    for document, with_still, with_unknown in zip(*readings, strict=False):
        if with_still.box != document.box:
            raise InputError(
                f"{source_name}: it is not clear where the + cells lie: write every dead cell as ."
            )
        still, box = _beyond(with_still, document), document.box
        if is_rle:
            unknown = _beyond(with_unknown, document)
        else:
            is_open = document.is_patch and document.defined
            unknown = Pattern.from_grid(~(is_open | still).grid(box), box.x, box.y) if is_open else Pattern()
        yield Unknowns(document, unknown, still)


def _beyond(more: Document, fewer: Document) -> Pattern:
    return Pattern(set(more.pattern) - set(fewer.pattern))
