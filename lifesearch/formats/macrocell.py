"""Golly's macrocell format: a quadtree, children first, a node a line. Nothing here lists the cells.

Source: "Macrocell format" in Golly's help.
"""

import re
from collections.abc import Iterator

import numpy as np

from lifesearch.core.notation import golly_name, has_history
from lifesearch.core.quadtree import LEAF_LEVEL, MAX_LEVEL, Quadtree
from lifesearch.formats.document import Document
from lifesearch.formats.notes import Notes, tagged_comments
from lifesearch.formats.prose import Line

# Golly puts the top left of the root's south-east quarter at this cell.
_CENTRE = (0, 1)
_NODE = re.compile(r"\s+".join(["([0-9]{1,18})"] * 5))
_ROW_TEXT = ["".join(".*"[row >> x & 1] for x in range(8)).rstrip(".") for row in range(256)]
_ROW_BITS = {text + "." * dots: row for row, text in enumerate(_ROW_TEXT) for dots in range(9 - len(text))}


def is_signature(line: Line) -> bool:
    return line.text[:4].upper() == "[M2]"


class _Builder:
    """Numbers the distinct squares of each level. A square up to a leaf's size is just its bits."""

    def __init__(self) -> None:
        self.leaves = {0: 0}
        self.tiers: list[dict[tuple[int, ...], int]] = []
        # The level and the value of each line so far.
        self.nodes = [(0, 0)]

    def add_leaf(self, line: Line) -> None:
        rows = line.text.removesuffix("$").split("$")
        if len(rows) > 8 or not all(row in _ROW_BITS for row in rows):
            raise line.error("a leaf is up to 8 rows of up to 8 cells, . or *, each row ending in $")
        self._add_bits(LEAF_LEVEL, int.from_bytes(bytes(_ROW_BITS[row] for row in rows), "little"))

    def add_node(self, line: Line, history: bool) -> None:
        if not (match := _NODE.fullmatch(line.text)):
            raise line.error(f"expected a leaf or a node of five numbers: {line.text[:40]!r}")
        level, *quarters = map(int, match.groups())
        if not 1 <= level <= MAX_LEVEL:
            raise line.error(f"a node's level must be from 1 to {MAX_LEVEL}, not {level}")
        if level > 1:
            quarters = [self._quarter(line, level, number) for number in quarters]
        elif max(quarters) > 1 and not history:
            raise line.error(f"state {max(quarters)} belongs to a multi-state rule")
        else:
            quarters = [state & 1 for state in quarters]
        if level <= LEAF_LEVEL:
            half, (nw, ne, sw, se) = 1 << (level - 1), quarters
            self._add_bits(level, nw | (ne << half) | (sw << (8 * half)) | (se << (9 * half)))
            return
        while len(self.tiers) < level - LEAF_LEVEL:
            self.tiers.append({(0, 0, 0, 0): 0})
        tier = self.tiers[level - LEAF_LEVEL - 1]
        self.nodes.append((level, tier.setdefault(tuple(quarters), len(tier))))

    def _quarter(self, line: Line, level: int, number: int) -> int:
        if number >= len(self.nodes):
            raise line.error(f"node {number} is missing: only {len(self.nodes) - 1} come before this line")
        found, value = self.nodes[number]
        if number and found != level - 1:
            raise line.error(f"node {number} has level {found}, so it is no quarter of a level {level} node")
        return value

    def _add_bits(self, level: int, bits: int) -> None:
        value = self.leaves.setdefault(bits, len(self.leaves)) if level == LEAF_LEVEL else bits
        self.nodes.append((level, value))

    def tree(self, last: Line) -> Quadtree:
        level, root = self.nodes[-1]
        if any(other >= level for other, _ in self.nodes[1:-1]):
            raise last.error("the last node is not the one largest, so the file was cut short")
        if level > LEAF_LEVEL:
            tiers: list[list[tuple[int, ...]]] = [list(tier) for tier in self.tiers]
            tiers[-1] = tiers[-1][:1] + [tiers[-1][root]] * bool(root)
        else:
            root = root if level == LEAF_LEVEL else self.leaves.setdefault(root, len(self.leaves))
            tiers = [[(0, 0, 0, 0), (root, 0, 0, 0)] if root else [(0, 0, 0, 0)]]
        x, y = (each - (1 << level >> 1) for each in _CENTRE)
        leaves = np.array(list(self.leaves), np.uint64)
        return Quadtree(leaves, tuple(np.array(tier, np.int32) for tier in tiers), x, y)


def read_macrocell(lines: list[Line], notes: Notes) -> Iterator[Document]:
    builder = _Builder()
    start = next(place for place, line in enumerate(lines) if is_signature(line))
    notes.take_outside(lines[:start])
    data = []
    for line in lines[start + 1 :]:
        if line.text.startswith("#"):
            notes.take(line)
        elif line.text:
            data.append(line)
    notes.rule()  # An unsupported rule is reported first, since it would explain any unknown state.
    history = bool(notes.written_rule and has_history(notes.written_rule.text))
    for line in data:
        if line.text[0] in ".*$":
            builder.add_leaf(line)
        else:
            builder.add_node(line, history)
    tree = builder.tree(data[-1] if data else lines[start])
    notes.position = tree.box.x, tree.box.y
    yield notes.document(tree.shifted(-tree.box.x, -tree.box.y))


def write_macrocell(document: Document) -> list[str]:
    cells, rule, (x, y) = document.cells, document.rule, document.origin
    tree = cells if isinstance(cells, Quadtree) else Quadtree.from_pattern(cells)
    tree = tree.shifted(x, y).centred_on(*_CENTRE)
    lines = ["[M2] (lifesearch)", f"#R {golly_name(rule.table)}{rule.topology}"]
    lines += [f"#G {document.generation}"] if document.generation else []
    lines += tagged_comments(document)
    if not tree.root:
        return lines
    for rows in tree.leaves[1:].astype("<u8").view(np.uint8).reshape(-1, 8).tolist():
        lines.append("$".join([_ROW_TEXT[row] for row in rows]).rstrip("$") + "$")
    before, written = 0, len(tree.leaves) - 1
    for level, tier in enumerate(tree.tiers, LEAF_LEVEL + 1):
        numbers = np.where(tier[1:], tier[1:] + before, 0).tolist()
        lines += [f"{level} {nw} {ne} {sw} {se}" for nw, ne, sw, se in numbers]
        before, written = written, written + len(numbers)
    return lines
