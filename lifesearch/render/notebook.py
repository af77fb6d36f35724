"""Patterns, patches and documents as pictures in Jupyter. The values themselves know nothing of drawing."""

from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.formats.document import Document
from lifesearch.render.cells import Subject, drawable, rule_of
from lifesearch.render.vector import to_svg

_PIXELS = 400


def svg(pattern: Subject | Document) -> str:
    """A document is drawn in its own rule. A pattern or patch has no rule, so it gets square cells."""
    rule = rule_of(pattern, None)
    subject, scale = drawable(pattern, rule)
    return to_svg(subject, rule if scale == 1 else rule.on_plane, _PIXELS)


def attach() -> None:
    for kind in (Pattern, Patch, Document):
        kind._repr_svg_ = svg  # type: ignore[union-attr]
