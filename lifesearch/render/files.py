"""Pictures as files, by extension. Pillow and Jinja2 are imported only for the formats that use them."""

from collections.abc import Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import cast

from lifesearch.core.arguments import Given
from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.render.about import NOTHING_KNOWN, About, heading
from lifesearch.render.cells import Subject, drawable, rule_of
from lifesearch.render.film import film, still
from lifesearch.render.themes import theme_named
from lifesearch.render.vector import to_svg

PICTURE_EXTENSIONS = (".png", ".svg", ".gif", ".html")


def write_picture(
    pattern: Subject | Document | Given,
    path: str | PathLike[str],
    rule: Rule | str | None = None,
    *,
    chain: Sequence[Subject | Given] = (),
    title: str = "",
    theme: str = "dark",
) -> None:
    """Write a PNG, an SVG, an animated GIF or the player's page. `rule` is a document's own, or Life.

    For an ancestor, `chain` holds the generations after it, its target last: a GIF or page plays those.
    `title` heads a page. `theme` is "dark", or "light" for dark cells on white.
    """
    assert isinstance(pattern, Subject | Document)
    save_picture(
        pattern, Path(path), rule_of(pattern, rule), cast(Sequence[Subject], chain), theme, title=title
    )


def save_picture(
    pattern: Subject | Document,
    path: Path,
    rule: Rule,
    chain: Sequence[Subject],
    theme: str,
    about: About = NOTHING_KNOWN,
    title: str = "",
) -> None:
    """`about` is not public, so that a page says "proved" only where lifesearch has proved it."""
    colours = theme_named(theme)
    document = pattern if isinstance(pattern, Document) else None
    subject, scale = drawable(pattern, rule)
    if scale > 1:
        rule, chain = rule.on_plane, ()
    match path.suffix.lower():
        case ".svg":
            path.write_text(to_svg(subject, rule, theme=colours), "utf-8")
        case ".png":
            from lifesearch.render.raster import write_png

            write_png(subject, path, rule, colours)
        case ".gif":
            from lifesearch.render.raster import write_gif

            write_gif(film(subject, rule, chain) if scale == 1 else still(subject), path, rule, colours)
        case ".html":
            from lifesearch.render.page import player_data, standalone_page

            if document:
                title, about = (
                    title or document.name,
                    replace(about, author=document.author, comments=document.comments),
                )
            title = title or heading(subject, len(chain), about, runs=scale == 1)
            page = standalone_page(player_data(subject, rule, chain, scale, about), title, about, colours)
            # A file's text can hold lone surrogates, which UTF-8 cannot.
            path.write_text(page, "utf-8", "replace")
        case _:
            raise InputError(f"{path}: name a picture by its extension: {' '.join(PICTURE_EXTENSIONS)}")
