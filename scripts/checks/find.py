"""Published counts of still lifes and oscillators, and well-known objects, found from nothing."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from lifesearch import find

Outcomes = Iterator[tuple[str, object, object]]

# OEIS A019473, from 4 cells.
STILL_LIFES = (2, 1, 5, 4, 9, 10, 25, 46, 121)
# OEIS A056614, from 3 cells.
PERIOD_TWO = (1, 0, 0, 3, 0, 1, 1, 1)


def check_still_lifes(data: Path) -> Outcomes:
    yield from _counts("still-life", dict(enumerate(STILL_LIFES, 4)))


def check_period_two(data: Path) -> Outcomes:
    yield from _counts("oscillator", dict(enumerate(PERIOD_TWO, 3)))


def check_smallest(data: Path) -> Outcomes:
    for name, cells, kind, options in (
        ("the c/3 ship in 16x6", 25, "spaceship", {"speed": "c/3", "size": "16x6"}),
        ("the glider", 5, "spaceship", {"speed": "c/4d", "size": 6}),
        ("the lightweight spaceship", 9, "spaceship", {"speed": "2c/4", "size": "6x9"}),
        ("mold", 12, "oscillator", {"period": 4, "size": 6}),
        ("octagon II", 16, "oscillator", {"period": 5, "size": 10, "symmetry": "D8"}),
    ):
        result = find(kind, smallest=True, **options)
        yield name, ([each.population for each in result.patterns], result.optimal), ([cells], True)


def check_none(data: Path) -> Outcomes:
    yield "no p4 in 12x12 D4+", find("oscillator", period=4, size=12, symmetry="D4+").status, "none"


def _counts(kind: str, published: dict[int, int]) -> Outcomes:
    result = find(kind, max_population=max(published), exhaustive=True)
    counts = Counter(each.population for each in result.patterns)
    yield f"the list of each {kind} is complete", result.complete, True
    for cells, expected in published.items():
        yield f"{kind} of {cells} cells", counts[cells], expected
