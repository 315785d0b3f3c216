"""Options of the commands that run checks."""

import math
import signal
from pathlib import Path
from typing import Any

import click


class Finite(click.FloatRange):
    """A range alone lets `nan` through, and no coverage is ever under that."""

    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        if not math.isfinite(number):
            self.fail(f"{value} is not a finite number.", param, ctx)
        return number


SECONDS = Finite(min=0, min_open=True)
PERCENT = Finite(min=0, max=100)

jobs = click.option(
    "--jobs", "-j", type=click.IntRange(min=1), metavar="N", help="Workers. [default: all cores]"
)
seed = click.option("--seed", type=int, default=0, show_default=True, help="Seed of the search.")
no_cache = click.option("--no-cache", is_flag=True, help="Ignore cached results.")
dask = click.option("--dask", metavar="ADDRESS", help="Run on this dask.distributed scheduler.")
disproofs = click.option(
    "--disproofs", type=Path, metavar="DIR", help="Write each refutation of Lean as a Lean file."
)


def _stopping_lean(context: click.Context, option: click.Parameter, confirm: bool) -> bool:
    """Unlike a worker, Lean would outlive us, so being told to end must unwind as Ctrl-C does."""
    if confirm:
        signal.signal(signal.SIGTERM, signal.default_int_handler)
    return confirm


confirm = click.option(
    "--confirm",
    is_flag=True,
    callback=_stopping_lean,
    help="Have your Lean check each disproof. It runs the source's code.",
)
