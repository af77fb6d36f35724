"""`lifesearch classify`."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.exits import BAD_INPUT
from lifesearch.cli.session import Session, in_session

_MOST_CELLS_SAVED = 100_000


@click.command("classify", short_help="Tell what a pattern is, or what becomes of it.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1, required=True)
@click.option(
    "--max-generations",
    "generations",
    default="100000",
    metavar="N",
    help="The longest period or lifespan to wait for. Default: 1e5.",
)
@options.rule
@options.timeout
@options.jobs
@options.as_json
@options.catalog
@options.no_save
@in_session
def command(session: Session, patterns: tuple[str, ...], generations: str, rule: str | None) -> None:
    """Tell whether each PATTERN is a still life, an oscillator or a spaceship, and if it is none of them,
    its fate: it dies, settles, is a gun or a puffer, or grows.

    A PATTERN may also be a folder or a zip archive. Several are run on all cores, and shown as a table.

    \b
    Examples:
      lifesearch classify pulsar
      lifesearch classify 'b2o$2o$bo!'
      lifesearch classify patterns/ all.zip --json
    """
    from lifesearch.catalog.loading import load_bulk
    from lifesearch.report.classify import ClassifyReport
    from lifesearch.simulate.run import parse_generations

    most = parse_generations(generations)
    if rule is not None:
        lifesearch.Rule.parse(rule)  # Its faults are no one input's.
    inputs = (each for argument in patterns for each in load_bulk(argument, rule, session.catalog_path))
    first = list(islice(inputs, 2))
    report = ClassifyReport(session.printer, lambda: session.catalog, as_table=len(first) > 1)
    session.prepare_to_save()
    answers = (
        _many(session, chain(first, inputs), most) if len(first) > 1 else [_one(session, *first[0], most)]
    )
    for source, document, found in answers:
        if isinstance(document, lifesearch.InputError):
            session.note(str(document))
            session.ends_with(BAD_INPUT)
            report.refusal(source, document)
            continue
        session.undecided_if(not found.is_decided)
        if found.is_decided and 0 < found.population <= _MOST_CELLS_SAVED and (found.fate or found.facts):
            session.save(lifesearch.Discovery(document.pattern, found))
        report.answer(source, document, found)
    report.end()


def _one(session: Session, source: str, document: Any, most: int) -> tuple[str, Any, Any]:
    if isinstance(document, lifesearch.InputError):
        raise document
    return (
        source,
        document,
        lifesearch.classify(document.cells, document.rule, max_generations=most, **session.limits),
    )


def _many(session: Session, inputs: Iterator[tuple[str, Any]], most: int) -> Iterator[tuple[str, Any, Any]]:
    """Each input, in order, with its classification, or with None if it was refused."""
    waiting: deque[tuple[str, Any]] = deque()
    done = 0

    def readable() -> Iterator[Any]:
        for source, document in inputs:
            waiting.append((source, document))
            if not isinstance(document, lifesearch.InputError):
                yield document.cells, document.rule

    def report(_: lifesearch.Progress) -> None:
        session.printer.progress(lifesearch.Progress("classifying", done, unit="patterns"))

    budget = session.limits["budget"]
    for found in lifesearch.classify_all(readable(), max_generations=most, budget=budget, progress=report):
        while isinstance(waiting[0][1], lifesearch.InputError):
            yield *waiting.popleft(), None
        done += 1
        yield *waiting.popleft(), found
    yield from ((source, error, None) for source, error in waiting)
