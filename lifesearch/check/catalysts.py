"""The check on a catalyst, by the plain stepper alone."""

from itertools import product

from lifesearch.core.errors import CheckError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.simulate.plain import step

# Live cells that are further apart than this share no neighbour, so in no rule do they act on each other.
CLEARANCE = 2


def require_catalyst(
    reaction: Pattern,
    still_life: Pattern,
    rule: Rule,
    contact: int,
    hold: range,
    *,
    within: int,
    size: tuple[int, int],
    region: Pattern | None = None,
) -> None:
    """That a stable pattern is first touched in generation `contact`, and changes the reaction.

    It is whole and clear at the start and throughout the `hold`, which begins `within` so many
    generations of the contact.
    """
    still, reach = set(still_life), range(-CLEARANCE, CLEARANCE + 1)
    zone = {(x + dx, y + dy) for x, y in still for dx, dy in product(reach, reach)}
    _require(bool(still) and step(still_life, rule) == still_life, "is no still life")
    fits = still_life.box.width <= size[0] and still_life.box.height <= size[1]
    _require(fits and (region is None or still <= set(region)), "leaves its box")
    _require(zone.isdisjoint(reaction), "starts in contact")
    _require(contact <= hold[0] <= contact + within, "is whole again too late")
    alone, together = reaction, reaction | still_life
    for generation in range(1, hold[-1] + 1):
        alone, together = step(alone, rule), step(together, rule)
        cells = set(together)
        is_untouched = still <= cells and cells - still == set(alone)
        _require(generation > contact or is_untouched == (generation < contact), "has another first contact")
        _require(generation not in hold or cells & zone == still, "is not whole again")
    _require(set(together) - still != set(alone), "changes nothing")


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise CheckError(f"a catalyst {fault}, so it was withheld; please report this command")
