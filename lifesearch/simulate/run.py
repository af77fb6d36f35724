"""Run a pattern forwards, by whichever engine gets there first."""

import re
from dataclasses import dataclass
from decimal import Decimal
from numbers import Integral

from lifesearch.core.arguments import Given
from lifesearch.core.box import Box
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import MAX_COORDINATE, Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.simulate.plain import step
from lifesearch.workers.pool import OutOfTime, Pool

ENGINES = ("auto", "tiles", "hashlife")
MAX_GENERATIONS = 2**1000
DEFAULT_MEMORY, LEAST_MEMORY, MOST_MEMORY = 2048, 1, 2**20

# The plain step does this many cells in the time that it takes to load an engine.
_PLAIN_CELLS = 300_000
_CELLS_FOR_AN_EMPTY_STEP = 100
# The engines get this share of the time. The rest is for handing over the cells that they reached.
_RUNNING_SHARE = 0.9


@dataclass(frozen=True)
class RunResult:
    """The cells at `generation`, in the start's coordinates.

    The status is FOUND at the generation asked for. UNKNOWN means an earlier one, and `reason` says why.
    """

    status: Status
    generation: int
    cells: Pattern | Quadtree
    rule: Rule
    engine: str
    reason: str = ""

    @property
    def population(self) -> int:
        return self.cells.population

    @property
    def box(self) -> Box:
        return self.cells.box

    @property
    def pattern(self) -> Pattern:
        """The live cells, listed. There may be too many for that."""
        return self.cells if isinstance(self.cells, Pattern) else self.cells.to_pattern()


def run(
    pattern: Pattern | Quadtree | Given,
    generations: int | str,
    rule: Rule | str = LIFE,
    *,
    engine: str = "auto",
    memory: int = DEFAULT_MEMORY,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> RunResult:
    """The pattern so many generations later, such as 100, `"2^30"` or `"1e9"`.

    `engine` is `auto`, `tiles` or `hashlife`. `memory` caps an engine's tables, in megabytes.
    """
    assert isinstance(pattern, Pattern | Quadtree)
    rule, goal = Rule.parse(rule), parse_generations(generations)
    if engine not in ENGINES:
        raise InputError(f"unknown engine {engine!r}: choose from {' '.join(ENGINES)}")
    if not LEAST_MEMORY <= memory <= MOST_MEMORY:
        raise InputError(f"the memory must be from {LEAST_MEMORY} to {MOST_MEMORY:,} MB, not {memory:,}")
    if engine == "hashlife" and not rule.topology.is_plane:
        raise InputError(f"HashLife runs on the unbounded plane only, not on the grid {rule.topology}")
    if isinstance(pattern, Pattern) and not rule.topology.is_finite and _may_wrap(pattern.box, goal):
        pattern = Quadtree.from_pattern(pattern)
    if isinstance(pattern, Quadtree) and (engine == "tiles" or not rule.topology.is_plane):
        pattern = pattern.to_pattern()
    if isinstance(pattern, Pattern) and not rule.topology.is_plane:
        pattern = Pattern(rule.topology.confine(pattern.cells))
    if not (goal and pattern.population):
        return RunResult(Status.FOUND, goal, pattern, rule, "plain")
    if engine == "auto" and isinstance(pattern, Pattern) and (after := _if_quick(pattern, rule, goal)):
        return RunResult(Status.FOUND, goal, after, rule, "plain")

    from lifesearch.simulate.race import Reached, race

    with Pool(budget, progress) as pool:
        seconds = pool.deadline.limit(budget, _RUNNING_SHARE).timeout
        try:
            reached = pool.call(race, pattern, rule, goal, engine, memory << 20, seconds)
        except OutOfTime:
            reached = Reached(0, pattern, "plain")
    if reached.generation == goal:
        return RunResult(Status.FOUND, goal, reached.cells, rule, reached.engine)
    reason = reached.obstacle or "time ran out: raise --timeout"
    return RunResult(Status.UNKNOWN, reached.generation, reached.cells, rule, reached.engine, reason)


def parse_generations(generations: int | str) -> int:
    """A count from a number, or from text such as `1,000`, `2^30`, `2**30` or `1.5e9`."""
    text = "" if isinstance(generations, Integral) else "".join(str(generations).split())
    number: int | Decimal
    if isinstance(generations, Integral):
        number = int(generations)
    elif power := re.fullmatch(r"([0-9]{1,9})(?:\^|\*\*)([0-9]{1,9})", text):
        number = int(power[1]) ** min(int(power[2]), MAX_GENERATIONS.bit_length())
    elif re.fullmatch(
        r"[0-9]{1,3}([,_][0-9]{3})+|[-+]?[0-9]+(\.[0-9]+(?=[eE]|$))?([eE]\+?[0-9]{1,9})?", text
    ):
        number = Decimal(text.replace(",", ""))
    else:
        raise InputError(f"{text[:40]!r} is not a number of generations, such as 100, 2^30 or 1e9")
    if number < 0:
        raise InputError("the generations cannot be negative: `lifesearch father` runs backwards")
    if number > MAX_GENERATIONS:
        raise InputError(f"the generations are past the limit of 2^{MAX_GENERATIONS.bit_length() - 1}")
    # Many people write a thousand as 1.000, so a decimal point is accepted only with an exponent.
    if number != int(number) or (re.fullmatch(r"[^eE]*\.[^eE]*", text) and isinstance(generations, str)):
        raise InputError(f"{text[:40]!r} is not a whole number of generations")
    return int(number)


def _may_wrap(box: Box, generations: int) -> bool:
    """Whether cells start so far out that their coordinates, or their distances, may outgrow 64 bits."""
    reach = max(-box.x, -box.y, box.x + box.width, box.y + box.height)
    return reach > MAX_COORDINATE and max(reach, box.width, box.height) + 2 * generations >= 2**63


def _if_quick(pattern: Pattern, rule: Rule, generations: int) -> Pattern | None:
    """The result by the plain step, unless an engine would be sooner."""
    allowance = _PLAIN_CELLS
    for left in range(generations, 0, -1):
        cost = pattern.population + _CELLS_FOR_AN_EMPTY_STEP
        if left * cost > allowance:
            return None
        pattern, allowance = step(pattern, rule), allowance - cost
    return pattern
