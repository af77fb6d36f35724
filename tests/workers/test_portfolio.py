import json
import math

import pytest

from lifesearch import Budget
from lifesearch.workers.method import Candidate, Covered, Paused, Share
from lifesearch.workers.pool import Pool
from lifesearch.workers.portfolio import Portfolio
from tests.workers.tasks import Counting, Letters


def values(events, number=None):
    found = (event.value for _, event in events if isinstance(event, Candidate))
    return [each for _, each in zip(range(number or 10**6), found, strict=False)]


@pytest.mark.parametrize(("jobs", "ordered"), [(1, False), (1, True), (3, True)])
def test_turns_follow_the_weights(jobs, ordered):
    with Pool(Budget(jobs=jobs)) as pool:
        plan = [(Counting("a", None), Share(2)), (Counting("b", None), Share(1))]
        assert values(Portfolio(pool, plan, ordered=ordered).events(), 6) == [
            *("a0.0", "a1.0", "b0.0", "a2.0", "a3.0", "b1.0")
        ]


@pytest.mark.parametrize("stop", range(1, 9))
def test_a_resumed_run_loses_no_turn_and_repeats_none_that_ended(stop):
    plan, ended = [(Counting("a", 3, turns=3), Share())], []
    with Pool(Budget(jobs=2)) as pool:
        first = Portfolio(pool, plan)
        events = first.events()
        while len(ended) < stop:
            _, event = next(events)
            ended += [event] * isinstance(event, Covered | Paused)
        saved = json.loads(json.dumps(first.state()))
        events.close()
        second = Portfolio(pool, [(Counting("a", 5, turns=3), Share())], saved=saved)
        assert len(values(second.events())) == 9 - stop
        (method,) = second.methods
        assert (method.tasks, second.tally(method).covered, second.is_finished(method)) == (3, 3, True)


@pytest.mark.parametrize("jobs", [1, 3])
def test_a_task_that_can_split_keeps_every_core_busy_and_loses_nothing(jobs):
    with Pool(Budget(jobs=jobs)) as pool:
        portfolio = Portfolio(pool, [(method := Letters("abcdefgh"), Share())])
        events = portfolio.events()
        found = values(events, 2)
        assert len(portfolio.tally(method).unfinished) == jobs and not portfolio.is_finished(method)
        assert sorted(found + values(events)) == list("abcdefgh") and portfolio.is_finished(method)


def test_turns_in_another_order_do_not_add_up_with_the_earlier_ones():
    notes = []
    with Pool(Budget(jobs=1)) as pool:
        first = Portfolio(pool, [(Counting("a", 2, order="old"), Share())])
        values(events := first.events(), 2)
        events.close()
        second = Portfolio(
            pool, [(Counting("a", 2, order="new"), Share())], saved=first.state(), note=notes.append
        )
        assert values(second.events()) == ["a1.0", "a0.0", "a1.0"]
    assert "starts again" in notes[0]


def test_a_method_that_leaves_the_plan_is_stopped_and_the_next_need_not_wait():
    endless, waiting = Counting("endless", seconds=600), Counting("waiting")
    with Pool(Budget(jobs=1, timeout=60)) as pool:
        later = (waiting, Share(workers=1, delay=math.inf))
        portfolio = Portfolio(pool, [(endless, Share(workers=1)), later])
        events = portfolio.events()
        assert values(events, 1) == ["endless0.0"] and len(pool.running) == 1
        portfolio.follow([later])
        assert values(events) == ["waiting0.0"]
        assert not portfolio.is_finished(endless)


def test_a_delayed_method_starts_beside_one_that_never_ends():
    plan = [(Counting("a", seconds=600), Share(workers=1)), (Counting("b"), Share(workers=1, delay=0.2))]
    with Pool(Budget(jobs=1, timeout=60)) as pool:
        assert sorted(values(Portfolio(pool, plan).events(), 2)) == ["a0.0", "b0.0"]
