"""Telling the lines that a reader may pass over from those that it must account for.

A line is a comment, or plainly prose, or else data. A damaged row, or a row with a note beside it, has a word
in it and so looks like prose. The readers of rows therefore also look at the prose next to their rows.
"""

import re
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import NamedTuple

from lifesearch.core.errors import InputError

# A long line is judged by its start.
_SAMPLE = 300
_LETTERED = re.compile(r"[\w.+-]*[^\W\d_][\w.+-]*")
_NO_WORD = re.compile(
    r"[-._+01OoXx]+|[0-9bo]+|[TF]+|(?i:true|false|nan)|[-+]?[0-9.]+[eE][-+]?[0-9]+|[0-9]+[xX][0-9]+"
)
_RUNS = re.compile(r"[boOAB.?][0-9]*\$[0-9]*[boOAB.?$]|[0-9][bo]\$|\b[0-9boO]*[0-9][boO][0-9boO]*!")
# Words in double brackets are commands to LifeViewer.
_LIST = re.compile(r"""[\[{]\s*(?:$|[\[({"'](?!\s+[A-Z]{2})|[-0-9.]+[\s,]+[-0-9]|(?i:true|false)\b)""")
_DATE = re.compile(r"(?:[0-9]{1,2}[-/.]){0,2}(?:19|20)[0-9]{2}(?:[-/.][0-9]{1,2}){0,2}")
_ORNAMENT = re.compile(r"""[\s=~)\]}`"']*""")
_EMPTY_FIELDS = re.compile(r'[\s,;"]*')
_UNDERLINE = re.compile(r"-{3,}|_{3,}")


class Line(NamedTuple):
    # It is 0 for data that did not come as text.
    number: int
    # The text has no white space at either end.
    text: str
    indent: int = 0

    def at(self, cause: object) -> str:
        return f"line {self.number}: {cause}" if self.number else str(cause)

    def error(self, cause: object) -> InputError:
        return InputError(self.at(cause))


class Block(NamedTuple):
    """One pattern's rows, with the blank lines among them, and the comments and prose that go with it."""

    rows: list[Line]
    above: list[Line]
    below: list[Line]


def is_comment(line: Line) -> bool:
    return line.text.startswith(("#", "!"))


def is_prose(line: Line) -> bool:
    """Whether a line has a word and no RLE or list in it, or is a date, an ornament or blank."""
    text = line.text[:_SAMPLE]
    if _RUNS.search(text) or _LIST.search(text):
        return False
    has_word = not all(map(_NO_WORD.fullmatch, _LETTERED.findall(text)))
    return has_word or bool(_ORNAMENT.fullmatch(text) or _DATE.fullmatch(text))


def is_data(line: Line) -> bool:
    return not (is_comment(line) or is_prose(line) or is_underline(line))


def has_no_fields(line: Line) -> bool:
    """A spreadsheet saves an empty row so. It is data only in a table whose dead cells are empty."""
    return bool(_EMPTY_FIELDS.fullmatch(line.text))


def is_underline(line: Line) -> bool:
    """Such a line is data only in a drawing whose dead cells are dashes."""
    return bool(_UNDERLINE.fullmatch(line.text))


def blocks_of(
    lines: list[Line], is_row: list[bool], resembles: Callable[[Line, Line], bool]
) -> Iterator[Block]:
    """The patterns in a text. A heading among the rows starts another if it is set off, or like one before.

    Other prose among the rows is taken for a row, and so is prose that `resembles` the row next to it. The
    reader then names what is wrong with it.
    """
    block, headings = Block([], [], []), set[str]()
    between: list[Line] = []
    for line, is_a_row in zip(lines, is_row, strict=True):
        if not is_a_row:
            between.append(line)
            continue
        if between:
            keys = {_heading_key(each) for each in between} - {""}
            has_title = any(_heading_key(each) and not is_comment(each) for each in between)
            is_set_off = has_title and not all(each.text for each in between)
            if block.rows and (is_set_off or keys & headings):
                block.rows.extend(_resembling(between, block.rows[-1], resembles))
                yield block
                block = Block([], [], [])
            headings |= keys
            if block.rows:
                block.rows.extend(each for each in between if not is_comment(each))
                block.below.extend(filter(is_comment, between))
            else:
                block.above.extend(between)
                block.rows.extend(_resembling(between[::-1], line, resembles)[::-1])
            between = []
        block.rows.append(line)
    block.rows.extend(_resembling(between, block.rows[-1], resembles))
    block.below.extend(between)
    yield block


def _heading_key(line: Line) -> str:
    """`!Name: glider` and `!Name: block` have one key, and so have `Step 1` and `Step 2`."""
    key = re.sub(r"[\W\d_]", "", line.text[:_SAMPLE].partition(":")[0]).lower()
    # Plaintext allows any other comment among the rows of one pattern.
    return "" if line.text.startswith("!") and key != "name" else key


def _resembling(outwards: list[Line], row: Line, resembles: Callable[[Line, Line], bool]) -> list[Line]:
    prose = (each for each in outwards if each.text and not is_comment(each))
    return list(takewhile(lambda each: not is_underline(each) and resembles(each, row), prose))
