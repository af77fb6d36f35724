"""`lifesearch verify`."""

from __future__ import annotations

from pathlib import Path

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.exits import FAILURE
from lifesearch.cli.session import Session, in_session


@click.command(short_help="Check a proof that --proof wrote.")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option("--checker", metavar="PROGRAM", help="A faster DRAT checker, such as drat-trim.")
@options.timeout
@options.as_json
@in_session
def command(session: Session, folder: Path, checker: str | None) -> None:
    """Check that DIR's formula says what its pattern and rule say, and that its proof refutes the formula.

    The exit status is 1 if either fails.

    \b
    Example:
      lifesearch eden --size 12x12 --proof mine
      lifesearch verify mine
    """
    result = lifesearch.verify(folder, checker=checker, **session.limits)
    verdict = "Verified" if result.verified else "Rejected" if result.decided else "Unknown"
    session.printer.say(f"{verdict}: {result.reason}.", bold=True)
    session.printer.json({"verified": result.verified, "decided": result.decided, "reason": result.reason})
    session.undecided_if(not result.decided)
    if result.decided and not result.verified:
        session.ends_with(FAILURE)
