"""The cells of a document of any size, as the next command of a pipe reads them."""

from dataclasses import replace

from lifesearch.formats.document import Document
from lifesearch.formats.records import offset_json
from lifesearch.formats.rle import fits_rle, to_rle
from lifesearch.formats.writing import to_text
from lifesearch.render.cells import Subject
from lifesearch.report.printer import Printer

# Past these populations RLE would be slow in JSON or a pipe.
_MOST_IN_JSON, _MOST_IN_A_PIPE = 100_000, 2_000_000


def print_cells(printer: Printer, document: Document, most_on_a_terminal: int) -> bool:
    """Whether they were printed. A pipe gets a macrocell of what is too large for RLE."""
    feeds_a_command = printer.piped and not printer.output_path
    text = placed_rle(document, _MOST_IN_A_PIPE if feeds_a_command else most_on_a_terminal)
    if text or feeds_a_command:
        printer.emit(text or to_text(document, ".mc"), end="")
    return bool(text) or feeds_a_command


def placed_rle(document: Document, most_cells: int = _MOST_IN_JSON) -> str | None:
    """With its position, but without its name and comments."""
    if (shape := _shape(document, most_cells)) is None:
        return None
    return to_text(replace(Document.of(shape, document.rule), position=document.origin))


def cells_json(document: Document, x: int = 0, y: int = 0) -> dict[str, object]:
    """`rle`, and the `offset` that places it, given the x and y that stand beside it."""
    if (shape := _shape(document, _MOST_IN_JSON)) is None:
        return {"rle": None}
    (left, top), rule = document.origin, document.rule
    return {"rle": to_rle(shape, rule), **offset_json((left + shape.box.x - x, top + shape.box.y - y), rule)}


def _shape(document: Document, most_cells: int) -> Subject | None:
    if document.cells.population > most_cells or not fits_rle(document.cells.box):
        return None
    return document.as_patch() if document.is_patch else document.pattern
