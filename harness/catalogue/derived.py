"""The check that a Lean theorem gives. It is made on every run, so it cannot drift."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from harness.catalogue.definitions import Visible
from harness.catalogue.model import Check
from harness.catalogue.records import Record
from harness.errors import ClaimError, did_you_mean
from harness.language.expansion import expand
from harness.language.parser import Scope
from harness.language.tree import Expr
from harness.lean_source.declarations import Theorem
from harness.lean_source.source import Unreadable
from harness.lean_source.statements import Statement


@dataclass(frozen=True, kw_only=True)
class DerivedCheck(Check):
    name: str
    theorem: Theorem | str  # or why none is to be checked
    examples: tuple[Mapping[str, Expr], ...] = ()

    @cached_property
    def is_proved(self) -> bool:
        return isinstance(self.theorem, Theorem) and self.theorem.is_proved

    @cached_property
    def reading(self) -> Statement | str:
        """Or why it cannot be read."""
        if isinstance(self.theorem, str):
            return self.theorem
        try:
            return replace(self.theorem.elaborated(), examples=self.examples)
        except Unreadable as error:
            return error.by_name
        except Exception as error:  # one statement must not stop every command
            return f"the reader failed with {error!r}"


def with_settings(check: DerivedCheck, settings: Record, visible: Visible) -> DerivedCheck:
    check = replace(
        check,
        known=settings.text("known") or check.known,
        theorem=settings.text("unchecked") or check.theorem,
    )
    for example in settings.many("examples"):
        with visible.definitions.reporting(example.location):
            scope = Scope(definitions=visible)
            point = {name: expand(scope.expression(x.text)) for name, x in example.values.items()}
            _require_fit(check, point)
            check = replace(check, examples=(*check.examples, point))
    return check


def _require_fit(check: DerivedCheck, point: Mapping[str, Expr]) -> None:
    from harness.lean_source.lowering.reading import lowered, with_examples

    if isinstance(check.reading, str):
        return
    try:
        reading = lowered(check.reading)
    except Unreadable:
        return
    names = [*(label for label, _ in reading.labels.values()), *reading.defined]
    for name in point.keys() - set(names):
        raise ClaimError(f"`{check.name}` has no variable '{name}'", did_you_mean(name, names))
    with_examples(reading, [point])
