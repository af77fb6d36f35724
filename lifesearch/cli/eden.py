"""`lifesearch eden`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session


@click.command(short_help="Find a Garden of Eden that fits in a box.")
@click.option("--size", required=True, metavar="WxH", help="The box, such as 10x10.")
@options.rule
@options.symmetry
@click.option("--all", "exhaustive", is_flag=True, help="List every orphan that fills the box.")
@click.option("--limit", type=int, metavar="N", help="Find this many.")
@click.option("--max-population", type=int, metavar="N", help="At most this many live cells.")
@click.option("--method", metavar="NAME", help="funnel, join, anneal or beam. Default: chosen by the box.")
@click.option("--shrink", is_flag=True, help="Drop cells until none can go.")
@options.shrinking
@options.proof
@options.budget
@options.long_run
@options.results
@in_session
def command(
    session: Session,
    size: str,
    rule: str | None,
    shrink: bool,
    fewest: str | None,
    tries: int | None,
    **asked: Any,
) -> None:
    """Search from nothing for an orphan: a patch that no pattern turns into.

    Each one is proved by a fresh solver before it is shown and stored.

    \b
    Examples:
      lifesearch eden --size 10x10
      lifesearch eden --size 8x15 --shrink --proof mine -o mine.png
      lifesearch eden --size 10x10 --symmetry C4 --all
    """
    from lifesearch.report.orphans import OrphanReport

    rule, shrinking = "B3/S23" if rule is None else rule, options.chosen(fewest=fewest, tries=tries)
    shrink = shrink or bool(shrinking)
    with OrphanReport(session.printer) as report:

        def keep(part: lifesearch.EdenResult) -> None:
            session.save(part)
            if not shrink:
                report.show(part)

        report.warn_of_size(size, rule)
        with session.searching() as limits:
            limits["progress"] = report.progress
            result = lifesearch.eden(size, rule, **asked, **limits, on_result=keep)
        shrunk = []
        for patch in result.patterns if shrink else ():
            smaller = lifesearch.orphan(patch, rule, **shrinking, **session.local_limits)
            session.save(smaller)
            report.show(smaller)
            if not smaller.patterns:
                report.show(replace(result, patterns=(patch,)), " Time ran out before it could be shrunk.")
            shrunk.append(replace(smaller, patterns=smaller.patterns or (patch,)))
        session.conclude(
            replace(result, patterns=tuple(each.patterns[0] for each in shrunk)) if shrink else result
        )
        report.tell_coverage(
            result, size, asked["symmetry"], asked["exhaustive"] or asked["limit"] is not None
        )
        minimal = {"minimal": all(each.minimal for each in shrunk)} if shrink else {}
        report.end(result, session.deadline.elapsed, **minimal)
