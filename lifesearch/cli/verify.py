from pathlib import Path

import click

from lifesearch.cli import options
from lifesearch.cli.exits import ANSWERED, FAILURE, UNDECIDED


@click.command(short_help="Check a proof that --proof wrote.")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@click.option("--checker", metavar="PROGRAM", help="A faster DRAT checker, such as drat-trim.")
@options.timeout
@options.as_json
def command(folder: Path, checker: str | None, timeout: float, as_json: bool) -> int:
    """Check that DIR's formula says what its pattern and rule say, and that its proof refutes the formula.

    The exit status is 1 if either fails.

    \b
    Example:
      lifesearch eden --size 12x12 --proof mine
      lifesearch verify mine
    """
    from lifesearch.check.verify import verify
    from lifesearch.cli.output import Printer
    from lifesearch.cli.progress import progress_display
    from lifesearch.core.budget import Budget

    printer = Printer(as_json)
    with progress_display() as progress:
        result = verify(folder, checker=checker, budget=Budget(timeout=timeout), progress=progress)
    verdict = "Verified" if result.verified else "Rejected" if result.decided else "Unknown"
    printer.say(f"{verdict}: {result.reason}.", bold=True)
    printer.json({"verified": result.verified, "decided": result.decided, "reason": result.reason})
    return ANSWERED if result.verified else FAILURE if result.decided else UNDECIDED
