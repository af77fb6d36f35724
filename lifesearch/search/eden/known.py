"""What has been published of Life's smallest orphans. It is told to the user, and no search reads it."""

from lifesearch.core.rule import LIFE, Rule

# Steven Eker's records, and the 10x10 of Hartman, Heule, Kwekkeboom and Noels.
SMALLEST_BOXES = ((5, 45), (6, 21), (7, 15), (8, 12), (9, 11), (10, 10))
# No orphan is this low (Andrew Wade, 2023), or fits a square with this side (Randall Beer, 2022).
_IMPOSSIBLE_HEIGHT, _IMPOSSIBLE_SIDE = 4, 7


def published_note(width: int, height: int, rule: Rule, generations: int = 1) -> str:
    """A warning for a box that is smaller than every published orphan, or else nothing."""
    short, long = sorted((width, height))
    if (rule, generations) != (LIFE, 1) or any(
        short >= least and long >= length for least, length in SMALLEST_BOXES
    ):
        return ""
    if short <= _IMPOSSIBLE_HEIGHT or long <= _IMPOSSIBLE_SIDE:
        return f"Published knowledge, not computed here: no orphan fits in {width}x{height}."
    smallest = ", ".join(f"{least}x{length}" for least, length in SMALLEST_BOXES)
    return (
        f"Published knowledge: no known orphan fits in {width}x{height}. The smallest boxes are {smallest}."
    )
