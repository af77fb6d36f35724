"""What a search for one period shares with a hunt for many."""

from collections.abc import Callable

from lifesearch.core.status import Status
from lifesearch.search.periodic.judge import Found
from lifesearch.search.periodic.result import FindResult, PeriodicRequest
from lifesearch.workers.checkpoint import Journal
from lifesearch.workers.pool import Pool
from lifesearch.workers.portfolio import Portfolio


class RunningSearch:
    def __init__(
        self,
        request: PeriodicRequest,
        pool: Pool,
        journal: Journal,
        seed: int,
        tell: Callable[[FindResult], None],
    ) -> None:
        self._request, self._pool, self._journal, self._seed, self._tell = request, pool, journal, seed, tell
        self._portfolio = Portfolio(pool, [], saved=journal.resumed, note=journal.note)

    def _announce(self, found: Found) -> None:
        self._tell(self._result(Status.FOUND, [found]))

    def _result(self, status: Status, answers: list[Found]) -> FindResult:
        """A result that claims nothing beyond its answers."""
        problem = self._request.problem
        rules = {each.classification.rule for each in answers}
        return FindResult(
            status,
            tuple(each.pattern for each in answers),
            tuple(each.classification for each in answers),
            complete=False,
            optimal=False,
            ruled_out=(),
            chains=() if problem.wants_object else tuple(each.chain or each.judged[1:] for each in answers),
            populations=tuple(each.population for each in answers),
            rule=rules.pop() if len(rules) == 1 else problem.rule,
            seconds=self._pool.deadline.elapsed,
            _request=self._request,
        )
