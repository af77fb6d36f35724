"""Watching a pattern: in the terminal, or in the player in a browser."""

import sys
import tempfile
import webbrowser
from collections.abc import Sequence
from pathlib import Path

from lifesearch.core.arguments import Given
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.render import terminal
from lifesearch.render.animation import DEFAULT_SPEED, Animation, animate
from lifesearch.render.cells import Subject, drawable, rule_of
from lifesearch.render.files import write_picture
from lifesearch.render.film import descendants
from lifesearch.render.themes import theme_named


def show(
    pattern: Subject | Document | Given | None = None,
    rule: Rule | str | None = None,
    *,
    web: bool = False,
    generations: int | None = None,
    speed: float = DEFAULT_SPEED,
    theme: str = "dark",
) -> None:
    """Animate a pattern in the terminal until `q` is pressed or, with `web`, open the player in a browser.

    It pauses after `generations`. `speed` is the terminal's, in generations a second. What cannot be
    animated is printed as one picture. `rule` is by default a document's own, or Life. `theme` is "dark", or
    "light" for dark cells on white.
    """
    assert isinstance(pattern, Subject | Document | None)
    if pattern is None and not web:
        raise InputError("there is no pattern to show; only the web player starts empty")
    pattern = pattern or Pattern()
    rule, inks = rule_of(pattern, rule), theme_named(theme).inks
    subject, scale = drawable(pattern, rule)
    if web:
        open_in_browser(temporary_page(pattern, rule, descendants(subject, rule, generations or 0), theme))
    elif isinstance(subject, Pattern) and scale == 1 and terminal.is_terminal(sys.stdout):
        title = pattern.name if isinstance(pattern, Document) else ""
        animate(Animation(subject, rule, title, speed, generations, inks))
    else:
        print(*terminal.picture([subject], rule, scale=scale), sep="\n")


def temporary_page(pattern: Subject | Document, rule: Rule, chain: Sequence[Subject], theme: str) -> Path:
    """The file stays, since the browser reads it after this process has ended."""
    path = Path(tempfile.mkdtemp(prefix="lifesearch-")) / "player.html"
    write_picture(pattern, path, rule, chain=chain, theme=theme)
    return path


def open_in_browser(path: Path) -> bool:
    return webbrowser.open(path.resolve().as_uri())
