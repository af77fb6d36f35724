"""The commands of `lifesearch catalog` that look: list, show, periods, export and site."""

from pathlib import Path
from typing import Any

import click

from lifesearch.cli import options
from lifesearch.cli.exits import ANSWERED, UNDECIDED

_MOST_FILLED = 1000

_filters = options.together(
    click.option(
        "--kind", metavar="KIND", help="still-life, oscillator, spaceship, garden-of-eden, father..."
    ),
    click.option("--period", metavar="N|A..B", help="A period, or a range such as 2..8 or 15.."),
    click.option("--rule", metavar="RULE", help="Default: every rule."),
    click.option("--population", metavar="N|A..B", help="Live cells in the thinnest phase."),
    click.option("--size", metavar="WxH", help="What fits this box, turned if need be."),
    click.option("--origin", metavar="ORIGIN", help="mine, shipped, classic, or the command that found it."),
    click.option("--name", metavar="TEXT", help="Any part of a name."),
    click.option(
        "--sort", metavar="KEYS", help="kind, period, rule, population, size, origin, name. -KEY descends."
    ),
    click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the first N."),
)


@click.command("list", short_help="List entries, filtered and sorted.")
@_filters
@options.output
@options.as_json
@options.catalog
def list_command(output: Path | None, as_json: bool, catalog: Path | None, **filters: Any) -> None:
    """List the entries that pass every filter. Piped, their RLE follows the table.

    \b
    Examples:
      lifesearch catalog list --kind oscillator --period 3..8 --sort -population
      lifesearch catalog list --origin mine --json
    """
    from lifesearch.catalog.query import Query
    from lifesearch.catalog.store import Catalog
    from lifesearch.cli.catalog_output import LIST_COLUMNS, print_lines, print_list, write_shapes
    from lifesearch.cli.output import Printer

    printer = Printer(as_json, output)
    with Catalog(catalog) as opened:
        if as_json:
            print_lines(line for (line,) in opened.select("line", Query(**filters)))
        else:
            print_list(printer, opened.select(LIST_COLUMNS, Query(**filters)))
        if output:
            write_shapes(printer, opened.entries(**filters))


@click.command("show", short_help="Show an entry, with its history and lineage.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1, required=True)
@click.option("--patch", is_flag=True, help="Look a file up as a patch, such as an orphan.")
@options.rule
@options.output
@options.as_json
@options.catalog
def show_command(
    patterns: tuple[str, ...],
    patch: bool,
    rule: str | None,
    output: Path | None,
    as_json: bool,
    catalog: Path | None,
) -> None:
    """Show what the catalog knows of PATTERN: a name, an id, an apgcode, RLE or a file.

    \b
    Examples:
      lifesearch catalog show pulsar
      lifesearch catalog show xq4_153 --json
    """
    from lifesearch.catalog.lineage import lineage
    from lifesearch.catalog.store import Catalog
    from lifesearch.cli.catalog_keep import entry_for
    from lifesearch.cli.catalog_output import print_entry, write_shapes
    from lifesearch.cli.output import Printer

    printer = Printer(as_json, output)
    with Catalog(catalog) as opened:
        entries = [entry_for(each, opened, rule, patch) for each in patterns]
        for entry in entries:
            print_entry(printer, entry, lineage(opened, entry))
    write_shapes(printer, entries)


@click.command("periods", short_help="Tabulate oscillators by period, and fill the gaps.")
@click.option("--fill", metavar="A..B", help="Search for the missing periods in this range first.")
@options.rule
@options.budget
@options.output
@options.as_json
@options.catalog
def periods_command(
    fill: str | None,
    rule: str | None,
    output: Path | None,
    as_json: bool,
    catalog: Path | None,
    **limits: Any,
) -> int:
    """For each period: how many oscillators there are, and the smallest. Then the missing periods.

    With --fill, the missing periods share --timeout between them.

    \b
    Examples:
      lifesearch catalog periods
      lifesearch catalog periods --rule B36/S23 --fill 2..4
    """
    from lifesearch.catalog.query import parse_range
    from lifesearch.catalog.store import Catalog
    from lifesearch.cli.catalog_output import print_periods, write_shapes
    from lifesearch.cli.output import Printer
    from lifesearch.core.budget import Budget
    from lifesearch.core.errors import InputError
    from lifesearch.core.rule import LIFE, Rule

    printer, chosen, unsettled = Printer(as_json, output), Rule.parse(rule or LIFE), []
    wanted = parse_range(fill) if fill is not None else range(0)
    if wanted and not 2 <= wanted[-1] <= _MOST_FILLED:
        raise InputError(f"--fill takes periods from 2 to {_MOST_FILLED}, such as 2..8, not {fill}")
    with Catalog(catalog) as opened:
        if wanted:
            from lifesearch.catalog.fill import fill_periods
            from lifesearch.cli.progress import progress_display
            from lifesearch.cli.saving import this_command

            budget = Budget(**limits)
            with progress_display() as progress:
                unsettled = fill_periods(opened, wanted, chosen, this_command(budget.seed), budget, progress)
        rows = opened.periods(chosen)
    print_periods(printer, rows, chosen, wanted, unsettled)
    write_shapes(printer, [row.smallest for row in rows])
    return UNDECIDED if unsettled else ANSWERED


@click.command("export", short_help="Write entries as JSON lines, CSV, RLE files or GraphML.")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option("-o", "--output", type=click.Path(path_type=Path), metavar="PATH", help="The same as PATH.")
@click.option(
    "--format",
    type=click.Choice(["jsonl", "csv", "rle", "graphml"], case_sensitive=False),
    help="Default: by the extension; a folder gets RLE.",
)
@_filters
@options.as_json
@options.catalog
def export_command(
    path: Path | None,
    output: Path | None,
    format: str | None,
    as_json: bool,
    catalog: Path | None,
    **filters: Any,
) -> None:
    """Write the entries to PATH, or to standard output. `catalog import` reads them back whole.

    GraphML holds the ancestry instead: an edge from each father to its child.

    \b
    Examples:
      lifesearch catalog export mine.jsonl --origin mine
      lifesearch catalog export ships --kind spaceship
      lifesearch catalog export ancestry.graphml
    """
    import sys
    from contextlib import nullcontext

    from lifesearch.catalog.export import export_entries, format_of, related, write_entries
    from lifesearch.catalog.store import Catalog
    from lifesearch.cli.catalog_output import entries_in_words
    from lifesearch.cli.output import Printer, replacing
    from lifesearch.core.errors import InputError

    printer, path = Printer(as_json), path or output
    with Catalog(catalog) as opened:
        entries = opened.entries(**filters)
    if path is None or str(path) == "-":
        if format == "rle":
            raise InputError("RLE is exported a file an entry: name a folder")
        write_entries(entries, sys.stdout, format or "jsonl")
        return
    if not path.parent.is_dir():
        raise InputError(f"cannot write {path}: there is no folder {path.parent}")
    format = format or format_of(path)
    if format == "graphml":
        entries = related(entries)
    with nullcontext(path) if format == "rle" else replacing(path) as draft:
        export_entries(entries, draft, format)
    printer.say(f"Wrote {entries_in_words(len(entries))} to {path}.")
    printer.json({"exported": len(entries), "path": str(path)})


@click.command("site", short_help="Write the catalog as a static web site.")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.as_json
@options.catalog
def site_command(folder: Path, as_json: bool, catalog: Path | None) -> None:
    """Write a site to DIR: the table of periods, a search, and a page with a player for each entry.

    \b
    Example:
      lifesearch catalog site site
    """
    from lifesearch.catalog.site import write_catalog_site
    from lifesearch.catalog.store import Catalog
    from lifesearch.cli.catalog_output import entries_in_words
    from lifesearch.cli.output import Printer
    from lifesearch.cli.progress import progress_display

    printer = Printer(as_json)
    with Catalog(catalog) as opened, progress_display() as progress:
        count = write_catalog_site(opened, folder, progress=progress)
    front = folder / "index.html"
    printer.say(f"Wrote {entries_in_words(count)}. Open {front.resolve().as_uri()}")
    printer.json({"entries": count, "path": str(front)})


COMMANDS = (list_command, show_command, periods_command, export_command, site_command)
