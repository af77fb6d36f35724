"""What the catalog knows about one pattern, and the line of JSON that is both stored and exported."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple, TypeVar

from lifesearch.catalog.credit import joint_credit
from lifesearch.core.errors import InputError
from lifesearch.core.notation import format_version, mirror_hexagonal_maps
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.text import ancestor_in_words

# Every line carries a version, so that exports can be joined, cut and sorted. It is the oldest that will do.
FORMAT_KEY, FORMAT_VERSION = "lifesearch_entry", 2

GARDEN_OF_EDEN, NO_ANCESTOR, PATCH, UNKNOWN = "garden-of-eden", "no-ancestor", "patch", "unknown"
PERIODIC_KINDS = ("still-life", "oscillator", "spaceship")
# What an unstable pattern is, by its fate. The engines have a period.
ENGINES = ("gun", "puffer", "rake")
FATE_KINDS = (*ENGINES, "methuselah")
# Labels that tell the part that a pattern played in a search for fathers.
ROLES = ("father", "ancestor", "target")
# The origins of a published pattern that ships, and of one that was built by a known recipe.
CLASSIC, CONSTRUCTION = "classic", "construction"
# The origins of a pattern that a search built on one that it was given.
DERIVED = ("stator", "catalyst")
# The origins of a periodic pattern that was found from nothing.
FROM_NOTHING = ("find", "census")
FOUND_BY = "Found by"
_SEARCHES = ("eden", "father", "orphan", "find", "census")

Item = TypeVar("Item")


class Find(NamedTuple):
    """How an entry came to be known. `origin` is the command's name, such as `eden` or `import`."""

    origin: str
    command: str | None = None
    seed: int | None = None
    soup: str | None = None


@dataclass(frozen=True, kw_only=True)
class Entry:
    """A pattern or patch with its facts, its credit and its history.

    `kind` is the classifier's, or `patch` or `garden-of-eden` for a patch. `label` is the kind, or the part
    that the pattern plays (`father`, `ancestor`, `target`, `garden-of-eden`, `no-ancestor`). The last comes
    with a `depth`: there is none so many generations back. A periodic pattern is kept in a phase with the
    fewest cells. Only a patch has `defined`. `finds` holds the first from each origin, and `father_of` the
    ids of the entries that this one becomes.

    An oscillator has `one_object`, as in `classify`, and a true one has `neighbourhoods`, which decide the
    rules that it works in. Both are None if an earlier release stored it. Only in the table of another
    rule has an entry a `stored_rule`.
    """

    id: str
    rule: str
    kind: str
    label: str
    period: int | None = None
    dx: int | None = None
    dy: int | None = None
    apgcode: str | None = None
    population: int
    width: int
    height: int
    defined: int | None = None
    fate: Mapping[str, Any] | None = None
    rle: str
    names: tuple[str, ...] = ()
    authors: tuple[str, ...] = ()
    comments: tuple[str, ...] = ()
    finds: tuple[Find, ...] = ()
    father_of: tuple[str, ...] = ()
    # These two follow from the cells, so an entry equals its copy from a release that left them out.
    one_object: bool | None = field(default=None, compare=False)
    neighbourhoods: str | None = field(default=None, compare=False)
    stored_rule: str | None = None
    depth: int | None = None

    @property
    def name(self) -> str | None:
        return self.names[0] if self.names else None

    @property
    def title(self) -> str:
        return self.name or self.id

    @property
    def fate_kind(self) -> str | None:
        """`gun`, `puffer`, `rake` or `methuselah`, if its fate makes it one."""
        fate = self.fate or {}
        kind = "rake" if fate.get("rake") else "methuselah" if fate.get("methuselah") else fate.get("kind")
        return kind if kind in FATE_KINDS else None

    @property
    def fate_in_words(self) -> str:
        fate = self.fate or {}
        match fate.get("kind"):
            case "dies" | "settles" as kind:
                words = f"{kind} at generation {fate.get('generation')}"
            case "gun" | "puffer":
                words = f"{self.fate_kind} of period {fate.get('period')}"
            case "grows":
                words = "grows"
            case _:
                return ""
        return words if fate.get("proved") else f"{words} (observed)"

    @property
    def lack_in_words(self) -> str:
        """Which ancestor it has been proved not to have, if any."""
        if self.label == NO_ANCESTOR:
            return f"no {ancestor_in_words(self.depth) if self.depth else 'ancestor some generations back'}"
        return "Garden of Eden" if self.label == GARDEN_OF_EDEN else ""

    @property
    def is_own_find(self) -> bool:
        """Whether a search came upon it from nothing, and it is no classic."""
        origins = {each.origin for each in self.finds}
        return CLASSIC not in origins and not origins.isdisjoint(FROM_NOTHING)

    def part_of(self, find: Find) -> str:
        """What that command had to do with this entry, as a heading for it."""
        if find.origin == "father" and not self.father_of:
            return "Target of"
        if find.origin == CONSTRUCTION:
            return "Built by"
        if find.origin in DERIVED:
            return "Derived by"
        return FOUND_BY if find.origin in _SEARCHES else "Added by"

    def shape(self) -> Pattern | Patch:
        """The cells."""
        from lifesearch.formats.reading import parse

        document = parse(self.rle)
        return document.as_pattern() if self.defined is None else document.as_patch()

    def merged(self, later: "Entry") -> "Entry":
        """With whatever a later sighting of the same pattern adds."""
        base = later if later._certainty > self._certainty else self
        origins = {each.origin for each in self.finds}
        # The neighbourhoods are those of the cells as they lie, so another orientation's will not do.
        examined = later if later.one_object is not None and later.rle == base.rle else base
        label = max(self, later, key=lambda each: each._label_rank).label
        depths = filter(None, (self.depth, later.depth)) if label == NO_ANCESTOR else ()
        return replace(
            base,
            one_object=examined.one_object,
            neighbourhoods=examined.neighbourhoods,
            label=label,
            depth=min(depths, default=None),
            names=_union(self.names, later.names),
            authors=joint_credit(self.authors, later.authors),
            comments=self.comments + tuple(each for each in later.comments if each not in self.comments),
            finds=self.finds + tuple(each for each in later.finds if each.origin not in origins),
            father_of=tuple(sorted({*self.father_of, *later.father_of})),
        )

    @property
    def _certainty(self) -> tuple[bool, bool]:
        fate_known = self.fate is not None and self.fate.get("kind") != UNKNOWN
        return self.kind not in (UNKNOWN, PATCH), fate_known

    @property
    def _label_rank(self) -> tuple[bool, ...]:
        label = self.label
        proved = label == GARDEN_OF_EDEN, label == NO_ANCESTOR
        return *proved, label in PERIODIC_KINDS, label != self.kind, label != UNKNOWN

    def to_json(self) -> dict[str, Any]:
        """The first name and the first find stand at the top level, where scripts look for them."""
        first = self.finds[0]._asdict() if self.finds else dict.fromkeys(Find._fields)
        return {
            "id": self.id,
            "name": self.name,
            **{key: getattr(self, key) for key in _FACTS},
            "aliases": list(self.names[1:]),
            "authors": list(self.authors),
            "comments": list(self.comments),
            **first,
            "also_found": [each._asdict() for each in self.finds[1:]],
            "father_of": list(self.father_of),
            **{key: value for key in _OPTIONAL if (value := getattr(self, key)) is not None},
            FORMAT_KEY: format_version(self.rule or self.rle),
        }

    def to_line(self) -> str:
        return json.dumps(self.to_json())

    @classmethod
    def from_json(cls, record: Mapping[str, Any]) -> "Entry":
        """Only `rle` is required, and unknown keys are ignored. Raises InputError for a wrong type."""
        version = _field(record, FORMAT_KEY, int) or FORMAT_VERSION
        if version > FORMAT_VERSION:
            raise InputError("this entry comes from a newer lifesearch; upgrade to read it")
        facts = {key: _field(record, key, kind) for key, kind in _FACTS.items()}
        if not facts["rle"]:
            raise InputError('an entry needs an "rle"')
        finds = [record, *_list(record, "also_found", dict)]
        entry = cls(
            id=_field(record, "id", str),
            **facts,
            names=tuple(filter(None, [_field(record, "name", str), *_list(record, "aliases", str)])),
            authors=_list(record, "authors", str),
            comments=_list(record, "comments", str),
            finds=tuple(
                Find(*(_field(each, key, int if key == "seed" else str) for key in Find._fields))
                for each in finds
                if each.get("origin")
            ),
            father_of=_list(record, "father_of", str),
            one_object=_field(record, "one_object", bool),
            neighbourhoods=_field(record, "neighbourhoods", str),
            depth=_field(record, "depth", int),
        )
        return entry._mirrored() if version == 1 and format_version(entry.rule or entry.rle) > 1 else entry

    def _mirrored(self) -> "Entry":
        """An entry of version 1, with its hexagonal MAP rule written as Golly reads it."""

        def mirrored(text: Any) -> Any:
            return text and mirror_hexagonal_maps(text)

        finds = (
            each._replace(command=mirrored(each.command), soup=mirrored(each.soup)) for each in self.finds
        )
        return replace(self, rule=mirrored(self.rule), rle=mirrored(self.rle), finds=tuple(finds))

    @classmethod
    def from_line(cls, line: str) -> "Entry":
        try:
            record = json.loads(line)
        except (ValueError, RecursionError):
            record = None
        if not isinstance(record, dict):
            raise InputError("this is not a JSON object")
        return cls.from_json(record)


_FACTS: dict[str, type] = {
    **dict.fromkeys(("rule", "kind", "label"), str),
    **dict.fromkeys(("period", "dx", "dy"), int),
    "apgcode": str,
    **dict.fromkeys(("population", "width", "height", "defined"), int),
    "fate": dict,
    "rle": str,
}
_OPTIONAL = ("one_object", "neighbourhoods", "stored_rule", "depth")
_TYPE_WORDS = {str: "text", int: "a whole number", bool: "true or false", dict: "an object", list: "a list"}


def _field(record: Mapping[str, Any], key: str, kind: type) -> Any:
    value = record.get(key)
    # Pandas and spreadsheets write whole numbers as 2.0 once a column has held a gap.
    if kind is int and isinstance(value, float) and value.is_integer():
        return int(value)
    if value is not None and type(value) is not kind:
        raise InputError(f'"{key}" must be {_TYPE_WORDS[kind]}')
    return value


def _list(record: Mapping[str, Any], key: str, kind: type[Item]) -> tuple[Item, ...]:
    items = tuple(_field(record, key, list) or ())
    if any(type(each) is not kind for each in items):
        raise InputError(f'each item of "{key}" must be {_TYPE_WORDS[kind]}')
    return items


def _union(first: Iterable[str], second: Iterable[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys([*first, *second]))


def name_key(name: str) -> str:
    """What is left of a name without case, spaces, hyphens and apostrophes: `Kok's galaxy`, `koks-galaxy`."""
    return name.casefold().translate(dict.fromkeys(map(ord, " \t-_'\u2019")))
