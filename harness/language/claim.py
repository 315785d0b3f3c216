"""An inline claim: for all variables in their domains, the assumptions imply the relations."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import Any, Literal

from harness.language.expansion import expand
from harness.language.tree import (
    INF,
    MINUS_INF,
    Compare,
    Condition,
    Constant,
    Definition,
    Expr,
    Node,
    walk,
)

Point = Mapping[str, Expr]
"""An exact value for each variable, as an expression with no free variables."""


@dataclass(frozen=True)
class Domain:
    """An interval, whose ends may mention earlier variables, or the complex plane."""

    kind: Literal["real", "int", "complex"]
    low: Expr = MINUS_INF
    high: Expr = INF
    low_closed: bool = False
    high_closed: bool = False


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

    def mentions_complex(self, node: Node) -> bool:
        """Whether `I` or one of the claim's complex variables occurs in the node."""
        return Constant("I") in walk(node) or any(
            self.variables[name].kind == "complex" for name in node.free
        )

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
        """The claim with every definition written out, which is what engines work on."""
        return self.map(lambda node: expand(node, bodies))
