"""Golly itself as the judge of what we write, and of what rule strings mean."""

import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document
from lifesearch.formats.reading import read
from lifesearch.formats.writing import write
from lifesearch.simulate.plain import step
from tests.oracle import random_rule

pytestmark = pytest.mark.skipif(not shutil.which("bgolly"), reason="Golly is not installed")

SOUP = Pattern.from_grid(np.random.default_rng(1).random((90, 100)) < 0.5)
LETTERS = {1: "ce", 2: "aceikn", 3: "aceijknqry", 4: "aceijknqrtwyz", 5: "aceijknqry", 6: "aceikn", 7: "ce"}


def by_golly(path, generations, *options):
    """The cells in Golly's coordinates."""
    out = path.with_name("golly.mc")
    command = ["bgolly", "-a", "HashLife", "-i", "1", "-m", str(generations), *options, "-o", out, path]
    subprocess.run(command, capture_output=True, check=True)
    document = read(out)
    return document.pattern.shifted(*document.origin)


@pytest.mark.parametrize("extension", [".rle", ".rle.gz", ".lif", ".life", ".mc", ".mc.gz"])
@pytest.mark.parametrize("rule", ["Life", "B36/S23", "B2o3o4m5/S2H", "Life:T100,91", "Life:P101,90"])
def test_golly_reads_our_cells_place_and_rule(tmp_path, extension, rule):
    document = replace(Document.of(SOUP, rule), name="Soup", comments=("Half full.",))
    if document.rule.topology.is_plane:
        document = replace(document, position=(-7, 300))
    write(document, tmp_path / f"ours{extension}")
    expected = step(SOUP, document.rule, 3).shifted(*document.origin)
    assert by_golly(tmp_path / f"ours{extension}", 3) == expected


def test_golly_reads_our_plaintext(tmp_path):
    write(SOUP, tmp_path / "ours.cells")
    assert by_golly(tmp_path / "ours.cells", 0).at_origin() == SOUP


@pytest.mark.parametrize(
    "rule",
    [
        # Each letter is in another set of these four rules, so no two can be swapped unseen.
        *(
            "B{0}/S{0}".format(
                "".join(
                    f"{count}{letter}"
                    for count, letters in LETTERS.items()
                    for place, letter in enumerate(letters, 1)
                    if place >> bit & 1
                )
            )
            for bit in range(4)
        ),
        *["B2/S34H", "B13/S012V", "MAPFmhogA", str(random_rule(1))],
        # Hexagonal, and without the mirror that Golly's order of their cells differs by.
        *["MAPVVVVVVVVVVVVVVVVVVVVVQ", "MAPFgloF2gXgH5oF4B+AH4A6A", "MAPKq3Zr81xTbW0e7uYhD5cNg"],
    ],
)
def test_a_rule_means_what_it_means_in_golly(tmp_path, rule):
    write(SOUP, tmp_path / "soup.rle")
    assert by_golly(tmp_path / "soup.rle", 1, "-r", rule) == step(SOUP, Rule.parse(rule))
