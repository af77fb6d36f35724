"""What the site says of one entry."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from lifesearch.core.patch import Patch
from lifesearch.core.rule import Rule
from lifesearch.render.cells import Subject


@dataclass(frozen=True, kw_only=True)
class SiteEntry:
    """It is shown as its `kind`, and listed under its `other_kinds` too.

    A gun has a `period`, but only a pattern that comes back whole `repeats`. `detail` is a line of its card,
    and `facts` are more rows of its table. `children` holds the keys of the entries that this one becomes.
    It is proved to have no ancestor `none_back` generations back, unless that is 0.
    """

    key: str
    pattern: Subject
    rule: Rule
    kind: str
    other_kinds: Sequence[str] = ()
    names: Sequence[str] = ()
    period: int | None = None
    repeats: bool = False
    none_back: int = 0
    detail: str = ""
    apgcode: str = ""
    origins: Sequence[str] = ()
    author: str = ""
    comments: Sequence[str] = ()
    command: str = ""
    command_heading: str = "Found by"
    seed: int | None = None
    soup: str = ""
    facts: Mapping[str, str] = field(default_factory=dict)
    children: Sequence[str] = ()

    @property
    def kinds(self) -> list[str]:
        return list(dict.fromkeys([self.kind, *self.other_kinds]))

    def table(self) -> dict[str, str]:
        pattern = self.pattern
        rows = {
            "Credit": self.author,
            "Also called": ", ".join(self.names[1:]),
            "Kind": kind_in_words(self.kind),
            "Period": f"{self.period:,}" if self.period else "",
            **self.facts,
            "Rule": str(self.rule),
            "Population": f"{pattern.population:,}",
            "Defined cells": f"{pattern.defined:,}" if isinstance(pattern, Patch) else "",
            "Size": f"{pattern.box.width}x{pattern.box.height}",
            "apgcode": self.apgcode,
            "Origin": ", ".join(self.origins),
        }
        return {label: value for label, value in rows.items() if value}


def kind_in_words(kind: str) -> str:
    return "Garden of Eden" if kind == "garden-of-eden" else kind.replace("-", " ")
