"""Which of an entry's ancestors and descendants its page shows."""

from collections.abc import Mapping, Sequence
from typing import TypeAlias

from lifesearch.core.text import counted

_LONGEST_LINE, _MOST_SHOWN = 100, 24

_Links: TypeAlias = Mapping[str, Sequence[str]]


class Family:
    """Of several fathers, or children, it follows the one with the longest line, and then the first given."""

    def __init__(self, children: _Links) -> None:
        known = {key: [each for each in links if each in children] for key, links in children.items()}
        fathers: dict[str, list[str]] = {key: [] for key in known}
        for key, links in known.items():
            for child in links:
                fathers[child].append(key)
        self._fathers, self._children = _deepest_first(fathers), _deepest_first(known)

    def descendants(self, key: str) -> list[str]:
        return _followed(key, self._children)

    def other_fathers(self, key: str) -> Sequence[str]:
        return self._fathers[key][1:]

    def line(self, key: str) -> list[tuple[str, str]]:
        """Keys with their relation in words, the oldest first. It is empty if there are no relatives."""
        before = [(each, _ancestor_name(steps)) for steps, each in _shown(_followed(key, self._fathers))]
        after = [
            (each, f"{counted(steps, 'generation')} on") for steps, each in _shown(self.descendants(key))
        ]
        return [*before[::-1], (key, "this pattern"), *after] if before or after else []


def _deepest_first(links: _Links) -> _Links:
    """Each round keeps the keys whose lines go a step further. The rounds are limited, as links may loop."""
    depths, going_on = dict.fromkeys(links, 0), set(links)
    for depth in range(1, _LONGEST_LINE):
        going_on = {key for key in going_on if not going_on.isdisjoint(links[key])}
        depths |= dict.fromkeys(going_on, depth)
    return {key: sorted(linked, key=lambda each: -depths[each]) for key, linked in links.items()}


def _followed(key: str, links: _Links) -> list[str]:
    """The keys reached by taking each first link in turn."""
    line = [key]
    while len(line) <= _LONGEST_LINE and links[line[-1]] and links[line[-1]][0] not in line:
        line.append(links[line[-1]][0])
    return line[1:]


def _shown(line: Sequence[str]) -> list[tuple[int, str]]:
    """The nearest and the furthest, each with its number of steps."""
    numbered = list(enumerate(line, 1))
    return numbered[:-1][: _MOST_SHOWN - 1] + numbered[-1:]


def _ancestor_name(steps: int) -> str:
    return {1: "father", 2: "grandfather"}.get(steps, f"{steps} generations back")
