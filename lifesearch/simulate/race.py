"""The choice between the tile engine and HashLife, made by letting them take turns.

Nothing about a pattern tells which will win: HashLife is exponentially faster on what repeats itself, and
several times slower on chaos. But the tile engine's cost can be foreseen from its pace. So HashLife gets a
share of that, and more only while its own pace promises to finish sooner.
"""

import math
import time
from collections.abc import Callable, Generator
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Protocol

from lifesearch.core.budget import Deadline, Progress
from lifesearch.core.errors import LifeSearchError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import Rule
from lifesearch.jit.compiling import clock

_HASHLIFE_SHARE = 1 / 8
# HashLife is not worth loading for a share of the time that is shorter than this.
_LEAST_TURN_SECONDS = 0.05
# The tile engine's pace before it has been measured.
_SECONDS_A_TILE_GENERATION, _CELLS_A_TILE = 30e-9, 1000
# Listing more cells than this takes longer than HashLife needs for most trees.
_MOST_CELLS_FROM_A_TREE = 2**22
_REPORT_SECONDS = 0.1


class Reached(NamedTuple):
    generation: int
    cells: Pattern | Quadtree
    engine: str
    # What stopped the run early, if it was not the time.
    obstacle: str = ""


class _Engine(Protocol):
    generation: int

    @property
    def seconds_to_hand_over(self) -> float:
        """How long the cells would take to reach the caller."""

    def work(self, goal: int) -> None:
        """Work for a moment towards the goal. Raises LifeSearchError if the pattern has outgrown it."""

    def cells(self) -> Pattern | Quadtree: ...


@dataclass
class _Runner:
    """An engine, loaded at its first turn, and the measure of its pace."""

    name: str
    load: Callable[[], _Engine]
    seconds_a_generation: float
    engine: _Engine | None = None
    spent: float = 0.0
    _since_last_advance: float = 0.0

    @property
    def generation(self) -> int:
        return self.engine.generation if self.engine else 0

    @property
    def seconds_to_hand_over(self) -> float:
        return self.engine.seconds_to_hand_over if self.engine else 0.0

    def seconds_to(self, goal: int) -> float:
        return self.seconds_a_generation * (goal - self.generation) + self._since_last_advance

    def take_turn(self, goal: int) -> None:
        if not self.engine:
            # The first turn loads or compiles the kernels, so its time says nothing.
            self.engine = self.load()
            self.engine.work(goal)
            return
        before, started = self.generation, time.thread_time()
        self.engine.work(goal)
        seconds = time.thread_time() - started
        self.spent += seconds
        self._since_last_advance += seconds
        if self.generation > before:
            self.seconds_a_generation = self._since_last_advance / (self.generation - before)
            self._since_last_advance = 0.0


def race(
    start: Pattern | Quadtree, rule: Rule, goal: int, engine: str, memory: int, seconds: float
) -> Generator[Progress, None, Reached]:
    """The cells at generation `goal` or, if the time or the memory runs out, as far as it got."""
    deadline, next_report = Deadline(seconds, clock), 0.0
    runners = []
    listable = isinstance(start, Pattern) or (
        start.population <= _MOST_CELLS_FROM_A_TREE and max(map(abs, start.box)) < 2**60
    )
    if engine != "hashlife" and listable:
        pace = _SECONDS_A_TILE_GENERATION * (1 + start.population // _CELLS_A_TILE)
        runners.append(_Runner("tiles", partial(_tiles, start, rule, memory), pace))
    if engine != "tiles" and rule.topology.is_plane:
        runners.append(_Runner("hashlife", partial(_hashlife, start, rule, memory), math.inf))
    running, obstacle, turn_began = list(runners), "", deadline.elapsed
    while running and not deadline.has_passed:
        now, leader = deadline.elapsed, max(runners, key=lambda each: each.generation)
        # The next turn may well take twice as long as the last.
        needed, turn_began = 2 * (now - turn_began) + leader.seconds_to_hand_over, now
        if leader.generation == goal or (leader.spent and needed > deadline.remaining):
            break
        runner = _next_runner(running[0], running[1], goal) if len(running) > 1 else running[0]
        if now >= next_report:
            next_report = now + _REPORT_SECONDS
            yield Progress(f"running ({runner.name})", leader.generation, goal, "generations")
        try:
            runner.take_turn(goal)
        except LifeSearchError as error:
            running.remove(runner)
            obstacle = "" if running else str(error)
    leader = max(runners, key=lambda each: each.generation)
    cells = leader.engine.cells() if leader.engine and leader.generation else start
    return Reached(leader.generation, cells, leader.name, obstacle)


def _next_runner(tiles: _Runner, hashlife: _Runner, goal: int) -> _Runner:
    left = tiles.seconds_to(goal)
    if hashlife.spent + _LEAST_TURN_SECONDS < _HASHLIFE_SHARE * (tiles.spent + left):
        return hashlife
    return hashlife if hashlife.seconds_to(goal) < left else tiles


def _tiles(start: Pattern | Quadtree, rule: Rule, memory: int) -> _Engine:
    from lifesearch.simulate.cycling import CyclingTiles

    return CyclingTiles(start if isinstance(start, Pattern) else start.to_pattern(), rule, memory)


def _hashlife(start: Pattern | Quadtree, rule: Rule, memory: int) -> _Engine:
    from lifesearch.simulate.hashlife import HashLife

    return HashLife(start if isinstance(start, Quadtree) else Quadtree.from_pattern(start), rule, memory)
