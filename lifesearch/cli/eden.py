from pathlib import Path

import click

from lifesearch.cli import options
from lifesearch.cli.exits import UNDECIDED, exit_status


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
def command(
    size: str,
    rule: str | None,
    symmetry: str | None,
    exhaustive: bool,
    limit: int | None,
    max_population: int | None,
    method: str | None,
    shrink: bool,
    fewest: str | None,
    tries: int | None,
    proof: Path | None,
    timeout: float,
    jobs: int | None,
    seed: int,
    resume: bool,
    checkpoint: Path | None,
    scheduler: str | None,
    output: Path | None,
    as_json: bool,
    catalog: Path | None,
    no_save: bool,
) -> int:
    """Search from nothing for an orphan: a patch that no pattern turns into.

    Each one is proved by a fresh solver before it is shown and stored.

    \b
    Examples:
      lifesearch eden --size 10x10
      lifesearch eden --size 8x15 --shrink --proof mine -o mine.png
      lifesearch eden --size 10x10 --symmetry C4 --all
    """
    from dataclasses import asdict

    from lifesearch.cli.orphans import Showcase, coverage_line, verdict_line
    from lifesearch.cli.output import Printer
    from lifesearch.cli.progress import progress_display
    from lifesearch.cli.proofs import clearing
    from lifesearch.cli.saving import checkpoint_for, saver
    from lifesearch.core.budget import Budget
    from lifesearch.search.eden.known import published_note
    from lifesearch.search.eden.search import checked_space, eden

    space = checked_space(size, "B3/S23" if rule is None else rule, symmetry)
    budget = Budget(timeout=timeout, jobs=jobs, seed=seed, scheduler=scheduler)
    printer = Printer(as_json, output)
    shrink = shrink or fewest is not None or tries is not None
    note = published_note(space.width, space.height, space.rule)
    with (
        saver(catalog, no_save, seed) as save,
        progress_display() as progress,
        printer.stream(space.rule, "A Garden of Eden") as stream,
    ):
        showcase = Showcase(printer, stream, save, space.rule, budget, progress, fewest, tries, proof)
        with clearing(proof):
            result = eden(
                size,
                space.rule,
                symmetry=symmetry,
                exhaustive=exhaustive,
                limit=limit,
                max_population=max_population,
                method=method,
                checkpoint=checkpoint_for(catalog, checkpoint, resume),
                on_found=showcase.store if shrink else showcase.show,
                budget=budget,
                progress=showcase.after_saying(note),
            )
        shrunk = {"minimal": showcase.show_shrunk(result.patterns)} if shrink else {}
        proved = showcase.prove()
        printer.say(verdict_line(result, space, exhaustive or limit is not None), bold=not result.patterns)
        for each in result.coverage:
            printer.say(coverage_line(each))
        printer.say(f"Time: {showcase.seconds:.1f} s.")
        covered = [asdict(each) for each in result.coverage]
        facts = {
            "rule": str(space.rule),
            "coverage": covered,
            "seconds": round(showcase.seconds, 3),
            "note": note,
        }
        stream.close({"status": result.status, "complete": result.complete, **shrunk, **facts})
    return exit_status(result.status) if proved else UNDECIDED
