"""Writing proof folders: a pattern, the frozen formula of a claim about it, and a DRAT refutation."""

import hashlib
import json
import os
from contextlib import suppress
from dataclasses import fields
from pathlib import Path

import numpy as np

from lifesearch.check.claims import Claim, NoAncestor
from lifesearch.core.arrays import Bools
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import CheckError, InputError
from lifesearch.core.notation import format_version
from lifesearch.core.patch import Patch
from lifesearch.core.rule import LIFE, Rule
from lifesearch.formats.rle import to_rle
from lifesearch.sat.solver import Answer, Solver
from lifesearch.workers.pool import OutOfTime, Pool

FILES = PATTERN_FILE, FORMULA_FILE, PROOF_FILE = "pattern.rle", "formula.cnf", "proof.drat"
# Starts the comment in the pattern file that holds the claim's kind and fields.
CLAIM_TAG = "lifesearch claim"


class Satisfiable(CheckError):
    """A claim's formula has a model, so there is no proof. `model[v]` is the value of variable v."""

    def __init__(self, message: str, model: Bools) -> None:
        super().__init__(message, model)
        self.model = model

    def __str__(self) -> str:
        return str(self.args[0])


def check_folder(folder: Path) -> None:
    """Refuse before a search the folder that could not be written after it, or only by losing a file."""
    existing = next(each for each in (folder, *folder.absolute().parents) if each.exists())
    if not existing.is_dir() or not os.access(existing, os.W_OK):
        raise InputError(f"cannot write a proof in {folder}: {existing} is not a writable folder")
    taken = [folder / name for name in FILES if (folder / name).exists()]
    if taken and not holds_proof(folder):
        raise InputError(f"a proof would overwrite {taken[0]}, which is not from one: use another folder")


def holds_proof(folder: Path) -> bool:
    return (folder / PATTERN_FILE).is_file() and CLAIM_TAG.encode() in (folder / PATTERN_FILE).read_bytes()


def set_aside(folder: Path) -> Path | None:
    """Move the folder's proof, if any, to where it cannot pass for a new run's. Return that place."""
    if not holds_proof(folder):
        return None
    # The name comes from the claim, so that running a command again and again keeps one copy.
    place = folder / "earlier" / hashlib.sha256((folder / PATTERN_FILE).read_bytes()).hexdigest()[:8]
    place.mkdir(parents=True, exist_ok=True)
    _move(folder, place)
    return place


def put_back(place: Path, folder: Path) -> None:
    """Undo `set_aside`."""
    _move(place, folder)
    with suppress(OSError):
        os.removedirs(place)


def _move(source: Path, target: Path) -> None:
    for name in FILES:
        if (source / name).exists():
            (source / name).replace(target / name)


def write_proof(claim: Claim, folder: Path) -> None:
    """A task: refute the claim's formula afresh and write the three files."""
    cnf = claim.formula()
    with Solver(cnf, with_proof=True) as solver:
        answer, steps = solver.solve(), solver.proof()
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
    with (folder / FORMULA_FILE).open("w", encoding="ascii") as file:
        cnf.write(file)
    (folder / PROOF_FILE).write_text("\n".join([*steps, "0\n"]), encoding="ascii")


def prove(
    patch: Patch,
    folder: str | os.PathLike[str],
    rule: Rule | str = LIFE,
    *,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> bool:
    """Write the proof that a patch is an orphan. False means that time ran out.

    A proof that is in the folder already moves to its subfolder `earlier`.
    """
    claim, folder = NoAncestor(patch, Rule.parse(rule)), Path(folder)
    check_folder(folder)
    set_aside(folder)
    try:
        with Pool(budget, progress) as pool:
            pool.report(Progress("writing the proof"))
            pool.call(write_proof, claim, folder)
    except OutOfTime:
        return False
    return True
