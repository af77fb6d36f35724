"""The classifier's answers in words: a card for one pattern, a table for many, or JSON."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from lifesearch.analysis.objects import Composition
from lifesearch.analysis.results import Classification, Fate, FateKind, Kind
from lifesearch.catalog.ancestry import Past, past_of
from lifesearch.catalog.database import CatalogError
from lifesearch.catalog.describe import describe
from lifesearch.catalog.lookup import common_name
from lifesearch.catalog.store import Catalog
from lifesearch.core.errors import InputError
from lifesearch.core.rule import Rule
from lifesearch.core.text import counted, printable
from lifesearch.formats.document import Document
from lifesearch.render.cells import drawable
from lifesearch.report.cells import cells_json, placed_rle, print_cells
from lifesearch.report.printer import Printer

_MOST_KINDS, _MOST_CELLS_PRINTED = 12, 10_000
_MOST_CELLS_LOOKED_UP = 10**6
_SOURCE_COLUMNS, _CODE_COLUMNS = 28, 32
_LIMITS = {
    "generations": "Raise --max-generations to follow it further.",
    "time": "Time ran out; raise --timeout to follow it further.",
    "population": "It has too many cells to follow further; `lifesearch run` can step it.",
    "size": "It is too large to follow further; `lifesearch run` can step it.",
}


class ClassifyReport:
    def __init__(self, printer: Printer, open_catalog: Callable[[], Catalog], *, as_table: bool) -> None:
        self._printer, self._open_catalog, self._as_table = printer, open_catalog, as_table
        self._has_heading = False
        self._after_table: list[str] = []

    def refusal(self, source: str, error: InputError) -> None:
        self._printer.json({"input": source, "error": str(error)})

    def answer(self, source: str, document: Document, found: Classification) -> None:
        name, past = self._looked_up(document, found)
        if self._printer.as_json:
            stored = past and {"status": past.status, "generations": past.generations, "id": past.entry.id}
            keys = {"input": source, "name": name, **found.to_json(), "ancestry": stored}
            self._printer.json({**keys, **cells_json(document)})
        elif self._as_table:
            self._row(source, name, found, past)
            if self._printer.piped:
                too_large = f"#C {printable(source[:200])} is too large to follow the table as RLE.\n"
                self._after_table.append(placed_rle(document) or too_large)
        else:
            self._card(document, name, found, past)
            if found.population or self._printer.piped:
                self._printer.say()
                print_cells(self._printer, document, _MOST_CELLS_PRINTED)

    def end(self) -> None:
        for text in self._after_table:
            self._printer.emit(text, end="")

    def _looked_up(self, document: Document, found: Classification) -> tuple[str | None, Past | None]:
        name, past = common_name(found.apgcode, found.rule), None
        if 0 < found.population * (found.period or 1) <= _MOST_CELLS_LOOKED_UP:
            # With --no-save, a catalog that cannot be read must not stand in the way of the answer.
            with suppress(CatalogError):
                catalog = self._open_catalog()
                entry = catalog.get(describe(document.pattern, found.rule, found).id)
                name = name or (entry.name if entry else None)
                past = past_of(catalog, entry, None if found.period else document, found.rule)
        return name, past

    def _row(self, source: str, name: str | None, found: Classification, past: Past | None) -> None:
        if not self._has_heading:
            self._has_heading = True
            self._printer.say(
                f"{'input':<{_SOURCE_COLUMNS}}  {'kind':<10}  {'period':>6}  {'cells':>7}  notes", bold=True
            )
        source = " ".join(source.split())
        source = source if len(source) <= _SOURCE_COLUMNS else f"...{source[3 - _SOURCE_COLUMNS :]}"
        fate, period, notes = found.fate, found.period or "", [name, past and past.entry.lack_in_words]
        if fate:
            notes.append(fate_in_brief(fate, found.rule))
        elif found.period:
            notes.append(found.facts.speed if found.facts else None)
            notes.append(
                census_in_words(found.objects, found.rule)
                if _is_several(found)
                else _shortened(found.apgcode)
            )
        columns = f"{source:<{_SOURCE_COLUMNS}}  {found.kind:<10}  {period:>6}  {found.population:>7,}"
        self._printer.say(f"{columns}  {'; '.join(filter(None, notes))}".rstrip())

    def _card(self, document: Document, name: str | None, found: Classification, past: Past | None) -> None:
        lack = past and past.entry.lack_in_words
        printer, verdict = self._printer, f"{lack}; {_verdict(found)}" if lack else _verdict(found)
        printer.say(f"{name}: {verdict}." if name else f"{verdict[0].upper()}{verdict[1:]}.", bold=True)
        if not found.population:
            return
        if found.fate and found.fate.limit:
            printer.say(_LIMITS[found.fate.limit])
        subject, scale = drawable(document, found.rule)
        printer.picture([subject], found.rule, scale=scale)
        rows = list(_fate_rows(found, found.fate) if found.fate else _periodic_rows(found))
        if past:
            rows.append(
                ("past", f"{lack or 'a father is known'}; see `lifesearch catalog show {past.entry.id}`")
            )
        for heading, text in rows:
            printer.say(f"{heading:<{max(len(each) for each, _ in rows)}}  {text}")


def _verdict(found: Classification) -> str:
    if found.kind is Kind.EMPTY:
        return "empty: there are no live cells"
    if found.fate:
        return f"{'unstable; ' if found.kind is Kind.UNSTABLE else ''}{fate_in_brief(found.fate, found.rule)}"
    if found.kind is Kind.STILL_LIFE:
        return {
            Composition.STRICT: "a strict still life",
            Composition.PSEUDO: "a pseudo still life",
            Composition.CONSTELLATION: "a constellation of still lifes",
            None: "a still life",
        }[found.composition]
    words = f"{'a spaceship' if found.kind is Kind.SPACESHIP else 'an oscillator'} of period {found.period:,}"
    if found.facts and found.facts.speed:
        words += f", moving at {found.facts.speed}"
    if found.objects and _is_several(found):
        return f"{words}, but only as {sum(found.objects.values()):,} separate objects"
    return words if found.is_one_object or not found.facts else f"{words}, though no one cell has that period"


def _is_several(found: Classification) -> bool:
    return found.composition in (Composition.PSEUDO, Composition.CONSTELLATION)


def fate_in_brief(fate: Fate, rule: Rule) -> str:
    if fate.kind is FateKind.DIES:
        return f"dies at generation {fate.generation}"
    if fate.kind is FateKind.SETTLES:
        return f"{'a methuselah that ' if fate.methuselah else ''}settles at generation {fate.generation}"
    if fate.kind is FateKind.UNKNOWN:
        return f"fate unknown after {counted(fate.generation or 0, 'generation')}"
    if fate.kind is FateKind.GROWS:
        words = f"grows with order {fate.order:g}"
    else:
        engine = "gun" if fate.kind is FateKind.GUN else f"{fate.speed} {'rake' if fate.rake else 'puffer'}"
        words = f"a {engine} of period {fate.period}"
    return words if fate.proved else f"{words} (observed, not proved)"


def _periodic_rows(found: Classification) -> Iterator[tuple[str, str]]:
    yield "apgcode", found.apgcode or ""
    if _is_several(found):
        yield "objects", census_in_words(found.objects, found.rule)
    facts = found.facts
    if not facts:
        yield "cells", f"{found.population:,}"
        return
    least, most = facts.min_population, facts.max_population
    yield "cells", f"{least:,}" if least == most else f"{least:,} to {most:,}"
    yield "box", f"{facts.box_width}x{facts.box_height}"
    yield "symmetry", facts.symmetry
    if found.kind is Kind.SPACESHIP:
        yield "moves", f"({found.dx}, {found.dy}) each period"
    if found.kind is not Kind.STILL_LIFE:
        yield "mod", f"{facts.mod:,}"
        yield "heat", f"{facts.heat:,.1f}"
    if found.kind is Kind.OSCILLATOR:
        yield "volatility", f"{facts.volatility:.2f}, strict {facts.strict_volatility:.2f}"
        yield "rotor", f"{counted(facts.rotor or 0, 'cell')}, with a stator of {facts.stator:,}"
    if rules := found.rules:
        yield "rules", f"{rules.min_rule} to {rules.max_rule}"
        if (rules.min_isotropic_rule, rules.max_isotropic_rule) != (rules.min_rule, rules.max_rule):
            yield "isotropic", f"{rules.min_isotropic_rule} to {rules.max_isotropic_rule}"


def _fate_rows(found: Classification, fate: Fate) -> Iterator[tuple[str, str]]:
    yield "cells", f"{found.population:,} in {found.width:,}x{found.height:,}"
    if fate.population and fate.generation and not fate.emits:
        yield "then", f"{counted(fate.population, 'cell')} at generation {fate.generation}"
    if fate.census:
        yield "leaves", census_in_words(fate.census, found.rule)
        yield "period", f"{fate.period:,}"
    if fate.emits:
        yield (
            "emits",
            f"{census_in_words(fate.emits, found.rule)} every {counted(fate.period or 0, 'generation')}",
        )
    if fate.kind is not FateKind.UNKNOWN:
        yield "proved", "yes" if fate.proved else "no, only observed"


def census_in_words(counts: Mapping[str, int] | None, rule: Rule) -> str:
    kinds = list((counts or {}).items())
    parts = [
        f"{count:,} x {common_name(code, rule) or _shortened(code)}" for code, count in kinds[:_MOST_KINDS]
    ]
    more = len(kinds) - len(parts)
    return ", ".join(parts) + (f" and {counted(more, 'other kind')}" if more else "")


def _shortened(code: str | None) -> str | None:
    return code if not code or len(code) <= _CODE_COLUMNS else f"{code[: _CODE_COLUMNS - 3]}..."
