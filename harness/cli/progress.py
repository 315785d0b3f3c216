"""Progress on standard error: a bar on a terminal, a plain line for each step in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager

import click

from harness.report.text import one_line

# A shorter run needs no bar, and is spared the time that it takes to load.
SECONDS_BEFORE_BAR = 1.0
SECONDS_BETWEEN_LINES = 10.0


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[str | None], None]]:
    """Gives a function to call after each step, with a few words, or None to leave no line."""
    if sys.stderr.isatty():
        with _bar(title, total) as advance:
            yield advance
        return
    steps = iter(range(1, total + 1))

    def log(words: str | None) -> None:
        step = next(steps, total)
        if words is not None:
            click.echo(f"[{step}/{total}] {one_line(words)}", err=True)

    yield log


class Meter:
    """For steps that are too many for a line each, in a run that prints as it goes."""

    def __init__(self, title: str, total: int | None) -> None:
        self._title, self._total = title, total
        self._steps = 0
        self._is_terminal = sys.stderr.isatty()
        self._since = time.monotonic()  # the start, or the last line of a log
        self._shown = ExitStack()
        self._advance_bar: Callable[[str | None], None] | None = None

    def advance(self, words: str) -> None:
        self._steps += 1
        waited = time.monotonic() - self._since
        if self._is_terminal and waited > SECONDS_BEFORE_BAR:
            self._draw(words)
        elif waited > SECONDS_BETWEEN_LINES:
            self._since += waited
            click.echo(f"[{self._steps}/{self._total or '?'}] {one_line(words)}", err=True)

    def clear(self) -> None:
        """Make way for other output. The next step brings the bar back."""
        self._shown.close()
        self._advance_bar = None

    def _draw(self, words: str) -> None:
        if self._advance_bar is None:
            bar = _bar(self._title, self._total, self._steps - 1, self._since)
            self._advance_bar = self._shown.enter_context(bar)
        self._advance_bar(words)


@contextmanager
def _bar(
    title: str, total: int | None, done: int = 0, since: float | None = None
) -> Iterator[Callable[[str | None], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    last = TextColumn("{task.fields[last]}", markup=False)
    columns = (title, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), last)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total, completed=done, last="")
        bar.tasks[0].start_time = since or time.monotonic()
        yield lambda words: bar.update(task, advance=1, last=one_line(words or ""))
