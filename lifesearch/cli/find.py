"""`lifesearch find`."""

from __future__ import annotations

import re
import sys
from pathlib import Path
from typing import Any

import click

import lifesearch
from lifesearch.cli import find_around, options
from lifesearch.cli.session import Session, in_session

_size = click.option(
    "--size", metavar="WxH", help="The box that holds every phase. Default: ever larger ones."
)
_period = click.option("--period", type=int, metavar="N", help="The exact period.")
_motion = options.together(
    click.option("--shift", metavar="DX,DY", help="How far it moves in a period: right and down."),
    click.option(
        "--speed", metavar="SPEED", help="Such as c/3, 2c/4, c/4d or (2,1)c/6, in place of --shift."
    ),
    click.option("--glide", is_flag=True, help="It is its own mirror image after half a period."),
)
_common = options.together(
    click.option(
        "--rule",
        metavar="RULE",
        help="Such as B36/S23, B3/S23:T8,8 or the range B3/S23..B36/S238. Default: the file's, or Life.",
    ),
    options.symmetry,
    click.option(
        "--population", type=int, metavar="N", help="Exactly this many cells in the thinnest phase."
    ),
    click.option("--max-population", type=int, metavar="N", help="At most this many."),
    click.option("--min-population", type=int, metavar="N", help="At least this many."),
    click.option("--smallest", is_flag=True, help="Find the fewest cells, and prove it."),
    click.option("--largest", is_flag=True, help="Find the most cells in the box, and prove it."),
    click.option("--several", is_flag=True, help="Allow several objects together, as the densest may be."),
    click.option(
        "--max-change", type=int, metavar="N", help="At most this many cells differ from generation 0."
    ),
    click.option("--max-decay", type=int, metavar="N", help="At most this many of its live cells are dead."),
    click.option("--max-growth", type=int, metavar="N", help="At most this many of its dead cells are live."),
    click.option(
        "--background", metavar="PATTERN", help="A tile that fills the plane, such as 'o$b!' for stripes."
    ),
    click.option("--all", "exhaustive", is_flag=True, help="List every answer, each once."),
    click.option("--limit", type=int, metavar="N", help="Find this many."),
    options.proof,
    options.dimacs,
    options.budget,
    options.long_run,
    options.results,
    in_session,
)


@click.group(short_help="Find still lifes, oscillators and spaceships.")
def command() -> None:
    """Find one object with an exact period, or prove that a box holds none.

    \b
    Examples:
      lifesearch find still-life --population 9 --all
      lifesearch find oscillator --period 4 --size 8x8
      lifesearch find spaceship --speed c/3
      lifesearch find template partial.cells --period 2
    """


for _each in find_around.COMMANDS:
    command.add_command(_each)


@command.command("still-life", short_help="Find a strict still life.")
@_size
@_common
def still_life(session: Session, **asked: Any) -> None:
    """Find a still life that cannot be split into smaller ones.

    \b
    Examples:
      lifesearch find still-life --population 9 --all
      lifesearch find still-life --size 7x7 --symmetry C4
      lifesearch find still-life --size 8 --largest --several
    """
    _answer(session, "still-life", **asked)


@command.command(short_help="Find an oscillator of a given period.")
@_size
@click.option("--period", metavar="N", help="The exact period, or a range such as 9..200.")
@_common
def oscillator(session: Session, **asked: Any) -> None:
    """Find one oscillator in which some cell takes the whole period (default: 2).

    Smaller and symmetric boxes are searched beside the one that you ask for. From period 9 up, so are
    hasslers: small reactions that still lifes keep going.

    With a range of periods, it searches until the timeout or until it has them all, or --limit of them, and
    gives the smallest that it saw of each.

    \b
    Examples:
      lifesearch find oscillator --period 5 --size 12x12
      lifesearch find oscillator --period 9..200 --timeout 300
      lifesearch find oscillator --period 3 --size 8x8 --smallest -o p3.gif
      lifesearch find oscillator --period 3 --size 5x5 --proof none
    """
    _answer(session, "oscillator", **asked)


@command.command(short_help="Find a spaceship of a given speed.")
@_size
@_period
@_motion
@click.option("--width", type=int, metavar="W", help="At most this broad across its way, and of any length.")
@_common
def spaceship(session: Session, **asked: Any) -> None:
    """Find one spaceship.

    With --width it is built row by row, in each symmetry, and `none` means that no length would do. A box
    holds it for a whole period, so it needs room to move. With neither, the width and the box grow.

    With --speed, an orthogonal ship moves down and a diagonal one down and right.

    \b
    Examples:
      lifesearch find spaceship --speed c/3
      lifesearch find spaceship --speed c/10 --width 10
      lifesearch find spaceship --period 3 --shift 0,1 --size 16x6
      lifesearch find spaceship --period 4 --shift -1,-1 --glide
      lifesearch find spaceship --speed c/5d --size 5 --rule B2a/S..B2345678/S012345678
    """
    _answer(session, "spaceship", **asked)


@command.command(short_help="Complete a partial pattern, or an LLS search file.")
@click.argument("file", type=click.Path(allow_dash=True, readable=False, path_type=Path))
@_period
@_motion
@find_around.still_cells
@_common
def template(session: Session, file: Path, **asked: Any) -> None:
    """Fill in the unknown cells of FILE (- for standard input). All around it stays dead.

    FILE is plaintext or RLE with ? for an unknown cell, LifeHistory with its empty cells unknown, or a search
    file of Logic Life Search. A + is unknown but still.

    \b
    Examples:
      lifesearch find template partial.cells --period 2
      lifesearch find template search.lls --all
      lifesearch find template reaction.rle --within 20
    """
    if asked["within"] is not None:
        return find_around.drawn_catalyst(session, str(file), asked)
    session.refuse(("hold",), "needs --within")
    del asked["within"], asked["hold"]
    return _answer(session, sys.stdin.buffer if file == Path("-") else file, **asked)


def _answer(session: Session, what: Any, **asked: Any) -> None:
    from lifesearch.report.periodic import FindReport

    if asked["background"] is not None:
        asked["background"] = _tile(session, asked["background"])
    if session.given["dimacs"]:
        return session.write_dimacs(lifesearch.write_find_dimacs, what, **asked)
    if session.given["proof"]:
        _refuse_what_has_no_proof(session, what, asked)
    with FindReport(session.printer) as report:

        def keep(part: lifesearch.FindResult) -> None:
            session.save(part)
            report.show(part)

        with session.searching(optional_checkpoint=True) as limits:
            result = lifesearch.find(what, **asked, **limits, on_result=keep)
        report.tell(result, several=asked["exhaustive"] or asked["limit"] is not None)
        session.conclude(result)
        report.end(result, session.deadline.elapsed)
    return None


def _tile(session: Session, argument: str) -> lifesearch.Document:
    from lifesearch.catalog.loading import load_all

    tile, *others = load_all(argument, None, session.catalog_path)
    if others:
        raise lifesearch.InputError(f"the background {argument} holds several patterns, and must hold one")
    return tile


def _refuse_what_has_no_proof(session: Session, what: Any, asked: dict[str, Any]) -> None:
    rule = asked["rule"] or "Life"
    if re.search(r"\.\.|\d\s*-", str(asked.get("period"))):
        session.refuse(("proof",), "is about one period, not a range")
    if ".." in rule:
        session.refuse(("proof",), "is about one rule, not a range")
    if asked.get("width") is not None:
        session.refuse(("proof",), "is about one box, so it does not go with --width")
    session.refuse(("background", "max_change", "max_decay", "max_growth"), "does not go with --proof")
    # A template and a bounded grid are boxes themselves.
    if isinstance(what, str) and not asked["size"] and lifesearch.Rule.parse(rule).topology.is_plane:
        session.refuse(("proof",), "is about one box, so it needs --size")
