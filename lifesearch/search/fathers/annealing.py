"""Guess natural-looking ancestors by simulated annealing.

A solver's fathers look like noise, and noise has few fathers of its own. So the energy has two parts: a fault
for each cell that breaks the rule, and the oddness of each 3x3 window, learned on the spot from what random
soups of this rule become. A fault that persists grows dearer until it is mended or moves. All generations
anneal together, so a hard spot in the oldest reshapes the younger ones. The cost is linear in the area.
The faults that are left are local, so `polish` anneals only the windows around them, again and again.
"""

import time
from dataclasses import dataclass
from functools import cache

import numpy as np

from lifesearch.core.arrays import Floats, Ints
from lifesearch.core.rule import OFFSETS, WEIGHTS, Rule
from lifesearch.jit.kernels import Kernels
from lifesearch.search.fathers.puzzle import OPEN, Puzzle

_KERNELS = Kernels("lifesearch.search.fathers.annealing_kernel")
_BITS = 512 >> np.arange(10)
# Metropolis at temperature 1: a flip is taken if its cost is under one of these, drawn at random.
_THRESHOLDS = -np.log((np.arange(4096, dtype=np.float32) + 0.5) / 4096)
# Each round of sweeps, a fault's price rises by `rise`. Now and then it falls back by this share.
_DECAY = 0.001
# The least price of a fault at the start and at the end, and the first price of one in a later generation.
_FLOORS, _SETTLED = (2.0, 4.0), 5.0
_REACH = 3
_SOUP_AGE = 6
# The temperature, in faults, at which `polish` takes a worse window.
_WARMTH = 0.4


@dataclass(frozen=True, kw_only=True)
class Recipe:
    sweeps: int
    rise: float = 0.006
    # The price of oddness in the oldest generation, and in those between.
    oldest: float = 1.0
    between: float = 0.5


def anneal(
    puzzle: Puzzle, values: Ints, recipe: Recipe, random: np.random.Generator, places: Ints | None = None
) -> int:
    """Change the values at these places, or all near the action. Return the faults left in their ties."""
    places = _movable(puzzle, values) if places is None else places
    touched = puzzle.ties_at(places)
    ties = puzzle.ties[touched]
    ties_of = np.where(puzzle.ties_of[places] < 0, -1, np.searchsorted(touched, puzzle.ties_of[places]))
    faults, steps = _steps(puzzle.rule.table)
    states = (values[ties] @ _BITS).astype(np.uint16)
    in_oldest = ties[:, 9:] >= (puzzle.generations - 1) * puzzle.area
    weights = np.where(in_oldest, (_FLOORS[0], recipe.oldest), (_SETTLED, recipe.between))
    costs = np.bincount(ties.ravel(), np.einsum("tw,twk->tk", weights, steps[states]).ravel(), len(values))
    left: int = _KERNELS.wander(
        values.copy(),
        values,
        places.astype(np.uint32),
        ties.view(np.uint32),
        ties_of.astype(np.int32),
        states,
        faults,
        steps,
        weights.astype(np.float32),
        costs.astype(np.float32),
        _THRESHOLDS,
        np.linspace(*_FLOORS, max(recipe.sweeps // 10, 1)),
        recipe.rise,
        _DECAY,
        int(random.integers(2**63)),
    )
    return left


def polish(puzzle: Puzzle, values: Ints, patience: int, random: np.random.Generator, until: float) -> int:
    """Anneal around faults until `patience` tries, and a few per fault, gain nothing. Count the rest."""
    current, broken = values.copy(), puzzle.broken(values)
    fewest, idle = int(broken.sum()), 0
    while fewest and idle < patience + 5 * fewest and time.monotonic() < until:
        tie = random.choice(np.flatnonzero(broken))
        places = puzzle.window_at_fault(tie, int(random.integers(3, 6)))
        ties, before = puzzle.ties_at(places), current[places]
        recipe = Recipe(
            sweeps=int(random.choice((1000, 3000, 6000))),
            rise=random.choice((0.03, 0.1)),
            oldest=random.choice((0.3, 0.6, 1.0)),
            between=random.choice((0.2, 0.5)),
        )
        if anneal(puzzle, current, recipe, random, places) <= broken[ties].sum() + random.exponential(
            _WARMTH
        ):
            broken[ties] = puzzle.broken(current, ties)
        else:
            current[places] = before
        idle += 1
        if broken.sum() < fewest:
            values[:], fewest, idle = current, int(broken.sum()), 0
    return fewest


def _movable(puzzle: Puzzle, values: Ints) -> Ints:
    """Open places near the action. The empty space beyond is left empty, and costs nothing."""
    near = puzzle.split(values).any(axis=0)
    for _ in range(_REACH):
        near = np.append(near, False)[puzzle.canvas.neighbours].any(axis=1)
    return np.flatnonzero(near & (puzzle.layers == OPEN))


@cache
def _steps(table: bytes) -> tuple[Ints, Floats]:
    """For each state of a tie: whether it is a fault, and what each flip adds to that and to its oddness."""
    every = np.arange(1024)
    faults = (Rule(table).lookup[every >> 1] != every & 1).astype(np.uint8)
    oddness = _oddness(table)[every >> 1]
    energies = np.array([faults, oddness], np.float32)
    return faults, (energies[:, every[:, None] ^ _BITS] - energies[:, :, None]).transpose(1, 0, 2).copy()


def _oddness(table: bytes) -> Floats:
    """Minus the log of each window's share in aged soups, less what it shares with overlapping windows.

    That is Kikuchi's approximation: summed over a pattern, it estimates minus the log of its likelihood.
    """
    lookup = Rule(table).lookup
    soup = (np.random.default_rng(0).random((256, 256)) < 0.35).astype(np.int16)
    for _ in range(_SOUP_AGE + 1):
        windows = sum(
            np.roll(soup, (-dy, -dx), (0, 1)) * weight
            for (dx, dy), weight in zip(OFFSETS, WEIGHTS, strict=True)
        )
        soup = lookup[windows].astype(np.int16)
    seen = (np.bincount(np.ravel(windows), minlength=512) + 1.0).reshape((2,) * 9)
    top, bottom, left, right = (0, 1, 2), (6, 7, 8), (0, 3, 6), (2, 5, 8)
    oddness: Floats = -np.log(seen)
    for side in (top, bottom, left, right):
        oddness += np.log(seen.sum(side, keepdims=True)) / 2
    for sides in (top + left, top + right, bottom + left, bottom + right):
        oddness -= np.log(seen.sum(tuple(set(sides)), keepdims=True)) / 4
    return oddness.ravel()
