"""Which generations an animation shows, and for how long.

A pattern is run until its first generation comes back, which makes a loop of exactly one period. If it came
back elsewhere, the camera drifts along with it, so that the last frame leads into the first. A gun never
comes back, but what a window around it shows does.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.errors import InputError
from lifesearch.core.patch import DONT_CARE, Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.render.cells import Subject, enclosing, within
from lifesearch.simulate.plain import step
from lifesearch.simulate.recurrence import Ending, watch

MAX_FRAMES = 4096
_OPENING_FRAMES = 200
# The limit on live cells, summed over the frames. It takes a few seconds to step that many.
_MOST_CELLS = 4_000_000
_START_MS, _ANCESTOR_MS, _TARGET_MS = 1500, 600, 4000


@dataclass(frozen=True)
class Film:
    """`drift` is how far the camera moves in one loop. If `ends_at_target`, the last frame is a target.

    The camera shows every cell, unless it is given a `window`.
    """

    frames: Sequence[Subject]
    milliseconds: Sequence[int]
    drift: tuple[int, int] = (0, 0)
    ends_at_target: bool = False
    window: Box | None = None


def film(subject: Subject, rule: Rule, chain: Sequence[Subject] = ()) -> Film:
    if chain:
        between = [min(_ANCESTOR_MS, _frame_ms(len(chain), 6000))] * (len(chain) - 1)
        return Film([subject, *chain], [_START_MS, *between, _TARGET_MS], ends_at_target=True)
    if isinstance(subject, Patch):
        return still(subject)
    start = step(subject, rule, 0)
    if not start.population:
        return Film([start], _loop_ms(1))
    recorder = _Recorder(start, rule)
    # The camera cannot follow a spaceship round a torus, so there the loop is the whole way round.
    found = watch(recorder.generations(), rule.topology, any_cycle=True, wrapping_moves=False)
    if found.ending is Ending.BACK:
        return Film(recorder.frames, _loop_ms(found.period), found.shift)
    if recorder.gun_loop:
        return recorder.gun_loop
    frames = [*recorder.frames, Pattern()] if found.ending is Ending.DIED else recorder.frames
    frames = frames[:_OPENING_FRAMES]
    milliseconds = [min(400, _frame_ms(len(frames), 5000))] * len(frames)
    milliseconds[0] = milliseconds[-1] = _START_MS
    return Film(frames, milliseconds)


def descendants(subject: Subject, rule: Rule, generations: int) -> list[Subject]:
    """The generations after the subject. For a patch, only the cells that its defined ones decide."""
    if not 0 <= generations <= MAX_FRAMES:
        raise InputError(f"a picture plays from 0 to {MAX_FRAMES:,} generations, not {generations:,}")
    chain, cells = [subject], 0
    for _ in range(generations):
        last = chain[-1]
        if (cells := cells + last.population) > 4 * _MOST_CELLS:
            raise InputError(f"{generations:,} generations of this pattern are too many cells for a picture")
        chain.append(_successor(last, rule) if isinstance(last, Patch) else step(last, rule))
    return chain[1:]


def still(subject: Subject) -> Film:
    return Film([subject], [_TARGET_MS])


class _Recorder:
    """Runs a pattern and keeps its frames, until they are too many or show it to be a gun."""

    def __init__(self, start: Pattern, rule: Rule) -> None:
        self._rule = rule
        self.frames = [start]
        self.gun_loop: Film | None = None

    def generations(self) -> Iterator[Ints]:
        """Each generation's cells. One becomes a frame when the next is asked for, so a repeat never does."""
        frames, rule = self.frames, self._rule
        cells, may_be_gun = frames[0].population, rule.topology.is_plane
        yield frames[0].cells
        while len(frames) <= MAX_FRAMES and cells <= _MOST_CELLS and not self.gun_loop:
            after = step(frames[-1], rule)
            yield after.cells
            frames.append(after)
            cells += after.population
            if may_be_gun and _looks_like_gun(frames):
                self.gun_loop, may_be_gun = _gun_loop(frames, rule), False


def _looks_like_gun(frames: Sequence[Pattern]) -> bool:
    """Whether the middle frame and the last both hold the first, and the population has risen evenly."""
    start, half_way, last = frames[0], frames[len(frames) // 2], frames[-1]
    gain = half_way.population - start.population
    grows_evenly = len(frames) % 2 == 1 and 0 < gain == last.population - half_way.population
    return grows_evenly and (start | half_way) == half_way and (start | last) == last


def _gun_loop(frames: Sequence[Pattern], rule: Rule) -> Film | None:
    """One period of a gun, starting once its streams of spaceships have reached the edge of the picture."""
    start, half_way, last = frames[0], frames[len(frames) // 2], frames[-1]
    period, side = len(frames) // 2, max(start.box.width, start.box.height)
    window = enclosing([start.box, half_way.box]).grown(side // 8 + 2)
    # An image adds a margin to its window, and a hexagonal one slants it.
    reach = window.grown(max(window.width, window.height) // 2 + 4)
    loop: list[Pattern] = []
    for _ in range(min(MAX_FRAMES, _MOST_CELLS // last.population)):
        loop = [*loop[-period:], within(last, reach)]
        if len(loop) > period and loop[0] == loop[period]:
            return Film(loop[:period], _loop_ms(period), window=window)
        last = step(last, rule)
    return None


def _loop_ms(period: int) -> list[int]:
    return [min(400, _frame_ms(period, 900))] * period


def _successor(patch: Patch, rule: Rule) -> Patch:
    x, y, width, height = patch.box
    unknown = rule.topology.surround(patch.states == DONT_CARE, not rule.topology.is_finite)
    states = step(patch.live, rule).grid(patch.box).astype(np.int8)
    for dx, dy in rule.neighbourhood:
        states[unknown[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]] = DONT_CARE
    return Patch(states, x, y).trimmed()


def _frame_ms(frames: int, total_ms: int) -> int:
    """One frame's time. GIFs count in steps of 10 ms, and under 70 ms the eye cannot follow single cells."""
    return max(total_ms // frames // 10 * 10, 70)
