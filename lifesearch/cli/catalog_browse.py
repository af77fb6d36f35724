"""The commands of `lifesearch catalog` that look: list, show, periods, export and site."""

from __future__ import annotations

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session

if TYPE_CHECKING:
    from lifesearch.report.catalog import CatalogReport

_filters = options.together(
    click.option(
        "--kind", metavar="KIND", help="still-life, oscillator, spaceship, gun, methuselah, garden-of-eden..."
    ),
    click.option("--period", metavar="N|A..B", help="A period, or a range such as 2..8 or 15.."),
    click.option("--rule", metavar="RULE", help="Default: every rule."),
    click.option("--population", metavar="N|A..B", help="Live cells in the thinnest phase."),
    click.option("--size", metavar="WxH", help="What fits this box, turned if need be."),
    click.option("--origin", metavar="ORIGIN", help="mine, shipped, classic, construction, or a command."),
    click.option("--name", metavar="TEXT", help="Any part of a name."),
    click.option(
        "--sort", metavar="KEYS", help="kind, period, rule, population, size, origin, name. -KEY descends."
    ),
    click.option("--limit", type=click.IntRange(0), metavar="N", help="Only the first N."),
)


def report_of(session: Session) -> CatalogReport:
    from lifesearch.report.catalog import CatalogReport

    return CatalogReport(session.printer)


@click.command("list", short_help="List entries, filtered and sorted.")
@_filters
@options.outputs
@options.as_json
@options.catalog
@in_session
def list_command(session: Session, **filters: Any) -> None:
    """List the entries that pass every filter. Piped, their RLE follows the table.

    \b
    Examples:
      lifesearch catalog list --kind oscillator --period 3..8 --sort -population
      lifesearch catalog list --origin mine --json
    """
    report = report_of(session)
    report.listed(session.catalog, filters)
    if session.output:
        report.write_shapes(session.catalog.entries(**filters))


@click.command("show", short_help="Show an entry, with its history and lineage.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1, required=True)
@click.option("--patch", is_flag=True, help="Look a file up as a patch, such as an orphan.")
@options.rule
@options.outputs
@options.as_json
@options.catalog
@in_session
def show_command(session: Session, patterns: tuple[str, ...], patch: bool, rule: str | None) -> None:
    """Show what the catalog knows of PATTERN: a name, an id, an apgcode, RLE or a file.

    \b
    Examples:
      lifesearch catalog show pulsar
      lifesearch catalog show xq4_153 --json
    """
    from lifesearch.catalog.identifying import entry_for

    report, entries = report_of(session), [entry_for(each, session.catalog, rule, patch) for each in patterns]
    for entry in entries:
        report.entry(entry, lifesearch.lineage(session.catalog, entry))
    report.write_shapes(entries)


@click.command("periods", short_help="Tabulate oscillators by period, and fill the gaps.")
@click.option(
    "--fill", metavar="A..B", help="First construct or search for the missing periods in this range."
)
@options.rule
@options.budget
@options.resume
@options.scheduler
@options.outputs
@options.as_json
@options.catalog
@in_session
def periods_command(session: Session, fill: str | None, rule: str | None) -> None:
    """For each period: how many true oscillators work in the rule, and the fewest cells that a search here
    found, that are published, and that were constructed. Then the missing periods.

    In Life, --fill constructs a Snark loop for each missing period from 43 to 50,000. In other rules it
    searches, and the missing periods share --timeout between them.

    \b
    Examples:
      lifesearch catalog periods
      lifesearch catalog periods --fill 43..100
      lifesearch catalog periods --rule B2/S34H --fill 2..4
    """
    report, chosen, unsettled = report_of(session), lifesearch.Rule.parse(rule or "Life"), []
    if fill is None:
        session.refuse(("resume", "scheduler"), "is for --fill")
    else:
        limits = {
            **session.limits,
            "checkpoint": session.checkpoint(optional=True),
            "command": session.command_line,
        }
        unsettled = lifesearch.fill_periods(session.catalog, fill, chosen, **limits)
    rows = session.catalog.periods(chosen)
    report.periods(rows, chosen, fill is not None, unsettled)
    report.write_shapes([row.smallest for row in rows])
    session.undecided_if(unsettled)


@click.command("export", short_help="Write entries as JSON lines, CSV, RLE files or GraphML.")
@click.argument("path", required=False, type=click.Path(path_type=Path))
@click.option(
    "-o", "--output", "path_option", type=click.Path(path_type=Path), metavar="PATH", help="The same as PATH."
)
@click.option(
    "--format",
    type=click.Choice(["jsonl", "csv", "rle", "graphml"], case_sensitive=False),
    help="Default: by the extension; a folder gets RLE.",
)
@_filters
@options.as_json
@options.catalog
@in_session
def export_command(
    session: Session, path: Path | None, path_option: Path | None, format: str | None, **filters: Any
) -> None:
    """Write the entries to PATH, or to standard output. `catalog import` reads them back whole.

    GraphML holds the ancestry instead: an edge from each father to its child.

    \b
    Examples:
      lifesearch catalog export mine.jsonl --origin mine
      lifesearch catalog export ships --kind spaceship
      lifesearch catalog export ancestry.graphml
    """
    report, path, entries = report_of(session), path or path_option, session.catalog.entries(**filters)
    if path is None or str(path) == "-":
        lifesearch.export_entries(entries, sys.stdout, format)
    elif path.parent.is_dir():
        report.exported(lifesearch.export_entries(entries, path, format), path)
    else:
        raise lifesearch.InputError(f"cannot write {path}: there is no folder {path.parent}")


@click.command("site", short_help="Write the catalog as a static web site.")
@click.argument("folder", metavar="DIR", type=options.FOLDER)
@options.as_json
@options.catalog
@in_session
def site_command(session: Session, folder: Path) -> None:
    """Write a site to DIR: the periods, the records, a search, and a page with a player for each entry.

    \b
    Example:
      lifesearch catalog site site
    """
    count = lifesearch.write_catalog_site(session.catalog, folder, progress=session.printer.progress)
    report_of(session).site_written(count, folder / "index.html")


COMMANDS = (list_command, show_command, periods_command, export_command, site_command)
