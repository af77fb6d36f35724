"""`lifesearch father`."""

from __future__ import annotations

import os
import sys
from pathlib import Path
from typing import Any, NamedTuple

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session

_FOR_PICTURES = ("threshold", "dither", "invert")
_FOR_BOARDS = ("board_timeout", "mark")
_NOT_FOR_BOARDS = (
    *("generations", "patch", "margin", "smallest", "max_population", "exhaustive", "limit", "count"),
    *("forced", "nontrivial", "symmetry", "mask", "exact", "size", "proof", "dimacs"),
    *("theme", "side_by_side", *_FOR_PICTURES),
)
# A list can run to millions, which would bury the rest of the catalog.
_MOST_STORED = 100


class _Target(NamedTuple):
    argument: str
    document: lifesearch.Document
    is_picture: bool = False
    may_give_way: bool = False


@click.command(short_help="Find what came before a pattern, or prove that nothing did.")
@click.argument("patterns", metavar="PATTERN...", nargs=-1)
@click.option("-g", "--generations", type=int, metavar="N", help="How far back to go. Default: 1.")
@click.option("--patch", is_flag=True, help="Only the pattern's rectangle must come out right.")
@click.option("--margin", type=int, metavar="M", help="Stay within M cells of the pattern's rectangle.")
@click.option("--nontrivial", is_flag=True, help="The target first appears at the end, and no spark is idle.")
@options.symmetry
@click.option("--mask", metavar="FILE", help="Cells that the ancestor must have live or dead; ? is free.")
@click.option("--smallest", is_flag=True, help="The fewest live cells, proved.")
@click.option("--max-population", type=int, metavar="N", help="At most N live cells.")
@click.option("--all", "exhaustive", is_flag=True, help="List every ancestor within the margin.")
@click.option("--limit", type=int, metavar="N", help="List up to N ancestors that really differ.")
@click.option("--count", is_flag=True, help="Count the ancestors exactly.")
@click.option("--forced", is_flag=True, help="Show the cells on which all ancestors agree.")
@click.option("--nearest", is_flag=True, help="Failing an exact ancestor, give one that comes close.")
@click.option("--text", metavar="WORDS", help="Take these words as the target.")
@click.option("--exact", is_flag=True, help="Never let the letters of --text give way.")
@click.option("--size", metavar="WxH", help="Scale the words or the picture to fit.")
@click.option(
    "--threshold", type=click.IntRange(1, 255), metavar="N", help="Darker pixels are live. Default: 128."
)
@click.option("--dither", is_flag=True, help="Turn a picture's greys into densities.")
@click.option("--invert", is_flag=True, help="Take a picture's light pixels as live.")
@options.rule
@options.proof
@options.dimacs
@options.budget
@options.results
@click.option("--board-timeout", type=float, metavar="SECONDS", help="CSV: for each row. Default: a share.")
@click.option("--mark", is_flag=True, help="CSV: add the columns status and distance.")
@options.long_run
@in_session
def command(
    session: Session, patterns: tuple[str, ...], text: str | None, rule: str | None, patch: bool, **asked: Any
) -> None:
    """Find a father: a pattern that becomes PATTERN in one generation. Each answer is checked by simulation.

    PATTERN is a file, - for standard input, a name such as glider, an apgcode or RLE. It may also be a
    picture, or a CSV of boards from Kaggle's Reverse Game of Life (2013 or 2020).

    \b
    Examples:
      lifesearch father glider
      lifesearch father 'b2o$2o$bo!' --generations 5
      lifesearch father beehive --smallest
      lifesearch father pond --generations 4 --symmetry C2 --limit 3
      lifesearch father --text HELLO --generations 3 -o hello.gif
      lifesearch father test.csv -o submission.csv
    """
    from lifesearch.catalog.loading import load_targets

    if not patterns and text is None:
        raise lifesearch.InputError("give a PATTERN, such as glider or a file, or --text")
    for_boards, for_pictures = (
        {name: asked.pop(name) for name in names} for names in (_FOR_BOARDS, _FOR_PICTURES)
    )
    mask, is_exact = asked.pop("mask"), asked.pop("exact")
    drawing = options.chosen(rule=rule, size=asked.pop("size"))
    # All targets are read before any search, so that bad input costs no time.
    targets: list[_Target] = []
    for argument in patterns:
        loaded: Any = load_targets(argument, rule, session.catalog_path)
        if isinstance(loaded, bytes):
            picture = _picture(loaded, argument, **drawing, **options.chosen(**for_pictures))
            targets.append(_Target(argument, picture, is_picture=True))
        elif any(isinstance(each, lifesearch.Document) for each in loaded[:1]):
            targets += [_Target(argument, each) for each in loaded]
        elif len(patterns) > 1 or text is not None:
            raise lifesearch.InputError(f"{argument} is a CSV of boards, and must be the only target")
        else:
            return _answer_boards(session, loaded, rule, **for_boards)
    has_picture = any(each.is_picture for each in targets)
    if text is not None:
        targets.append(_Target(text, lifesearch.from_text(text, **drawing), may_give_way=not is_exact))
    elif not has_picture:
        session.refuse(("size",), "scales --text or a picture; to confine the father, use --margin")
    session.refuse(() if has_picture else _FOR_PICTURES, "is for pictures")
    session.refuse(_FOR_BOARDS, "is for a CSV of boards")
    session.refuse(("exact",) if text is None else (), "is for --text")
    if session.given["dimacs"]:
        session.refuse(
            ("nontrivial",), "does not go with --dimacs, since no formula of a useful size says it"
        )
        del asked["nontrivial"]
    if len(targets) > 1:
        session.refuse(
            ("output", "proof", "dimacs", "checkpoint"), f"takes one target, and there are {len(targets)}"
        )
    documents = [each.document for each in targets]
    shapes = [each.as_patch() if patch else each.as_pattern() for each in documents]
    for target, shape, placed in zip(targets, shapes, _masks(session, mask, documents), strict=True):
        question = options.chosen(**asked, rule=target.document.rule, box=target.document.box, mask=placed)
        session.printer.anchor = target.document
        session.prefer_theme("light" if target.is_picture and not for_pictures["invert"] else "dark")
        for line in target.document.comments if target.is_picture else ():
            session.printer.say(line)
        if session.given["dimacs"]:
            session.write_dimacs(lifesearch.write_father_dimacs, shape, **question)
        else:
            _answer(session, shape, target.argument, give_way=target.may_give_way, **question)
    return None


def _masks(
    session: Session, argument: str | None, targets: list[lifesearch.Document]
) -> list[lifesearch.Patch | None]:
    from lifesearch.catalog.loading import load_all

    if argument is None:
        return [None] * len(targets)
    # It is read on the plane, since a bounded grid would give it a position that its file does not.
    mask, *others = load_all(argument, "B3/S23", session.catalog_path)
    if others:
        raise lifesearch.InputError(
            f"the mask {argument} holds {1 + len(others):,} patterns, and must hold one"
        )
    return [mask.as_mask(each) for each in targets]


def _picture(data: bytes, argument: str, **drawing: Any) -> lifesearch.Document:
    try:
        return lifesearch.from_image(data, **drawing)
    except lifesearch.InputError as error:
        raise lifesearch.InputError(f"{'standard input' if argument == '-' else argument}: {error}") from None


def _answer(
    session: Session, target: lifesearch.Pattern | lifesearch.Patch, name: str, exhaustive: bool, **asked: Any
) -> None:
    from lifesearch.report.fathers import FatherReport

    session.restart_the_clock()
    asked = {"limit": None if exhaustive else 1, "copies": exhaustive, **asked}
    with FatherReport(session.printer, name, session.given["timeout"], forced=asked["forced"]) as report:

        def keep(part: lifesearch.Ancestry) -> None:
            if report.count < _MOST_STORED:
                session.save(part)
            report.show(part)

        with session.searching(optional_checkpoint=True) as limits:
            result = lifesearch.father(target, **asked, **limits, on_result=keep)
        if result.witness:
            session.save(result)
        report.tell(result)
        if report.count > _MOST_STORED and not session.given["no_save"]:
            session.printer.say(f"The catalog keeps the first {_MOST_STORED}.")
        session.conclude(result)
        session.undecided_if(result.was_cut_short)
        report.close(result.summary())


def _answer_boards(session: Session, boards: list[Any], rule: str | None, **asked: Any) -> None:
    from lifesearch.report.boards import BoardsReport

    session.refuse(_NOT_FOR_BOARDS, "does not go with a CSV of boards")
    # The rows are the library's to write, and no pattern file for the printer.
    path, session.output = session.output, None
    _check_csv(session, path)
    report = BoardsReport(session.printer, boards)

    def keep(result: lifesearch.BoardResult) -> None:
        session.save(result)
        report.show(result)

    session.prepare_to_save()
    output = path or (None if session.printer.as_json else sys.stdout.buffer)
    asked |= options.chosen(rule=rule, checkpoint=session.checkpoint() if path else None)
    totals = lifesearch.father_boards(boards, output=output, on_result=keep, **asked, **session.limits)
    report.end(totals, session.deadline.elapsed)
    session.undecided_if(totals.unknown or totals.done < len(boards))


def _check_csv(session: Session, path: Path | None) -> None:
    (source,) = session.given["patterns"]
    if path is None:
        session.refuse(("resume", "checkpoint"), "needs -o FILE.csv, which holds the rows that are done")
    elif path.suffix.lower() != ".csv":
        raise lifesearch.InputError(f"boards are written as CSV, so {path} must end in .csv")
    elif not path.parent.is_dir() or not os.access(path if path.exists() else path.parent, os.W_OK):
        raise lifesearch.InputError(f"cannot write {path}: no such folder, or permission denied")
    elif path.exists() and source != "-" and path.samefile(source):
        raise lifesearch.InputError(f"{path} is the input, and would be lost")
