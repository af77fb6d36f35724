"""What a search method is, and the events by which it reports.

A method cuts its work into numbered tasks. A task runs in a worker, for one turn or several, and yields
events as it goes. `portfolio` shares the cores among the methods.
"""

from collections.abc import Callable, Container, Generator, Iterable, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Generic, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from lifesearch.core.budget import Progress
from lifesearch.core.patch import Patch


@dataclass(frozen=True)
class Candidate:
    """A pattern that the method offers as an answer. With `misses`, it gets that many cells wrong."""

    value: Any
    misses: int = 0


@dataclass(frozen=True)
class Refuted:
    """Nothing meets the constraints.

    With a `witness`, the checker has confirmed more: that patch has no ancestor `generations` back at all.
    """

    witness: Patch | None = None
    generations: int = 1


@dataclass(frozen=True)
class Bound:
    """No answer has fewer live cells than this."""

    least: int


class Fact:
    """The base of whatever else one kind of search learns along the way."""


@dataclass(frozen=True)
class Covered:
    """The task is done, and went through so many candidates or runs.

    `order` names the order in which the worker took them, if the method's `layout` cannot say that.
    """

    count: int = 0
    order: str = ""


@dataclass(frozen=True)
class Paused:
    """The task needs another turn, which is given this bookmark."""

    bookmark: str = ""
    order: str = ""


Event: TypeAlias = Candidate | Refuted | Bound | Fact | Covered | Paused
Events: TypeAlias = Generator[Candidate | Refuted | Bound | Fact | Progress, None, Covered | Paused]
# All that decides what each task covers, as JSON can hold it.
Layout: TypeAlias = Mapping[str, Any]


class Turn(NamedTuple):
    """One spell of a task on a core. `number` counts the turns that the task has had before."""

    task: int = 0
    number: int = 0
    bookmark: str = ""


class Share(NamedTuple):
    """How much of the machine a method gets.

    Methods take turns on the cores, in proportion to their `weight`. One whose turns may never end names a
    number of `workers` instead, which run beside all else. It starts after `delay` seconds, or as soon as
    nothing else is running.
    """

    weight: float = 1.0
    workers: int = 0
    delay: float = 0.0


class Constrained(Protocol):
    @property
    def constraints(self) -> Sequence[object]: ...


class _Everything:
    def __contains__(self, _: object) -> bool:
        return True


# For a method that works on a Spacetime's clauses, or that tests what it finds against every constraint.
ANY_CONSTRAINT: Container[type] = _Everything()

Problem = TypeVar("Problem", bound=Constrained)
Situation = TypeVar("Situation")


class Method(Generic[Problem, Situation]):
    """Subclass this as a frozen dataclass, since a method is pickled for each turn."""

    name: ClassVar[str]
    # A method is never offered a problem with any other kind of constraint.
    known_constraints: ClassVar[Container[type]] = ()

    @classmethod
    def accepts(cls, problem: Constrained) -> bool:
        return all(type(each) in cls.known_constraints for each in problem.constraints)

    @classmethod
    def applies(cls, problem: Problem, situation: Situation) -> Iterable[tuple[Self, Share]]:
        """Each way in which the method should work on the problem now. It yields nothing to decline."""
        raise NotImplementedError

    def run(self, turn: Turn) -> Events:
        """The same turn must cover the same candidates each time, since a killed one is run again."""
        raise NotImplementedError

    def checker(self) -> Callable[[Any], Any]:
        """What one turn's candidates pass through, in the worker. It gives None for one that is no answer.

        Each search's base class supplies this, so that no method can forget its check.
        """
        return lambda value: value

    @property
    def id(self) -> str:
        """Tells this apart from all else in a plan and a checkpoint, other offers of its class included."""
        return self.name

    @property
    def tasks(self) -> int | None:
        """How many tasks there are before any is `split`, or None for a heuristic, which never ends."""
        return 1

    def cost(self, turn: Turn) -> float:
        """About how much the method will have spent when this turn ends, in its search's own unit."""
        return turn.task + turn.number + 1

    def split(self, turn: Turn, count: int) -> list[str]:
        """Up to `count` bookmarks that share what is left of a paused task. Each becomes a task.

        It is asked while the method has fewer tasks than cores. Only a method that starts with one may split.
        """
        return [turn.bookmark]

    def should_run_out(self, turn: Turn) -> bool:
        """Whether a turn that is no longer needed should run out, which spares loading its kernels again."""
        return False

    @property
    def layout(self) -> Layout:
        """A checkpoint counts finished tasks, so it stores this beside the count."""
        return {}

    def with_layout(self, layout: Layout) -> Self:
        """The same method, with tasks of the size that a checkpoint counted."""
        return self


def run_checked(method: Method[Any, Any], turn: Turn) -> Events:
    check = method.checker()
    with closing(method.run(turn)) as events:
        while True:
            try:
                event = next(events)
            except StopIteration as end:
                outcome: Covered | Paused = end.value
                return outcome
            if not isinstance(event, Candidate):
                yield event
            elif (value := check(event.value)) is not None:
                yield replace(event, value=value)


Plan: TypeAlias = list[tuple[Any, Share]]


def plan_for(
    methods: Iterable[type[Method[Problem, Situation]]], problem: Problem, situation: Situation
) -> Plan:
    """What each of the methods offers to do. One that does not know all the constraints is not asked."""
    return [offer for each in methods if each.accepts(problem) for offer in each.applies(problem, situation)]
