"""A census as a table."""

from lifesearch.analysis.census import Census
from lifesearch.catalog.lookup import common_name
from lifesearch.core.text import counted
from lifesearch.formats.apgcode import decode_apgcode, spells_cells
from lifesearch.report.printer import Printer


def print_census(printer: Printer, result: Census, asked: int) -> None:
    rule, total = result.rule, sum(result.objects.values())
    printer.json(result.to_json())
    printer.say(
        f"{counted(result.soups, 'soup')} left {counted(total, 'object')} of "
        f"{counted(len(result.objects), 'kind')} ({rule}, symmetry {result.symmetry}, seed {result.seed}).",
        bold=True,
    )
    rows = [
        (
            f"{count:,}",
            f"{count / total:.2%}" if count * 10**4 >= total else "",
            common_name(code, rule) or "",
            code,
        )
        for code, count in result.objects.items()
    ]
    if rows:
        rows.insert(0, ("count", "share", "name", "apgcode"))
        counts, _, names, _ = (max(map(len, column)) for column in zip(*rows, strict=True))
        printer.say()
        for number, share, name, code in rows:
            printer.say(f"{number:>{counts}}  {share:>7}  {name:<{names}}  {code}")
    for fate, count in result.unsettled.items():
        printer.say()
        printer.say(
            f"Not counted: {counted(count, 'soup')} that did not settle, with the fate `{fate}`. The first:"
        )
        printer.rle(result.samples[fate], rule)
    if not result.complete:
        printer.say()
        printer.say(f"Time ran out before all {asked:,}. Run it again with --resume to carry on.")
    if printer.piped:
        for code in filter(spells_cells, result.objects):
            printer.rle(decode_apgcode(code), rule)
