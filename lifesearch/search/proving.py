"""The library's `prove`: a proof folder for each claim of a result."""

import os
from collections.abc import Callable
from pathlib import Path

from lifesearch.check.claims import Claim, NoAncestor
from lifesearch.check.folders import check_folder, folder_of, set_aside
from lifesearch.check.proof import Satisfiable, write_proof
from lifesearch.core.arguments import Given
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.patch import Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.search.results import Result
from lifesearch.workers.pool import OutOfTime, Pool


def prove(
    patch: Patch | Result | Given,
    folder: str | os.PathLike[str],
    rule: Rule | str = LIFE,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
    on_written: Callable[[Path, Claim], None] | None = None,
) -> bool:
    """Prove that a patch is an orphan in the rule, or what a search's result rules out in its own rule.

    False means that time ran out. Later claims go in the subfolders `2`, `3` and so on. A proof that is in
    a folder already moves to its subfolder `earlier`.
    """
    assert isinstance(patch, Patch | Result)
    claims = [NoAncestor(patch, Rule.parse(rule))] if isinstance(patch, Patch) else patch.claims
    if isinstance(patch, Result) and not claims:
        raise InputError(f"there is nothing to prove: {patch.no_claim}")
    try:
        with Pool(budget, progress) as pool:
            for number, claim in enumerate(claims, 1):
                check_folder(place := folder_of(Path(folder), number))
                set_aside(place)
                pool.report(Progress("writing the proof"))
                pool.call(write_proof, claim, place)
                if on_written:
                    on_written(place, claim)
    except OutOfTime:
        return False
    except Satisfiable as model:
        raise model if isinstance(patch, Patch) else patch.explain(model) from None
    return True
