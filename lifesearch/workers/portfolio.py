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
from itertools import count
from typing import Any, TypeAlias

from lifesearch.core.budget import Deadline
from lifesearch.workers.method import Covered, Event, Events, Method, Paused, Plan, Share, Turn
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


@dataclass(eq=False)
class _Entry:
    method: AnyMethod
    tally: Tally
    share: Share = field(default_factory=Share)
    running: set[int] = field(default_factory=set)
    has_begun: bool = False

    def next_turn(self) -> Turn | None:
        """Of the tasks that are not running, the one that has had the fewest turns."""
        turns = [turn for task, turn in self.tally.unfinished.items() if task not in self.running]
        fresh = next(task for task in count(self.tally.reached) if task not in self.running)
        if self.method.tasks is None or fresh < self.method.tasks:
            turns.append(Turn(fresh))
        return min(turns, key=lambda turn: (turn.number, turn.task), default=None)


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
            if (key := method.key) not in self._entries:
                self._entries[key] = self._resumed(method)
            self._planned[key] = self._entries[key]
            self._planned[key].share = share
        self._cancel(lambda method, turn: method.key not in self._planned and not method.is_brief(turn))

    @property
    def methods(self) -> list[Any]:
        """Those of the plan, each in the layout in which it began."""
        return [entry.method for entry in self._planned.values()]

    def tally(self, method: AnyMethod) -> Tally:
        return self._entries[method.key].tally

    def is_finished(self, method: AnyMethod) -> bool:
        return self.tally(method).done == method.tasks

    def state(self, *, only_heuristics: bool = False) -> dict[str, Any]:
        """How far the methods of the plan have got, for a checkpoint."""
        begun = {
            key: entry
            for key, entry in self._planned.items()
            if entry.tally.reached and not (only_heuristics and entry.method.tasks)
        }
        return {
            "methods": {key: (entry.tally.reached, entry.tally.covered) for key, entry in begun.items()},
            "layouts": {key: entry.method.layout for key, entry in begun.items()},
            "unfinished": {
                key: (entry.tally.order, list(entry.tally.unfinished.values()))
                for key, entry in begun.items()
                if entry.tally.unfinished or entry.tally.order
            },
        }

    def events(self, seconds: float = 0) -> Generator[tuple[Any, Event], None, None]:
        """Each event with its method, until no task is left or, unless they are 0, `seconds` have passed.

        Raises OutOfTime at the pool's deadline. Closing this stops every task.
        """
        messages = self._pool.stream(_run, self._turns()) if self._ordered else self._as_they_come(seconds)
        try:
            with closing(messages):
                for message in messages:
                    method, turn = message.job.arguments
                    if message.final:
                        self._end_turn(self._entries[method.key], turn, message.value)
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
        waiting = [(entry, turn) for entry in entries if (turn := entry.next_turn())]
        return min(waiting, key=lambda due: due[0].method.cost(due[1]) / due[0].share.weight, default=None)

    def _turns(self) -> Iterator[tuple[AnyMethod, Turn]]:
        for entry, turn in iter(self._next_due, None):
            entry.running.add(turn.task)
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
            pool.submit(_run, *arguments)
        for entry in sorted(beside, key=lambda each: each.share.delay):
            entry.has_begun |= pool.deadline.elapsed - self._began >= entry.share.delay or not pool.running
            while entry.has_begun and len(entry.running) < entry.share.workers:
                if not (turn := entry.next_turn()):
                    break
                entry.running.add(turn.task)
                pool.start(_run, entry.method, turn)
        return bool(pool.running)

    def _end_turn(self, entry: _Entry, turn: Turn, outcome: Covered | Paused) -> None:
        entry.running.discard(turn.task)
        if entry.tally.reached and entry.tally.order != outcome.order:
            self._cancel(lambda method, turn: method.key == entry.method.key)
            entry.tally = self._started_again(entry.method)
        else:
            entry.tally.record(turn, outcome)

    def _cancel(self, is_unwanted: Callable[[AnyMethod, Turn], bool]) -> None:
        for job in self._pool.running:
            method, turn = job.arguments
            if is_unwanted(method, turn):
                self._pool.cancel(job)
                self._entries[method.key].running.discard(turn.task)

    def _resumed(self, method: AnyMethod) -> _Entry:
        saved, key = self._saved, method.key
        reached, covered = saved.get("methods", {}).get(key, (0, 0))
        if not reached:
            return _Entry(method, Tally())
        layout = saved["layouts"][key]
        resumed = method.laid_out(layout)
        if any(resumed.layout.get(name) != value for name, value in layout.items()):
            return _Entry(method, self._started_again(method))
        order, turns = saved.get("unfinished", {}).get(key, ("", ()))
        return _Entry(resumed, Tally(reached, covered, {each[0]: Turn(*each) for each in turns}, order))

    def _started_again(self, method: AnyMethod) -> Tally:
        self._note(
            f"the checkpoint's {method.key} took other candidates than this one does, so it starts again"
        )
        return Tally()


def work_in(state: Mapping[str, Any]) -> float:
    """A number that grows as a search goes on, for a Journal whose states add `found` to a portfolio's."""
    if state.get("finished"):
        return math.inf
    turns = sum(turn[1] for _, turns in state.get("unfinished", {}).values() for turn in turns)
    tasks = sum(reached + covered for reached, covered in state["methods"].values())
    return int(turns + tasks + len(state["found"]))


def _run(method: AnyMethod, turn: Turn) -> Events:
    return method.run(turn)
