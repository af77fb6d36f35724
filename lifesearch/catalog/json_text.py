"""JSON objects in any layout: one a line, indented, or in an array. A damaged one costs no others."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import Any

from lifesearch.core.errors import InputError

_BETWEEN = re.compile(r"[\s,\[\]]*")


def objects_in(lines: Iterable[str]) -> Iterator[tuple[int, dict[str, Any] | InputError]]:
    """Each object, or why it is none, with the number of its first line."""
    for first, text in _parts(lines):
        number, counted, end = first, 0, 0
        while (gap := _BETWEEN.match(text, end)) and (start := gap.end()) < len(text):
            number, counted = number + text.count("\n", counted, start), start
            try:
                value, end = json.JSONDecoder().raw_decode(text, start)
            except (ValueError, RecursionError):
                value = None
            if isinstance(value, dict):
                yield number, value
            else:
                yield number, InputError("this is not a JSON object")
                end = _next_object(text, start)


def _parts(lines: Iterable[str]) -> Iterator[tuple[int, str]]:
    """An export may be of any size, so it is cut before each line that starts as its entries do."""
    first, part = 1, list[str]()
    for number, line in enumerate(lines, 1):
        if line.startswith('{"'):
            yield first, "\n".join(part)
            first, part = number, []
        part.append(line.rstrip("\r\n"))
    yield first, "\n".join(part)


def _next_object(text: str, start: int) -> int:
    """What is indented further than the damaged object is a part of it."""
    indent = start - text.rfind("\n", 0, start) - 1
    following = re.compile(rf"\n[ \t]{{0,{indent}}}\{{").search(text, start)
    return following.start() if following else len(text)
