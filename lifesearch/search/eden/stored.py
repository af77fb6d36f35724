"""Orphans and sweeps as a checkpoint holds them."""

from collections.abc import Iterator, Mapping
from typing import Any, TypeAlias

import numpy as np

from lifesearch.check.refutations import has_no_ancestor
from lifesearch.core.errors import CheckError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.search.eden.descent import descent
from lifesearch.search.eden.method import OrphanMethod
from lifesearch.workers.method import Layout, Plan
from lifesearch.workers.pool import Pool

# The x and y of a patch, and its rows as words of 0, 1 and ?.
Row: TypeAlias = tuple[int, int, str]

_STATES = "01?"
_RESTORED_A_TASK = 16


def row_of(orphan: Patch) -> Row:
    words = ("".join(_STATES[state] for state in row) for row in orphan.states.tolist())
    return orphan.box.x, orphan.box.y, " ".join(words)


def as_option(generations: int) -> int | None:
    """One generation counts as unset, so that checkpoints from before the option still match."""
    return None if generations == 1 else generations


def restored(rows: list[Row], rule: Rule, pool: Pool, generations: int, steps: int = 0) -> Iterator[Patch]:
    """The checkpoint's patches, each once it has been proved again for what it becomes in so many `steps`."""
    return pool.in_batches(
        _proved_again, rows, _RESTORED_A_TASK if generations == 1 else 1, rule, generations, steps
    )


def _proved_again(rows: list[Row], rule: Rule, generations: int, steps: int) -> Iterator[Patch]:
    for x, y, words in rows:
        states = [[-1 if each == "?" else int(each) for each in word] for word in words.split()]
        patch = Patch(np.array(states), x, y)
        if not has_no_ancestor(descent(patch, rule, steps)[-1], rule, generations):
            raise CheckError("the checkpoint lists an orphan that has a father; remove it to start afresh")
        yield patch


def with_layouts(state: Mapping[str, Any], plan: Plan) -> Mapping[str, Any]:
    """Version 1 stored no layouts, so its states are given the ones that it used."""
    if not state or "layouts" in state:
        return state
    return {**state, "layouts": {method.id: _layout_in_version_1(method) for method, _ in plan}}


def _layout_in_version_1(method: OrphanMethod) -> Layout:
    problem = method.problem
    area, grid = problem.box.area, problem.rule.topology
    if method.name == "join":
        return {"start_bits": min(area - 3 * min(problem.width, problem.height), 7)}
    if method.name != "funnel":
        return {}
    turns_about_a_cell = problem.width % 2 and problem.symmetry in (Symmetry.C4, Symmetry.D8)
    block_bits = 10 if area > 200 or not grid.is_plane else 12 if turns_about_a_cell else 18
    slack = (grid.width - problem.width, grid.height - problem.height) if grid.has_walls else (0, 0)
    return {
        "block_bits": min(problem.bits, block_bits),
        "blocks": 16 if problem.bits >= 43 and area <= 100 else 1,
        "places": [[max(each, 0) // 2 for each in slack]],
    }
