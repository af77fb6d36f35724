"""Splitting text into numbered lines, without the marks that forums, mail and chat wrap around a pattern."""

import re

from lifesearch.core.errors import InputError
from lifesearch.formats.prose import Line

MAX_LINES = 2**22

# Web pages put these inside long words, to let them wrap.
_INVISIBLE = "\u00ad\u200b\u2060\ufeff"
# Each pattern is tried only if the text contains its key, which keeps large files quick.
_WRAPPING = {
    ">": re.compile(r"^(?:\s{0,80}>){1,20} ?"),
    "```": re.compile(r"```(?:[a-z]{1,20}$)?"),
    "[/": re.compile(r"\[/?(?:code|viewer)\]", re.IGNORECASE),
}


def lines_of(text: str) -> list[Line]:
    if "\0" in text:
        raise InputError("this is not UTF-8 text (it has zero bytes, as UTF-16 text and images do)")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    if text.count("\n") > MAX_LINES:
        raise InputError(f"the text is past the limit of {MAX_LINES:,} lines")
    for mark in _INVISIBLE:
        text = text.replace(mark, "")
    wrappings = [wrapping for mark, wrapping in _WRAPPING.items() if mark in text]
    lines = text.split("\n")
    for wrapping in wrappings:
        lines = [each if each.startswith(("#", "!")) else wrapping.sub("", each) for each in lines]
    return [
        Line(number, each.strip(), len(each) - len(each.lstrip())) for number, each in enumerate(lines, 1)
    ]
