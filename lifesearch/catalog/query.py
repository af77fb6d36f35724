"""Which entries to list, and in what order."""

from dataclasses import dataclass

from lifesearch.catalog.entry import (
    CLASSIC,
    CONSTRUCTION,
    DERIVED,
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

KINDS = (*PERIODIC_KINDS, GARDEN_OF_EDEN, NO_ANCESTOR, *ROLES, "unstable", "empty", PATCH, UNKNOWN)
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

_ORDERS = {
    "kind": "label",
    "period": "period",
    "rule": "rule",
    "population": "population",
    "size": "width * height",
    "origin": "origins",
    "name": "name COLLATE NOCASE",
}
_USUAL_ORDER = ("rule", "kind", "period", "population", "size")


@dataclass(frozen=True, kw_only=True)
class Query:
    """`kind` matches the kind or the label; `size` what fits the box, turned if need be; `name` any part
    of a name. `sort` names keys, separated by commas, with `-` before one for descending order."""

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
        if self.kind is not None:
            found.append(("? IN (kind, label)", (_choice(self.kind, KINDS, "kind"),)))
        for column, text in (("period", self.period), ("population", self.population)):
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
        keys = [*(self.sort.replace(",", " ").split() if self.sort else ()), *_USUAL_ORDER]
        terms = (
            f"{_ORDERS[_choice(key.removeprefix('-'), tuple(_ORDERS), 'sort key')]}"
            f"{' DESC' * key.startswith('-')} NULLS LAST"
            for key in keys
        )
        return ", ".join([*dict.fromkeys(terms), "id"])


def _choice(word: str, choices: tuple[str, ...], what: str) -> str:
    for each in choices:
        if name_key(word) == name_key(each):
            return each
    raise InputError(f"unknown {what} {word!r}: choose from {', '.join(choices)}")
