"""Running one method alone, in this process."""

from lifesearch.workers.method import Candidate, Paused, Turn, run_checked


def run_turn(method, turn=Turn()):  # noqa: B008
    """The events of one turn, and how it ended."""
    events, run = [], run_checked(method, turn)
    try:
        while True:
            events.append(next(run))
    except StopIteration as end:
        return events, end.value


def run_to_the_end(method):
    """The value of each candidate, how many candidates were covered, and how many turns that took."""
    found, covered, turns = [], 0, 0
    waiting = [Turn(task) for task in range(method.tasks)]
    for turn in waiting:
        events, outcome = run_turn(method, turn)
        found += [each.value for each in events if isinstance(each, Candidate)]
        if isinstance(outcome, Paused):
            waiting.append(Turn(turn.task, turn.number + 1, outcome.bookmark))
        else:
            covered += outcome.count
        turns += 1
    return found, covered, turns
