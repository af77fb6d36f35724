"""`lifesearch eden`."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session

if TYPE_CHECKING:
    from lifesearch.report.orphans import OrphanReport


@click.command(short_help="Find a Garden of Eden that fits in a box.")
@click.option("--size", required=True, metavar="WxH", help="The box, such as 10x10.")
@options.without_ancestor
@options.rule
@options.symmetry
@click.option("--all", "exhaustive", is_flag=True, help="List every orphan that fills the box.")
@click.option("--limit", type=int, metavar="N", help="Find this many.")
@click.option("--max-population", type=int, metavar="N", help="At most this many live cells.")
@click.option(
    "--method", metavar="NAME", help="funnel, shortlist, join, anneal, beam or plant. Default: by the box."
)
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

    With --generations 2 the patch has a father but no grandfather, and so on. Each one is proved by a fresh
    solver before it is shown and stored.

    \b
    Examples:
      lifesearch eden --size 10x10
      lifesearch eden --size 18x18 --generations 2
      lifesearch eden --size 8x15 --shrink --proof mine -o mine.png
      lifesearch eden --size 10x10 --symmetry C4 --all
    """
    from lifesearch.report.orphans import OrphanReport

    rule, shrinking = "B3/S23" if rule is None else rule, options.chosen(fewest=fewest, tries=tries)
    shrink = shrink or bool(shrinking)
    parts: list[lifesearch.EdenResult] = []
    with OrphanReport(session.printer) as report:

        def keep(part: lifesearch.EdenResult) -> None:
            session.save(part)
            if shrink:
                parts.append(part)
            else:
                report.show(part)

        report.warn_of_size(size, rule, asked["generations"])
        with session.searching() as limits:
            limits["progress"] = report.progress
            result = lifesearch.eden(size, rule, **asked, **limits, on_result=keep)
        minimal = {}
        if shrink:
            shrunk = [_shrunk(session, report, each, shrinking) for each in parts]
            patterns = tuple(patch for each in shrunk for patch in each.patterns)
            ancestors = tuple(ancestor for each in shrunk for ancestor in each.ancestors)
            result = replace(result, patterns=patterns, ancestors=ancestors)
            minimal["minimal"] = all(
                isinstance(each, lifesearch.OrphanResult) and each.minimal for each in shrunk
            )
        session.conclude(result)
        report.tell_coverage(
            result, size, asked["symmetry"], asked["exhaustive"] or asked["limit"] is not None
        )
        report.end(result, session.deadline.elapsed, **minimal)


def _shrunk(
    session: Session, report: OrphanReport, found: lifesearch.EdenResult, shrinking: dict[str, Any]
) -> lifesearch.EdenResult | lifesearch.OrphanResult:
    """The one pattern of a result, shrunk as far as time allows, then stored and shown."""
    smaller = lifesearch.orphan(
        found.patterns[0], found.rule, generations=found.generations, **shrinking, **session.local_limits
    )
    if not smaller.patterns:
        report.show(found, " Time ran out before it could be shrunk.")
        return found
    session.save(smaller)
    report.show(smaller)
    return smaller
