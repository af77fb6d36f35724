"""`lifesearch orphan`."""

from __future__ import annotations

from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session


@click.command(short_help="Shrink a Garden of Eden to a minimal orphan.")
@click.argument("pattern")
@click.option("--patch", is_flag=True, help="Only the rectangle counts, not the dead cells around it.")
@options.without_ancestor
@options.shrinking
@options.rule
@options.proof
@options.budget
@options.long_run
@options.output
@options.as_json
@options.catalog
@options.no_save
@in_session
def command(session: Session, pattern: str, patch: bool, rule: str | None, **shrinking: Any) -> None:
    """Find an orphan inside PATTERN from which no cell can be dropped, as LifeHistory RLE.

    \b
    Example:
      lifesearch eden --size 12x12 | lifesearch orphan - --patch --fewest live
    """
    from lifesearch.catalog.loading import load_one
    from lifesearch.report.orphans import OrphanReport

    with OrphanReport(session.printer) as report:
        document = session.printer.anchor = load_one(pattern, rule, session.catalog_path)
        target = document.as_patch() if patch else document.as_pattern()
        with session.searching(optional_checkpoint=True) as limits:
            result = lifesearch.orphan(target, document.rule, **options.chosen(**shrinking), **limits)
        session.save(result)
        report.show(result)
        if not result.patterns:
            report.tell_why_none(result, patch)
        session.conclude(result)
        report.end(result, session.deadline.elapsed)
