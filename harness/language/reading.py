"""Putting a claim together from the texts of its parts."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from graphlib import CycleError, TopologicalSorter

from harness.errors import ClaimError
from harness.language.claim import Claim, Point
from harness.language.domains import Domain, parse_domain
from harness.language.expansion import expand
from harness.language.parser import Scope
from harness.language.syntax import normal_name
from harness.language.tree import Compare, Condition, Definition, Expr, PythonCall, conjuncts


class ClaimReader:
    """Takes a claim a part at a time, so that the caller can say where each error is.

    A variable in `defaults` joins the claim only if something mentions it.
    """

    def __init__(
        self,
        variables: Iterable[str],
        defaults: Iterable[str],
        definitions: Mapping[str, Definition],
    ) -> None:
        self.lets: dict[str, Definition] = {}
        self.declared = list(variables)
        self.names = dict.fromkeys([*defaults, *self.declared])
        self.definitions = definitions
        self.domains: dict[str, Domain] = {}
        self.assumptions: list[Condition] = []
        self.relations: list[Compare] = []
        self.examples: list[Point] = []

    @property
    def scope(self) -> Scope:
        return Scope.of(self.names, ChainMap(self.lets, self.definitions))  # type: ignore[arg-type]

    def let(self, name: str, text: str) -> None:
        if name in self.declared:
            raise ClaimError(f"'{name}' is both a variable and a 'let'", "Keep one of them.")
        # A faulty body leaves an opaque one, so that its uses raise no errors of their own.
        body: Expr = PythonCall(name, ())
        try:
            parsed = self.scope.expression(text)
            expand(parsed)
            body = parsed
        finally:
            self.names.pop(name, None)
            self.lets[name] = Definition(name, tuple(sorted(body.free)), body, is_let=True)

    def variable(self, name: str, text: str) -> None:
        domain = parse_domain(text, self.scope)
        expand(domain.low)
        expand(domain.high)
        self.domains[name] = domain

    def assume(self, text: str) -> None:
        condition = self.scope.condition(text)
        expand(condition)
        self.assumptions.extend(conjuncts(condition))

    def claim(self, text: str) -> None:
        for relation in conjuncts(self.scope.condition(text)):
            if not isinstance(relation, Compare):
                raise ClaimError(
                    "a claim cannot hold 'or'",
                    "Assume that one alternative fails, and claim the other.",
                )
            if expand(relation.left) == expand(relation.right):
                raise ClaimError(
                    "the two sides of the claim are identical, so it tests nothing",
                    "Compute one side by another route.",
                )
            self.relations.append(relation)

    def missing_domains(self) -> list[str]:
        """The variables that are mentioned and have not been given to `variable` yet."""
        ends = (end for domain in self.domains.values() for end in (domain.low, domain.high))
        nodes = (*ends, *self.assumptions, *self.relations)
        mentioned = {name for node in nodes for name in node.free}
        return [name for name in self.names if name in mentioned and name not in self.domains]

    def example(self, values: Mapping[str, str]) -> None:
        if values.keys() != self.domains.keys():
            raise ClaimError(
                f"the example gives {', '.join(values) or 'nothing'}",
                f"Give a value for each of {', '.join(self.domains)}.",
            )
        scope = Scope(definitions=self.definitions)
        self.examples.append({name: scope.expression(text) for name, text in values.items()})

    def finish(self) -> Claim:
        domains = {name: self.domains[name] for name in self.names if name in self.domains}
        earlier = {name: sorted(d.low.free | d.high.free) for name, d in domains.items()}
        return Claim(
            {name: domains[name] for name in _in_order(earlier)},
            tuple(self.assumptions),
            tuple(self.relations),
            tuple(self.examples),
        )


def _in_order(earlier: Mapping[str, list[str]]) -> list[str]:
    """The variables as declared, but each after those that its ends mention."""
    rank = {name: index for index, name in enumerate(earlier)}
    if all(rank[other] < rank[name] for name in earlier for other in earlier[name]):
        return list(earlier)
    try:
        return list(TopologicalSorter(earlier).static_order())
    except CycleError as error:
        raise ClaimError(
            f"the domains depend on one another: {' -> '.join(error.args[1])}",
            "State one of the bounds under 'assume'.",
        ) from None


def read_claim(
    claim: str | Iterable[str],
    variables: Mapping[str, str] | None = None,
    assume: Iterable[str] = (),
    let: Mapping[str, str] | None = None,
) -> Claim:
    """An expanded claim that stands outside any catalogue."""
    domains = {normal_name(name): text for name, text in (variables or {}).items()}
    reader = ClaimReader(domains, (), {})
    for name, text in (let or {}).items():
        reader.let(normal_name(name), text)
    for name, text in domains.items():
        reader.variable(name, text)
    for text in assume:
        reader.assume(text)
    for text in [claim] if isinstance(claim, str) else claim:
        reader.claim(text)
    return reader.finish().expanded()
