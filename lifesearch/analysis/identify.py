"""The quick look, which classifies a small pattern that soon repeats or dies with no compiler or worker."""

from dataclasses import replace
from itertools import islice
from math import lcm

from lifesearch.analysis.canonical import apgcode
from lifesearch.analysis.cycle import Cycle, find_cycle
from lifesearch.analysis.objects import separate
from lifesearch.analysis.results import Classification, Fate, FateKind, Kind, tally
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.simulate.bitboard import evolve
from lifesearch.simulate.keys import pack
from lifesearch.simulate.recurrence import Ending, watch

# Keys hold coordinates up to 2^30, which leaves the pattern room to grow.
MAX_SIDE = 2**25
_QUICK_GENERATIONS = 1024
# Live cells, summed over the generations, after which the quick look gives up.
_QUICK_WORK = 150_000


def identify(
    pattern: Pattern, rule: Rule | str = LIFE, *, max_generations: int = _QUICK_GENERATIONS
) -> Classification:
    """Like `classify`, in this process and in about 20 ms at most: what takes longer to tell is `unknown`."""
    rule = Rule.parse(rule)
    pattern = on_grid(pattern, rule)
    if not pattern.population:
        return Classification(Kind.EMPTY, rule, 0, 0, 0, apgcode="xs0_0")
    if pattern.population > _QUICK_WORK // 2 or is_too_wide(pattern.box, rule):
        return conclude(pattern, rule, None)
    generations = islice(evolve(keys_of(pattern, rule), rule), min(max_generations, _QUICK_GENERATIONS) + 1)
    found = watch(generations, rule.topology, max_cells=_QUICK_WORK, any_cycle=True)
    match found.ending:
        case Ending.BACK:
            return conclude(pattern, rule, Cycle(rule, found.period, *found.shift, found.phases))
        case Ending.ENTERED_CYCLE:
            ash = found.phases[found.generation]
            cycle = find_cycle(ash, rule, found.period)
            assert cycle is not None
            fate = settling(pattern, found.generation, len(ash), separate(cycle).objects)
            return conclude(pattern, rule, fate)
        case Ending.DIED:
            return conclude(pattern, rule, Fate(FateKind.DIES, found.generation, proved=True, population=0))
        case Ending.GAVE_UP:
            return conclude(pattern, rule, None)


def on_grid(pattern: Pattern, rule: Rule) -> Pattern:
    return pattern if rule.topology.is_plane else Pattern(rule.topology.confine(pattern.cells))


def is_too_wide(box: Box, rule: Rule) -> bool:
    return max(box.width, box.height, rule.topology.width, rule.topology.height) > MAX_SIDE


def keys_of(pattern: Pattern, rule: Rule) -> Ints:
    """The pattern's keys, once it is moved to the origin along the unbounded axes."""
    x, y, _, _ = pattern.box
    return pack(pattern.cells - (0 if rule.topology.width else x, 0 if rule.topology.height else y))


def conclude(pattern: Pattern, rule: Rule, outcome: Cycle | Fate | None) -> Classification:
    """The answer for a pattern with this cycle, with this fate, or with neither known."""
    size = (rule, pattern.population, pattern.box.width, pattern.box.height)
    if not isinstance(outcome, Cycle):
        return Classification(Kind.UNSTABLE if outcome else Kind.UNKNOWN, *size, fate=outcome)
    kind = Kind.SPACESHIP if outcome.moves else Kind.OSCILLATOR if outcome.period > 1 else Kind.STILL_LIFE
    return Classification(
        kind, *size, outcome.period, outcome.dx, outcome.dy, apgcode(outcome), None, outcome
    )


def oversized(
    pattern: Pattern, rule: Rule, period: int, dx: int, dy: int, objects: list[Cycle]
) -> Classification:
    """The answer for separate objects whose joint period is too long to go through."""
    kind, code = (Kind.SPACESHIP, f"ov_q{period}") if dx or dy else (Kind.OSCILLATOR, f"ov_p{period}")
    found = replace(conclude(pattern, rule, None), kind=kind, period=period, dx=dx, dy=dy, apgcode=code)
    return replace(found, _objects=tally(map(apgcode, objects)))


def settling(pattern: Pattern, generation: int, population: int, objects: list[Cycle]) -> Fate:
    """The fate of a pattern that is certain to be these objects from this generation on."""
    staying = [each for each in objects if not each.moves] or objects
    return Fate(
        FateKind.SETTLES,
        generation,
        lcm(*(each.period for each in staying)),
        proved=True,
        population=population,
        census=tally(map(apgcode, objects)),
        # A methuselah is small for its lifespan. No bound is agreed; this one admits the Life Lexicon's.
        methuselah=generation >= max(100, pattern.population**2, pattern.box.area),
    )
