"""A rule of which only part is known: any from a least rule to a greatest one."""

import re
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lifesearch.core.arrays import Ints
from lifesearch.core.errors import InputError
from lifesearch.core.notation import classes_of
from lifesearch.core.rule import LIFE, Rule


@dataclass(frozen=True)
class PartialRule:
    """Its rules have all the births and survivals of `least`, and none that `most` lacks.

    They are outer totalistic or, with `letters`, isotropic.
    """

    least: Rule
    most: Rule
    letters: bool = False

    @classmethod
    def parse(cls, text: str) -> "PartialRule":
        """`MIN..MAX`. A letter in either end makes the range isotropic, and either end may name the grid."""
        ends = text.split("..")
        if len(ends) != 2 or not all(each.partition(":")[0].strip() for each in ends):
            raise InputError(f"{text[:80]!r} is not a range of rules: write one such as B3/S23..B36/S238")
        least, most = map(Rule.parse, ends)
        grids = {each.topology for each in (least, most) if not each.topology.is_plane}
        if len(grids) > 1:
            raise InputError("both ends of a range of rules must be on the same grid")
        typed = [each.partition(":")[0].strip().lower() for each in ends]
        if not _fit(least, most, letters=True) or any(re.search(r"[\d/bs][hv]$", each) for each in typed):
            raise InputError(
                "both ends of a range of rules must be isotropic, with a cell's eight neighbours"
            )
        if (least.lookup > most.lookup).any():
            raise InputError(f"the range of rules is empty: {most} lacks a birth or survival of {least}")
        # A rule that lists all the letters of a count is outer totalistic, so the text decides too.
        has_letters = any(re.search(r"\d-?[aceijknqrtwyz]", each) for each in typed)
        letters = has_letters or not _fit(least, most, letters=False)
        return cls(Rule(least.table, *grids), Rule(most.table, *grids), letters)

    @cached_property
    def classes(self) -> Ints:
        """For each table index, the least index that every rule of the range treats alike."""
        return np.array(classes_of(LIFE.table, letters=self.letters))

    @cached_property
    def open_classes(self) -> list[int]:
        """Those on which the rules differ."""
        return sorted(set(self.classes[self.least.lookup != self.most.lookup].tolist()))

    def with_live(self, indices: Ints | list[int], rule: Rule | None = None) -> Rule:
        """The rule, by default the least, with a live outcome for the classes of these table indices too."""
        table = (rule or self.least).lookup | np.isin(self.classes, self.classes[indices])
        return Rule(table.tobytes(), self.least.topology)

    def __contains__(self, rule: Rule) -> bool:
        table = rule.lookup
        is_between = (self.least.lookup <= table) & (table <= self.most.lookup)
        return bool((is_between & (table == table[self.classes])).all())

    @property
    def in_words(self) -> str:
        return f"any {'isotropic ' * self.letters}rule from {self.least} to {self.most}"

    def __str__(self) -> str:
        return f"{self.least}..{self.most}"


def _fit(*rules: Rule, letters: bool) -> bool:
    """Whether Life's notation, with or without letters, can spell these rules."""
    classes = list(classes_of(LIFE.table, letters=letters))
    return all(np.array_equal(each.lookup, each.lookup[classes]) for each in rules)
