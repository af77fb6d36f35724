"""A pattern as `show` gives it: animated in the terminal, in a browser, in a file or down a pipe."""

import sys

from lifesearch.formats.document import Document
from lifesearch.render.cells import drawable
from lifesearch.render.film import descendants
from lifesearch.render.show import open_in_browser, show, temporary_page
from lifesearch.render.terminal import is_terminal
from lifesearch.report.cells import print_cells
from lifesearch.report.printer import Printer


def show_document(
    printer: Printer, document: Document, web: bool, generations: int | None, speed: float
) -> None:
    output = printer.output_path
    subject, scale = drawable(document, document.rule)
    if not (output or web or document.is_patch) and scale == 1 and is_terminal(sys.stdout):
        return show(document, generations=generations, speed=speed, theme=printer.theme)

    chain = descendants(subject, document.rule, generations or 0) if scale == 1 else []
    printer.write(document, document.rule, chain=chain)
    if web:
        is_page = output and output.suffix.lower() == ".html"
        page = output if output and is_page else temporary_page(document, document.rule, chain, printer.theme)
        opened = open_in_browser(page)
        printer.say(
            f"{'Opened' if opened else 'No browser could be started. Open'} {page.resolve().as_uri()}"
        )
    elif not output:
        if document.name:
            printer.say(document.name, bold=True)
        captions = ("generation 0", f"generation {generations}") if chain else ()
        printer.picture([subject, *chain[-1:]], document.rule, captions, scale)
        if scale > 1:
            printer.say("This is too large to animate. `lifesearch run --generations N` steps it.")
        print_cells(printer, document, document.cells.population if scale == 1 else 0)
    return None
