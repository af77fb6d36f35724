"""Entries that lifesearch does not ship, so that the tests do not depend on what it does."""

from dataclasses import replace
from pathlib import Path

from lifesearch.catalog.describe import describe, describe_chain
from lifesearch.catalog.entry import Entry, Find
from lifesearch.catalog.lookup import find_entry
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import LIFE, Rule
from tests import oracle

RELEASED = Path(__file__).with_name("released")
# Life, but for a case that the small objects below never meet.
OTHER_RULE = Rule.parse("B3/S238")

BLOCK, BLINKER, GLIDER = map(oracle.drawn, ("OO OO", "OOO", ".O. ..O OOO"))
TOAD, ELDER = oracle.drawn(".OOO OOO."), oracle.drawn("OOOO.O O..OO. .O.O.O")
PENTADECATHLON = oracle.drawn("..O....O.. OO.OOOO.OO ..O....O..")


def entry(pattern, rule=OTHER_RULE, origin="add", **history):
    return replace(describe(pattern, rule), finds=(Find(origin),), **history)


def family(pattern=ELDER, generations=2, rule=LIFE):
    shapes = [Pattern(oracle.step(set(pattern), rule, each)) for each in range(generations + 1)]
    return [replace(each, finds=(Find("father"),)) for each in describe_chain(shapes, rule)]


def engines():
    """A puffer that was only observed, and a rake. Nothing runs them, so they have a gun's cells."""
    gun = replace(find_entry("Gosper glider gun"), authors=(), comments=(), finds=(Find("add"),))
    moving = {"kind": "puffer", "generation": 999, "speed": "c/2 orthogonal"}
    fates = {
        "puffer": {**moving, "period": 128, "proved": False, "rake": False},
        "rake": {**moving, "period": 20, "proved": True, "rake": True},
    }
    return [replace(gun, id=kind, names=(f"a {kind}",), fate=fate) for kind, fate in fates.items()]


def released_entries():
    return list(map(Entry.from_line, (RELEASED / "entries-1.jsonl").read_text("utf-8").splitlines()))
