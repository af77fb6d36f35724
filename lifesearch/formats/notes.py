"""What the readers share: the facts that comments carry, and the only way to pass over a line."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from lifesearch.core.box import Box
from lifesearch.core.errors import InputError, InputWarning, warn
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import LIFE, Rule
from lifesearch.core.text import counted, printable
from lifesearch.formats.document import Document
from lifesearch.formats.grids import place_on_grid
from lifesearch.formats.prose import Line, has_no_fields, is_data

# Long enough for any place in the largest macrocell.
_INTEGER = r"([-+]?[0-9]{1,400})(?![0-9])"
_PAIR = re.compile(rf"{_INTEGER}[\s,]+{_INTEGER}")
_LABELLED = re.compile(r"(name|author|rule|position|generation)\s*:\s*(.*)", re.IGNORECASE)


@dataclass
class Notes:
    """Everything but the cells, gathered as a file is read."""

    # The user's rule, which takes the place of the file's.
    chosen_rule: Rule | str | None = None
    # What a warning calls the file.
    source_name: str = ""
    written_rule: Line | None = None
    name: str = ""
    author: str = ""
    comments: list[str] = field(default_factory=list)
    position: tuple[int, int] | None = None
    generation: int = 0

    def fresh(self, lines: Iterable[Line] = ()) -> "Notes":
        """The notes of another pattern in the same file, which start with these comments and prose."""
        notes = Notes(self.chosen_rule, self.source_name)
        for line in lines:
            notes.take(line)
        return notes

    def warn(self, line: Line, cause: str) -> None:
        warn(": ".join(filter(None, (self.source_name, line.at(cause)))), InputWarning)

    def take_outside(self, lines: Iterable[Line]) -> None:
        """Note lines that lie outside the data of a format that marks where its data starts and ends."""
        strays = []
        for line in lines:
            strays += [line] if is_data(line) else []
            self._take(line)
        if strays:
            more = f", like {counted(len(strays) - 1, 'more line')}" if len(strays) > 1 else ""
            self.warn(
                strays[0], f"{strays[0].text[:40]!r} is outside the pattern, and was kept as a comment{more}"
            )

    def take_record(self, line: Line, record: Mapping[str, object]) -> None:
        for label in ("name", "author", "rule"):
            if isinstance(value := record.get(label), str):
                self._set_field(line, label, value)

    def take(self, line: Line) -> None:
        """Note a comment line in any format's style, or prose. Anything else is refused."""
        if has_no_fields(line):
            return
        if is_data(line):
            raise line.error(
                f"{line.text[:40]!r} looks like data, but is no part of the pattern: put a # before it"
            )
        self._take(line)

    def _take(self, line: Line) -> None:
        text = line.text
        tag, rest = text[:2].upper(), text[2:].strip()
        if text[:6].upper() == "#CXRLE":
            if match := re.search(rf"Pos\s*=\s*{_PAIR.pattern}", text, re.IGNORECASE):
                self.position = int(match[1]), int(match[2])
            if match := re.search(r"Gen\s*=\s*([0-9][0-9,]*)", text, re.IGNORECASE):
                self._set_field(line, "generation", match[1])
        elif text.startswith("!"):
            self._take_labelled_comment(line, text[1:].strip())
        elif not text.startswith("#"):
            self.comments += [text] if text else []
        elif text[2:3].isalpha() and tag != "#C":
            self.comments.append(text[1:])
        elif tag in ("#P", "#R") and (match := _PAIR.fullmatch(rest)):
            self.position = int(match[1]), int(match[2])
        elif tag == "#R" and rest:
            self.written_rule = line._replace(text=rest)
        elif tag in ("#N", "#O", "#G"):
            if rest and not self._set_field(
                line, {"#N": "name", "#O": "author", "#G": "generation"}[tag], rest
            ):
                self.comments.append(rest)
        elif tag == "#D":
            self._take_labelled_comment(line, rest)
        else:
            self.comments.append(rest if tag == "#C" else text[1:].strip())

    def _take_labelled_comment(self, line: Line, text: str) -> None:
        match = _LABELLED.fullmatch(text)
        if not (match and self._set_field(line, match[1].lower(), match[2])):
            self.comments.append(text)

    def _set_field(self, line: Line, label: str, value: str) -> bool:
        if label == "name" and not self.name:
            self.name = value
        elif label == "author" and not self.author:
            self.author = value
        elif label == "rule" and value and not self.written_rule:
            self.written_rule = line._replace(text=value)
        elif label == "position" and (match := _PAIR.fullmatch(value)):
            self.position = int(match[1]), int(match[2])
        elif label == "generation" and re.fullmatch("[0-9][0-9,]{0,500}", value):
            self.generation = int(value.replace(",", ""))
        else:
            return False
        return True

    def rule(self) -> Rule:
        """The rule to use. A chosen grid alone, such as `:T25,25`, goes with the file's rule."""
        chosen, line = self.chosen_rule, self.written_rule
        if isinstance(chosen, Rule) or (chosen is not None and not chosen.lstrip().startswith(":")):
            return Rule.parse(chosen)
        rule = LIFE
        if line:
            try:
                rule = Rule.parse(line.text.partition(":")[0] if chosen else line.text)
            except InputError as error:
                raise line.error(error) from None
        return Rule(rule.table, Rule.parse(chosen).topology) if chosen else rule

    def document(
        self,
        cells: Pattern | Quadtree,
        box: Box | None = None,
        defined: Pattern | None = None,
        is_patch: bool = False,
    ) -> Document:
        """The finished document, given cells whose (0, 0) lies at `position`."""
        box = box or cells.box
        metadata = (self.name, self.author, tuple(self.comments), self.position, self.generation)
        document = Document(cells, box, self.rule(), *metadata, defined, is_patch)
        if box.x or box.y:
            document = document.shifted(-box.x, -box.y)
        return place_on_grid(document, may_move=self.chosen_rule is not None)


def tagged_comments(document: Document) -> list[str]:
    """The name, author and comments as RLE and macrocell files give them."""
    tagged = [("#N", document.name), ("#O", document.author)]
    tagged = [pair for pair in tagged if pair[1]] + [("#C", each) for each in _comment_lines(document)]
    return [f"{tag} {printable(text)}".rstrip() for tag, text in tagged]


def labelled_comments(document: Document, prefix: str, **more: object) -> list[str]:
    """The name, author and comments in LifeWiki's style, for formats with one kind of comment line."""
    labels = {"Name": document.name, "Author": document.author, **more, "Generation": document.generation}
    lines = [f"{label}: {value}" for label, value in labels.items() if value]
    # A comment such as "Name: x" gets a dash in front, or it could be read back as the label.
    lines += [f"- {each}" if _LABELLED.fullmatch(each) else each for each in _comment_lines(document)]
    return [f"{prefix}{printable(line)}".rstrip() for line in lines]


def _comment_lines(document: Document) -> list[str]:
    return [line for comment in document.comments for line in comment.splitlines() or [""]]
