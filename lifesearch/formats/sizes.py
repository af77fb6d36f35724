"""The lines above a drawing or a table that give its size, as course exercises have them."""

import re

from lifesearch.formats.prose import Line

_SIZE = re.compile(
    r"([1-9][0-9]{0,8})(?:[\s,;]*[xX\N{MULTIPLICATION SIGN}\s,;][\s,;]*([1-9][0-9]{0,8}))?[,;]*"
)


def stated_size(lines: list[Line]) -> tuple[list[int], int]:
    """The one or two numbers at the head of these lines, and how many lines they take."""
    numbers: list[int] = []
    taken = 0
    for line in lines[:2]:
        if len(numbers) < 2 and (match := _SIZE.fullmatch(line.text)) and not (numbers and match[2]):
            numbers += map(int, filter(None, match.groups()))
            taken += 1
        else:
            break
    return numbers, taken


def agrees(numbers: list[int], width: int, height: int) -> bool:
    """Programs differ on which of the two comes first."""
    return numbers in ([width, height], [height, width], [height])


def require_agreement(line: Line, numbers: list[int], width: int, height: int) -> None:
    if not agrees(numbers, width, height):
        raise line.error(
            f"{line.text!r} looks like a size, but the rows below are {width}x{height}: "
            "mend it, or put a # before it"
        )
