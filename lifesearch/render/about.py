"""What a page says of its pattern, to someone who was sent it and may never have heard of Life."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.text import ancestry_in_words, counted
from lifesearch.formats.document import Document
from lifesearch.formats.notes import tagged_comments
from lifesearch.render.cells import Subject


@dataclass(frozen=True, kw_only=True)
class About:
    """What has been established of the `count` patterns on a page."""

    # It is proved to have no ancestor so many generations back. 0 claims nothing.
    none_back: int = 0
    kind: str = ""
    period: int | None = None
    count: int = 1
    # They are ancestors of a target, so many generations back. With `misses`, that many cells come out wrong.
    back: int = 0
    misses: int = 0
    author: str = ""
    comments: Sequence[str] = ()


NOTHING_KNOWN = About()
_DOES = {
    "still-life": "it never changes",
    "oscillator": "it comes back to its shape every {period}",
    "spaceship": "it has its shape again, further on, every {period}",
    "gun": "it sends out spaceships, and comes back to its shape every {period}",
    "puffer": "it travels, and leaves a trail",
    "rake": "it travels, and sends out spaceships",
    "methuselah": "it is small, but takes long to settle",
}


def heading(subject: Subject, generations: int, about: About, *, runs: bool) -> str:
    """`generations` lead to a target, if there is one. Unless it `runs`, the subject is scaled down."""
    if about.none_back == 1:
        return "A Garden of Eden" if about.count == 1 else f"{about.count:,} Gardens of Eden"
    if about.none_back:
        return ancestry_in_words(about.none_back).capitalize()
    if about.count > 1:
        return counted(about.count, "ancestor" if about.back else "pattern")
    if about.misses:
        return "A near miss"
    if generations:
        return f"{generations:,} generations to the target" if generations > 1 else "A father and its target"
    if about.kind in ("oscillator", "spaceship"):
        return f"A period-{about.period} {about.kind}"
    if not runs:
        return "A large pattern"
    if isinstance(subject, Patch):
        return f"A {subject.box.width}x{subject.box.height} patch"
    return f"A pattern of {counted(subject.population, 'cell')}" if subject.population else "lifesearch"


def sentence(subject: Subject, rule: Rule, generations: int, about: About, *, runs: bool) -> str:
    game = _game(rule)
    if about.none_back:
        return _no_ancestor(subject, game, about)
    if back := generations or about.back:
        cells = "these cells turn" if about.count == 1 else f"each of these {about.count:,} patterns turns"
        target = f"the target, but for {counted(about.misses, 'cell')}," if about.misses else "the target"
        return f"In {game}, {cells} into {target} after {counted(back, 'generation')}. Press Play to watch."
    what, does = "a pattern", ""
    if about.count > 1:
        what = f"a sheet of {about.count:,} patterns"
    elif about.kind in _DOES:
        what = f"{'an' if about.kind == 'oscillator' else 'a'} {about.kind.replace('-', ' ')}"
        period = counted(about.period, "generation") if about.period else "so often"
        does = f": {_DOES[about.kind].format(period=period)}"
    elif isinstance(subject, Patch):
        what, does = "a patch of cells", ": it says nothing of what lies outside its box"
    return f"This is {what} in {game}{does}.{' Press Play to watch it run.' * (runs and about.period != 1)}"


def download_notes(subject: Subject, about: About) -> list[str]:
    """The comment lines of the RLE that a page offers."""
    comments = list(about.comments)
    if isinstance(subject, Patch):
        comments.append(f"This is a patch: only its {subject.box.width}x{subject.box.height} box counts.")
    return tagged_comments(replace(Document.of(Pattern()), author=about.author, comments=tuple(comments)))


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
