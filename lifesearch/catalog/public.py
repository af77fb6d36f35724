"""What makes a function public: its arguments are checked, and it takes a pattern as a command does.

An argument whose annotation includes `Given` may be a name, RLE, an apgcode, a path or a Document. The
function gets one of the other classes in the annotation. This is here because names are in the catalog.
"""

import inspect
import os
from collections.abc import Callable
from functools import wraps
from pathlib import Path
from typing import Any

from lifesearch.core.arguments import AnyDocument, Kinds, P, R, bind, fit_arguments, fitted
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.quadtree import Quadtree
from lifesearch.core.rule import Rule
from lifesearch.formats.document import Document


def public(function: Callable[P, R]) -> Callable[P, R]:
    signature = inspect.signature(function)

    @wraps(function)
    def call(*args: P.args, **kwargs: P.kwargs) -> R:
        bound = bind(signature, function, args, kwargs)
        _Call(bound).fit()
        return function(*bound.args, **bound.kwargs)

    return call


class _Call:
    """The arguments of one call. Its first pattern supplies those that the caller left out."""

    def __init__(self, bound: inspect.BoundArguments) -> None:
        self._bound, self._arguments, self._parameters = bound, bound.arguments, bound.signature.parameters
        self._rule = fitted(self._arguments.get("rule"), Rule | str | None, "rule")
        self._first: Document | Pattern | Patch | None = None
        self._supplied: dict[str, object] = {}

    def fit(self) -> None:
        if self._rule is None:
            self._arguments.pop("rule", None)
        fit_arguments(self._bound, self._load)
        for name, value in self._supplied.items():
            if name in self._parameters and self._arguments.get(name) is None:
                self._arguments[name] = value

    def _load(self, value: Any, kinds: Kinds, name: str) -> Any:
        if AnyDocument not in kinds:
            return value
        if tuple in kinds and isinstance(value, tuple | list) and len(value) == 2:
            # A pattern that is paired with its rule is read under that rule.
            rule = fitted(value[1], Rule | str, "rule")
            return self._document(value[0], rule), Rule.parse(rule)
        if Document in kinds:
            # A background keeps its own rule, whose torus may be what gives the size of its tile.
            value = self._document(value, None if name == "background" else self._rule)
            if isinstance(value, Pattern | Patch | Quadtree) and type(value) not in kinds:
                return Document.of(value)
            self._first = self._first or (value if isinstance(value, Document | Pattern | Patch) else None)
            return value
        if isinstance(value, Quadtree) and Quadtree not in kinds:
            value = value.to_pattern()
        return self._further(value, kinds) if self._first else self._main(value, kinds)

    def _main(self, value: Any, kinds: Kinds) -> Any:
        if "region" in self._parameters and isinstance(value, str | os.PathLike):
            value = self._reaction(value)
        self._first = document = self._document(value, self._rule)
        if not isinstance(document, Document):
            return value
        self._supplied |= {"rule": document.rule, "box": document.box}
        if Patch in kinds and (document.is_patch or Pattern not in kinds):
            return document.as_patch()
        document.require_whole()
        if Quadtree not in kinds:
            return document.pattern
        # Only the functions that run a pattern forwards take a Quadtree.
        document.require_runnable()
        return document.cells

    def _further(self, value: Any, kinds: Kinds) -> Any:
        """A mask or the like, which is laid over the first pattern."""
        # It is read on the plane, since a bounded grid would give it a position that its file does not.
        document = self._document(value, "B3/S23")
        if not (self._first and isinstance(document, Document)):
            return value
        patch = document.as_mask(
            self._first if isinstance(self._first, Document) else Document.of(self._first)
        )
        return patch if Patch in kinds and (document.is_patch or Pattern not in kinds) else patch.live

    def _reaction(self, source: str | os.PathLike[str]) -> Document:
        """The text of a reaction may mark the region for its catalyst."""
        from lifesearch.catalog.loading import load_reaction

        # As an absolute path, a file is never taken for a name.
        text = _argument(source) if isinstance(source, str) else str(Path(source).absolute())
        rule, red = self._rule and str(self._rule), self._arguments.get("size") is None
        reaction, self._supplied["region"] = load_reaction(text, rule, None, red=red)
        return reaction

    def _document(self, value: Any, rule: Rule | str | None) -> Any:
        """What text or a path stands for. Any other value stays as it is."""
        if isinstance(value, os.PathLike):
            from lifesearch.formats.reading import read

            return read(value, rule)
        if isinstance(value, str):
            from lifesearch.catalog.loading import load_one

            catalog = self._arguments.get("self")
            return load_one(_argument(value), str(rule) if rule else None, catalog and catalog.path)
        return value


def _argument(text: str) -> str:
    if text == "-":
        raise InputError("only a command reads standard input for '-': give parse(sys.stdin.read())")
    return text
