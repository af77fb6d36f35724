"""`lifesearch census`."""

from __future__ import annotations

from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session


@click.command("census", short_help="Run random soups, and count the objects that they leave.")
@click.option("--soups", "amount", required=True, metavar="N", help="How many to run, such as 5000 or 1e6.")
@click.option(
    "--symmetry",
    metavar="S",
    help="For a 16x16 soup: C1 C2 C4 D2- D2| D2/ D2\\ D4+ D4X or D8. Or Catagolue's, with its soup sizes: "
    "C2_1 C2_2 C2_4 C4_1 C4_4 D2_+1 D2_+2 D2_x D4_+1 D4_+2 D4_+4 D4_x1 D4_x4 D8_1 D8_4 "
    "8x32 4x64 2x128 1x256.",
)
@options.rule
@options.budget
@options.as_json
@options.catalog
@options.no_save
@options.long_run
@in_session
def command(session: Session, amount: str, **asked: Any) -> None:
    """Run random soups until they settle, and count the objects as Catagolue does.

    Each kind of object goes into the catalog with a soup that makes it. Symmetric soups are the cheap
    source of rare periods. The same seed gives the same counts on any number of cores.

    \b
    Examples:
      lifesearch census --soups 10000
      lifesearch census --soups 5000 --symmetry D8_1
      lifesearch census --soups 1e8 --rule HighLife --timeout 0 --resume
    """
    from lifesearch.report.census import CensusReport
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
    CensusReport(session.printer).show(result, soups)
    session.undecided_if(not result.complete)
