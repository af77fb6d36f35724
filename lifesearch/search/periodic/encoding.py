"""A boxed goal as clauses."""

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.symmetry import Symmetry
from lifesearch.formats.lls import FREE, ON, Template
from lifesearch.sat.cardinality import Totalizer
from lifesearch.sat.formula import FALSE, TRUE, Formula
from lifesearch.search.periodic.goal import Goal, shorter_cycles
from lifesearch.search.periodic.spacetime import Spacetime


def encode(goal: Goal, seed: int = 0) -> tuple[Formula, Spacetime]:
    """Every answer is a model. So is a loose combination, which only the classifier can tell."""
    formula = Formula()
    space = Spacetime(goal, formula, seed)
    formula.obey(space.neighbourhoods(), goal.rule)
    formula.add(np.unique(space.literals[0] if goal.wants_object else space.literals))
    if goal.template:
        _follow(goal.template, formula, space)
    _require_exact_period(formula, space)
    _limit_population(formula, space)
    return formula, space


def _follow(template: Template, formula: Formula, space: Spacetime) -> None:
    given = template.cells != FREE
    names = np.concatenate([[FALSE, TRUE], formula.fresh(max(int(np.abs(template.cells).max()) - ON, 0))])
    wanted = names[np.abs(template.cells[given])] * np.sign(template.cells[given])
    cells = space.literals[: len(template.cells)][given]
    formula.add_all(np.column_stack([cells, -wanted]))
    formula.add_all(np.column_stack([-cells, wanted]))


def _require_exact_period(formula: Formula, space: Spacetime) -> None:
    cycles = shorter_cycles(space.goal)
    if len(cycles) < 2 or space.goal.moves:
        for cycle in cycles:
            formula.add(_differences(formula, space.compared(cycle)))
        return
    # One cell must have the whole period, or a period-2 beside a period-3 would pass for period 6.
    histories = space.histories()
    witnesses = formula.fresh(len(histories))
    for cycle in cycles:
        pairs = np.stack([histories[:, : -cycle.delay], histories[:, cycle.delay :]], axis=-1)
        differences = _differences(formula, pairs.reshape(-1, 2)).reshape(len(histories), -1)
        formula.add_all(np.column_stack([-witnesses, differences]))
    formula.add(witnesses)


def _differences(formula: Formula, pairs: Ints) -> Ints:
    """For each pair of literals, one that holds only if they differ."""
    differs = formula.fresh(len(pairs))
    formula.add_all(np.column_stack([-differs, pairs]))
    formula.add_all(np.column_stack([-differs, -pairs]))
    return differs


def _limit_population(formula: Formula, space: Spacetime) -> None:
    goal, most = space.goal, space.goal.most_cells
    if most is None:
        return
    counts = [Totalizer(formula, phase.ravel(), most + 1) for phase in space.counted_phases()]
    formula.add([-count.at_least(most + 1) for count in counts])
    if goal.population:
        for count in counts:
            formula.add([count.at_least(goal.population)])


def is_anchored(goal: Goal) -> bool:
    return goal.is_free_to_move and goal.symmetry is Symmetry.C1 and not goal.glide and not goal.rim


def anchor(formula: Formula, space: Spacetime) -> None:
    """Of all the places where an object fits, keep the one against the top and the left of the box."""
    formula.add(np.unique(space.literals[:, 0]))
    formula.add(np.unique(space.literals[:, :, 0]))
