"""`lifesearch run`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session


@click.command("run", short_help="Run a pattern forwards, or convert a file.")
@click.argument("pattern")
@click.option("-g", "--generations", required=True, metavar="N", help="Such as 100, 2^30 or 1e9.")
@click.option(
    "--engine",
    type=click.Choice(["auto", "tiles", "hashlife"], case_sensitive=False),
    default="auto",
    help="Default: auto, which tries both.",
)
@click.option("--memory", type=int, default=2048, metavar="MB", help="An engine's most. Default: 2048.")
@click.option("--patch", is_flag=True, help="Keep don't-care cells in a conversion, as an orphan needs.")
@options.rule
@options.timeout
@options.output
@options.as_json
@options.catalog
@in_session
def command(
    session: Session, pattern: str, generations: str, patch: bool, rule: str | None, **asked: Any
) -> None:
    """Run PATTERN for N generations, and print its population and cells.

    With 0 generations and -o it converts a file, keeping its name, author, comments and position.
    If the time or memory runs out, it gives the last generation that it reached, with exit status 3.

    \b
    Examples:
      lifesearch run r-pentomino --generations 1103
      lifesearch run 'Gosper glider gun' --generations 2^40 -o gun.mc
      lifesearch run gun.cells --generations 0 -o gun.rle
    """
    from lifesearch.catalog.loading import load_one
    from lifesearch.report.run import print_run
    from lifesearch.simulate.run import parse_generations

    printer, goal = session.printer, parse_generations(generations)
    document = load_one(pattern, rule, session.catalog_path)
    if not patch:
        document.require_whole()
        if goal:
            document.require_runnable()
        document = replace(document, defined=None)
    elif goal:
        raise lifesearch.InputError(
            "--patch converts, with --generations 0; `lifesearch show --patch` steps a patch"
        )
    else:
        document = replace(document, is_patch=True)
    result = lifesearch.run(document.cells, goal, document.rule, **asked, **session.limits)
    print_run(printer, document, result, goal)
    session.undecided_if(result.status is lifesearch.Status.UNKNOWN)
