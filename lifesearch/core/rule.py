"""A rule: what each 3x3 neighbourhood becomes, and the shape of the universe."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from lifesearch.core.arguments import fitted
from lifesearch.core.arrays import Ints
from lifesearch.core.errors import InputError
from lifesearch.core.notation import name_table, parse_rule
from lifesearch.core.symmetry import HEXAGON_TRANSFORMS, SQUARE_TRANSFORMS, Symmetry, Transform
from lifesearch.core.topology import PLANE, Topology

# A table index holds the nine cells in reading order, from the highest bit down, as Golly's MAP rules do.
OFFSETS = tuple((dx, dy) for dy in (-1, 0, 1) for dx in (-1, 0, 1))
WEIGHTS = tuple(256 >> place for place in range(9))


@dataclass(frozen=True, repr=False)
class Rule:
    """Make one with `Rule.parse("B36/S23")`; `str(rule)` is its canonical name."""

    table: bytes
    topology: Topology = PLANE

    @classmethod
    def parse(cls, rule: "str | Rule") -> "Rule":
        return rule if isinstance(rule, Rule) else cls(*parse_rule(fitted(rule, Rule | str, "rule")))

    @property
    def lookup(self) -> Ints:
        """The table as a read-only uint8 array."""
        return np.frombuffer(self.table, np.uint8)

    @property
    def on_plane(self) -> "Rule":
        return Rule(self.table)

    @property
    def neighbourhood(self) -> tuple[tuple[int, int], ...]:
        """The offsets, (0, 0) among them, of the cells that can change the outcome."""
        return _neighbourhood(self.table)

    @property
    def is_hexagonal(self) -> bool:
        return set(self.neighbourhood) == set(OFFSETS) - {(1, -1), (-1, 1)}

    @property
    def transforms(self) -> tuple[Transform, ...]:
        """The rotations and reflections that commute with the rule, the identity first."""
        candidates = HEXAGON_TRANSFORMS if self.is_hexagonal else SQUARE_TRANSFORMS
        return tuple(each for each in candidates if self.topology.allows(each) and _keeps(self.table, each))

    def has(self, symmetry: Symmetry) -> bool:
        return set(symmetry.transforms) <= set(self.transforms)

    def symmetries(self, width: int, height: int) -> list[Symmetry]:
        """The symmetries that both the rule and a box have, the greatest first."""
        shared = [each for each in Symmetry if self.has(each) and each.fits(width, height)]
        return sorted(shared, key=lambda each: -len(each.transforms))

    def require(self, symmetry: Symmetry) -> None:
        if not self.has(symmetry):
            others = " ".join(each for each in Symmetry if self.has(each))
            raise InputError(f"the rule {self} does not have {symmetry} symmetry; it has {others}")

    def __str__(self) -> str:
        return f"{name_table(self.table)}{self.topology}"

    def __repr__(self) -> str:
        return f"Rule.parse({str(self)!r})"


def bits_of(table: bytes) -> int:
    """A table as one integer, with a bit for each index."""
    return int.from_bytes(np.packbits(np.frombuffer(table, np.uint8), bitorder="little").tobytes(), "little")


@cache
def _neighbourhood(table: bytes) -> tuple[tuple[int, int], ...]:
    return tuple(
        offset
        for offset, weight in zip(OFFSETS, WEIGHTS, strict=True)
        if offset == (0, 0) or any(table[index] != table[index ^ weight] for index in range(512))
    )


@cache
def _keeps(table: bytes, transform: Transform) -> bool:
    lookup, indices = np.frombuffer(table, np.uint8), np.arange(512)
    offsets = _neighbourhood(table)
    moved = np.zeros(512, np.int64)
    for offset, (x, y) in zip(offsets, transform.apply(np.array(offsets)).tolist(), strict=True):
        moved += (indices & WEIGHTS[OFFSETS.index(offset)] != 0) * WEIGHTS[OFFSETS.index((x, y))]
    return bool((lookup[moved] == lookup).all())


LIFE = Rule.parse("B3/S23")
