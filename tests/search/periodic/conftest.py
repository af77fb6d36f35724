import pytest

from lifesearch.search.periodic.request import problem_of
from lifesearch.search.periodic.sweep import Sweep
from tests.search.methods import run_turn


@pytest.fixture(autouse=True, scope="session")
def loaded_kernel():
    """Forked workers inherit it, which saves each of them half a second."""
    problem = problem_of("still-life", size=3)
    run_turn(Sweep(problem, "", problem, 1))
