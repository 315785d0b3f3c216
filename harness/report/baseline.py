"""What has changed since an earlier `results.json`."""

import click

from harness.language.verdicts import Verdict
from harness.report.text import one_line
from harness.report.view import Entry, View
from harness.runner.results import Results, StatementResult

_KINDS = ("newly refuted", "newly failing", "fixed", "weakened", "removed")


def print_changes(view: View, baseline: Results) -> None:
    earlier = {view.catalogue.labels.get(old.id, old.id): old for old in baseline.statements}
    changes: dict[str, list[str]] = {kind: [] for kind in _KINDS}
    for id_, entry in view.entries.items():
        old = earlier.get(id_)
        if not entry.awaits_run and (kind := _change(old, entry)):
            changes[kind].append(f"{id_}: {old.verdict if old else 'new'} -> {entry.verdict}")
    changes["removed"] = [
        f"{i}: was {o.verdict}" for i, o in earlier.items() if i not in view.entries
    ]
    click.secho("\nAgainst the baseline", bold=True)
    lines = [f"  {kind:<14} {one_line(line)}" for kind in _KINDS for line in changes[kind]]
    click.echo("\n".join(lines) or "  nothing was newly refuted, fixed, weakened or removed")


def _change(old: StatementResult | None, entry: Entry) -> str | None:
    before, now = old.verdict if old else Verdict.UNCHECKED, entry.verdict
    if now is Verdict.REFUTED and before is not Verdict.REFUTED:
        return "newly refuted"
    if now.is_failure and not before.is_failure:
        return "newly failing"
    if before.is_failure and now.is_green:
        return "fixed"
    if old is None:
        return None
    # Taking a check away does not fix what it refuted.
    lost_checks = before is not Verdict.UNCHECKED and not entry.was_tried
    was_whole = any(not (x.scope or x.known or x.verdict is Verdict.UNCHECKED) for x in old.checks)
    narrowed = was_whole and entry.is_scoped
    fell = before.is_green and now.strength < before.strength
    return "weakened" if lost_checks or narrowed or fell else None
