"""Claims that between them reach every part of the frozen formulas."""

import numpy as np

from lifesearch import Patch, Rule, Symmetry
from lifesearch.check.claims import NoAncestor, NoneWithin
from lifesearch.check.periodic_claim import NonePeriodic
from lifesearch.check.populous_claim import NonePopulous
from tests.oracle import drawn_patch, random_rule

PATCH, WHOLE, LIFE = drawn_patch("O.?O ?OO. ..OO"), drawn_patch("O..O .OO. ..OO"), Rule.parse("Life")


def periodic(size, rule="Life", period=None, shift=(0, 0), symmetry="C1", glide=False, **more):
    more = dict.fromkeys(("population", "max_population", "template")) | more
    box = Patch(np.zeros(size[::-1]))
    return NonePeriodic(box, Rule.parse(rule), period, shift, Symmetry(symmetry), glide, **more)


SAMPLES = {
    "orphan": NoAncestor(PATCH, LIFE),
    "three back": NoAncestor(PATCH, random_rule(1), 3),
    "round a torus": NoAncestor(PATCH, Rule.parse("B36/S23:T5,0"), 2),
    "by a wall": NoAncestor(Patch(PATCH.states, 0, 1), Rule.parse("B2/S:P6,4"), 2),
    "cone": NoneWithin(PATCH, Rule.parse("B2/S34H"), 2),
    "margin": NoneWithin(PATCH, LIFE, 2, (-1, 0, 5, 4), False, 6),
    "alone": NoneWithin(WHOLE, LIFE, 2, (-2, -1, 7, 6), True, 0),
    "alone on a torus": NoneWithin(WHOLE, Rule.parse("B2-a/S12:T7,4"), 1, (-1, -1, 6, 4), True, 9),
    "corridor": NoneWithin(PATCH, Rule.parse("B13/S012V:P4,0"), 2),
    "still life": periodic((5, 4), period=1, population=7),
    "period 4": periodic((5, 5), period=4, symmetry="C4", max_population=12),
    "period 6": periodic((4, 5), "HighLife", period=6, symmetry="D4+"),
    "diagonal glide": periodic((5, 5), period=4, shift=(-1, 1), glide=True, population=5),
    "orthogonal glide": periodic((6, 5), period=4, shift=(2, 0), glide=True),
    "ship on a torus": periodic((5, 6), "B3/S23:T5,7", period=3, shift=(0, 1), symmetry="D2|"),
    "between walls": periodic((4, 4), "B3/S23:P4,4", period=2, symmetry="D2/"),
    "template": periodic((3, 2), period=2, template="v2 1 *\n0 -v2 v3", max_population=4),
    "exempt cells": periodic((3, 2), template="* 1 *\n0 * v2\n\n1' * -v2\n0 *' *"),
    "populous": NonePopulous(Patch(np.zeros((4, 5))), LIFE, 2, (0, 0), Symmetry.C1, False, None, 12, None, 9),
}
