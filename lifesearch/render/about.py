"""What a page says of its pattern, to someone who was sent it and may never have heard of Life."""

from dataclasses import dataclass

from lifesearch.core.patch import Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.text import ancestry_in_words, counted
from lifesearch.render.cells import Subject


@dataclass(frozen=True, kw_only=True)
class About:
    """What has been established of the `count` patterns on a page."""

    # It is proved to have no ancestor so many generations back. 0 claims nothing.
    none_back: int = 0
    kind: str = ""
    period: int | None = None
    count: int = 1


NOTHING_KNOWN = About()


def heading(subject: Subject, generations: int, about: About) -> str:
    """`generations` lead to a target, if there is one."""
    if about.none_back == 1:
        return "A Garden of Eden" if about.count == 1 else f"{about.count:,} Gardens of Eden"
    if about.none_back:
        return ancestry_in_words(about.none_back).capitalize()
    if about.count > 1:
        return counted(about.count, "pattern")
    if generations:
        return f"{generations:,} generations to the target" if generations > 1 else "A father and its target"
    if about.kind in ("oscillator", "spaceship"):
        return f"A period-{about.period} {about.kind}"
    if isinstance(subject, Patch):
        return f"A {subject.box.width}x{subject.box.height} patch"
    return f"A pattern of {counted(subject.population, 'cell')}" if subject.population else "lifesearch"


def sentence(subject: Subject, rule: Rule, generations: int, about: About, *, runs: bool) -> str:
    game = _game(rule)
    if about.none_back:
        return _no_ancestor(subject, game, about)
    if generations:
        return (
            f"In {game}, these cells turn into the target after {counted(generations, 'generation')}. "
            "Press Play to watch."
        )
    what, does = "a pattern", ""
    if about.count > 1:
        what = f"a sheet of {about.count:,} patterns"
    elif about.kind == "still-life":
        return f"This is a still life in {game}: it never changes."
    elif about.kind in ("oscillator", "spaceship"):
        what = "an oscillator" if about.kind == "oscillator" else "a spaceship"
        how = "comes back to its shape" if about.kind == "oscillator" else "has its shape again, further on,"
        does = f": it {how} every {counted(about.period or 1, 'generation')}"
    elif isinstance(subject, Patch):
        what, does = "a patch of cells", ": it says nothing of what lies outside its box"
    return f"This is {what} in {game}{does}.{' Press Play to watch it run.' * runs}"


def _no_ancestor(subject: Subject, game: str, about: About) -> str:
    cells, around = "this pattern", ""
    if about.count > 1:
        cells, around = "any one of these patches", ", whatever lies around it"
    elif isinstance(subject, Patch):
        cells, around = "the cells in the marked box", ", whatever lies outside it"
    if about.none_back == 1:
        claim = f"nothing can turn into {cells}{around}. It can only be a beginning"
    else:
        claim = f"nothing can turn into {cells} in {about.none_back} generations{around}"
    return f"In {game}, {claim}. A SAT solver has proved that."


def _game(rule: Rule) -> str:
    if rule.table != LIFE.table:
        return f"the rule {rule}, a relative of Conway's Game of Life"
    grid = rule.topology
    return "Conway's Game of Life" + (
        "" if grid.is_plane else " on a torus" if grid.wraps else " between walls"
    )
