"""The one entry to the engines."""

from collections.abc import Mapping
from dataclasses import replace

from harness.catalogue.model import InlineCheck, PythonCheck
from harness.language.tree import Definition, Expr
from harness.search.outcome import Effort, Outcome


def run_check(
    check: InlineCheck | PythonCheck,
    effort: Effort,
    bodies: Mapping[Definition, Expr] | None = None,
) -> Outcome:
    """For a mutant, `bodies` stands in for the bodies of some definitions."""
    # A scoped check covers only part of its statement, so a proof of it would claim too much.
    effort = replace(effort, prove=effort.prove and check.scope is None and not effort.is_random)
    if isinstance(check, InlineCheck):
        from harness.search.inline.stages import check_claim

        return check_claim(check.claim.expanded(bodies), effort)
    from harness.search.python.outcomes import check_python

    return check_python(check, effort, bodies=bodies)
