"""What a search for catalysts looks for, checked once, up front."""

from dataclasses import dataclass
from math import ceil

from lifesearch.analysis.identify import identify
from lifesearch.analysis.results import Classification, Kind
from lifesearch.check.catalysts import CLEARANCE
from lifesearch.core.box import parse_size
from lifesearch.core.errors import InputError
from lifesearch.core.pattern import Pattern
from lifesearch.core.ranges import parse_range
from lifesearch.core.rule import Rule
from lifesearch.core.symmetry import IDENTITY
from lifesearch.core.text import counted
from lifesearch.sat.constraints.equal import Equal
from lifesearch.sat.spacetime import Constraint

WITHIN, HOLD, LAST_CONTACT = 12, 12, 100
MAX_SIDE, MAX_WAIT, MAX_CONTACT, MAX_REACTION_SIDE = 32, 200, 2000, 500


@dataclass(frozen=True, kw_only=True)
class CatalystProblem:
    """A catalyst fits a box of this `size`, in any place or in the `region`, and is stable by itself.

    Its first contact is in one of the generations of `contact`. At most `within` generations later it is
    whole and clear, and it stays so for `hold` more. By then the rest is not what the reaction alone is.
    """

    rule: Rule
    reaction: Pattern
    size: tuple[int, int]
    within: int
    hold: int
    contact: range
    # Whether any other time of first contact would only repeat one of these.
    is_any_contact: bool = False
    # The reaction's period and its move in that time, if it repeats and `contact` is one period of it.
    cycle: tuple[int, int, int] | None = None
    region: Pattern | None = None
    max_population: int | None = None

    @property
    def constraints(self) -> tuple[Constraint, ...]:
        """Those on the catalyst alone."""
        return (Equal(IDENTITY, (0, 0), 1),)

    @property
    def most_cells(self) -> int:
        room = self.region.population if self.region else self.size[0] * self.size[1]
        return room if self.max_population is None else min(room, self.max_population)

    @property
    def end(self) -> int:
        """The last generation that can decide whether something is a catalyst."""
        return self.contact[-1] + self.within + self.hold

    def __str__(self) -> str:
        """A noun phrase that says all that an answer must do."""
        cells = f" of at most {counted(self.max_population, 'cell')}" if self.max_population else ""
        place = "in the marked cells" if self.region else "within {}x{}".format(*self.size)
        first, last = self.contact[0], self.contact[-1]
        when = "" if self.is_any_contact else f"is first touched in generations {first}..{last}, "
        return (
            f"still life{cells} {place} that {when}changes the reaction, is whole again within "
            f"{counted(self.within, 'generation')} and stays clear for {self.hold}"
        )


def problem_of(
    reaction: Pattern,
    rule: Rule,
    *,
    size: str | int | tuple[int, int] | None,
    region: Pattern | None,
    within: int,
    hold: int,
    contact: str | int | None,
    max_population: int | None,
) -> CatalystProblem:
    if not rule.topology.is_plane:
        raise InputError(f"a catalyst needs the open plane, and {rule} is a bounded grid")
    if not reaction.population:
        raise InputError("the reaction has no live cells")
    if max((whole := reaction | (region or Pattern())).box[2:]) > MAX_REACTION_SIDE:
        raise InputError(
            f"a reaction that is {max(whole.box[2:]):,} across is past the limit of {MAX_REACTION_SIDE}"
        )
    for name, value, least in (("--within", within, 0), ("--hold", hold, 1)):
        if not least <= value <= MAX_WAIT:
            raise InputError(f"{name} must be from {least} to {MAX_WAIT} generations, not {value}")
    if max_population is not None and max_population < 1:
        raise InputError(f"a population must be at least 1, not {max_population}")
    box, alone = _box(size, region), identify(reaction, rule)
    if alone.kind is Kind.STILL_LIFE:
        raise InputError("the pattern is a still life, so there is no reaction for a catalyst to change")
    every = None if contact is not None else _every_contact(alone, reaction, box, region)
    repeats = every and alone.period and not region
    return CatalystProblem(
        rule=rule,
        reaction=reaction,
        size=box,
        within=within,
        hold=hold,
        contact=every or _parse_contact(f"..{LAST_CONTACT}" if contact is None else contact),
        is_any_contact=bool(every),
        cycle=(alone.period or 0, alone.dx or 0, alone.dy or 0) if repeats else None,
        region=region,
        max_population=max_population,
    )


def _box(size: str | int | tuple[int, int] | None, region: Pattern | None) -> tuple[int, int]:
    if region and size is not None:
        raise InputError("give --size or mark the cells for the catalyst, not both")
    if size is None and not (region and region.population):
        raise InputError("give --size, such as 6x6, or mark the cells that the catalyst may take")
    width, height = region.box[2:] if region else parse_size(size or 0)
    if max(width, height) > MAX_SIDE:
        raise InputError(f"a catalyst's box is at most {MAX_SIDE}x{MAX_SIDE}, not {width}x{height}")
    return width, height


def _parse_contact(contact: str | int) -> range:
    span = parse_range(contact)
    if not 1 <= span[-1] <= MAX_CONTACT:
        raise InputError(f"--contact must end at a generation from 1 to {MAX_CONTACT:,}, as 20..60 does")
    return range(max(span[0], 1), span[-1] + 1)


def _every_contact(
    alone: Classification, reaction: Pattern, size: tuple[int, int], region: Pattern | None
) -> range | None:
    """Generations of first contact that stand for all, if the reaction soon repeats or dies."""
    if alone.period:
        period, step = alone.period, max(abs(alone.dx or 0), abs(alone.dy or 0))
        # A ship comes from afar, so that it cannot start in a pocket of the catalyst. No phase reaches
        # further from the first than light does in a period.
        way = max((reaction | region).box[2:]) if region else max(size) + max(reaction.box[2:])
        lead = period * ceil((way + 2 * period + 2 * CLEARANCE) / step) if step else 0
        span = range(1 if region else lead + 1, lead + period + 1)
        return span if span[-1] <= MAX_CONTACT else None
    fate = alone.fate
    if not fate or any(code.startswith("xq") for code in fate.census or ()):
        return None
    last = (fate.generation or 0) + (fate.period or 0)
    return range(1, last + 1) if last <= LAST_CONTACT else None
