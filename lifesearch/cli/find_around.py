"""`lifesearch find stator` and `lifesearch find catalyst`: still cells round a pattern that is given."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import click

import lifesearch
from lifesearch.cli import options
from lifesearch.cli.session import Session, in_session

if TYPE_CHECKING:
    from lifesearch.report.catalysts import CatalystReport
    from lifesearch.report.stators import StatorReport

_hold = click.option(
    "--hold", type=int, metavar="N", help="It then stays whole and clear so long. Default: 12."
)
_common = options.together(
    click.option("--rule", metavar="RULE", help="Such as B36/S23. Default: the file's, or Life."),
    click.option("--max-population", type=int, metavar="N", help="At most this many cells."),
    click.option("--smallest", is_flag=True, help="Find the fewest cells, and prove it."),
    click.option("--all", "exhaustive", is_flag=True, help="List every answer, each once."),
    click.option("--limit", type=int, metavar="N", help="Find this many."),
    options.budget,
    options.long_run,
    options.results,
    in_session,
)
still_cells = options.together(
    click.option("--still", is_flag=True, help="The red cells of LifeHistory are unknown but still."),
    click.option(
        "--within",
        type=int,
        metavar="T",
        help="Find a catalyst in the red or + cells, as `find catalyst` does.",
    ),
    _hold,
)


@click.command(short_help="Find other still cells round an oscillator's rotor.")
@click.argument("pattern")
@click.option("--margin", type=int, metavar="M", help="Room beyond the oscillator's own box. Default: 4.")
@click.option("--size", metavar="WxH", help="A box about the oscillator's centre, in place of --margin.")
@options.symmetry
@options.proof
@_common
def stator(session: Session, pattern: str, rule: str | None, **asked: Any) -> None:
    """Keep the cells of the oscillator PATTERN that change, and find other still cells round them.

    No answer has cells that could be left out, and only with --smallest may it be PATTERN itself.
    Populations count the whole oscillator.

    \b
    Examples:
      lifesearch find stator oscillator.rle --smallest
      lifesearch find stator burloaferimeter --limit 5
    """
    from lifesearch.catalog.loading import load_one
    from lifesearch.report.stators import StatorReport

    document = session.printer.anchor = load_one(pattern, rule, session.catalog_path)
    search = partial(lifesearch.find_stator, document.as_pattern(), document.rule)
    _answer(session, StatorReport(session.printer), search, asked)


@click.command(short_help="Find a still life that changes a reaction and survives.")
@click.argument("pattern")
@click.option("--size", metavar="WxH", help="The box that holds the still life. It may lie anywhere.")
@click.option("--within", type=int, metavar="T", help="Whole again so soon after first contact. Default: 12.")
@_hold
@click.option("--contact", metavar="A..B", help="When it is first touched. Default: any time, or up to 100.")
@_common
def catalyst(session: Session, pattern: str, rule: str | None, **asked: Any) -> None:
    """Find a still life that changes the reaction PATTERN, and is whole again afterwards.

    "Clear" means that no other live cell is within two cells of it. Several answers have different outcomes.

    In place of --size, PATTERN may mark the cells that the still life can take: in red (state 4) in Golly's
    LifeHistory, or with + in plaintext or RLE.

    \b
    Examples:
      lifesearch find catalyst glider --size 6x6 --smallest
      lifesearch find catalyst r-pentomino --size 6x6 --limit 5
      lifesearch find catalyst drawn.rle --within 20
    """
    _catalyst(session, pattern, rule, asked)


def drawn_catalyst(session: Session, file: str, asked: dict[str, Any]) -> None:
    """For `find template --within`, which has other options too."""
    kept = {
        name: asked[name] for name in ("within", "hold", "max_population", "smallest", "exhaustive", "limit")
    }
    session.refuse((*asked.keys() - {*kept, "rule", "still"}, "proof", "dimacs"), "does not go with --within")
    _catalyst(session, file, asked["rule"], kept)


def _catalyst(session: Session, pattern: str, rule: str | None, asked: dict[str, Any]) -> None:
    from lifesearch.catalog.loading import load_reaction
    from lifesearch.report.catalysts import CatalystReport

    document, region = load_reaction(pattern, rule, session.catalog_path, red=not asked.get("size"))
    session.printer.anchor = document
    search = partial(lifesearch.find_catalyst, document.pattern, document.rule, region=region)
    _answer(session, CatalystReport(session.printer), search, asked)


def _answer(
    session: Session, report: StatorReport | CatalystReport, search: Callable[..., Any], asked: dict[str, Any]
) -> None:
    def keep(part: Any) -> None:
        session.save(part)
        report.show(part)

    with report:
        with session.searching(optional_checkpoint=True) as limits:
            result = search(**options.chosen(**asked), **limits, on_result=keep)
        report.tell(result, asked["smallest"], several=asked["exhaustive"] or asked["limit"] is not None)
        session.conclude(result)
        report.end(result, session.deadline.elapsed)


COMMANDS: tuple[click.Command, ...] = (stator, catalyst)
