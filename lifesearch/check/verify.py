"""Checking a proof folder, trusting neither the solver nor whoever wrote the folder."""

import json
import os
import re
import shutil
import subprocess
import tempfile
from collections import Counter
from collections.abc import Generator
from dataclasses import dataclass
from enum import Enum
from pathlib import Path
from typing import Any, get_type_hints

import dratify

from lifesearch.check.claims import Claim, NoAncestor, NoneWithin
from lifesearch.check.cnf import Cnf
from lifesearch.check.constrained_claim import NoneConstrained
from lifesearch.check.folders import CLAIM_TAG, FILES, FORMULA_FILE, PATTERN_FILE, PROOF_FILE
from lifesearch.check.periodic_claim import NonePeriodic
from lifesearch.check.populous_claim import NonePopulous
from lifesearch.core.budget import DEFAULT_BUDGET, Budget, OnProgress, Progress
from lifesearch.core.errors import InputError
from lifesearch.core.notation import mirror_hexagonal_maps
from lifesearch.formats.dimacs import write_dimacs
from lifesearch.formats.reading import contents, parse, read
from lifesearch.workers.pool import OutOfTime, Pool

VERSION = 2
_CLAIMS: dict[str, Any] = {
    each.kind: each for each in (NoAncestor, NoneWithin, NoneConstrained, NonePeriodic, NonePopulous)
}


@dataclass(frozen=True)
class Verification:
    """`reason` is the claim if it is verified, else what is wrong. Running out of time decides nothing."""

    verified: bool
    reason: str
    decided: bool = True


class _Rejected(Exception):
    pass


def verify(
    folder: str | os.PathLike[str],
    *,
    checker: str | None = None,
    budget: Budget = DEFAULT_BUDGET,
    progress: OnProgress | None = None,
) -> Verification:
    """Whether the folder's formula says what its pattern and rule say, and its proof refutes that formula.

    `checker` is a program that is called like drat-trim. The default is the dratify package.
    """
    folder = Path(folder)
    for name in FILES:
        if not (folder / name).is_file():
            raise InputError(f"{folder} is not a proof folder: it has no {name}")
    if checker and not shutil.which(checker):
        raise InputError(f"the checker {checker} is not a program that can be run")
    try:
        with Pool(budget, progress) as pool, tempfile.TemporaryDirectory() as scratch:
            # The checker gets the rebuilt formula, so that it cannot read the file otherwise than we did.
            rebuilt = Path(scratch, FORMULA_FILE)
            claim = _read_claim(folder / PATTERN_FILE)
            if complaint := pool.call(_compare, claim, folder, rebuilt):
                return Verification(False, complaint)
            pool.report(Progress(f"checking the proof with {checker or 'dratify'}"))
            if checker:
                accepted = _ask(
                    checker, rebuilt, folder / PROOF_FILE, pool.deadline.remaining if budget.timeout else None
                )
            else:
                accepted = pool.call(refutes, rebuilt, folder / PROOF_FILE)
    except (_Rejected, InputError) as rejection:
        return Verification(False, str(rejection))
    except (OutOfTime, subprocess.TimeoutExpired):
        return Verification(False, "time ran out; raise --timeout, or name a faster --checker", decided=False)
    if not accepted:
        return Verification(False, f"{checker or 'dratify'} does not accept {PROOF_FILE}")
    return Verification(True, str(claim))


def _read_claim(path: Path) -> Claim:
    document = read(path)
    lines = [each.removeprefix(CLAIM_TAG) for each in document.comments if each.startswith(CLAIM_TAG)]
    if not lines:
        return NoAncestor(document.as_patch(), document.rule)
    try:
        (stated,) = map(json.loads, lines)
        if (version := stated.pop("version")) > VERSION:
            raise _Rejected(f"{path} comes from a newer lifesearch; upgrade to check it")
        if version == 1:
            document = parse(mirror_hexagonal_maps(contents(path).decode("utf-8-sig", "replace")))
        kind = _CLAIMS[stated.pop("kind")]
        hints = get_type_hints(kind)
        values = {name: _restored(value, hints[name]) for name, value in stated.items()}
        claim: Claim = kind(patch=document.as_patch(), rule=document.rule, **values)
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError) as error:
        cause = f": {error}" if isinstance(error, InputError) else ""
        raise _Rejected(f"the claim in {PATTERN_FILE} is damaged{cause}") from None
    return claim


def _restored(value: object, hint: object) -> object:
    """A field's value, from what JSON made of it."""
    if isinstance(hint, type) and issubclass(hint, Enum):
        return hint(value)
    if isinstance(hint, type) and not isinstance(value, hint):
        raise TypeError
    return tuple(value) if isinstance(value, list) else value


def _compare(claim: Claim, folder: Path, rebuilt: Path) -> Generator[Progress, None, str]:
    """Write the claim's own formula, and say what is wrong with the folder's files, if anything."""
    yield Progress("comparing the formula with the pattern")
    formula = claim.formula()
    write_dimacs(formula, rebuilt)
    if not _holds_exactly(folder / FORMULA_FILE, formula):
        return f"{FORMULA_FILE} is not the formula of {PATTERN_FILE}, which claims that {claim}"
    # Checkers finish a nearly whole proof themselves, which would hide a cut.
    if not re.search(r"(?m)^\s*0\s*$", (folder / PROOF_FILE).read_text("utf-8-sig", "replace")):
        return f"{PROOF_FILE} is cut short: it never reaches the empty clause"
    return ""


def _holds_exactly(path: Path, formula: Cnf) -> bool:
    # Not dratify's parser, which drops tautologies and stops at a %.
    written: Counter[frozenset[int]] = Counter()
    clause: list[int] = []
    try:
        for literal in map(int, re.sub(r"(?m)^\s*[cp].*", "", path.read_text("utf-8-sig")).split()):
            if literal:
                clause.append(literal)
            else:
                written[frozenset(clause)] += 1
                clause = []
    except ValueError:
        return False
    return not clause and written == Counter(map(frozenset, formula))


def refutes(formula: Path, proof: Path) -> bool:
    """Whether each step of the proof follows by unit propagation, up to the empty clause."""
    try:
        cnf = dratify.parse_dimacs(formula.read_text("ascii"))
        # dratify accepts a false RAT step once the reason for a unit is deleted, and our proofs have no RAT
        # steps. Its other engines come from packages that we have not tested.
        result = dratify.check_proof(cnf, proof.read_text("utf-8-sig"), check_rat=False, engine="python")
    except ValueError:
        return False
    return bool(result.ok)


def _ask(checker: str, formula: Path, proof: Path, seconds: float | None) -> bool:
    done = subprocess.run(
        [checker, formula, proof.absolute()], capture_output=True, timeout=seconds, check=False
    )
    return b"s VERIFIED" in [line.strip() for line in done.stdout.splitlines()]
