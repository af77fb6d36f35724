"""A census as a table."""

from lifesearch.analysis.census import Census
from lifesearch.catalog.lookup import common_name
from lifesearch.core.text import counted
from lifesearch.formats.apgcode import decode_apgcode, spells_cells
from lifesearch.report.printer import Printer


class CensusReport:
    def __init__(self, printer: Printer) -> None:
        self._printer = printer

    def show(self, result: Census, asked: int) -> None:
        printer, rule = self._printer, result.rule
        printer.json(result.to_json())
        self._table(result)
        for fate, count in result.unsettled.items():
            printer.say()
            soups = counted(count, "soup")
            printer.say(f"Not counted: {soups} that did not settle, with the fate `{fate}`. The first:")
            printer.rle(result.samples[fate], rule)
        if not result.complete:
            printer.say()
            printer.say(f"Time ran out before all {asked:,}. Run it again with --resume to carry on.")
        if printer.piped:
            for code in filter(spells_cells, result.objects):
                printer.rle(decode_apgcode(code), rule)

    def _table(self, result: Census) -> None:
        printer, rule, total = self._printer, result.rule, sum(result.objects.values())
        kinds = counted(len(result.objects), "kind")
        printer.say(
            f"{counted(result.soups, 'soup')} left {counted(total, 'object')} of "
            f"{kinds} ({rule}, symmetry {result.symmetry}, seed {result.seed}).",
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
