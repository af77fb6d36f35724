"""The choice between this machine's cores and a Dask cluster."""

from importlib.util import find_spec

from lifesearch.core.budget import Budget, OnProgress
from lifesearch.core.errors import LifeSearchError
from lifesearch.workers.pool import Pool


def open_pool(budget: Budget, progress: OnProgress | None = None) -> Pool:
    if budget.scheduler is None:
        return Pool(budget, progress)
    if find_spec("distributed") is None:
        raise LifeSearchError("--scheduler needs Dask: install lifesearch with its [cluster] extra")
    from lifesearch.workers.dask_pool import DaskPool

    return DaskPool(budget, progress)
