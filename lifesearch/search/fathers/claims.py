"""A search's verdict as a claim that a proof can back, and its formula for an outside solver."""

from pathlib import Path

import numpy as np

from lifesearch.check.claims import Claim, NoAncestor, NoneWithin
from lifesearch.core.arrays import Ints
from lifesearch.core.box import Box
from lifesearch.core.patch import DEAD, DONT_CARE, Patch
from lifesearch.core.rule import Rule
from lifesearch.search.fathers.question import Question
from lifesearch.search.fathers.result import Ancestry
from lifesearch.search.fathers.solving import encode


def claim_of(question: Question, ancestry: Ancestry, max_population: int | None) -> Claim | None:
    """What the search showed not to exist, if anything. `question` has the margin that it used."""
    rule, generations = question.rule, question.generations
    if ancestry.witness:
        generations = 1 if ancestry.has_father is False else generations
        if rule.topology.is_plane:
            return NoAncestor(ancestry.witness, rule, generations)
        return NoneWithin(_wall_to_wall(ancestry.witness, rule, DONT_CARE), rule, generations)
    if not ancestry.patterns or ancestry.distance:
        # A lower bound means that it was the population that left nothing.
        max_population = None if ancestry.lower_bound is None else max_population
    elif ancestry.optimal and ancestry.lower_bound:
        max_population = ancestry.lower_bound - 1
    else:
        return None
    target, grid = question.target, rule.topology
    alone = not isinstance(target, Patch)
    patch = target if isinstance(target, Patch) else Patch.from_pattern(target, question.box)
    patch = _wall_to_wall(patch, rule, DEAD if alone else DONT_CARE)
    region = question.region or (Box(0, 0, grid.width, grid.height) if alone else None)
    relative = region and (region.x - patch.box.x, region.y - patch.box.y, region.width, region.height)
    return NoneWithin(patch, rule, generations, relative, alone, max_population)


def write_dimacs(question: Question, max_population: int | None, path: Path) -> tuple[int, int]:
    """A task: write the question's formula, and return its numbers of variables and clauses."""
    puzzle = question.puzzle()
    formula, literals = encode(puzzle, max_population)
    backs, sites = np.nonzero(puzzle.split(puzzle.is_open))
    table: Ints = np.column_stack([literals[puzzle.is_open], backs, puzzle.canvas.cells[sites]])
    with path.open("w", encoding="ascii") as file:
        file.write(f"c lifesearch father in {question.rule}. Variable 1 is true.\n")
        file.write("c Below: cell, variable, generations back, x, y. Others are dead or of no concern.\n")
        file.writelines(f"c cell {' '.join(map(str, row))}\n" for row in table.tolist())
        formula.write_dimacs(file)
    return formula.variables, len(formula)


def _wall_to_wall(patch: Patch, rule: Rule, filling: int) -> Patch:
    """So that the patch's top left can be taken for the grid's."""
    grid, (x, y, width, height) = rule.topology, patch.box
    if grid.wraps:
        return patch
    rows = (y, grid.height - y - height) if grid.height else (0, 0)
    columns = (x, grid.width - x - width) if grid.width else (0, 0)
    return Patch(np.pad(patch.states, (rows, columns), constant_values=filling), x - columns[0], y - rows[0])
