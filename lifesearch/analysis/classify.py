"""What a pattern is, or what becomes of it."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from typing import TYPE_CHECKING, TypeAlias

from lifesearch.analysis.cycle import is_too_long
from lifesearch.analysis.identify import (
    conclude,
    identify,
    is_too_wide,
    keys_of,
    on_grid,
    oversized,
    settling,
)
from lifesearch.analysis.results import Classification, Fate, FateKind, Kind
from lifesearch.core.arguments import Given
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.document import Document
from lifesearch.workers.cluster import open_pool
from lifesearch.workers.pool import OutOfTime

if TYPE_CHECKING:
    from lifesearch.analysis.fate import Outcome

DEFAULT_GENERATIONS = 100_000
MAX_GENERATIONS = 10**8
MAX_POPULATION = 2**21

Cells: TypeAlias = Pattern | Quadtree


def classify(
    pattern: Cells | Given,
    rule: Rule | str = LIFE,
    *,
    max_generations: int = DEFAULT_GENERATIONS,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> Classification:
    """Whether a pattern is a still life, an oscillator or a spaceship, and if it is none, its fate."""
    assert isinstance(pattern, Cells)
    rule = Rule.parse(rule)
    _require_generations(max_generations)
    quick = _quick_look(pattern, rule, max_generations)
    if quick.kind is not Kind.UNKNOWN or quick.fate:
        return quick
    (found,) = classify_all(
        [(pattern, rule)], max_generations=max_generations, budget=budget, progress=progress
    )
    return found


def classify_all(
    patterns: Iterable[tuple[Cells | Document | Given, Rule | str] | Cells | Document | Given],
    *,
    max_generations: int = DEFAULT_GENERATIONS,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> Iterator[Classification]:
    """Classify the patterns on all cores, and yield the answers in their order. One timeout covers all.

    Each is a pair of a pattern and its rule, or a pattern alone, in its document's rule or in Life.
    """
    _require_generations(max_generations)
    waiting = enumerate(map(_with_rule, patterns))
    # The best answer so far for each pattern that has been started, the oldest first.
    latest: dict[int, Classification] = {}

    def tasks() -> Iterator[tuple[object, ...]]:
        for number, (cells, rule) in waiting:
            latest[number] = _unknown(cells, rule, None)
            yield number, cells, rule, max_generations

    with open_pool(budget, progress) as pool, suppress(OutOfTime):
        for event in pool.stream(_classify_task, tasks()):
            if event.final:
                yield latest.pop(next(iter(latest)))
            else:
                latest.update([event.value])
    for found in chain(latest.values(), (_unknown(*each, None) for _, each in waiting)):
        fate = found.fate
        yield (
            replace(found, fate=replace(fate, limit=fate.limit or "time"))
            if fate and not fate.proved
            else found
        )


def _with_rule(item: object) -> tuple[Cells, Rule]:
    cells, rule = item if isinstance(item, tuple) else (item, None)
    if isinstance(cells, Document):
        cells.require_whole()
        return cells.cells, rule or cells.rule
    return cells, rule or LIFE


def classify_here(pattern: Cells, rule: Rule, max_generations: int = DEFAULT_GENERATIONS) -> Classification:
    """Like `classify`, in this process and with no timeout: for tasks that are already in a worker."""
    *_, found = _answers(pattern, rule, max_generations)
    return found


def _require_generations(max_generations: int) -> None:
    if not 1 <= max_generations <= MAX_GENERATIONS:
        raise InputError(f"the limit on generations must be from 1 to {MAX_GENERATIONS:,}")


def _classify_task(
    number: int, cells: Cells, rule: Rule, max_generations: int
) -> Iterator[tuple[int, Classification] | Progress]:
    """A worker's task. It yields ever better answers, so that a timeout leaves the best one so far."""
    for found in _answers(cells, rule, max_generations):
        if found.period:
            yield Progress(f"measuring period {found.period:,}")
            found.to_json()  # Works out the facts here, under the deadline.
        elif found.fate:
            best = f"{found.fate.population or 0:,} cells"
            yield Progress("running the pattern", found.fate.generation, max_generations, "generations", best)
        yield number, found


def _answers(cells: Cells, rule: Rule, max_generations: int) -> Iterator[Classification]:
    quick = _quick_look(cells, rule, max_generations)
    if quick.kind is not Kind.UNKNOWN or quick.fate:
        yield quick
        return
    yield _unknown(cells, rule, None)
    from lifesearch.analysis.fate import follow

    pattern = on_grid(_as_pattern(cells), rule)
    for outcome in follow(keys_of(pattern, rule), rule, max_generations, MAX_POPULATION):
        yield _answer_from(pattern, rule, outcome)


def _quick_look(cells: Cells, rule: Rule, max_generations: int) -> Classification:
    if cells.population > MAX_POPULATION:
        return _unknown(cells, rule, "population")
    if is_too_wide(cells.box, rule):
        return _unknown(cells, rule, "size")
    return identify(_as_pattern(cells), rule, max_generations=max_generations)


def _as_pattern(cells: Cells) -> Pattern:
    return cells if isinstance(cells, Pattern) else cells.to_pattern()


def _unknown(cells: Cells, rule: Rule, limit: str | None) -> Classification:
    fate = Fate(FateKind.UNKNOWN, 0, population=cells.population, limit=limit)
    return Classification(Kind.UNKNOWN, rule, cells.population, cells.box.width, cells.box.height, fate=fate)


def _answer_from(pattern: Pattern, rule: Rule, outcome: "Outcome") -> Classification:
    from lifesearch.analysis.shapes import cycle_of

    fate, ash = outcome.fate, outcome.ash
    if not (ash and fate.population):
        found = conclude(pattern, rule, fate)
        return found if outcome.is_unstable else replace(found, kind=Kind.UNKNOWN)
    assert fate.generation is not None
    if not fate.generation and (motion := ash.joint_motion):
        if len(ash.shapes) > 1 and is_too_long(motion[0], pattern.population):
            return oversized(pattern, rule, *motion, ash.objects)
        if cycle := cycle_of(ash.at(-outcome.generation), rule, *motion):
            return conclude(pattern, rule, cycle)
    return conclude(pattern, rule, settling(pattern, fate.generation, fate.population, ash.objects))
