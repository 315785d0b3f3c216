"""Progress on standard error: a bar on a terminal, a plain line for each step in a log."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click

from harness.report.text import one_line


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


@contextmanager
def _bar(title: str, total: int) -> Iterator[Callable[[str | None], None]]:
    from rich.console import Console
    from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

    last = TextColumn("{task.fields[last]}", markup=False)
    columns = (title, BarColumn(), MofNCompleteColumn(), TimeElapsedColumn(), last)
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task(title, total=total, last="")
        yield lambda words: bar.update(task, advance=1, last=one_line(words or ""))
