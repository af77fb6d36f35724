"""Rule strings to tables and back.

A notation sorts the settings of a cell's neighbours into classes, each with a count and perhaps a letter,
and a rule lists the classes that give birth and survival. A table that no notation fits is named as a MAP.
Sources: "QuickLife" and "Bounded Grids" in Golly's help; the letters are Alan Hensel's on the square grid
and Paul Callahan's on the hexagonal one.
"""

import binascii
import re
from functools import cache, lru_cache

from lifesearch.core.errors import InputError
from lifesearch.core.topology import PLANE, Topology

MAX_LENGTH = 300
MAX_GRID_SIDE = 2_000_000_000

NAMES = {
    "Life": "B3/S23",
    "Conway": "B3/S23",
    "Conway's Life": "B3/S23",
    "HighLife": "B36/S23",
    "HexLife": "B2/S34H",
    "Seeds": "B2/S",
    "Day & Night": "B3678/S34678",
    "2x2": "B36/S125",
    "34 Life": "B34/S34",
    "Diamoeba": "B35678/S5678",
    "DryLife": "B37/S23",
    "EightLife": "B3/S238",
    "Just Friends": "B2-a/S12",
    "Life without Death": "B3/S012345678",
    "LongLife": "B345/S5",
    "Maze": "B3/S12345",
    "Morley": "B368/S245",
    "Move": "B368/S245",
    "Pedestrian Life": "B38/S23",
    "Replicator": "B1357/S1357",
    "Serviettes": "B234/S",
    "tlife": "B3/S2-i34q",
    # These are not supported. They are listed so that the error can say why.
    "Brian's Brain": "/2/3",
    "Star Wars": "345/2/4",
}

_NW, _N, _NE, _W, _CENTRE, _E, _SW, _S, _SE = (256 >> place for place in range(9))
# The neighbours clockwise from north, by the rule's suffix: none, H for hexagonal or V for von Neumann.
_RINGS = {"": (_N, _NE, _E, _SE, _S, _SW, _W, _NW), "H": (_N, _E, _SE, _S, _W, _NW), "V": (_N, _E, _S, _W)}
# One member of each lettered class: its letter, then the places of its live cells on the ring. A class with
# more than half of the neighbours live has the letter of its dead cells.
_EXAMPLES = {
    "": "c1 e0 a01 c13 e02 i04 k03 n15 a012 c135 e024 i017 j016 k025 n013 q015 r014 y035 "
    "a0123 c1357 e0246 i0134 j0146 k0136 n0137 q0125 r0124 t0147 w0156 y0135 z0145",
    "H": "o01 m02 p03 o012 m013 p024",
    "V": "",
}
_MAP_LENGTHS = {86: "", 22: "H", 6: "V"}
# The cells of a hexagonal MAP's index, from the lowest bit up. Golly takes these rows from the top down, and
# the rows of its other MAPs from the bottom up.
_HEXAGONAL_MAP_BITS = (_N, _NW, _E, _CENTRE, _W, _SE, _S)
_HEXAGONAL_MAP = re.compile(r"((?i:MAP))([A-Za-z0-9+/]{22})(?=(?:History)?(?![A-Za-z0-9+/]))")
_HISTORY = re.compile(r"(?<=.)(?:history|super)$", re.IGNORECASE)
_TERMS = r"(?:[0-9](?:-?[ac-rt-z]*))*"
_FORMS = (
    rf"b(?P<birth>{_TERMS})(?:[/_,]?s|/|$)(?P<survival>{_TERMS})",
    rf"s(?P<survival>{_TERMS})(?:[/_,]?b|/|$)(?P<birth>{_TERMS})",
    rf"(?P<survival>{_TERMS})[/_]b?(?P<birth>{_TERMS})",
)


@lru_cache(maxsize=256)
def parse_rule(text: str) -> tuple[bytes, Topology]:
    """The 512-entry table and the grid of a rule in any of the notations."""
    if len(text) > MAX_LENGTH:
        raise InputError(f"the rule {text[:20]!r}... is past the limit of {MAX_LENGTH} characters")
    name, colon, grid = "".join(text.split()).partition(":")
    try:
        table = _table(_HISTORY.sub("", name) if name or not colon else "Life")
        if table[0]:
            raise InputError("B0 rules, in which empty space comes alive, are not supported")
        return table, _topology(grid) if grid else PLANE
    except InputError as error:
        raise InputError(f"rule {text.strip()!r}: {error}") from None


def has_history(text: str) -> bool:
    """Whether a rule string names a rule with extra states that only mark cells, as LifeHistory does."""
    return bool(_HISTORY.search(text.partition(":")[0].strip()))


@cache
def name_table(table: bytes) -> str:
    """The canonical name, which is Golly's wherever Golly has the notation."""
    names = [name for suffix in _RINGS if (name := _name_in(table, suffix))]
    # A von Neumann rule can also be spelled with letters, at length.
    return min(names, key=len) if names else _map_name(table)


def golly_name(table: bytes) -> str:
    """The name to write in files: Golly knows no letters on the hexagonal grid."""
    name = name_table(table)
    return _map_name(table) if re.fullmatch("B.*[omp].*H", name) else name


@cache
def classes_of(table: bytes, *, letters: bool = False) -> tuple[int, ...]:
    """A number for each table index, shared by those that the notation of the rule's name cannot tell apart.

    With `letters`, that notation has its letters even if the name uses none.
    """
    name = name_table(table)
    if name.startswith("MAP"):
        return tuple(_map_places(_MAP_LENGTHS[len(name) - len("MAP")]))
    letters = letters or name != name.upper()
    classes = [
        (index & _CENTRE, count, letter * letters)
        for index, (count, letter) in enumerate(lettered_classes(name[-1] if name[-1] in _RINGS else ""))
    ]
    return tuple(map(classes.index, classes))


def mirror_hexagonal_maps(text: str) -> str:
    """The text with each hexagonal MAP string mirrored from top to bottom. Doing it twice changes nothing.

    In version 1 of the stored formats such a string stands for the mirror image of what it means in Golly.
    """

    def mirrored(match: re.Match[str]) -> str:
        bits = f"{int.from_bytes(binascii.a2b_base64(match[2] + '==')):0128b}"
        swapped = (bits[((place & 3) << 5) | (place & 0b11100) | (place >> 5)] for place in range(128))
        return match[1] + _base64("".join(swapped))

    return _HEXAGONAL_MAP.sub(mirrored, text) if "map" in text.lower() else text


def format_version(text: str) -> int:
    """The oldest version of the stored formats in which the text's rules mean what they mean in Golly."""
    return 1 if mirror_hexagonal_maps(text) == text else 2


def _table(name: str) -> bytes:
    if name[:3].upper() == "MAP":
        return _map_table(name[3:].rstrip("="))
    known = {normalised_name(each): rule for each, rule in NAMES.items()}
    text = known.get(normalised_name(name), name).lower()
    if wolfram := re.fullmatch("w([0-9]{1,3})", text):
        if int(wolfram[1]) > 255:
            raise InputError("Wolfram's rules go up to W255")
        return bytes(bool(index & _CENTRE) or (int(wolfram[1]) >> (index >> 6)) & 1 for index in range(512))
    if re.match("r[0-9]+,c[0-9]", text):
        raise InputError("Larger than Life rules, which look past the nearest cells, are not supported")
    text, suffix = (text[:-1], text[-1].upper()) if text.endswith(("h", "v")) else (text, "")
    generations = re.fullmatch(r"(?P<rule>[^/]*/[^/]*)/[cg]?(?P<states>[0-9]+)", text)
    if generations := generations or re.fullmatch(r"g(?P<states>[0-9]+)/?(?P<rule>b.*)", text):
        if int(generations["states"]) != 2:
            raise InputError("multi-state Generations rules are not supported")
        text = generations["rule"]
    if not (match := next(filter(None, (re.fullmatch(form, text) for form in _FORMS)), None)):
        raise InputError(
            "unknown rule (Golly's .rule files are not read): write one such as B3/S23, B2-a/S12 or HighLife"
        )
    chosen = _classes_in(match["birth"], suffix), _classes_in(match["survival"], suffix)
    return bytes(each in chosen[bool(index & _CENTRE)] for index, each in enumerate(lettered_classes(suffix)))


def normalised_name(name: str) -> str:
    return re.sub(r"[\s'\u2019_-]", "", name.lower().replace("&", "and"))


@cache
def lettered_classes(suffix: str) -> tuple[tuple[int, str], ...]:
    """The count and letter of each table index."""
    ring = _RINGS[suffix]
    size, all_neighbours = len(ring), sum(ring)
    letters = {}
    for letter, *places in map(list, _EXAMPLES[suffix].split()):
        # The square's ring alternates edges and corners, so it turns two places at a time.
        for turn in range(0, size, 1 if suffix else 2):
            for sign in (1, -1):
                live = sum(ring[(turn + sign * int(place)) % size] for place in places)
                letters[live] = letter
                if 2 * len(places) < size:
                    letters[all_neighbours - live] = letter
    return tuple(
        ((index & all_neighbours).bit_count(), letters.get(index & all_neighbours, ""))
        for index in range(512)
    )


@cache
def _letters(count: int, suffix: str) -> frozenset[str]:
    return frozenset(letter for each, letter in lettered_classes(suffix) if each == count)


def _classes_in(terms: str, suffix: str) -> set[tuple[int, str]]:
    chosen: set[tuple[int, str]] = set()
    for digit, minus, letters in re.findall("([0-9])(-?)([a-z]*)", terms):
        possible = _letters(int(digit), suffix)
        if not possible:
            raise InputError(f"a cell has {len(_RINGS[suffix])} neighbours here, not {digit}")
        if wrong := set(letters) - possible:
            others = f"only {''.join(sorted(possible))}" if any(possible) else "none"
            raise InputError(f"{digit} takes no letter {min(wrong)!r} ({others})")
        chosen |= {(int(digit), each) for each in (possible - set(letters) if minus else letters or possible)}
    return chosen


def _name_in(table: bytes, suffix: str) -> str | None:
    outcomes: dict[tuple[int, int, str], int] = {}
    for index, (count, letter) in enumerate(lettered_classes(suffix)):
        if outcomes.setdefault((index & _CENTRE, count, letter), table[index]) != table[index]:
            return None

    def term(centre: int, count: int) -> str:
        letters = sorted(_letters(count, suffix))
        present = [each for each in letters if outcomes[centre, count, each]]
        absent = [each for each in letters if each not in present]
        if not (present and absent):
            return str(count) if present else ""
        return str(count) + min("".join(present), "-" + "".join(absent), key=len)

    counts = range(len(_RINGS[suffix]) + 1)
    birth, survival = ("".join(term(centre, count) for count in counts) for centre in (0, _CENTRE))
    return f"B{birth}/S{survival}{suffix}"


def _map_places(suffix: str) -> list[int]:
    """Where each table index falls in a MAP string over a smaller neighbourhood."""
    weights = _HEXAGONAL_MAP_BITS if suffix == "H" else sorted((*_RINGS[suffix], _CENTRE))
    return [sum(1 << bit for bit, each in enumerate(weights) if index & each) for index in range(512)]


def _map_table(code: str) -> bytes:
    if len(code) not in _MAP_LENGTHS or not re.fullmatch("[A-Za-z0-9+/]+", code):
        if re.fullmatch(r"(.{86}|.{22}|.{6})(==)?/[0-9]+", code):
            raise InputError("multi-state Generations rules are not supported")
        raise InputError("MAP takes 86, 22 or 6 characters of base64")
    bits = binascii.a2b_base64(code + "==")
    return bytes((bits[place >> 3] >> (7 - place % 8)) & 1 for place in _map_places(_MAP_LENGTHS[len(code)]))


def _map_name(table: bytes) -> str:
    for suffix in ("V", "H", ""):
        places = _map_places(suffix)
        outcomes = dict(zip(places, table, strict=True))
        if bytes(outcomes[place] for place in places) == table:
            break
    return "MAP" + _base64("".join(str(outcomes[place]) for place in range(len(outcomes))))


def _base64(bits: str) -> str:
    return binascii.b2a_base64(int(bits, 2).to_bytes(len(bits) // 8)).decode().rstrip("=\n")


def _topology(grid: str) -> Topology:
    if kind := {"K": "a Klein bottle", "C": "a cross-surface", "S": "a sphere"}.get(grid[0].upper()):
        raise InputError(f"twisted grids, such as {kind}, are not supported")
    match = re.fullmatch(r"([TP])([0-9]+)([-+][0-9]+)?(?:[,x]([0-9]+)([-+][0-9]+)?)?", grid, re.IGNORECASE)
    if not match:
        raise InputError("unknown grid: write :T25,25 (torus), :T0,7 (cylinder) or :P30,30 (walled plane)")
    if int(match[3] or 0) or int(match[5] or 0):
        raise InputError("shifted grids are not supported")
    width, height = int(match[2]), int(match[4] or match[2])
    if max(width, height) > MAX_GRID_SIDE:
        raise InputError(f"a grid's side is past the limit of {MAX_GRID_SIDE:,}")
    return Topology(width, height, match[1].upper() == "T") if width or height else PLANE
