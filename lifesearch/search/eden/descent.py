"""What an ancestor of a patch becomes, by plain simulation."""

from lifesearch.check.patterns import require_ancestors
from lifesearch.core.box import Box
from lifesearch.core.patch import Patch
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.simulate.plain import step


def descent(ancestor: Patch, rule: Rule, steps: int) -> list[Patch]:
    """The ancestor and the generations after it. Each is a ring smaller, so nothing outside bears on it."""
    chain = [ancestor]
    for _ in range(steps):
        chain.append(Patch.from_pattern(step(chain[-1].live, rule), chain[-1].box.grown(-1)))
    return chain


def chain_to(patch: Patch, ancestor: Patch, rule: Rule) -> list[Patch]:
    """The generations from an ancestor down to a patch, which may have don't-care cells. They are checked."""
    *chain, _ = descent(ancestor, rule, steps_between(ancestor.box, patch.box))
    if chain:
        require_ancestors(chain, patch, rule)
    return [*chain, patch]


def finite_pattern(patch: Patch, ancestor: Patch, rule: Rule) -> Pattern:
    """What the ancestor becomes on an empty grid. It holds the patch, and has a finite ancestor."""
    pattern = ancestor.live
    for _ in range(steps_between(ancestor.box, patch.box)):
        pattern = step(pattern, rule)
    return pattern


def steps_between(ancestor: Box, patch: Box) -> int:
    return patch.x - ancestor.x
