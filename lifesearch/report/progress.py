"""Progress on standard error: one line redrawn in place, or a plain line now and then in a log.

It starts no thread, since workers are forked while it shows, and it stays silent for a quick command.
"""

import os
import sys
import time
from collections.abc import Callable

from lifesearch.core.budget import Progress
from lifesearch.core.text import printable
from lifesearch.render.terminal import CYAN, is_terminal, styled, wants_colour

_SPINNER = "⠋⠙⠹⠸⠼⠴⠦⠧⠇⠏"
_BAR_WIDTH = 12
_QUIET_SECONDS, _REDRAW_SECONDS = 0.3, 0.1
# A log's lines grow sparser: each comes half as late again, up to a line in ten minutes.
_FIRST_LOG_SECONDS, _LONGEST_LOG_GAP = 5.0, 600.0
_SHORTEST_SAMPLE_SECONDS = 0.5


class _StatusLine:
    """The terminal's last line, which results and progress take turns on."""

    def __init__(self) -> None:
        self._drawn = False
        # Set while an unfinished line of results is there.
        self.taken = False

    def draw(self, text: str) -> None:
        if not self.taken:
            self._drawn = True
            print(f"\r{text}\x1b[K", end="", file=sys.stderr, flush=True)

    def erase(self) -> None:
        """Call this before printing anything while progress shows. The next report draws it again."""
        if self._drawn:
            self._drawn = False
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)


status_line = _StatusLine()


class ProgressDisplay:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock = clock
        self._in_place = is_terminal(sys.stderr)
        self._started = clock()
        self._due = _QUIET_SECONDS if self._in_place else _FIRST_LOG_SECONDS
        # When each stage's count was first seen and what it was, since a resumed run does not start at 0.
        self._first_seen: dict[tuple[str, str], tuple[float, int]] = {}

    def __call__(self, progress: Progress) -> None:
        elapsed = self._clock() - self._started
        rate = self._rate(progress, elapsed)
        if elapsed < self._due:
            return
        facts = _facts(progress, rate)
        if self._in_place:
            self._due = elapsed + _REDRAW_SECONDS
            status_line.draw(_fitted(progress, facts, elapsed))
        else:
            self._due = elapsed + min(max(elapsed / 2, _FIRST_LOG_SECONDS), _LONGEST_LOG_GAP)
            line = "; ".join([progress.stage, *facts.values()])
            print(f"[{_clock_face(elapsed)}] {printable(line)}", file=sys.stderr, flush=True)

    def _rate(self, progress: Progress, now: float) -> float:
        if progress.done is None:
            return 0.0
        key = (progress.stage, progress.unit)
        if key not in self._first_seen or progress.done < self._first_seen[key][1]:
            self._first_seen[key] = (now, progress.done)
        then, done_then = self._first_seen[key]
        return (progress.done - done_then) / (now - then) if now - then >= _SHORTEST_SAMPLE_SECONDS else 0.0


def _facts(progress: Progress, rate: float) -> dict[str, str]:
    facts = {}
    if progress.done is not None:
        out_of = f" of {_amount(progress.total)}" if progress.total else ""
        facts["count"] = f"{_amount(progress.done)}{out_of} {progress.unit}".rstrip()
    if rate:
        facts["rate"] = f"{_amount(rate)}/s" if rate >= 1 else f"{_amount(rate * 60)}/min"
    if progress.best:
        facts["best"] = progress.best
    if rate and progress.total and progress.done is not None and progress.done < progress.total:
        facts["left"] = f"{_duration((progress.total - progress.done) / rate)} left"
    return facts


def _fitted(progress: Progress, facts: dict[str, str], elapsed: float) -> str:
    """The line for a terminal. One that wrapped could not be redrawn, so the least useful parts go first."""
    room = (os.get_terminal_size(sys.stderr.fileno()).columns or 80) - 3
    parts = {"stage": f"{_clock_face(elapsed)} {progress.stage}"}
    if progress.total and progress.done is not None:
        filled = min(_BAR_WIDTH * progress.done // progress.total, _BAR_WIDTH)
        parts["bar"] = "█" * filled + "░" * (_BAR_WIDTH - filled)
    parts |= facts
    for spare in ("bar", "count", "rate"):
        if len(" · ".join(parts.values())) > room:
            parts.pop(spare, None)
    spinner = _SPINNER[int(elapsed / _REDRAW_SECONDS) % len(_SPINNER)]
    return f"{styled(spinner, CYAN, wants_colour(sys.stderr))} {printable(' · '.join(parts.values()))[:room]}"


def _amount(number: float) -> str:
    if number >= 1e15:
        return f"{number:.2e}"
    for size, suffix in ((1e12, "T"), (1e9, "G"), (1e6, "M")):
        if number >= size:
            return f"{number / size:.1f}{suffix}"
    return f"{number:,.0f}" if number >= 10 else f"{number:.2g}"


def _duration(seconds: float) -> str:
    for size, unit in ((365 * 86400, "years"), (86400, "days"), (3600, "h"), (60, "min")):
        if seconds >= 2 * size:
            return f"{_amount(round(seconds / size))} {unit}"
    return f"{max(round(seconds), 1)} s"


def _clock_face(seconds: float) -> str:
    minutes, second = divmod(int(seconds), 60)
    hours, minute = divmod(minutes, 60)
    return f"{hours}:{minute:02}:{second:02}" if hours else f"{minute}:{second:02}"
