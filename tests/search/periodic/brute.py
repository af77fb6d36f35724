"""Every answer to a small problem, by stepping every pattern in its box."""

from functools import cache

import numpy as np

from lifesearch.analysis.identify import identify
from lifesearch.analysis.identity import pattern_id, thinnest_phases
from lifesearch.core.pattern import Pattern
from tests import oracle


def id_of(pattern, problem):
    return pattern_id(thinnest_phases(pattern, problem.rule, problem.period), problem.rule)


def brute_force(problem):
    """The ids of the answers."""
    return {
        id_of(Pattern.from_grid(each[0]), problem) for each in cycles(problem) if is_object(each, problem)
    }


def cycles(problem):
    return _cycles(problem.rule, problem.size, problem.period, problem.shift)


def is_object(history, problem):
    cells = history.sum(axis=(1, 2)).min()
    if not all(np.array_equal(each.image(history[0]), history[0]) for each in problem.symmetry.transforms):
        return False
    if not (problem.population or cells) == cells <= (problem.max_population or cells):
        return False
    found = identify(Pattern.from_grid(history[0]), problem.rule)
    return (found.kind, found.period) == (problem.kind, problem.period) and found.is_one_object


def is_answer(pattern, problem):
    """Whether it stays in the box, and first repeats after the period, moved by the shift."""
    cells, shape = set(pattern), problem.rule.topology
    history = [oracle.step(cells, problem.rule, n) for n in range(problem.period + 1)]
    width, height = problem.size or (np.inf, np.inf)
    inside = all(0 <= x < width and 0 <= y < height for each in history for x, y in each)
    moved = set(Pattern(shape.confine(pattern.cells + problem.shift)))
    return inside and history[-1] == moved and cells not in history[1:-1]


@cache
def _cycles(rule, size, period, shift):
    (width, height), shape = size, rule.topology
    bits = np.arange(1, 2 ** (width * height), dtype=np.int32)[:, None] >> np.arange(
        width * height, dtype=np.int32
    )
    history = (bits & 1).astype(np.int16).reshape(-1, 1, height, width)
    # The whole of a bounded side, or the box and a ring for what may leave it.
    pad = [
        (0, bound - side) if bound else (1, 1)
        for bound, side in ((shape.height, height), (shape.width, width))
    ]
    box = np.s_[:, pad[0][0] : pad[0][0] + height, pad[1][0] : pad[1][0] + width]
    for _ in range(period):
        after = _step(np.pad(history[:, -1], [(0, 0), *pad]), rule)
        stays = after.sum(axis=(1, 2)) == after[box].sum(axis=(1, 2))
        history = np.concatenate([history, after[box][:, None]], axis=1)[stays]
    first, last = (np.pad(history[:, at], [(0, 0), *pad]) for at in (0, -1))
    return history[(np.roll(first, shift[::-1], axis=(1, 2)) == last).all(axis=(1, 2))]


def _step(grids, rule):
    _, height, width = grids.shape
    around = np.pad(grids, [(0, 0), (1, 1), (1, 1)], "wrap" if rule.topology.wraps else "constant")
    index = sum(
        around[:, 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width] << 8 - bit
        for bit, (dx, dy) in enumerate(oracle.AROUND)
    )
    return rule.lookup[index].astype(np.int16)
