"""Users' text on its way to a terminal or a comment line."""

from collections.abc import Sequence
from itertools import groupby, pairwise


def printable(text: str) -> str:
    """One line, with control characters spelled out so that they cannot act."""
    line = " ".join(text.replace("\t", " ").splitlines())
    return "".join(each if each.isprintable() else ascii(each)[1:-1] for each in line)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ancestor_in_words(generations: int) -> str:
    return "father" if generations == 1 else f"ancestor {generations} generations back"


def ancestry_in_words(none_back: int) -> str:
    """What a pattern has, if its ancestors end one generation short of `none_back`."""
    if none_back > 2:
        return f"an {ancestor_in_words(none_back - 1)} but none {none_back} back"
    return "no father" if none_back == 1 else "a father but no grandfather"


def spans(numbers: Sequence[int]) -> str:
    """Rising numbers, such as `2..5, 8`."""
    runs = groupby(enumerate(numbers), lambda at: at[1] - at[0])
    return ", ".join(_span([number for _, number in run]) for _, run in runs)


def missing_periods(periods: Sequence[int]) -> str:
    """The periods from 2 that these rising ones lack, such as `3..14, 16 and up`."""
    known = [1, *periods]
    gaps = [range(low + 1, high) for low, high in pairwise(known) if high > low + 1]
    return ", ".join([*map(_span, gaps), f"{known[-1] + 1} and up"])


def _span(run: Sequence[int]) -> str:
    return str(run[0]) if len(run) == 1 else f"{run[0]}..{run[-1]}"
