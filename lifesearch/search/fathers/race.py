"""Settle whether a target has an ancestor, by racing the methods that find against those that refute."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from operator import itemgetter

from lifesearch.check.refutations import Cases, Settled
from lifesearch.core.budget import Progress
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.sat.solver import Answer
from lifesearch.search.fathers.echo import echo
from lifesearch.search.fathers.nearest import approach
from lifesearch.search.fathers.question import Question
from lifesearch.search.fathers.refuting import MOST_SHARES, Refutation, confirmed, refute
from lifesearch.search.fathers.solving import solve
from lifesearch.search.fathers.stepping import guess
from lifesearch.workers.pool import Job, Message, Pool

_POLL_SECONDS = 0.1
# How long the method that suits a target has the cores to itself.
_SHORT_START, _LONG_START = 1.0, 6.0


@dataclass
class Findings:
    """What is known so far. It outlives a timeout."""

    status: Status = Status.UNKNOWN
    ancestor: Pattern | None = None
    witness: Patch | None = None
    has_father: bool | None = None
    nearest: tuple[Pattern, int] | None = None


class Race:
    def __init__(self, pool: Pool, question: Question, seed: int, findings: Findings, nearest: bool) -> None:
        self._pool, self._question, self._seed, self._findings = pool, question, seed, findings
        self._nearest = nearest
        self._attempts = count()
        self._deepest = 0
        self._first_guess: Job | None = None
        self._settled = self._refuter_gave_up = self._bounds_are_empty = False
        # Each method that has not started, and the seconds after which it does.
        self._waiting: dict[Callable[[], None], float]
        if question.generations == 1:
            self._waiting = {
                self._start_solving: 0,
                self._start_guessing: _SHORT_START if question.is_small else 0,
                self._start_refuting: _SHORT_START if question.is_small else _LONG_START,
            }
        else:
            self._waiting = {
                self._start_solving: 0 if question.is_cramped else _LONG_START,
                self._start_guessing: _SHORT_START if question.is_cramped else 0,
                self._start_probing: _SHORT_START if question.is_cramped else 0,
                self._start_refuting: _LONG_START,
            }
        if nearest:
            self._waiting[self._start_approaching] = 2 * _SHORT_START

    def run(self) -> None:
        """Fill in the findings. Raises OutOfTime."""
        pool = self._pool
        self._report()
        self._found(pool.call(echo, self._question))
        began = pool.elapsed
        while not self._settled and (pool.running or self._waiting):
            for start, delay in sorted(self._waiting.items(), key=itemgetter(1)):
                if pool.elapsed - began >= delay or not pool.running:
                    self._launch(start)
            for event in pool.messages(_POLL_SECONDS):
                event.job.label(event)
                if self._settled:
                    break
        self._settled = True
        self._wind_down()

    def _wind_down(self) -> None:
        pool, kept = self._pool, []
        if self._findings.status is not Status.FOUND and self._nearest:
            self._launch(self._start_approaching)
            kept = self._jobs_of(self._on_approach)
        elif self._findings.status is Status.FOUND and self._question.generations == 1:
            # The first guess is brief, and leaves a worker with the kernel loaded for the thinning.
            kept = [job for job in pool.running if job is self._first_guess and not self._question.is_small]
        pool.cancel(*(job for job in pool.running if job not in kept))
        for event in pool.messages():
            event.job.label(event)

    def _launch(self, start: Callable[[], None]) -> None:
        if self._waiting.pop(start, None) is not None:
            start()

    def _jobs_of(self, handler: Callable[[Message], None]) -> list[Job]:
        return [job for job in self._pool.running if job.label == handler]

    def _start_solving(self) -> None:
        self._pool.start(solve, self._question, label=self._on_solve)

    def _start_refuting(self) -> None:
        self._pool.start(refute, self._question, True, label=self._on_refute)

    def _start_probing(self) -> None:
        self._pool.start(refute, self._question, False, label=self._on_probe)

    def _start_approaching(self) -> None:
        self._pool.start(approach, self._question, self._seed, next(self._attempts), label=self._on_approach)

    def _start_guessing(self) -> None:
        self._first_guess = self._guess()
        for _ in range(self._pool.jobs - 2):
            self._guess()

    def _guess(self) -> Job:
        question = replace(self._question, margin=None) if self._bounds_are_empty else self._question
        return self._pool.start(guess, question, self._seed, next(self._attempts), label=self._on_guess)

    def _on_guess(self, event: Message) -> None:
        if not event.final:
            self._deepest = max(self._deepest, event.value)
            self._report()
        elif event.value is not None:
            self._found(event.value)
        elif not self._settled:
            self._guess()
            if self._question.is_small:
                self._launch(self._start_solving)

    def _on_solve(self, event: Message) -> None:
        if isinstance(event.value, Pattern):
            self._found(event.value)
            return
        self._launch(self._start_refuting)
        if event.value is Answer.UNSATISFIABLE:
            self._on_empty_bounds()
        else:
            self._launch(self._start_guessing)

    def _on_empty_bounds(self) -> None:
        """What is left to learn is whether a stronger verdict holds. An ancestor anywhere rules that out."""
        question, pool = self._question, self._pool
        self._bounds_are_empty = True
        self._waiting.pop(self._start_guessing, None)
        pool.cancel(*self._jobs_of(self._on_guess))
        if question.margin is not None:
            self._findings.status = Status.NONE_IN_BOUNDS
            pool.report(Progress("none within the margin; testing for any at all"))
            if question.generations > 1:
                pool.start(echo, replace(question, margin=None), label=self._on_guess)
        self._conclude()

    def _on_probe(self, event: Message) -> None:
        if isinstance(event.value, Cases):
            self._share_out(event.value)
        elif event.value is not None:
            self._on_refute(event)
        elif self._pool.jobs > 1 and not self._bounds_are_empty:
            self._guess()

    def _share_out(self, cases: Cases) -> None:
        """Guesses are hopeless here, so the cases get all the cores."""
        pool, waiting = self._pool, self._waiting
        pool.report(Progress("trying every case, since the fathers agree on most cells"))
        pool.cancel(*self._jobs_of(self._on_guess))
        waiting.pop(self._start_guessing, None)
        for start in waiting.keys() & {self._start_solving, self._start_refuting}:
            waiting[start] = math.inf
        shares = min(pool.jobs, MOST_SHARES)
        settled: list[Settled] = []

        def on_share(event: Message) -> None:
            if isinstance(event.value, Settled):
                settled.append(event.value)
                if len(settled) == shares + 1:
                    cases.require_all(settled)
                    self._refuted(Refutation(Status.NO_ANCESTOR, cases.claim.patch))
            elif self._question.is_answered_by(event.value):
                self._found(event.value)
            else:
                # The patch has an ancestor, which does not serve the whole target.
                pool.cancel(*self._jobs_of(on_share))
                self._launch(self._start_solving)
                self._launch(self._start_refuting)

        pool.start(cases.prove_forced, label=on_share)
        for share in range(shares):
            pool.start(cases.refute, share, shares, label=on_share)

    def _on_refute(self, event: Message) -> None:
        if isinstance(event.value, Refutation):
            self._refuted(event.value)
        elif event.final:
            self._refuter_gave_up = True
            self._launch(self._start_solving)
            self._conclude()
        else:
            self._findings.has_father = True

    def _conclude(self) -> None:
        question, pool = self._question, self._pool
        if not (self._bounds_are_empty and self._refuter_gave_up):
            return
        if question.margin is not None:
            self._settled = True
            return
        status = Status.NO_ANCESTOR if question.generations > 1 else Status.GARDEN_OF_EDEN
        grid = question.rule.topology
        proposed = Refutation(status, question.padded(max(grid.width, grid.height)))
        pool.report(Progress("checking that there is no ancestor"))
        pool.start(confirmed, proposed, question, label=self._on_refute)

    def _refuted(self, refutation: Refutation) -> None:
        self._settled = True
        self._findings.status, self._findings.witness = refutation.status, refutation.witness
        if refutation.status is Status.GARDEN_OF_EDEN:
            self._findings.has_father = False

    def _on_approach(self, event: Message) -> None:
        findings = self._findings
        if event.final:
            if not self._settled and not self._bounds_are_empty:
                self._start_approaching()
        elif not event.value[1]:
            self._found(event.value[0])
        elif findings.nearest is None or event.value[1] < findings.nearest[1]:
            findings.nearest = event.value
            self._report()

    def _report(self) -> None:
        generations, nearest = self._question.generations, self._findings.nearest
        best = [f"reached {self._deepest} of {generations} generations"] if self._deepest else []
        best += [f"the nearest has {counted(nearest[1], 'cell')} wrong"] if nearest else []
        stage = "looking for a father" if generations == 1 else "looking back"
        self._pool.report(Progress(stage, best=", ".join(best)))

    def _found(self, ancestor: Pattern | None) -> None:
        if ancestor is None:
            return
        findings = self._findings
        self._settled = findings.has_father = True
        if not self._bounds_are_empty and (
            findings.ancestor is None or ancestor.population < findings.ancestor.population
        ):
            findings.status, findings.ancestor = Status.FOUND, ancestor
