"""What is said of a pattern that has been run forwards."""

from dataclasses import replace

from lifesearch.core.text import counted
from lifesearch.formats.document import Document
from lifesearch.report.cells import cells_json, print_cells
from lifesearch.report.printer import Printer
from lifesearch.simulate.run import RunResult

_MOST_ON_A_TERMINAL = 5_000
_PICTURE_BLOCKS = 256


def print_run(printer: Printer, document: Document, result: RunResult, goal: int) -> None:
    """`document` is what was run. Its name, credit and position carry over to the `-o` file."""
    if result.generation:
        total = document.generation + result.generation
        document = replace(document, cells=result.cells, box=result.box, generation=total)
        document = document.near_origin()

    x, y, width, height = result.box
    if result.reason:
        printer.say(f"Stopped short of generation {goal:,}: {result.reason}.")
    size = f" in {width:,} x {height:,}" if result.population else ""
    cells = counted(result.population, "live cell")
    printer.say(f"Generation {result.generation:,}: {cells}{size}, rule {result.rule}.", bold=True)
    if document.generation > result.generation:
        printer.say(f"By the file's own count, that is generation {document.generation:,}.")
    if printer.as_json:
        keys = {"generation": result.generation, "population": result.population}
        keys |= {"x": x, "y": y, "width": width, "height": height}
        rest = {"status": result.status, "reason": result.reason or None, "engine": result.engine}
        printer.json({**keys, "rule": str(result.rule), **cells_json(document, x, y), **rest})
    else:
        _print_cells(printer, document)
    printer.write(document, document.rule)


def _print_cells(printer: Printer, document: Document) -> None:
    if document.is_patch:
        printer.picture([document.as_patch()], document.rule)
    elif document.cells.population:
        blocks, scale = document.coarse(_PICTURE_BLOCKS)
        if scale == 1:
            printer.picture([document.pattern], document.rule)
        else:
            printer.picture([blocks], document.rule.on_plane, scale=scale)
    if not print_cells(printer, document, _MOST_ON_A_TERMINAL) and not printer.output_path:
        printer.say("That is too large to print. Add -o FILE.mc to keep it.")
