"""Run Conway's Life backwards with SAT.

The names in `__all__` are the public library; the modules behind them may change. Each is imported on first
use, so that start-up stays quick. Each function goes through `catalog/public.py`, which checks its arguments
and loads those that are `Given`.
"""

import importlib
import sys
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from lifesearch.analysis.census import Census, Discovery, census
    from lifesearch.analysis.classify import classify, classify_all
    from lifesearch.analysis.results import Classification, Fate, FateKind, Kind
    from lifesearch.catalog.database import CatalogError
    from lifesearch.catalog.entry import Entry
    from lifesearch.catalog.export import export_entries
    from lifesearch.catalog.fill import fill_periods
    from lifesearch.catalog.intake import Intake, import_patterns
    from lifesearch.catalog.lineage import Relative, lineage
    from lifesearch.catalog.periods import PeriodCount
    from lifesearch.catalog.site import write_catalog_site
    from lifesearch.catalog.store import Catalog
    from lifesearch.catalog.upkeep import Audit, check_catalog
    from lifesearch.check.verify import Verification, verify
    from lifesearch.core.box import Box
    from lifesearch.core.budget import Budget, Progress
    from lifesearch.core.errors import CheckError, InputError, InputWarning, LifeSearchError, ProofError
    from lifesearch.core.patch import Patch
    from lifesearch.core.pattern import Pattern
    from lifesearch.core.quadtree import Quadtree
    from lifesearch.core.rule import Rule
    from lifesearch.core.status import Status
    from lifesearch.core.symmetry import Symmetry
    from lifesearch.formats.document import Document
    from lifesearch.formats.drawing import from_image, from_text
    from lifesearch.formats.kaggle import Board, read_boards
    from lifesearch.formats.reading import parse, read, read_all
    from lifesearch.formats.rle import to_rle
    from lifesearch.formats.writing import write
    from lifesearch.render.files import write_picture
    from lifesearch.render.show import show
    from lifesearch.search.catalysts.judge import Catalyst
    from lifesearch.search.catalysts.result import CatalystResult
    from lifesearch.search.catalysts.search import find_catalyst
    from lifesearch.search.eden.result import Coverage, EdenResult, OrphanResult
    from lifesearch.search.eden.search import eden
    from lifesearch.search.eden.shrink import orphan
    from lifesearch.search.fathers.boards import BoardResult, BoardTotals, father_boards
    from lifesearch.search.fathers.dimacs import write_father_dimacs
    from lifesearch.search.fathers.result import Ancestry
    from lifesearch.search.fathers.search import father
    from lifesearch.search.formulas import Dimacs
    from lifesearch.search.periodic.dimacs import write_find_dimacs
    from lifesearch.search.periodic.result import FindResult
    from lifesearch.search.periodic.search import find
    from lifesearch.search.proving import prove
    from lifesearch.search.results import Result
    from lifesearch.search.stators.result import StatorResult
    from lifesearch.search.stators.search import find_stator
    from lifesearch.simulate.run import RunResult, run
    from lifesearch.workers.checkpoint import Checkpoint

__all__ = [
    "Ancestry",
    "Audit",
    "Board",
    "BoardResult",
    "BoardTotals",
    "Box",
    "Budget",
    "Catalog",
    "CatalogError",
    "Catalyst",
    "CatalystResult",
    "Census",
    "CheckError",
    "Checkpoint",
    "Classification",
    "Coverage",
    "Dimacs",
    "Discovery",
    "Document",
    "EdenResult",
    "Entry",
    "Fate",
    "FateKind",
    "FindResult",
    "InputError",
    "InputWarning",
    "Intake",
    "Kind",
    "LifeSearchError",
    "OrphanResult",
    "Patch",
    "Pattern",
    "PeriodCount",
    "Progress",
    "ProofError",
    "Quadtree",
    "Relative",
    "Result",
    "Rule",
    "RunResult",
    "StatorResult",
    "Status",
    "Symmetry",
    "Verification",
    "census",
    "check_catalog",
    "classify",
    "classify_all",
    "eden",
    "export_entries",
    "father",
    "father_boards",
    "fill_periods",
    "find",
    "find_catalyst",
    "find_stator",
    "from_image",
    "from_text",
    "import_patterns",
    "lineage",
    "orphan",
    "parse",
    "prove",
    "read",
    "read_all",
    "read_boards",
    "run",
    "show",
    "to_rle",
    "verify",
    "write",
    "write_catalog_site",
    "write_father_dimacs",
    "write_find_dimacs",
    "write_picture",
]

_NAMES_BY_MODULE = {
    "analysis.census": "Census Discovery census",
    "analysis.classify": "classify classify_all",
    "analysis.results": "Classification Fate FateKind Kind",
    "catalog.database": "CatalogError",
    "catalog.entry": "Entry",
    "catalog.export": "export_entries",
    "catalog.fill": "fill_periods",
    "catalog.intake": "Intake import_patterns",
    "catalog.lineage": "Relative lineage",
    "catalog.periods": "PeriodCount",
    "catalog.site": "write_catalog_site",
    "catalog.store": "Catalog",
    "catalog.upkeep": "Audit check_catalog",
    "check.verify": "Verification verify",
    "core.box": "Box",
    "core.budget": "Budget Progress",
    "core.errors": "CheckError InputError InputWarning LifeSearchError ProofError",
    "core.patch": "Patch",
    "core.pattern": "Pattern",
    "core.quadtree": "Quadtree",
    "core.rule": "Rule",
    "core.status": "Status",
    "core.symmetry": "Symmetry",
    "formats.document": "Document",
    "formats.drawing": "from_image from_text",
    "formats.kaggle": "Board read_boards",
    "formats.reading": "parse read read_all",
    "formats.rle": "to_rle",
    "formats.writing": "write",
    "render.files": "write_picture",
    "render.show": "show",
    "search.catalysts.judge": "Catalyst",
    "search.catalysts.result": "CatalystResult",
    "search.catalysts.search": "find_catalyst",
    "search.eden.result": "Coverage EdenResult OrphanResult",
    "search.eden.search": "eden",
    "search.eden.shrink": "orphan",
    "search.fathers.boards": "BoardResult BoardTotals father_boards",
    "search.fathers.dimacs": "write_father_dimacs",
    "search.fathers.result": "Ancestry",
    "search.fathers.search": "father",
    "search.formulas": "Dimacs",
    "search.periodic.dimacs": "write_find_dimacs",
    "search.periodic.result": "FindResult",
    "search.periodic.search": "find",
    "search.proving": "prove",
    "search.results": "Result",
    "search.stators.result": "StatorResult",
    "search.stators.search": "find_stator",
    "simulate.run": "RunResult run",
    "workers.checkpoint": "Checkpoint",
}

# Hidden from type checkers, which would otherwise accept any misspelt name.
if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        for module, names in _NAMES_BY_MODULE.items():
            if name in names.split():
                value = getattr(importlib.import_module(f"lifesearch.{module}"), name)
                if not isinstance(value, type):
                    from lifesearch.catalog.public import public

                    value = public(value)
                    # Pickle looks a function up by its module, and must find this one.
                    value.__module__ = __name__
                return globals().setdefault(name, value)
        raise AttributeError(f"module 'lifesearch' has no attribute {name!r}")


def __dir__() -> list[str]:
    return __all__


if "IPython" in sys.modules:
    importlib.import_module("lifesearch.render.notebook").attach()
