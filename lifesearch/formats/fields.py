"""The fields of a line in a table, and the numbers that they hold."""

import csv
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from lifesearch.formats.lif import MAX_DIGITS
from lifesearch.formats.prose import Line

DELIMITERS = ",;\t"
ABRIDGED = "the ... stands for cells that were left out: save the array, do not print it"
_WHOLE = re.compile(rf"([-+]?[0-9]{{1,{MAX_DIGITS}}})(?:\.0*)?")
_FLOAT = re.compile(r"[-+]?[0-9]\.?[0-9]*[eE][-+]?[0-9]{1,2}")
_TRUTH = {"false": 0, "true": 1}
_ACROSS, _DOWN = ("x", "col", "column"), ("y", "row")


class Row(NamedTuple):
    line: Line
    fields: Sequence[str]


def delimiter_of(text: str) -> str:
    return max(DELIMITERS, key=text.count)


def fields_of(line: Line) -> list[str]:
    text = line.text.partition(" # ")[0] if line.text[-1:].isalnum() else line.text
    delimiter = delimiter_of(text)
    if delimiter not in text:
        return [each.strip('"') for each in text.split()]
    try:
        fields = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
    except csv.Error as error:
        raise line.error(error) from None
    return [each.strip(" \t;'\N{NO-BREAK SPACE}") for each in fields]


@lru_cache(maxsize=1024)
def number_of(field: str) -> int | None:
    if whole := _WHOLE.fullmatch(field):
        return int(whole[1])
    if _FLOAT.fullmatch(field) and (value := float(field)).is_integer() and abs(value) < 2**53:
        return int(value)
    return _TRUTH.get(field.lower())


def axes_of(names: Sequence[str]) -> list[int]:
    """The places of the columns for x and for y, or nothing."""
    found = [[place for place, name in enumerate(names) if name.lower() in axis] for axis in (_ACROSS, _DOWN)]
    return [each[0] for each in found] if all(len(each) == 1 for each in found) else []


def pair_of(row: Row) -> tuple[int, int]:
    match list(map(number_of, row.fields)):
        case [int(x), int(y)]:
            return x, y
    raise row.line.error(
        f"expected x and y, two whole numbers of up to {MAX_DIGITS} digits: {', '.join(row.fields)[:40]!r}"
    )
