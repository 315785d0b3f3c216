"""An inline claim: for all variables in their domains, the assumptions imply the relations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any

from harness.language.domains import Domain
from harness.language.elaboration import typed
from harness.language.expansion import expand
from harness.language.tree import Compare, Condition, Definition, Expr, Name, Node

Point = Mapping[str, Expr]
"""An exact value for each variable, as an expression with no free variables."""


@dataclass(frozen=True)
class Claim:
    variables: Mapping[str, Domain]  # each after those that its ends mention
    assumptions: tuple[Condition, ...]  # each guards all that follows it
    relations: tuple[Compare, ...]
    examples: tuple[Point, ...] = ()  # tried first; each gives every variable

    @property
    def nodes(self) -> tuple[Node, ...]:
        """The ends of the domains, the assumptions and the relations."""
        ends = (end for domain in self.variables.values() for end in (domain.low, domain.high))
        return (*ends, *self.assumptions, *self.relations)

    def variable(self, name: str) -> Name:
        return Name(name, self.variables[name].type)

    def map(self, change: Callable[[Any], Any]) -> "Claim":
        return Claim(
            {
                name: replace(domain, low=change(domain.low), high=change(domain.high))
                for name, domain in self.variables.items()
            },
            tuple(map(change, self.assumptions)),
            tuple(map(change, self.relations)),
            tuple({name: change(v) for name, v in point.items()} for point in self.examples),
        )

    def expanded(self, bodies: Mapping[Definition, Expr] | None = None) -> "Claim":
        """The claim with every definition written out and its types set, as engines need it."""
        types = {name: domain.type for name, domain in self.variables.items()}
        written = self.map(lambda node: typed(expand(node, bodies), types))
        relations = (
            typed(relation, types, in_plane=True)
            if relation.op in ("==", "!=") and relation.mentions_complex
            else relation
            for relation in written.relations
        )
        return replace(written, relations=tuple(relations))
