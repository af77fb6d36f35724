"""`lifesearch show`."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session


@click.command("show", short_help="Watch a pattern run, in the terminal or a browser.")
@click.argument("pattern", required=False)
@click.option("--web", is_flag=True, help="Open the player in a browser. With no PATTERN, draw your own.")
@click.option(
    "--generations", type=click.IntRange(0), metavar="N", help="Play to generation N, and hold it there."
)
@click.option("--speed", type=float, default=8, metavar="N", help="Generations a second. Default: 8.")
@click.option("--patch", is_flag=True, help="Tell don't-care cells from dead ones, as in an orphan.")
@options.rule
@options.output
@options.catalog
@in_session
def command(session: Session, pattern: str | None, patch: bool, rule: str | None, **asked: Any) -> None:
    """Watch PATTERN run, or make a picture of it with -o: .png, .svg, .gif or .html.

    In the terminal, space pauses, n steps and q quits. Piped, it prints one picture and the RLE.

    \b
    Examples:
      lifesearch show glider
      lifesearch show pulsar -o pulsar.gif
      lifesearch father glider | lifesearch show - --generations 1
      lifesearch show --web
    """
    from lifesearch.catalog.loading import load_one
    from lifesearch.report.show import show_document

    printer, output = session.printer, session.output
    if pattern is not None:
        document = load_one(pattern, rule, session.catalog_path)
    elif asked["web"] or (output and output.suffix.lower() == ".html"):
        document = lifesearch.Document.of(lifesearch.Pattern(), rule or "Life")
    else:
        raise lifesearch.InputError("name a PATTERN to show, such as glider, or use --web to draw one")
    show_document(printer, replace(document, is_patch=True) if patch else document, **asked)
