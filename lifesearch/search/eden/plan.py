"""Which methods search a box, and how they share the time.

Shares come from what was quickest in Life and HighLife. Every method that suits a box gets some time, since
other rules have their orphans at other sizes.
"""

import heapq
from collections.abc import Iterator, Mapping
from dataclasses import replace

from lifesearch.core.errors import InputError
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.eden import frontiers, funnel, join
from lifesearch.search.eden.anneal import Anneal
from lifesearch.search.eden.beam import Beam
from lifesearch.search.eden.funnel import Funnel
from lifesearch.search.eden.join import Join
from lifesearch.search.eden.space import Method, Space

METHODS = ("funnel", "join", "anneal", "beam")

# Bits of candidates that the funnel covers in seconds, and that it might make a dent in.
_QUICK_BITS, _HOPEFUL_BITS = 25, 42
# The side from which annealing beats the other methods, and the larger boxes that it tries in harder rules.
_ROOMY_SIDE = 11
_ANNEALED_SIDES = ((12, 1.0), (16, 0.25), (24, 0.05))
_SPARSE_SIDE, _SPARSE_SYMMETRIES = 16, (Symmetry.D4_CROSS, Symmetry.C4)
_THIN_SIDE, _LONGEST_STRIP = 5, 400
_FIRST, _LEADING, _TRAILING = 100.0, 1.0, 0.05


def plan(
    space: Space, method: str | None, exhaustive: bool, seed: int, any_symmetry: bool
) -> dict[Method, float]:
    """Each method's share of the time. With `any_symmetry`, symmetric parts of the space are searched too."""
    if method is not None and method not in METHODS:
        raise InputError(f"unknown method {method!r}: choose from {' '.join(METHODS)}")
    flat = replace(space, rule=space.rule.on_plane)
    if method == "join" and space.rule.topology.has_walls:
        # The join knows no walls. It finds the orphans that need none, and the funnel covers the corners.
        joins = plan(flat, method, exhaustive, seed, any_symmetry)
        return {**dict.fromkeys(joins, _FIRST), Funnel(space, seed): _LEADING}
    sweep = _sweep(space, method, seed)
    if exhaustive or method == "join":
        if method in ("anneal", "beam"):
            raise InputError(f"--method {method} cannot cover a whole box, which --all needs")
        if sweep is None:
            raise InputError(_refusal(space, method))
        return {sweep: _LEADING}
    shares = dict(
        [
            *_funnels(flat, seed, any_symmetry),
            *_anneals(flat, seed, any_symmetry),
            *_beams(flat, seed, any_symmetry),
        ]
    )
    if sweep and (space.bits <= _HOPEFUL_BITS or method == "funnel" or space.is_cramped):
        quick = space.bits <= (_HOPEFUL_BITS if isinstance(sweep, Join) else _QUICK_BITS)
        shares = {sweep: _FIRST if quick else _LEADING} | {
            each: shares[each] for each in shares if each != sweep
        }
    if chosen := {each: share for each, share in shares.items() if method in (None, each.name)}:
        return chosen
    raise InputError(_refusal(space, method))


def sparse_plan(space: Space, seed: int, any_symmetry: bool, max_population: int) -> dict[Method, float]:
    """Under a limit on live cells: annealing alone, in small boxes, since a larger one needs more of them."""
    part = _part(replace(space, rule=space.rule.on_plane), _SPARSE_SIDE, _SPARSE_SIDE)
    boxes = [part, _part(part, _ROOMY_SIDE, _ROOMY_SIDE)]
    return {
        Anneal(each, seed, max_population): _LEADING if each.symmetry in _SPARSE_SYMMETRIES else _TRAILING
        for box in boxes
        for each in _variants(box, any_symmetry)
    }


def schedule(shares: Mapping[Method, float], done: Mapping[Method, int]) -> Iterator[tuple[Method, int]]:
    """The tasks after those that are done, each method getting its share of the estimated time."""
    methods = list(shares)

    def turn(place: int, task: int) -> tuple[float, int, int]:
        return methods[place].cost(task + 1) / shares[methods[place]], place, task

    waiting = sorted(turn(place, done[each]) for place, each in enumerate(methods))
    while waiting:
        _, place, task = heapq.heappop(waiting)
        if task != methods[place].tasks:
            yield methods[place], task
            heapq.heappush(waiting, turn(place, task + 1))


def _sweep(space: Space, method: str | None, seed: int) -> Method | None:
    """The method that covers the whole space, if one can."""
    short, long = sorted((space.width, space.height))
    if space.box.area > funnel.MAX_CELLS:
        return None
    plain = space.symmetry is Symmetry.C1 and space.rule.topology.is_plane
    if plain and short <= join.MAX_SHORT_SIDE and long >= join.MIN_LONG_SIDE and method != "funnel":
        return Join(space, seed)
    return None if method == "join" else Funnel(space, seed)


def _refusal(space: Space, method: str | None) -> str:
    if method == "beam":
        return f"the beam needs sides of at least {frontiers.MIN_HEIGHT} and a symmetry that keeps the axes"
    if method == "join" and space.box.area <= funnel.MAX_CELLS:
        return (
            f"the join needs the plane, no symmetry, one side of at most {join.MAX_SHORT_SIDE} "
            f"and one of at least {join.MIN_LONG_SIDE}"
        )
    return f"a {space.width}x{space.height} box is too large to cover: the limit is {funnel.MAX_CELLS} cells"


def _part(space: Space, width: int, height: int) -> Space:
    """The largest box within both sizes that, in the middle of the space's own, has its symmetry."""
    width, height = min(width, space.width), min(height, space.height)
    if space.symmetry is not Symmetry.C1:
        width, height = width - (space.width - width) % 2, height - (space.height - height) % 2
    return replace(space, width=width, height=height)


def _variants(space: Space, any_symmetry: bool) -> list[Space]:
    """The space itself, and its parts that have more symmetry: in the same box, or in its largest square."""
    if space.symmetry is Symmetry.C1 and not any_symmetry:
        return [space]
    side = min(space.width, space.height)
    boxes = [space, _part(space, side, side)] if any_symmetry else [space]
    parts = (
        replace(box, symmetry=each) for box in boxes for each in box.rule.symmetries(box.width, box.height)
    )
    return [
        each
        for each in dict.fromkeys(parts)
        if set(space.symmetry.transforms) <= set(each.symmetry.transforms)
    ]


def _funnels(space: Space, seed: int, any_symmetry: bool) -> Iterator[tuple[Method, float]]:
    tight = min(space.width, space.height) < _ROOMY_SIDE
    for part in _variants(_part(space, 14, 14), any_symmetry):
        if part.bits <= _HOPEFUL_BITS and part.symmetry is not Symmetry.C1:
            # Quarter turns leave the fewest candidates without a mirror, along which fathers come easily.
            best = tight and part.symmetry is Symmetry.C4 and part.bits <= _QUICK_BITS
            method = Funnel(part, seed)
            yield method, _FIRST if best and not method.turns_about_a_cell else _TRAILING


def _anneals(space: Space, seed: int, any_symmetry: bool) -> Iterator[tuple[Method, float]]:
    roomy = min(space.width, space.height) >= _ROOMY_SIDE
    for side, share in reversed(_ANNEALED_SIDES):
        parts = _variants(_part(space, side, side), any_symmetry)
        parts = [each for each in parts if each.symmetry in (Symmetry.C4, Symmetry.C2, space.symmetry)]
        best = min(parts, key=lambda each: each.bits)
        for part in parts:
            yield Anneal(part, seed), share * (_LEADING if roomy and part == best else _TRAILING)


def _beams(space: Space, seed: int, any_symmetry: bool) -> Iterator[tuple[Method, float]]:
    short, long = sorted((space.width, space.height))
    if min(short, long // 2) < frontiers.MIN_HEIGHT or any(
        each.swaps_axes for each in space.symmetry.transforms
    ):
        return
    # Each row more makes the sets three times larger, and a long strip has no need of it.
    height = 8 if long >= 16 else 9 if long >= 12 else frontiers.MAX_HEIGHT
    sides = (_LONGEST_STRIP, height) if space.width >= space.height else (height, _LONGEST_STRIP)
    part = _part(space, *sides)
    mirror = Symmetry.D2_HORIZONTAL if space.width >= space.height else Symmetry.D2_VERTICAL
    if short <= _THIN_SIDE and any_symmetry and space.rule.has(mirror):
        # In Life's thinnest strips, only beams that are mirrored lengthwise have ended in an orphan.
        yield Beam(replace(part, symmetry=mirror), seed), _LEADING
        yield Beam(part, seed), _TRAILING
    else:
        # Annealing is ahead only where it has both room and symmetry.
        behind = short >= _ROOMY_SIDE and (any_symmetry or space.symmetry is not Symmetry.C1)
        yield Beam(part, seed), 0.25 if behind else _LEADING
