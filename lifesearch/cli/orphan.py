from pathlib import Path

import click

from lifesearch.cli import options
from lifesearch.cli.exits import UNDECIDED, exit_status


@click.command(short_help="Shrink a Garden of Eden to a minimal orphan.")
@click.argument("pattern")
@click.option("--patch", is_flag=True, help="Only the rectangle counts, not the dead cells around it.")
@options.shrinking
@options.rule
@options.proof
@options.budget
@options.results
def command(
    pattern: str,
    patch: bool,
    fewest: str | None,
    tries: int | None,
    rule: str | None,
    proof: Path | None,
    timeout: float,
    jobs: int | None,
    seed: int,
    output: Path | None,
    as_json: bool,
    catalog: Path | None,
    no_save: bool,
) -> int:
    """Find an orphan inside PATTERN from which no cell can be dropped, as LifeHistory RLE.

    \b
    Example:
      lifesearch eden --size 12x12 | lifesearch orphan - --patch --fewest live
    """
    from lifesearch.cli.inputs import load
    from lifesearch.cli.orphans import Showcase, no_orphan_line
    from lifesearch.cli.output import Printer
    from lifesearch.cli.progress import progress_display
    from lifesearch.cli.proofs import clearing
    from lifesearch.cli.saving import saver
    from lifesearch.core.budget import Budget

    budget = Budget(timeout=timeout, jobs=jobs, seed=seed)
    printer = Printer(as_json, output)
    document = load(pattern, rule, catalog)
    target = document.as_patch() if patch else document.as_pattern()
    with (
        saver(catalog, no_save, seed) as save,
        progress_display() as progress,
        printer.stream(document.rule, "A Garden of Eden") as stream,
    ):
        showcase = Showcase(printer, stream, save, document.rule, budget, progress, fewest, tries, proof)
        with clearing(proof):
            result = showcase.shrink(target)
        if not result.patterns:
            printer.say(no_orphan_line(result.status, patch, document.rule), bold=True)
        proved = showcase.prove()
        printer.say(f"Time: {showcase.seconds:.1f} s.")
        facts = {"rule": str(document.rule), "seconds": round(showcase.seconds, 3)}
        stream.close({"status": result.status, "minimal": result.minimal, **facts})
    return exit_status(result.status) if proved else UNDECIDED
