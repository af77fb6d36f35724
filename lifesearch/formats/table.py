"""Grids of 0 and 1 with separators, as spreadsheets and programs save them. An empty field is a dead cell."""

import re
from collections.abc import Iterator
from functools import lru_cache

from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Line, Notes
from lifesearch.formats.plaintext import LIVE, drawn_document

_DELIMITER = re.compile(r"[,;\t]")
# This stands between the rows of a list of lists.
_NEXT_LIST = re.compile(r"\][\s,]{0,80}\[")
_NUMBER = re.compile(r"([01])(?:\.0*)?(?:[eE][-+]?0+)?")
_WORDS = {"": ".", ".": ".", "?": "?", "false": ".", "true": "O"} | dict.fromkeys(LIVE.lower(), "O")
_SAMPLE_LINES, _SAMPLE_LENGTH = 100, 1000


def is_table(lines: list[Line]) -> bool:
    """Whether lines, none of them blank or a comment, are rows of fields, perhaps after a title."""
    sample = [line.text[:_SAMPLE_LENGTH] for line in lines[:_SAMPLE_LINES]]
    if any(re.fullmatch("[.O*oXx01?]{2,}", text) for text in sample if not text.isalnum()):
        return False
    # Without numbers or delimiters, spaces may be the dead cells of plaintext.
    return any(_resembles_row(text) and re.search(r"[01,;\t\[]", text) for text in sample)


def read_table(lines: list[Line], rule: Rule | str | None) -> Iterator[Document]:
    places = [place for place, line in enumerate(lines) if _resembles_row(line.text[:_SAMPLE_LENGTH])]
    notes, rows = Notes(rule), []
    for place, line in enumerate(lines):
        is_row = places[0] <= place <= places[-1] or _cell(line.text) in ("O", "?")
        if is_row and not line.text.startswith(("# ", "!")):
            rows.append(line)
        else:
            notes.take(line)
    # Where dead cells are spelled out, an empty row is only spacing, and leading tabs only indent.
    spelled = any("0" in row.text for row in rows)
    tabs = not spelled and any("\t" in row.text for row in rows)
    margin = min(row.indent for row in rows if row.text)
    drawn = [
        Line(row.number, "." * (tabs * (row.indent - margin)) + _drawn(row, text))
        for row in rows
        if row.text.strip("[],; ") or tabs or (row.text[:1] in (",", ";") and not spelled)
        for text in _NEXT_LIST.split(row.text)
    ]
    yield drawn_document(drawn, notes)


def _fields(text: str) -> list[str]:
    if "[" in text or "]" in text:
        text = text.removeprefix("array(").strip("[](), \t")
    return _DELIMITER.split(text) if _DELIMITER.search(text) else text.split()


@lru_cache(maxsize=64)
def _cell(field: str) -> str | None:
    """The field as plaintext draws it."""
    word = field.strip().strip("\"'").lower()
    if number := _NUMBER.fullmatch(word):
        return ".O"[int(number[1])]
    return _WORDS.get(word)


def _resembles_row(text: str) -> bool:
    fields = _fields(_NEXT_LIST.sub(",", text))
    filled = [field for field in fields if field.strip()]
    cells = sum(_cell(field) is not None for field in filled)
    return len(fields) > 1 and 2 * cells >= len(filled) and (cells > 1 or cells == len(filled))


def _drawn(row: Line, text: str) -> str:
    fields = _fields(text)
    cells = [_cell(field) for field in fields]
    if None in cells:
        raise row.error(
            f"{fields[cells.index(None)].strip()[:40]!r} is not a cell: write 0 (dead) or 1 (live)"
        )
    return "".join(filter(None, cells))
