"""Running one check, inside a worker."""

from __future__ import annotations

import json
import random
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from harness.catalogue.model import InlineCheck, PythonCheck
from harness.runner.project_code import untracked_reads
from harness.search.outcome import Effort, Outcome

if TYPE_CHECKING:
    from harness.lean_source.statements import Statement as LeanStatement


def attempt_check(
    check: InlineCheck | PythonCheck | LeanStatement, effort: Effort, runs_python: bool
) -> tuple[bytes, bool]:
    """The outcome as JSON, and whether it depends only on what the cache key covers."""
    import flint
    import numpy as np

    from harness.search.check import run_check

    # Workers are reused, and no check may depend on what another left in a library's state.
    flint.ctx.default()
    if runs_python:
        random.seed(effort.seed)
        np.random.seed(effort.seed)
    reads = untracked_reads(Path.cwd()) if runs_python else set()
    with np.errstate():
        if isinstance(check, InlineCheck | PythonCheck):
            outcome = run_check(check, effort)
        else:
            from harness.search.lean.derived import check_lean

            outcome = check_lean(check, effort)
    try:
        return _as_json(outcome), not reads
    except ValueError:  # JSON has no infinity, and the verdict matters more than its plot
        return _as_json(replace(outcome, plot=None)), not reads


def _as_json(outcome: Outcome) -> bytes:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else vars(value)

    text = json.dumps(outcome, default=plain, allow_nan=False, ensure_ascii=False)
    return text.encode(errors="replace")
