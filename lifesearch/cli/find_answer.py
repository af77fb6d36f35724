"""What every `find` command does: search, show and store each answer, then say how it ended."""

import sys
import time
from dataclasses import replace
from pathlib import Path
from typing import Any

from lifesearch.catalog.lookup import common_name
from lifesearch.cli.exits import ANSWERED, UNDECIDED, complain, exit_status
from lifesearch.cli.output import Printer, pattern_json
from lifesearch.cli.progress import progress_display
from lifesearch.cli.proofs import clearing
from lifesearch.cli.saving import saver
from lifesearch.core.budget import Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.status import Status
from lifesearch.core.text import counted
from lifesearch.formats.lls import ON, template_in
from lifesearch.formats.reading import contents, read_limited
from lifesearch.search.periodic.claims import prove_none, write_dimacs
from lifesearch.search.periodic.find import FindResult, Search
from lifesearch.search.periodic.goal import Goal
from lifesearch.search.periodic.judge import Found, generations
from lifesearch.search.periodic.request import goal_of
from lifesearch.workers.pool import OutOfTime, Pool

# A budget of 0 would mean no limit.
_NO_TIME = 1e-9


def answer(
    what: str | Path,
    *,
    rule: str | None,
    smallest: bool,
    exhaustive: bool,
    limit: int | None,
    proof: Path | None,
    dimacs: Path | None,
    timeout: float,
    jobs: int | None,
    seed: int,
    output: Path | None,
    as_json: bool,
    catalog: Path | None,
    no_save: bool,
    **wanted: Any,
) -> int:
    started, goal = time.monotonic(), _goal(what, rule, wanted)
    budget, search = Budget(timeout=timeout, jobs=jobs, seed=seed), Search(goal, smallest, exhaustive, limit)
    printer = Printer(as_json, output)
    if (proof or dimacs) and not goal.size:
        raise InputError(f"{'--proof' if proof else '--dimacs'} is about one box, so it needs --size")
    if dimacs and (smallest or exhaustive or limit or proof or output):
        raise InputError("--dimacs does not search: leave out --smallest, --all, --limit, --proof and -o")
    if dimacs:
        return _write_formula(goal, dimacs, budget, printer)
    shown: list[Found] = []
    with (
        saver(catalog, no_save, seed) as save,
        progress_display() as progress,
        printer.stream(goal.rule) as stream,
    ):

        def show(found: Found) -> None:
            save(found.pattern, goal.rule, classification=found.classification)
            shown.append(found)
            if not as_json:
                printer.say(_headline(found), bold=True)
                if not goal.wants_object:
                    history = _history(found, goal)
                    printer.picture(history, goal.rule, [f"generation {n}" for n in range(len(history))])
            stream.add(found.pattern)

        with clearing(proof):
            result = search.run(budget, progress, show)
        for line in _verdict(result, goal, smallest, several=exhaustive or limit is not None):
            printer.say(line, bold=not result.patterns)
        left = replace(budget, timeout=timeout and max(started + timeout - time.monotonic(), _NO_TIME))
        proved = not proof or _prove(result, goal, proof, left, progress, printer)
        seconds = time.monotonic() - started
        printer.say(f"Time: {seconds:.1f} s.")
        keys: dict[str, object] = {"status": result.status, "complete": result.complete}
        keys |= {"optimal": result.optimal, "rule": str(goal.rule), "seconds": round(seconds, 3)}
        keys |= {"apgcodes": [each.apgcode for each in result.classifications], "ruled_out": result.ruled_out}
        if not goal.wants_object:
            keys["chains"] = [
                [pattern_json(p, goal.rule) for p in _history(each, goal)[1:]] for each in shown
            ]
        stream.close(keys)
    return exit_status(result.status) if proved else UNDECIDED


def _goal(what: str | Path, rule: str | None, wanted: dict[str, Any]) -> Goal:
    if isinstance(what, str):
        return goal_of(what, LIFE if rule is None else Rule.parse(rule), **wanted)
    name = "standard input" if what == Path("-") else str(what)
    data = read_limited(sys.stdin.buffer, name) if what == Path("-") else contents(what)
    return goal_of(*template_in(data, name, rule), **wanted)


def _history(found: Found, goal: Goal) -> list[Pattern]:
    return [found.pattern, *found.later] if found.later else generations(found.pattern, goal.rule, goal.steps)


def _headline(found: Found) -> str:
    kind, facts = found.classification, found.classification.facts
    noun = {
        "still-life": "Still life",
        "oscillator": f"Period-{kind.period} oscillator",
        "spaceship": f"Period-{kind.period} spaceship, {facts and facts.speed}",
    }.get(kind.kind, "Completion")
    names = filter(None, [common_name(kind.apgcode, kind.rule), kind.apgcode])
    return ", ".join([f"{noun}: {counted(kind.population, 'cell')}", f"{kind.width}x{kind.height}", *names])


def _verdict(result: FindResult, goal: Goal, smallest: bool, several: bool) -> list[str]:
    if result.status is Status.NONE:
        why = "Conway proved that nothing moves so fast" if goal.is_too_fast else "The search is complete"
        return [f"None: there is no {goal} in {goal.rule}{_as_one(goal)}. {why}."]
    if result.status is Status.UNKNOWN:
        ruled_out = (
            [f"There is none{_as_one(goal)} in these boxes: {', '.join(result.ruled_out)}."]
            if result.ruled_out
            else []
        )
        return [f"Unknown: no {goal} was found within the limits, and there may be one.", *ruled_out]
    lines = []
    if smallest:
        lines.append(
            f"No {goal}{_as_one(goal)} has fewer cells."
            if result.optimal
            else "A smaller one is not ruled out."
        )
    if several:
        found = counted(len(result.patterns), "answer")
        lines.append(
            f"The search is complete: {found}, up to position, phase and symmetry."
            if result.complete
            else f"Found {found}; the search is not complete."
        )
    return lines


def _as_one(goal: Goal) -> str:
    """A search passes over loose combinations, so what it rules out must say so."""
    if not goal.wants_object:
        return ""
    is_given = goal.template and (goal.template.cells == ON).any()
    return " that adds no stray object" if is_given else " that is one object"


def _write_formula(goal: Goal, path: Path, budget: Budget, printer: Printer) -> int:
    try:
        with Pool(budget) as pool:
            variables, clauses = pool.call(write_dimacs, goal, path)
    except OutOfTime:
        complain(f"time ran out before {path} was written; raise --timeout")
        return UNDECIDED
    printer.say(f"Wrote {path}: {variables:,} variables and {clauses:,} clauses.")
    printer.json({"dimacs": str(path), "variables": variables, "clauses": clauses})
    return ANSWERED


def _prove(
    result: FindResult, goal: Goal, folder: Path, budget: Budget, progress: OnProgress, printer: Printer
) -> bool:
    """False if there was something to prove, but no proof was written."""
    if result.optimal and not goal.population and (cells := result.patterns[0].population) > 1:
        goal = replace(goal, max_population=cells - 1)
    elif result.status is not Status.NONE:
        printer.say("No proof was written: only `none` and a proved --smallest have one.")
        return True
    try:
        with Pool(budget, progress) as pool:
            pool.report(Progress("writing the proof"))
            obstacle = pool.call(prove_none, goal, folder)
    except OutOfTime:
        complain(f"time ran out before the proof in {folder} was written; raise --timeout")
        return False
    if obstacle:
        complain(f"no proof was written: {obstacle}")
        return False
    printer.say(f"Wrote the proof to {folder}; `lifesearch verify` checks it.")
    return True
