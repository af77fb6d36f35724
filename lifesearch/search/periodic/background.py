"""Judging an answer on a background. It is shown and stored on a torus, where it runs as on the plane."""

from collections.abc import Sequence

import numpy as np

from lifesearch.analysis.identify import identify
from lifesearch.check.patterns import require_periodic, require_steps
from lifesearch.core.box import Box
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.core.topology import Topology
from lifesearch.sat.constraints.background import Background
from lifesearch.sat.sites import cells_of
from lifesearch.search.periodic.judge import Found, Judge, is_inside

# With this much background round the box, no cell of the torus is next to two sides of the box.
_MARGIN = 2


class BackgroundJudge(Judge):
    """The generations that it is given hold the cells that differ from the background."""

    def answer(self, history: Sequence[Pattern]) -> Found | None:
        problem, background = self.problem, self.problem.background
        assert background is not None and problem.size is not None
        others = [each for each in problem.constraints if each is not background]
        if not (is_inside(history, problem.size) and self._allows(history, others)):
            return None
        margin = _MARGIN + max(map(abs, problem.shift))
        rule = Rule(problem.rule.table, _torus(problem.box.grown(margin), background))
        whole = Box(0, 0, rule.topology.width, rule.topology.height)
        cells = cells_of(whole).reshape(whole.height, whole.width, 2) - margin
        shown = [
            Pattern.from_grid(background.at(generation, cells) ^ each.shifted(margin, margin).grid(whole))
            for generation, each in enumerate(history)
        ]
        require_steps(shown, rule, [each.shifted(margin, margin) for each in problem.exempt_cells])
        phases = shown[: problem.period] if problem.wants_object else shown[:1]
        if problem.wants_object:
            require_periodic(shown[0], rule, len(phases), problem.shift)
        if not (new_id := self._new_id(phases, rule)):
            return None
        populations = [each.population for each in history[: problem.counted_phases]]
        pattern = shown[0 if problem.limits else int(np.argmin(populations))]
        return Found(
            new_id, pattern, identify(pattern, rule), tuple(history), min(populations), tuple(shown[1:])
        )


def _torus(room: Box, background: Background) -> Topology:
    """Whole tiles. A square tile gets a square torus, so that an answer and its turned image have one id."""
    width, height = background.size
    across, down = -(-room.width // width), -(-room.height // height)
    if width == height:
        across = down = max(across, down)
    return Topology(across * width, down * height, wraps=True)
