"""The check on a new stator, by the plain stepper alone."""

from lifesearch.core.errors import CheckError
from lifesearch.core.pattern import Pattern
from lifesearch.core.rule import Rule
from lifesearch.simulate.plain import step


def require_same_rotor(found: Pattern, given: Pattern, rule: Rule, period: int) -> None:
    """That the same cells change in both, in the same way, and that both are back after the period."""
    rotor = _rotor(given, rule, period)
    if rotor is None or _rotor(found, rule, period) != rotor:
        raise CheckError("a stator does not keep its rotor, so it was withheld; please report this command")


def _rotor(pattern: Pattern, rule: Rule, period: int) -> list[set[tuple[int, int]]] | None:
    """The live cells of each phase that are not live in all."""
    phases, phase = [], pattern
    for _ in range(period):
        phases.append(set(phase))
        phase = step(phase, rule)
    stator = set.intersection(*phases)
    return [each - stator for each in phases] if phase == pattern else None
