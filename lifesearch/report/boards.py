"""What is said of a CSV of boards: a line for each that is not solved, and a summary."""

from collections import Counter
from collections.abc import Iterator, Sequence

import click

from lifesearch.core.text import counted
from lifesearch.formats.kaggle import Board
from lifesearch.report.printer import Printer
from lifesearch.search.fathers.boards import BoardResult, BoardTotals


class BoardsReport:
    def __init__(self, printer: Printer, boards: Sequence[Board]) -> None:
        self._printer, self._boards = printer, boards

    def show(self, result: BoardResult) -> None:
        self._printer.erase_progress()
        self._printer.json(result.to_json())
        if result.distance and not self._printer.as_json:
            wrong = counted(result.distance, "cell")
            line = f"id {result.board.id} is unsolved ({result.status}): its best effort gets {wrong} wrong"
            click.echo(line, err=True)

    def end(self, totals: BoardTotals, seconds: float) -> None:
        self._printer.erase_progress()
        for line in self._summary(totals, seconds):
            # Unless they go to a file, standard output holds the rows.
            click.echo(line, err=self._printer.as_json or not totals.path)

    def _summary(self, totals: BoardTotals, seconds: float) -> Iterator[str]:
        done, boards = totals.done, self._boards
        solved = sum(totals.solved.values())
        yield f"Solved {solved:,} of {counted(done, 'board')} exactly, in {seconds:.1f} s."
        for delta, total in sorted(Counter(board.delta for board in boards[:done]).items()):
            yield f"  delta {delta}: {totals.solved[delta]:,} of {total:,}"
        if totals.distance:
            error, wrong = totals.distance / (done * boards[0].contest.area), counted(totals.distance, "cell")
            yield f"Best efforts get {wrong} wrong: a mean absolute error of {error:.2g}."
        if done < len(boards):
            hint = "--resume carries on" if totals.path else "with -o FILE.csv, --resume could carry on"
            yield f"Time ran out with {counted(len(boards) - done, 'board')} left; {hint}."
        if totals.path:
            yield f"Wrote {totals.path}."
