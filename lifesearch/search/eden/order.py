"""The order in which a sweep takes its blocks of candidates."""

import hashlib
from collections.abc import Iterable


def scrambled(number: int, bits: int, seed: int) -> int:
    """A seeded permutation of the numbers below 2^bits, so that a sweep starts anywhere and skips nothing."""
    for multiplier in (0x9E3779B97F4A7C15, 0xD6E8FEB86659FD93, 0xBF58476D1CE4E5B9):
        number = (number + seed + 1) * pow(multiplier, bits // 64 + 1) % (1 << bits)
        number ^= number >> (bits // 2 + 1)
    return number


def order_digest(*orders: Iterable[int]) -> str:
    """For a layout: a short name for the orders in which a sweep takes its cells and its blocks."""
    return hashlib.sha256(repr([list(each) for each in orders]).encode()).hexdigest()[:12]
