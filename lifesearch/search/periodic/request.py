"""From what a user asks for to a problem."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from math import gcd
from os import PathLike
from pathlib import Path
from typing import BinaryIO, TypeAlias

import numpy as np

from lifesearch.core.arguments import checked
from lifesearch.core.box import Box, parse_size
from lifesearch.core.errors import InputError
from lifesearch.core.partial_rule import PartialRule
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.ranges import parse_range
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.symmetry import Symmetry
from lifesearch.formats.document import Document
from lifesearch.formats.lls import Template, template_in
from lifesearch.formats.reading import contents, name_of, parse, read, read_limited
from lifesearch.sat.constraints.background import Background
from lifesearch.sat.constraints.change import MaxChange
from lifesearch.sat.sites import cells_of
from lifesearch.search.periodic.problem import MAX_PERIOD, PeriodicProblem

KINDS = ("still-life", "oscillator", "spaceship")
_DRAWN = re.compile(r"[$!?\n]")
# One of the kinds, or a template.
Wanted: TypeAlias = str | Patch | Document | PathLike[str] | BinaryIO
# A period, or several: a range as text, or the numbers.
Periods: TypeAlias = int | str | Sequence[int] | None
# A background's tile, with its dead rows and columns: a pattern's text, its file, or what was read from one.
Tile: TypeAlias = str | Patch | Document | PathLike[str]


@checked
def problem_of(
    what: Wanted,
    rule: Rule | str | None = None,
    *,
    size: str | int | tuple[int, int] | None = None,
    period: int | None = None,
    shift: str | tuple[int, int] | None = None,
    speed: str | None = None,
    symmetry: str | None = None,
    glide: bool = False,
    width: int | None = None,
    population: int | None = None,
    max_population: int | None = None,
    min_population: int | None = None,
    several: bool = False,
    max_change: int | None = None,
    max_decay: int | None = None,
    max_growth: int | None = None,
    background: Tile | None = None,
    still: bool = False,
) -> PeriodicProblem:
    if speed is not None and shift is not None:
        raise InputError("give --speed or --shift, not both")
    period, move = (period, parse_shift(shift)) if speed is None else parse_speed(speed, period)
    rules = PartialRule.parse(rule) if isinstance(rule, str) and ".." in rule else None
    template, rule = _template_and_rule(what, rules.least if rules else rule, period, still)
    if background is not None and (rules or not rule.topology.is_plane):
        raise InputError("--background needs one rule on the open plane, not a range or a bounded grid")
    tiling = None if background is None else _background_of(background, rule)
    changes = MaxChange(max_change, max_decay, max_growth)
    if template and size is not None:
        raise InputError("a template has its own size")
    if template and period is None and len(template.cells) == 1:
        raise InputError("a template of one generation needs --period (1 for a still life) or --speed")
    problem = PeriodicProblem(
        rule=rule,
        period=_period_of(what, period, move) if isinstance(what, str) and not template else period,
        size=template.size if template else _size_on(rule, size),
        shift=move,
        symmetry=Symmetry.C1 if symmetry is None else Symmetry.parse(symmetry),
        glide=glide,
        width=width,
        population=population,
        max_population=max_population,
        template=_differences(template, tiling) if template and tiling else template,
        min_population=min_population,
        several=several,
        max_change=None if changes == MaxChange() else changes,
        partial_rule=rules if rules and rules.open_classes else None,
        background=tiling,
    )
    problem.check()
    return problem


def _template_and_rule(
    what: Wanted, rule: Rule | str | None, period: int | None, red: bool
) -> tuple[Template | None, Rule]:
    if isinstance(what, Document):
        return Template.from_patch(what.as_patch()), Rule.parse(rule or what.rule)
    if isinstance(what, str) and what not in KINDS and os.path.lexists(what):
        what = Path(what)
    if isinstance(what, str) and _DRAWN.search(what):
        return template_in(os.fsencode(what), "the template", rule, period, red)
    if isinstance(what, str | Patch):
        template = None if isinstance(what, str) else Template.from_patch(what)
        return template, Rule.parse(LIFE if rule is None else rule)
    if isinstance(what, PathLike):
        return template_in(contents(Path(what)), str(what), rule, period, red)
    return template_in(read_limited(what, name_of(what)), name_of(what), rule, period, red)


def _background_of(tile: Tile, rule: Rule) -> Background:
    if isinstance(tile, Patch):
        tile = Document.of(tile)
    elif not isinstance(tile, Document):
        tile = parse(tile) if isinstance(tile, str) else read(tile)
    if tile.is_patch:
        raise InputError("a background cannot have unknown cells")
    grid = tile.rule.topology
    # An agar is usually drawn on a torus, which then says how large its tile is.
    box = Box(0, 0, grid.width, grid.height) if grid.wraps and grid.is_finite else tile.box
    background = Background.of(Pattern(grid.wrap(tile.pattern.cells)), box, rule)
    if not background.phases.any():
        raise InputError("the background has no live cell: leave --background out for the empty plane")
    return background


def _differences(template: Template, background: Background) -> Template:
    """Negating a template's cell says the same of whether it differs from a live cell of the background."""
    cells = cells_of(Box(0, 0, *template.size)).reshape(*template.cells.shape[1:], 2)
    is_live = background.at(np.arange(len(template.cells))[:, None, None], cells)
    return replace(template, cells=np.where(is_live, -template.cells, template.cells))


def parse_periods(period: Periods) -> tuple[int | None, tuple[int, ...]]:
    """The period, or the first of several, and all of them if several were asked for."""
    if not isinstance(period, Sequence):
        return period, ()
    if isinstance(period, str) and re.fullmatch(r"\s*[+-]?\d{1,18}\s*", period):
        return int(period), ()
    wanted = parse_range(period) if isinstance(period, str) else period
    # A range may be open at its lower end, and still lifes are no oscillators.
    periods = sorted({each for each in wanted[: MAX_PERIOD + 2] if each > 1})
    if not periods or periods[-1] > MAX_PERIOD:
        raise InputError(f"a range of periods must lie within 2..{MAX_PERIOD}, and {period} does not")
    return periods[0], tuple(periods)


def parse_shift(shift: str | tuple[int, int] | None) -> tuple[int, int]:
    if not isinstance(shift, str):
        dx, dy = shift or (0, 0)
        return dx, dy
    if match := re.fullmatch(r"\s*\(?\s*([+-]?\d{1,9})\s*[, ]\s*([+-]?\d{1,9})\s*\)?\s*", shift):
        return int(match[1]), int(match[2])
    raise InputError(f"{shift!r} is not a shift: write DX,DY, such as 0,1 or -1,-1")


def parse_speed(speed: str, period: int | None) -> tuple[int, tuple[int, int]]:
    """The period and shift of `c/3`, `2c/4`, `c/4d` or `(2,1)c/6`. Orthogonal ships move down.

    A period, if given, scales the shift: c/2 at period 4 is 2c/4.
    """
    match = re.fullmatch(
        r"(?:\((-?\d{1,9}),(-?\d{1,9})\)|(\d{1,9}))?c(?:/(\d{1,9}))?(o|orthogonal|d|diagonal)?",
        "".join(speed.lower().split()),
    )
    if not match or int(match[4] or 1) == 0:
        raise InputError(f"{speed!r} is not a speed: write c/3, 2c/4, c/4d or (2,1)c/6")
    distance, generations = int(match[3] or 1), int(match[4] or 1)
    diagonal = (match[5] or "").startswith("d")
    dx, dy = (int(match[1]), int(match[2])) if match[1] else (distance * diagonal, distance)
    period = generations if period is None else period
    if period % (least := generations // gcd(dx, dy, generations)):
        raise InputError(f"the period of a {speed} ship is a multiple of {least}, and {period} is not")
    return period, (dx * period // generations, dy * period // generations)


def _period_of(kind: str, period: int | None, shift: tuple[int, int]) -> int:
    if kind not in KINDS:
        raise InputError(f"cannot find a {kind!r}: choose from {', '.join(KINDS)}")
    if kind == "spaceship":
        if period is None or shift == (0, 0):
            raise InputError(
                "a spaceship needs --speed, such as c/3, or --period and a --shift other than 0,0"
            )
        return period
    if shift != (0, 0):
        raise InputError("only a spaceship moves: use `find spaceship`")
    if kind == "still-life" and period not in (None, 1):
        raise InputError("a still life has period 1: use `find oscillator`")
    if kind == "oscillator" and period == 1:
        raise InputError("an oscillator has period 2 or more: use `find still-life`")
    return (1 if kind == "still-life" else 2) if period is None else period


def _size_on(rule: Rule, size: str | int | tuple[int, int] | None) -> tuple[int, int] | None:
    grid = rule.topology
    if size is not None:
        return parse_size(size)
    if not (grid.is_plane or grid.is_finite):
        raise InputError(f"the grid of {rule} is endless one way, so it needs --size")
    return None if grid.is_plane else (grid.width, grid.height)
