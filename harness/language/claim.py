"""An inline claim: for all variables in their domains, the assumptions imply the relations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from harness.errors import ClaimError
from harness.language.caching import cached_property
from harness.language.domains import Domain
from harness.language.elaboration import row_by_row, typed
from harness.language.expansion import expand, within_limits
from harness.language.parser import require_arity
from harness.language.residues import moduli_of, reduced
from harness.language.sorts import require
from harness.language.structures import Apply
from harness.language.tree import (
    Compare,
    Condition,
    Definition,
    Expr,
    N,
    Name,
    Node,
    conjuncts,
    map_children,
    walk,
)
from harness.language.types import Sort, Type
from harness.language.wording import Wording, folded, wording_of

Point = Mapping[str, Expr]
"""An exact value for each variable, as an expression with no free variables.

Further entries suggest members for the quantifiers whose variables they are named after.
"""


@dataclass(frozen=True)
class Claim:
    variables: Mapping[str, Domain]  # each after those that its ends mention
    assumptions: tuple[Condition, ...]  # each guards all that follows it
    relations: tuple[Condition, ...]
    examples: tuple[Point, ...] = ()  # tried first; each gives every variable
    source: "Claim | None" = field(default=None, compare=False, repr=False)  # before `expanded`

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The ends of the domains, the assumptions and the relations."""
        ends = (part for domain in self.variables.values() for part in domain.parts)
        return (*ends, *self.assumptions, *self.relations)

    @property
    def is_scalar(self) -> bool:
        return all(domain.sort is Sort.NUMBER for domain in self.variables.values())

    @property
    def is_plain(self) -> bool:
        return self.is_scalar and all(node.is_plain for node in self.nodes)

    def variable(self, name: str) -> Name:
        return Name(name, self.variables[name].type, self.variables[name].sort)

    def map(self, change: Callable[[Any], Any]) -> "Claim":
        return Claim(
            {name: domain.map(change) for name, domain in self.variables.items()},
            tuple(map(change, self.assumptions)),
            tuple(map(change, self.relations)),
            tuple({name: change(v) for name, v in point.items()} for point in self.examples),
            self.source,
        )

    def as_written(self, node: N) -> N:
        """A part of an expanded claim, with the names of the definitions back in it."""
        return folded(node, self.source._wording) if self.source else node

    @cached_property
    def _wording(self) -> Wording:
        variables = {name: self.variable(name) for name in self.variables}
        moduli = moduli_of(self.variables)

        def write_out(node: Node) -> Node:
            node = typed(expand(node), variables)
            return typed(reduced(node, moduli), {}) if moduli else node

        return wording_of(self.nodes, write_out)

    def expanded(self, bodies: Mapping[Definition, Expr] | None = None) -> "Claim":
        """The claim with every definition written out and its types set, as engines need it."""
        variables = {name: self.variable(name) for name in self.variables}
        written = self.map(lambda node: expand(node, bodies))
        relations = tuple(row_by_row(relation, variables) for relation in written.relations)
        written = replace(written, relations=relations).map(lambda node: typed(node, variables))
        _require_forms(written)
        if moduli := moduli_of(written.variables):
            written = written.map(lambda node: within_limits(typed(reduced(node, moduli), {})))
        return replace(
            written,
            assumptions=tuple(leaf for each in written.assumptions for leaf in conjuncts(each)),
            relations=tuple(map(_in_plane, written.relations)),
            source=self.source or self,
        )


def _require_forms(claim: Claim) -> None:
    for domain in claim.variables.values():
        for part in domain.parts:
            require(part, Sort.NUMBER)
    for node in (part for each in claim.nodes if not each.is_plain for part in walk(each)):
        if isinstance(node, Apply) and isinstance(node.function, Name):
            name = node.function.name
            require_arity(name, len(claim.variables[name].arguments), len(node.args))
            if any(arg.type is Type.COMPLEX for arg in node.args):
                raise ClaimError(f"'{name}' cannot take a complex argument")


def _in_plane(node: N) -> N:
    if isinstance(node, Compare):
        is_complex = node.op in ("==", "!=") and node.mentions_complex
        return typed(node, {}, in_plane=True) if is_complex else node
    return map_children(node, _in_plane) if isinstance(node, Condition) else node
