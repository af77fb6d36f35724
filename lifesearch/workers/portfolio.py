"""The one scheduler: it runs the methods of a plan on a pool, and passes on their events.

Nobody can tell beforehand which method will succeed, so each gets a fixed share of the effort (Levin's
universal search). Effort is estimated, not timed, so that a search on one core repeats exactly. The caller
may change the plan after any event. The portfolio also knows how far each method has got, which is what
a checkpoint stores.
"""

import math
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from dataclasses import dataclass, field
from functools import cached_property
from itertools import count
from operator import itemgetter
from typing import Any, TypeAlias

from lifesearch.core.budget import Deadline
from lifesearch.workers.method import Covered, Event, Method, Paused, Plan, Share, Turn, run_checked
from lifesearch.workers.pool import Message, Pool

AnyMethod: TypeAlias = Method[Any, Any]

# How often delays are looked at while no event comes.
_POLL_SECONDS = 0.1


@dataclass
class Tally:
    """How far a method has got. The tasks below `reached` are done, except for those in `unfinished`."""

    reached: int = 0
    covered: int = 0
    unfinished: dict[int, Turn] = field(default_factory=dict)
    order: str = ""

    @property
    def done(self) -> int:
        return self.reached - len(self.unfinished)

    def record(self, turn: Turn, outcome: Covered | Paused) -> None:
        self.unfinished |= {task: Turn(task) for task in range(self.reached, turn.task)}
        self.reached, self.order = max(self.reached, turn.task + 1), outcome.order
        if isinstance(outcome, Paused):
            self.unfinished[turn.task] = Turn(turn.task, turn.number + 1, outcome.bookmark)
        else:
            self.unfinished.pop(turn.task, None)
            self.covered += outcome.count

    def divide(self, task: int, bookmarks: list[str]) -> None:
        """The task keeps the first bookmark, and new tasks take the others."""
        number, others = self.unfinished[task].number, range(self.reached, self.reached + len(bookmarks) - 1)
        for each, bookmark in zip((task, *others), bookmarks, strict=True):
            self.unfinished[each] = Turn(each, number, bookmark)
        self.reached = others.stop


@dataclass(eq=False)
class _Entry:
    method: AnyMethod
    tally: Tally
    share: Share = field(default_factory=Share)
    running: set[int] = field(default_factory=set)
    has_begun: bool = False

    def started(self, turn: Turn) -> None:
        self.running.add(turn.task)
        vars(self).pop("upcoming", None)

    def stopped(self, turn: Turn) -> None:
        self.running.discard(turn.task)
        vars(self).pop("upcoming", None)

    @cached_property
    def upcoming(self) -> tuple[Turn, float] | None:
        """Of the tasks that are not running, the one that has had the fewest turns, with its cost.

        It is cached, since a plan may have a hundred methods and each turn changes only one.
        """
        turns = [turn for task, turn in self.tally.unfinished.items() if task not in self.running]
        fresh = next(task for task in count(self.tally.reached) if task not in self.running)
        if self.method.tasks is None or fresh < self.method.tasks:
            turns.append(Turn(fresh))
        first = min(turns, key=lambda turn: (turn.number, turn.task), default=None)
        return first and (first, self.method.cost(first))


class Portfolio:
    """If it is `ordered`, events come as if on one core, so the answer does not depend on their number.

    Its methods must then take turns, and finish each task in one. `saved` is a `state` to carry on from.
    """

    def __init__(
        self,
        pool: Pool,
        plan: Plan,
        *,
        ordered: bool = False,
        saved: Mapping[str, Any] | None = None,
        note: Callable[[str], None] = lambda line: None,
    ) -> None:
        self._pool, self._ordered, self._saved, self._note = pool, ordered, saved or {}, note
        self._began = pool.deadline.elapsed
        self._entries: dict[str, _Entry] = {}
        self._planned: dict[str, _Entry] = {}
        self.follow(plan)

    def follow(self, plan: Plan) -> None:
        """Work on these methods from now on, and stop the others."""
        self._planned = {}
        for method, share in plan:
            if share.workers and self._ordered:
                raise ValueError(f"{method.id} must take turns, since this search keeps its events in order")
            if (name := method.id) not in self._entries:
                self._entries[name] = self._resumed(method)
            self._planned[name] = self._entries[name]
            self._planned[name].share = share
        self._cancel(lambda method, turn: method.id not in self._planned and not method.should_run_out(turn))

    @property
    def methods(self) -> list[Any]:
        """Those of the plan, each in the layout in which it began."""
        return [entry.method for entry in self._planned.values()]

    def tally(self, method: AnyMethod) -> Tally:
        return self._entries[method.id].tally

    def is_finished(self, method: AnyMethod) -> bool:
        tally = self.tally(method)
        return method.tasks is not None and tally.reached >= method.tasks and not tally.unfinished

    def state(self, *, only_heuristics: bool = False) -> dict[str, Any]:
        """How far the methods of the plan have got, for a checkpoint."""
        begun = {
            name: entry
            for name, entry in self._planned.items()
            if entry.tally.reached and not (only_heuristics and entry.method.tasks)
        }
        return {
            "methods": {name: (entry.tally.reached, entry.tally.covered) for name, entry in begun.items()},
            "layouts": {name: entry.method.layout for name, entry in begun.items()},
            "unfinished": {
                name: (entry.tally.order, list(entry.tally.unfinished.values()))
                for name, entry in begun.items()
                if entry.tally.unfinished or entry.tally.order
            },
        }

    def events(self, seconds: float = 0) -> Generator[tuple[Any, Event], None, None]:
        """Each event with its method, until no task is left or, unless they are 0, `seconds` have passed.

        Raises OutOfTime at the pool's deadline. Closing this stops every task.
        """
        messages = (
            self._pool.stream(run_checked, self._turns()) if self._ordered else self._as_they_come(seconds)
        )
        try:
            with closing(messages):
                for message in messages:
                    method, turn = message.job.arguments
                    if message.final:
                        self._end_turn(self._entries[method.id], turn, message.value)
                    yield method, message.value
        finally:
            self._cancel(lambda method, turn: True)

    def next_method(self) -> Any:
        """The one whose turn is next, if any."""
        due = self._next_due()
        return due and due[0].method

    def _next_due(self) -> tuple[_Entry, Turn] | None:
        """The turn that leaves its method least ahead of its share."""
        entries = (each for each in self._planned.values() if not each.share.workers)
        waiting = [(due[1] / each.share.weight, each, due[0]) for each in entries if (due := each.upcoming)]
        return min(waiting, key=itemgetter(0))[1:] if waiting else None

    def _turns(self) -> Iterator[tuple[AnyMethod, Turn]]:
        for entry, turn in iter(self._next_due, None):
            entry.started(turn)
            yield entry.method, turn

    def _as_they_come(self, seconds: float) -> Generator[Message, None, None]:
        deadline = Deadline(seconds)
        while self._start_what_is_due() and not deadline.has_passed:
            for message in self._pool.messages(_POLL_SECONDS):
                yield message
                self._start_what_is_due()

    def _start_what_is_due(self) -> bool:
        """Whether anything is running."""
        pool, turns = self._pool, self._turns()
        beside = [entry for entry in self._planned.values() if entry.share.workers]
        taking_turns = len(pool.running) - sum(len(entry.running) for entry in beside)
        for _, arguments in zip(range(pool.slots() - taking_turns), turns, strict=False):
            pool.submit(run_checked, *arguments)
        for entry in sorted(beside, key=lambda each: each.share.delay):
            entry.has_begun |= pool.deadline.elapsed - self._began >= entry.share.delay or not pool.running
            while entry.has_begun and len(entry.running) < entry.share.workers and entry.upcoming:
                entry.started(turn := entry.upcoming[0])
                pool.start(run_checked, entry.method, turn)
        return bool(pool.running)

    def _end_turn(self, entry: _Entry, turn: Turn, outcome: Covered | Paused) -> None:
        entry.stopped(turn)
        if entry.tally.reached and entry.tally.order != outcome.order:
            self._cancel(lambda method, turn: method.id == entry.method.id)
            entry.tally = self._started_again(entry.method)
        else:
            entry.tally.record(turn, outcome)
            tally, idle = entry.tally, self._pool.jobs - len(entry.tally.unfinished)
            if isinstance(outcome, Paused) and idle > 0:
                tally.divide(turn.task, entry.method.split(tally.unfinished[turn.task], idle + 1))

    def _cancel(self, is_unwanted: Callable[[AnyMethod, Turn], bool]) -> None:
        for job in self._pool.running:
            method, turn = job.arguments
            if is_unwanted(method, turn):
                self._pool.cancel(job)
                self._entries[method.id].stopped(turn)

    def _resumed(self, method: AnyMethod) -> _Entry:
        saved, name = self._saved, method.id
        reached, covered = saved.get("methods", {}).get(name, (0, 0))
        if not reached:
            return _Entry(method, Tally())
        layout = saved["layouts"][name]
        resumed = method.with_layout(layout)
        if any(resumed.layout.get(name) != value for name, value in layout.items()):
            return _Entry(method, self._started_again(method))
        order, turns = saved.get("unfinished", {}).get(name, ("", ()))
        return _Entry(resumed, Tally(reached, covered, {each[0]: Turn(*each) for each in turns}, order))

    def _started_again(self, method: AnyMethod) -> Tally:
        self._note(
            f"the checkpoint's {method.id} took other candidates than this one does, so it starts again"
        )
        return Tally()


def work_in(state: Mapping[str, Any]) -> tuple[float, ...]:
    """How far a search has got, for a Journal whose states add `found` to a portfolio's."""
    if state.get("finished"):
        return (math.inf,)
    turns = sum(turn[1] for _, turns in state.get("unfinished", {}).values() for turn in turns)
    tasks = sum(reached + covered for reached, covered in state["methods"].values())
    return (turns + tasks + len(state["found"]),)
