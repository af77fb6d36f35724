"""The search of one strip, as a method."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Self

from lifesearch.search import tuning
from lifesearch.search.periodic.backtrack import BACKTRACKED_CONSTRAINTS
from lifesearch.search.periodic.islands import islands_of
from lifesearch.search.periodic.method import PeriodicMethod, PeriodicSituation, effort_of_turns
from lifesearch.search.periodic.problem import PeriodicProblem
from lifesearch.search.periodic.rows.fringe import Fringe
from lifesearch.search.periodic.rows.partial import Partial
from lifesearch.search.periodic.rows.series import met_ships, open_strips
from lifesearch.search.periodic.rows.strip import Strip
from lifesearch.search.periodic.rows.walker import walker_for
from lifesearch.workers.method import Candidate, Covered, Events, Layout, Paused, Share, Turn

# The turns that a strip has on one core. Most strips end in them.
_TURNS_ALONE = 3


@dataclass(frozen=True)
class Rows(PeriodicMethod):
    """A bookmark is a whole fringe. The judge sees to every constraint but the motion."""

    strip: Strip
    seed: int = 0
    jobs: int = 1
    name, doing = "rows", "building rows at"
    known_constraints = BACKTRACKED_CONSTRAINTS
    is_complete = True

    @classmethod
    def applies(cls, problem: PeriodicProblem, situation: PeriodicSituation) -> Iterator[tuple[Self, Share]]:
        for strip, weight in open_strips(problem, situation.covered):
            yield cls(problem, strip.label, strip, situation.seed, situation.jobs), Share(weight)

    @property
    def layout(self) -> Layout:
        return {"fringe": 1}

    def label_when_done(self, count: int) -> str:
        return met_ships(self.strip) if count else self.label

    def cost(self, turn: Turn) -> float:
        return self._spent(turn.number + 1) * (self.jobs if turn.number >= _TURNS_ALONE else 1)

    def should_run_out(self, turn: Turn) -> bool:
        return True

    def split(self, turn: Turn, count: int) -> list[str]:
        if turn.number < _TURNS_ALONE:
            return [turn.bookmark]
        return [each.bookmark for each in Fringe.at(turn.bookmark).parts(count)]

    def run(self, turn: Turn) -> Events:
        strip, walker = self.strip, walker_for(self.strip)
        fringe = Fringe.at(turn.bookmark) if turn.bookmark else Fringe.root(self.seed)
        work = (self._spent(turn.number + 1) - self._spent(turn.number)) * tuning.ROW_WORK_AN_EFFORT
        for left, rows in walker.walk(fringe.among(self.jobs), work):
            fringe = left
            if rows:
                history = strip.history(rows)
                parts = islands_of(history, strip.rule.topology)
                yield from map(
                    Candidate, parts if len(parts) > 1 and not self.problem.several else history[:1]
                )
        if rows := walker.longest:
            yield Partial(strip, tuple(rows))
        return Paused(fringe.bookmark) if len(fringe.nodes) else Covered(fringe.ships)

    def _spent(self, turns: int) -> int:
        return effort_of_turns(tuning.FIRST_TURN + 2 ** min(3 * self.strip.bits // 2 + 4, 20), turns)
