"""`lifesearch census`."""

from __future__ import annotations

from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session


@click.command("census", short_help="Run random soups, and count the objects that they leave.")
@click.option("--soups", "amount", required=True, metavar="N", help="How many to run, such as 5000 or 1e6.")
@options.symmetry
@options.rule
@options.budget
@options.as_json
@options.catalog
@options.no_save
@options.long_run
@in_session
def command(session: Session, amount: str, **asked: Any) -> None:
    """Run random 16x16 soups until they settle, and count the objects as Catagolue does.

    Each kind of object goes into the catalog with a soup that makes it. Symmetric soups are the cheap
    source of rare periods. The same seed gives the same counts on any number of cores.

    \b
    Examples:
      lifesearch census --soups 10000
      lifesearch census --soups 5000 --symmetry D8
      lifesearch census --soups 1e8 --rule HighLife --timeout 0 --resume
    """
    from lifesearch.report.census import print_census
    from lifesearch.simulate.run import parse_generations

    try:
        soups = parse_generations(amount)
    except lifesearch.InputError:
        raise lifesearch.InputError(
            f"{amount[:40]!r} is not a number of soups, such as 5000 or 1e6"
        ) from None
    with session.searching() as limits:
        result = lifesearch.census(
            soups, **options.chosen(**asked), **limits, on_found=lambda new: session.save(*new)
        )
    print_census(session.printer, result, soups)
    session.undecided_if(not result.complete)
