"""Whatever is read is a document that can be written again, or is refused with our own error."""

import gzip
import random
from dataclasses import replace

import pytest

from lifesearch.core.errors import InputError
from lifesearch.formats.document import Document
from lifesearch.formats.reading import documents_in
from lifesearch.formats.writing import EXTENSIONS, to_text
from tests.oracle import drawn

SAMPLE = replace(Document.of(drawn(".O.......O ..O OOO"), "B36/S23:P40,30"), name="A", generation=4)
SEEDS = [
    *(to_text(SAMPLE, extension, rule) for extension in EXTENSIONS for rule in (None, "Life", ":T12,0")),
    *["xq4_153/b3s23\nxs4_33", "x = 3, y = 2, rule = LifeHistory:T5,5\nA.B$2BA!", "O?.\n.O?", "0,1\n1,1"],
    *["[[0, 1.0, 0], [1, 1, 0]]", "\tx\t\tx\nx", "A\n(1, 2)\n(3, -4)", "#C a x=1,y=1 o!", "> ```\n> 3o!"],
]
PIECES = [
    *"bo$!#.*O?A019 \n\t,:=-+xy\u00b2\u0663\u00e9\x0c\x85",
    *[
        "#P ",
        "#R ",
        "#CXRLE Pos=",
        "[M2]\n",
        "#Life 1.05\n",
        "#Life 1.06\n",
        "x=",
        "rule=",
        "9" * 9,
        "9" * 19,
    ],
]


def mutated(chance):
    text = chance.choice(SEEDS)
    for _ in range(chance.randint(1, 4)):
        start = chance.randrange(len(text) + 1)
        piece = chance.choice([*PIECES, "", "", chance.choice(SEEDS)[: chance.randrange(60)]])
        text = text[:start] + piece + text[start + chance.choice([0, 0, 1, 3, 20, 999]) :]
    if chance.random() < 0.95:
        return text.encode()
    data = bytearray(gzip.compress(text.encode(), mtime=0))
    data[chance.randrange(len(data))] = chance.randrange(256)
    return bytes(data)


def fuzz(seed, rounds):
    chance, accepted = random.Random(seed), 0
    for _ in range(rounds):
        data, rule = mutated(chance), chance.choice([None, None, None, ":P12,12", ":T0,9"])
        try:
            for document in documents_in(data, "fuzz", rule):
                text = to_text(document, chance.choice(EXTENSIONS))
                accepted += 1
                break
            else:
                raise AssertionError("neither a pattern nor a refusal")
        except InputError as error:
            assert "\n" not in str(error)
            continue
        except Exception as error:
            error.add_note(repr((data, rule)))
            raise
        again = next(documents_in(text.encode(), repr((data, rule))))
        assert again.cells.population == document.cells.population, (data, rule)
    return accepted


@pytest.mark.filterwarnings("ignore::lifesearch.core.errors.InputWarning")
@pytest.mark.parametrize("seed", range(3))
def test_nothing_but_our_own_error_comes_out(seed):
    assert fuzz(seed, 600) > 100
