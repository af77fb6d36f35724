import multiprocessing

import pytest

from lifesearch import Patch, Pattern, father, prove
from lifesearch.core.budget import Budget, Progress
from lifesearch.core.errors import InputError
from lifesearch.workers.pool import OutOfTime, Pool
from lifesearch.workers.process import WorkerError
from tests.workers import tasks


@pytest.mark.parametrize("jobs", [1, 3])
def test_events_come_in_the_order_of_the_tasks(jobs):
    told = []
    with Pool(Budget(jobs=jobs), told.append) as pool:
        events = list(pool.stream(tasks.counting, [("a", 0.2), ("b", 0), ("c", 0.1)]))
    assert [event.value for event in events] == ["a1", "a2", "a", "b1", "b2", "b", "c1", "c2", "c"]
    assert [event.value for event in events if event.final] == ["a", "b", "c"]
    assert set(told) == {Progress("counting")}


def test_a_timeout_keeps_what_was_yielded_but_finishes_no_task_out_of_turn():
    values = []
    with pytest.raises(OutOfTime), Pool(Budget(jobs=2, timeout=2)) as pool:
        for event in pool.stream(tasks.counting, [("a", 60), ("b", 0)]):
            values.append(event.value)
    assert values == ["a1", "b1", "b2"]
    assert not multiprocessing.active_children()


def test_errors_and_crashes_reach_the_caller():
    with Pool(Budget()) as pool:
        with pytest.raises(InputError, match="no such thing"):
            pool.call(tasks.refusing)
        with pytest.raises(WorkerError, match=r"a worker failed .*No module named 'absent'"):
            pool.call(__import__, "absent")
        with pytest.raises(WorkerError, match="SIGKILL"):
            pool.call(tasks.crashing)
        assert pool.call(tasks.sleeping, 0) == 0


def test_more_workers_than_windows_can_wait_on(monkeypatch):
    def wait_as_on_windows(pipes, seconds):
        if len(pipes) > 2:
            raise ValueError("need at most 2 handles")
        return multiprocessing.connection.wait(pipes, seconds)

    monkeypatch.setattr("lifesearch.workers.pool._MOST_PIPES", 2)
    monkeypatch.setattr("lifesearch.workers.pool.wait", wait_as_on_windows)
    with Pool(Budget(jobs=5)) as pool:
        for seconds in (60, 60, 60, 60, 0):
            pool.start(tasks.sleeping, seconds)
        assert next(pool.messages()).value == 0


@pytest.mark.parametrize("method", ["fork", "spawn"])
def test_the_library_works_inside_a_pool(method):
    with multiprocessing.get_context(method).Pool(1) as pool:
        assert pool.apply(father, [Pattern([(0, 0)])], {"margin": 0}).status == "none-in-bounds"


def test_work_that_stays_on_this_machine_says_that_it_does(tmp_path):
    with pytest.warns(UserWarning, match="not on the scheduler"):
        assert prove(Patch([[1]]), tmp_path, "B/S", budget=Budget(scheduler="tcp://127.0.0.1:1"))
