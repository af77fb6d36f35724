"""apgcodes, Catagolue's names for periodic objects: a prefix, then the cells in extended Wechsler format.

That format cuts a pattern into strips five cells high, separated by `z`. A column of a strip is one
base-32 digit with the top cell lowest; `w`, `x` and `y0` to `yz` stand for 2, 3 and 4 to 39 empty columns.
"""

import re
from collections.abc import Iterator

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Line, Notes

MAX_LENGTH = 10**6
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST_GAP = 39
# Catagolue's addresses put the rule after a slash.
_APGCODE = re.compile(r"(x[spq][0-9]+|ov|zz|yl[0-9]+)_(\w*)(?:/(\S+))?", re.IGNORECASE | re.ASCII)


def encode_wechsler(pattern: Pattern) -> str:
    """The code of the cells in this orientation, without a prefix. `analysis.canonical` picks among codes."""
    left, top, _, height = pattern.box
    strips: list[dict[int, int]] = [{} for _ in range(0, height, _STRIP)]
    for x, y in pattern:
        strip, row = divmod(y - top, _STRIP)
        strips[strip][x - left] = strips[strip].get(x - left, 0) | (1 << row)
    return "z".join(map(_encode_strip, strips)) or "0"


def _encode_strip(columns: dict[int, int]) -> str:
    parts, passed = [], 0
    for x in sorted(columns):
        if x > passed:
            whole, gap = divmod(x - passed, _LONGEST_GAP)
            parts.append("yz" * whole + (("", "0", "w", "x")[gap] if gap < 4 else "y" + _DIGITS[gap - 4]))
        parts.append(_DIGITS[columns[x]])
        passed = x + 1
    return "".join(parts)


def decode_wechsler(code: str) -> Pattern:
    if len(code) > MAX_LENGTH:
        raise InputError(f"an apgcode is past the limit of {MAX_LENGTH:,} characters")
    cells = []
    x = y = 0
    for word in re.findall("y[0-9a-z]|.", code.lower(), re.DOTALL):
        if word == "y" or word[0] not in _DIGITS:
            cause = "ends at y, which needs a digit after it" if word == "y" else f"has {word!r} in its cells"
            raise InputError(f"the apgcode {cause}")
        if word == "z":
            x, y = 0, y + _STRIP
        elif word[0] in "wxy":
            x += {"w": 2, "x": 3}.get(word) or 4 + int(word[1], 36)
        else:
            cells += [(x, y + row) for row in range(_STRIP) if (int(word, 32) >> row) & 1]
            x += 1
    return Pattern(cells).at_origin()


def is_apgcode(text: str) -> bool:
    return bool(_APGCODE.fullmatch(text))


def decode_apgcode(code: str) -> Pattern:
    """The cells of a code such as `xq4_153`."""
    if not (match := _APGCODE.fullmatch(code.strip())):
        raise InputError(f"{code[:40]!r} is not an apgcode such as xq4_153")
    prefix = match[1].lower()
    if not prefix.startswith("x") or not match[2]:
        raise InputError(f"the apgcode {code[:40]} does not spell out its cells, as xs, xp and xq codes do")
    pattern = decode_wechsler(match[2])
    if prefix.startswith("xs") and prefix[2:] != str(pattern.population):
        raise InputError(f"the apgcode {code[:40]} spells {pattern.population} cells, not {prefix[2:22]}")
    return pattern


def read_apgcodes(lines: list[Line], rule: Rule | str | None) -> Iterator[Document]:
    """A pattern for each line that is a code. Comments go with the next code."""
    notes = Notes(rule)
    for line in lines:
        if not is_apgcode(line.text):
            notes.take(line)
            continue
        if written := line.text.partition("/")[2]:
            notes.written_rule = line._replace(text=written)
        try:
            pattern = decode_apgcode(line.text)
        except InputError as error:
            raise line.error(error) from None
        yield notes.document(pattern)
        notes = Notes(rule)
