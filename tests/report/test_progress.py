import os
import sys
import termios

from lifesearch.core.budget import Progress
from lifesearch.report.progress import ProgressDisplay, status_line


def play(*moments):
    """Show each (seconds, done) of a search through 9,000 boxes."""
    display = ProgressDisplay(iter([0, *(seconds for seconds, _ in moments)]).__next__)
    for _, done in moments:
        display(Progress("sieving", done, 9000, "boxes", "best 52\x1b"))


def test_a_log_gets_plain_lines_with_stage_rate_best_and_time_left(capsys):
    play((0, 3000), (1, 3010), (10, 3100), (11, 3110))
    assert capsys.readouterr() == (
        "",
        "[0:10] sieving; 3,100 of 9,000 boxes; 10/s; best 52\\x1b; 10 min left\n",
    )


def test_a_terminal_gets_one_line_that_fits_and_is_erased(monkeypatch):
    ours, theirs = os.openpty()
    termios.tcsetwinsize(theirs, (24, 50))
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("NO_COLOR", "1")
    with os.fdopen(ours, "rb", 0) as screen, os.fdopen(theirs, "w", encoding="utf-8") as terminal:
        monkeypatch.setattr(sys, "stderr", terminal)
        play((0, 0), (10, 100))
        status_line.erase()
        seen = b""
        while not seen.endswith(b"\r\x1b[K"):
            seen += screen.read(1000)
    assert seen.decode()[3:] == "0:10 sieving · 10/s · best 52\\x1b · 15 min left\x1b[K\r\x1b[K"
