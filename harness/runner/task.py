"""Running one check, inside a worker."""

import json
import random
from dataclasses import replace
from pathlib import Path
from typing import Any

from harness.catalogue.model import InlineCheck, PythonCheck
from harness.engines.outcome import Effort, Outcome
from harness.runner.project_code import untracked_reads


def attempt_check(
    check: InlineCheck | PythonCheck, effort: Effort, runs_python: bool
) -> tuple[bytes, bool]:
    """The outcome as JSON, and whether it depends only on what the cache key covers."""
    from harness.engines.check import run_check

    reads = _prepare_for_project_code(effort.seed) if runs_python else set()
    outcome = run_check(check, effort)
    try:
        return _as_json(outcome), not reads
    except ValueError:  # JSON has no infinity, and the verdict matters more than its plot
        return _as_json(replace(outcome, plot=None)), not reads


def _prepare_for_project_code(seed: int) -> set[str]:
    """Undo what an earlier check may have done to the state that libraries share."""
    import flint
    import numpy as np

    random.seed(seed)
    np.random.seed(seed)
    flint.ctx.default()
    return untracked_reads(Path.cwd())


def _as_json(outcome: Outcome) -> bytes:
    def plain(value: Any) -> Any:
        return value.tolist() if hasattr(value, "tolist") else vars(value)

    text = json.dumps(outcome, default=plain, allow_nan=False, ensure_ascii=False)
    return text.encode(errors="replace")
