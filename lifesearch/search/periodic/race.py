"""A plan's attempts, turn by turn on the cores."""

from collections.abc import Iterator

from lifesearch.core.budget import Progress
from lifesearch.search.periodic.goal import Goal
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.plan import LONGEST_TURN, Attempt, Lane, in_words, plan
from lifesearch.workers.pool import Pool


class Race:
    """Iterate for the answers, each once. If that ends with `complete` false, every box is past a limit."""

    def __init__(self, goal: Goal, pool: Pool, seed: int, *, wants_all: bool = False, best: str = "") -> None:
        self._pool, self._best = pool, best
        self._lanes = [] if goal.is_too_fast else plan(goal, pool.jobs, seed, wants_all)
        self._seen: set[str] = set()
        self.complete = goal.is_too_fast

    @property
    def covered(self) -> list[Goal]:
        """The largest box of each symmetry and shape whose answers have all been given."""
        return [lane.last_covered for lane in self._lanes if lane.last_covered and lane.breadth > 1]

    def __iter__(self) -> Iterator[Found]:
        pool = self._pool
        while not self.complete and self._fill_cores():
            job, value, final = next(pool.messages())
            lane, attempt = job.label
            if lane not in self._lanes:
                continue
            if not final:
                if value.id not in self._seen:
                    self._seen.add(value.id)
                    yield value
            elif value is None:
                lane.finish(attempt)
                self.complete = lane.decisive and not lane.boxes
            else:
                attempt.pause(value)

    def _fill_cores(self) -> bool:
        """Whether anything is running."""
        pool = self._pool
        due: dict[Attempt, tuple[float, Lane]] = {
            attempt: (time, lane) for lane in self._lanes for time, attempt in lane.attempts()
        }
        for job in pool.running:
            attempt = job.label[1]
            # A short turn that is of no more use runs out, since a new worker must load the kernel again.
            if not due.pop(attempt, None) and attempt.turn.effort > LONGEST_TURN:
                pool.cancel(job)
        for attempt in sorted(due, key=lambda each: due[each][0])[: pool.jobs - len(pool.running)]:
            pool.start(attempt.method, attempt.turn, label=(due[attempt][1], attempt))
            found = f"{len(self._seen):,} found" if self._seen else ""
            pool.report(Progress(in_words(attempt), best=self._best or found))
        return bool(pool.running)
