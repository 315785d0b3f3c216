"""Trying one mutant, inside a worker. Whatever raises here has crashed, and is not caught."""

from collections.abc import Mapping, Sequence
from contextlib import nullcontext
from dataclasses import replace
from enum import Enum, auto

from harness.catalogue.model import InlineCheck, PythonCheck
from harness.language.claim import Claim
from harness.language.tree import Definition, Expr
from harness.language.verdicts import Verdict
from harness.mutation.bounds import Bound
from harness.mutation.claims import Variant
from harness.mutation.patching import edited_function, fresh_modules
from harness.mutation.source import Edit
from harness.search.check import run_check
from harness.search.outcome import Effort, Outcome

# A mutant that the small search lets through gets the full one on this many checks.
SECOND_CHANCES = 2
# A mutant that breaks this many checks is not a program.
MAX_CRASHES = 3


class Fate(Enum):
    CAUGHT = auto()
    SURVIVED = auto()
    WEAKER = auto()
    CRASHED = auto()


def try_inline_claim(variant: Variant, effort: Effort) -> Fate:
    from harness.search.inline.stages import check_claim

    if check_claim(variant.claim, effort).verdict.is_violation:
        return Fate.CAUGHT
    if variant.if_weaker and check_claim(variant.if_weaker, effort).verdict.is_green:
        return Fate.WEAKER
    thorough = check_claim(variant.claim, replace(effort, quick=False))
    return Fate.CAUGHT if thorough.verdict.is_violation else Fate.SURVIVED


def try_python_claim(check: PythonCheck, edit: Edit, effort: Effort) -> Fate:
    verdict = _with_edit(check, edit, effort).verdict
    if verdict.is_violation or verdict is Verdict.ERROR:
        return Fate.CAUGHT if verdict.is_violation else Fate.CRASHED
    if (
        edit.if_weaker
        and _with_edit(check, Edit(edit.module, edit.if_weaker), effort).verdict.is_green
    ):
        return Fate.WEAKER
    return Fate.SURVIVED


def try_definition(
    checks: Sequence[tuple[InlineCheck | PythonCheck, Effort]],
    slip: Edit | Mapping[Definition, Expr],
) -> tuple[Fate, int]:
    """With the index of the first check that catches it."""
    quick = [(index, check, effort) for index, (check, effort) in enumerate(checks)]
    thorough = [(i, c, replace(effort, quick=False)) for i, c, effort in quick[:SECOND_CHANCES]]
    crashes = 0
    with fresh_modules(slip) if isinstance(slip, Edit) else nullcontext():
        for index, check, effort in (*quick, *thorough):
            try:
                verdict = run_check(check, effort, None if isinstance(slip, Edit) else slip).verdict
            except Exception:  # another check may still run it, and catch it
                verdict = Verdict.ERROR
            if verdict.is_violation:
                return Fate.CAUGHT, index
            crashes += verdict is Verdict.ERROR
            if crashes == MAX_CRASHES:
                break
    return Fate.CRASHED if crashes else Fate.SURVIVED, 0


def try_wider_claim(claim: Claim, effort: Effort) -> Outcome:
    from harness.search.inline.stages import check_claim

    return check_claim(claim, replace(effort, quick=False))


def try_without(check: PythonCheck, hypothesis: str, effort: Effort) -> Outcome:
    from harness.search.python.outcomes import check_python

    return check_python(check, effort, dropped=hypothesis)


def _with_edit(check: PythonCheck, edit: Edit, effort: Effort) -> Outcome:
    from harness.search.python.outcomes import check_python

    module, _, name = f"checks.{check.reference}".rpartition(".")
    if edit.module == module:
        return check_python(check, effort, function=edited_function(edit, name))
    with fresh_modules(edit):
        return check_python(check, effort)


def measure_bounds(check: InlineCheck | PythonCheck, effort: Effort) -> list[Bound]:
    from harness.mutation.inline_sharpness import tightest
    from harness.mutation.python_sharpness import largest_ratios

    return (
        tightest(check.claim, effort)
        if isinstance(check, InlineCheck)
        else largest_ratios(check, effort)
    )
