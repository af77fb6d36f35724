"""Which methods look for orphans."""

from lifesearch.core.errors import InputError
from lifesearch.search import tuning
from lifesearch.search.eden.anneal import Anneal
from lifesearch.search.eden.beam import Beam
from lifesearch.search.eden.funnel import Funnel
from lifesearch.search.eden.join import Join
from lifesearch.search.eden.method import MAX_COVERED_CELLS, OrphanMethod, OrphanSituation
from lifesearch.search.eden.plant import Plant
from lifesearch.search.eden.problem import OrphanProblem
from lifesearch.search.eden.shortlist import Shortlist
from lifesearch.workers.method import Plan, Share, plan_for

# Of those that can cover a box, the first does.
METHODS: tuple[type[OrphanMethod], ...] = (Join, Funnel, Shortlist, Anneal, Beam, Plant)


def plan(problem: OrphanProblem, name: str | None, exhaustive: bool, seed: int, any_symmetry: bool) -> Plan:
    """With a `name`, only that method."""
    methods = [each for each in METHODS if name in (None, each.name)]
    if not methods:
        raise InputError(f"unknown method {name!r}: choose from {' '.join(each.name for each in METHODS)}")
    if problem.generations > 1 and (exhaustive or problem.max_population or name not in (None, Plant.name)):
        raise InputError(
            "--generations anneals, so it goes with none of --all, --max-population and --method"
        )
    if problem.max_population and (exhaustive or not any(each.accepts(problem) for each in methods)):
        raise InputError("--max-population goes with neither --all nor a --method but anneal or shortlist")
    if name == Join.name and problem.rule.topology.has_walls:
        # The join knows no walls. It finds the orphans that need none, and the funnel covers the corners.
        ((join, _),) = plan(problem.on_plane, name, exhaustive, seed, any_symmetry)
        return [(join, Share(tuning.FIRST)), (Funnel(problem, seed), Share(tuning.LEADING))]
    suited = [each for each in methods if each.accepts_generations(problem.generations)]
    offers = plan_for(suited, problem, OrphanSituation(seed, any_symmetry, exhaustive or name is not None))
    sweeps = [offer for offer in offers if offer[0].covers(problem)]
    if chosen := sweeps[:1] + [offer for offer in offers if not exhaustive and offer not in sweeps]:
        return [(method, _by_promise(share, method.problem, problem)) for method, share in chosen]
    if exhaustive and problem.box.area > MAX_COVERED_CELLS:
        size = f"{problem.width}x{problem.height}"
        raise InputError(f"a {size} box is too large to cover: the limit is {MAX_COVERED_CELLS} cells")
    if exhaustive and name and methods[0](problem, seed).tasks is None:
        raise InputError(f"--method {name} cannot cover a whole box, which --all needs")
    if name and methods[0].needs:
        raise InputError(f"the {name} needs {methods[0].needs}")
    raise InputError("no method can search this box under these constraints")


def _by_promise(share: Share, part: OrphanProblem, whole: OrphanProblem) -> Share:
    """A small part of a box is far less likely to hold an orphan than the whole."""
    lacking = max(min(whole.box.area, tuning.AMPLE_AREA) - part.box.area, 0)
    return share._replace(weight=share.weight / 2 ** (lacking / tuning.CELLS_A_DOUBLING))
