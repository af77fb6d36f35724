"""Which entries to list, and in what order."""

from dataclasses import dataclass

from lifesearch.catalog.entry import (
    CLASSIC,
    CONSTRUCTION,
    DERIVED,
    ENGINES,
    FATE_KINDS,
    GARDEN_OF_EDEN,
    NO_ANCESTOR,
    PATCH,
    PERIODIC_KINDS,
    ROLES,
    UNKNOWN,
    name_key,
)
from lifesearch.core.arguments import fit_fields
from lifesearch.core.box import parse_size
from lifesearch.core.errors import InputError
from lifesearch.core.ranges import LARGEST, parse_range
from lifesearch.core.rule import Rule

KINDS = (
    *PERIODIC_KINDS,
    *FATE_KINDS,
    GARDEN_OF_EDEN,
    NO_ANCESTOR,
    *ROLES,
    "unstable",
    "empty",
    PATCH,
    UNKNOWN,
)
MINE, SHIPPED = "mine", "shipped"
ORIGINS = (
    MINE,
    SHIPPED,
    CLASSIC,
    CONSTRUCTION,
    "eden",
    "father",
    "orphan",
    "find",
    *DERIVED,
    "classify",
    "census",
    "add",
    "import",
)

# No column holds these, so they are read from the stored line, and only for an unstable pattern.
# The first is `Entry.fate_kind`.
_FATE_KIND = """CASE
    WHEN kind != 'unstable' THEN NULL
    WHEN json_extract(line, '$.fate.rake') THEN 'rake'
    WHEN json_extract(line, '$.fate.methuselah') THEN 'methuselah'
    WHEN json_extract(line, '$.fate.kind') IN ('gun', 'puffer') THEN json_extract(line, '$.fate.kind')
END"""
LISTED_KIND = f"iif(label IN {GARDEN_OF_EDEN, NO_ANCESTOR}, label, coalesce({_FATE_KIND}, label))"
LISTED_PERIOD = f"iif({_FATE_KIND} IN {ENGINES}, CAST(json_extract(line, '$.fate.period') AS INT), period)"

_ORDERS = {
    "kind": LISTED_KIND,
    "period": LISTED_PERIOD,
    "rule": "rule",
    "population": "population",
    "size": "width * height",
    "origin": "origins",
    "name": "name COLLATE NOCASE",
}
_USUAL_ORDER = ("rule", "label", "period NULLS LAST", "population", "width * height", "id")


@dataclass(frozen=True, kw_only=True)
class Query:
    """`kind` matches the kind, the label or the `fate_kind`; `size` what fits the box, turned if need be;
    `name` any part of a name. `period` is the engine's if `kind` asks for a gun, puffer or rake.
    `sort` names keys, separated by commas, with `-` before one for descending order."""

    kind: str | None = None
    period: str | int | None = None
    rule: Rule | str | None = None
    population: str | int | None = None
    size: str | int | tuple[int, int] | None = None
    origin: str | None = None
    name: str | None = None
    sort: str | None = None
    limit: int | None = None

    def __post_init__(self) -> None:
        fit_fields(self)

    def sql(self) -> tuple[str, list[object]]:
        """What follows the table's name in a SELECT, and its values."""
        conditions = [("1", ()), *self._conditions()]
        where = " AND ".join(condition for condition, _ in conditions)
        limit = -1 if self.limit is None else min(self.limit, LARGEST)
        values = [value for _, each in conditions for value in each]
        return f"WHERE {where} ORDER BY {self._order()} LIMIT ?", [*values, limit]

    def _conditions(self) -> list[tuple[str, tuple[object, ...]]]:
        found: list[tuple[str, tuple[object, ...]]] = []
        kind = None if self.kind is None else _choice(self.kind, KINDS, "kind")
        if kind:
            found.append((f"? = {_FATE_KIND}" if kind in FATE_KINDS else "? IN (kind, label)", (kind,)))
        period = LISTED_PERIOD if kind in ENGINES else "period"
        for column, text in ((period, self.period), ("population", self.population)):
            if text is not None:
                span = parse_range(text)
                found.append((f"{column} BETWEEN ? AND ?", (span[0], span[-1])))
        if self.rule is not None:
            found.append(("rule = ?", (str(Rule.parse(self.rule)),)))
        if self.size is not None:
            sides = tuple(sorted(parse_size(self.size)))
            found.append(("min(width, height) <= ? AND max(width, height) <= ?", sides))
        if self.origin is not None:
            origin = _choice(self.origin, ORIGINS, "origin")
            found.append(
                (origin, ()) if origin in (MINE, SHIPPED) else ("instr(origins, ?)", (f" {origin} ",))
            )
        if self.name is not None:
            found.append(("names != '' AND instr(names, ?)", (name_key(self.name),)))
        return found

    def _order(self) -> str:
        keys = self.sort.replace(",", " ").split() if self.sort else ()
        terms = (
            f"{_ORDERS[_choice(key.removeprefix('-'), tuple(_ORDERS), 'sort key')]}"
            f"{' DESC' * key.startswith('-')} NULLS LAST"
            for key in keys
        )
        return ", ".join([*dict.fromkeys(terms), *_USUAL_ORDER])


def _choice(word: str, choices: tuple[str, ...], what: str) -> str:
    for each in choices:
        if name_key(word) == name_key(each):
            return each
    raise InputError(f"unknown {what} {word!r}: choose from {', '.join(choices)}")
