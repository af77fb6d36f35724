"""Writing proof folders: a pattern, the frozen formula of a claim about it, and a DRAT refutation."""

import json
from dataclasses import fields
from pathlib import Path

import numpy as np

from lifesearch.check.claims import Claim, NoAncestor
from lifesearch.check.folders import CLAIM_TAG, FORMULA_FILE, PATTERN_FILE, PROOF_FILE
from lifesearch.check.stages import StagedSolver
from lifesearch.core.arrays import Bools
from lifesearch.core.errors import CheckError
from lifesearch.core.notation import format_version
from lifesearch.formats.dimacs import write_dimacs
from lifesearch.formats.rle import to_rle
from lifesearch.sat.solver import Answer, Solver


class Satisfiable(CheckError):
    """A claim's formula has a model, so there is no proof. `model[v]` is the value of variable v."""

    def __init__(self, message: str, model: Bools) -> None:
        super().__init__(message, model)
        self.model = model

    def __str__(self) -> str:
        return str(self.args[0])


def write_proof(claim: Claim, folder: Path) -> None:
    """Refute the claim's formula afresh and write the three files."""
    cnf = claim.formula()
    staged = None
    if isinstance(claim, NoAncestor) and claim.generations > 1:
        staged = StagedSolver(claim, with_proof=True)
    with staged or Solver(cnf, with_proof=True) as solver:
        answer, steps = staged.solve_all() if staged else solver.solve(), solver.proof()
        if answer is not Answer.UNSATISFIABLE:
            raise Satisfiable(f"it is not true that {claim}", solver.read(np.arange(cnf.variables + 1)))
    steps = steps[: steps.index("0")] if "0" in steps else steps
    stated = {each.name: getattr(claim, each.name) for each in fields(claim)}
    del stated["patch"], stated["rule"]
    stated = {"version": format_version(str(claim.rule)), "kind": claim.kind, **stated}
    folder.mkdir(parents=True, exist_ok=True)
    # The pattern goes first, because it marks a half-written folder as one that the next run may clear.
    (folder / PATTERN_FILE).write_text(
        f"#C Proved: {claim}.\n#C {CLAIM_TAG} {json.dumps(stated)}\n{to_rle(claim.patch, claim.rule)}\n",
        encoding="utf-8",
    )
    write_dimacs(cnf, folder / FORMULA_FILE)
    (folder / PROOF_FILE).write_text("\n".join([*steps, "0\n"]), encoding="ascii")
