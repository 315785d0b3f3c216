"""Deciding one statement. Only the process that does so loads the numerical libraries."""

import time
from importlib import import_module

from harness.lean.entries import Entry, finding_of
from harness.lean.results import Result
from harness.lean_source.statements import Statement
from harness.search.lean.findings import Finding
from harness.search.outcome import Effort


def load_engines() -> None:
    import_module("harness.search.lean.deciding")


def decide_in_worker(statement: Statement, effort: Effort) -> Finding:
    import flint

    from harness.search.lean.deciding import decide

    # Workers are reused, and no verdict may depend on the precision that another left behind.
    flint.ctx.default()
    return decide(statement, effort)


def decide_here(entry: Entry, effort: Effort) -> Result:
    if isinstance(entry.reading, Finding):
        return entry.result(entry.reading)
    from harness.search.lean.deciding import decide

    start = time.process_time()
    try:
        finding = decide(entry.reading, effort)
    except Exception as error:
        finding = finding_of(error)
    return entry.result(finding, time.process_time() - start)
