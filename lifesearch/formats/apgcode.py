"""apgcodes, Catagolue's names for periodic objects: a prefix, then the cells in extended Wechsler format.

That format cuts a pattern into strips five cells high, separated by `z`. A column of a strip is one
base-32 digit with the top cell lowest; `w`, `x` and `y0` to `yz` stand for 2, 3 and 4 to 39 empty columns.
"""

import re
from collections.abc import Iterator
from itertools import takewhile

from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.text import counted
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes
from lifesearch.formats.prose import Line, is_comment

MAX_LENGTH = 10**6
_DIGITS = "0123456789abcdefghijklmnopqrstuvwxyz"
_STRIP = 5
_LONGEST_GAP = 39
# Catagolue's addresses put the rule after a slash.
_PREFIX = r"x[spq][0-9]+|ov|zz|yl[0-9]+|methuselah|messless|megasized"
_CODE = rf"({_PREFIX})_(\w*)(?:/([\w-]+(?:/S[\w-]*)?(?::\w+,?\w*)?)?)?"
_APGCODE = re.compile(rf"(?:\S{{1,200}}/object/)?{_CODE}(?:[/?#]\S*)?", re.IGNORECASE | re.ASCII)
_COUNT = re.compile(r'[\s,;]"?[0-9]+"?$')
_IN_A_LINE = re.compile(rf"\b{_CODE}", re.IGNORECASE | re.ASCII)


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


def has_code(line: Line) -> bool:
    return "_" in line.text and not is_comment(line) and bool(_IN_A_LINE.search(line.text))


def spells_cells(text: str) -> bool:
    return text[:1] in "xX" and is_apgcode(text)


def read_apgcodes(lines: list[Line], notes: Notes) -> Iterator[Document]:
    """A pattern for each code. Counts and notes may stand beside it, and comments go with the next one.

    A haul of apgsearch gives its rule once, and lists the codes again with their sample soups.
    """
    lines = list(takewhile(lambda line: not line.text.startswith("@SAMPLE_SOUPIDS"), lines))
    rule, unspelled, count = notes.written_rule, [], 0
    has_counts = any(has_code(line) and _COUNT.search(line.text) for line in lines)
    for line in lines:
        if line.text.upper().startswith("@RULE"):
            rule = line._replace(text=line.text[5:].strip())
        elif not has_code(line):
            if has_counts and _COUNT.search(line.text) and not line.text.startswith(("#", "!", "@")):
                notes.warn(line, f"{line.text[:40]!r} has a count, but no apgcode")
            notes.take(line)
            rule = notes.written_rule or rule
            continue
        for code in _IN_A_LINE.finditer(line.text.partition(" #")[0]):
            if code[1][0] not in "xX":
                unspelled.append(line._replace(text=code[0]))
                continue
            notes.written_rule = line._replace(text=code[3]) if code[3] else notes.written_rule or rule
            yield notes.document(_decoded(line, code[0]))
            notes, count = notes.fresh(), count + 1
    if unspelled and not count:
        _decoded(unspelled[0], unspelled[0].text)
    if unspelled:
        left_out = f"{counted(len(unspelled), 'code')} such as {unspelled[0].text[:40]}"
        notes.warn(unspelled[0], f"left out {left_out}: only xs, xp and xq codes spell out their cells")
    elif not count:
        raise InputError("there is no pattern here, only comments")


def _decoded(line: Line, code: str) -> Pattern:
    try:
        return decode_apgcode(code)
    except InputError as error:
        raise line.error(error) from None
