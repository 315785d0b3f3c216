"""Putting a claim together from the texts of its parts."""

from collections import ChainMap
from collections.abc import Iterable, Mapping
from dataclasses import replace
from graphlib import CycleError, TopologicalSorter

from harness.errors import ClaimError
from harness.language.claim import Claim, Point
from harness.language.domains import Domain, is_function, parse_domain
from harness.language.expansion import expand
from harness.language.parser import Scope, UnknownName, require_arity
from harness.language.residues import moduli_of
from harness.language.structures import Apply, Items
from harness.language.syntax import normal_name, read_syntax
from harness.language.tree import (
    Binding,
    Choice,
    Compare,
    Condition,
    Definition,
    Expr,
    Logic,
    Node,
    PythonCall,
    Quantifier,
    conjuncts,
    negate,
    walk,
)


class ClaimReader:
    """Takes a claim a part at a time, so that the caller can say where each error is.

    A variable in `defaults` joins the claim only if something mentions it.
    """

    def __init__(
        self,
        variables: Mapping[str, str],
        defaults: Mapping[str, str],
        definitions: Mapping[str, Definition],
    ) -> None:
        self.lets: dict[str, Definition] = {}
        self.declared = list(variables)
        self.names = dict.fromkeys([*defaults, *self.declared])
        self.definitions = definitions
        self.functions = {n for n, text in {**defaults, **variables}.items() if is_function(text)}
        self.domains: dict[str, Domain] = {}
        self.assumptions: list[Condition] = []
        self.relations: list[Condition] = []
        self.examples: list[Point] = []

    @property
    def scope(self) -> Scope:
        scope = Scope.of(self.names, ChainMap(self.lets, self.definitions))  # type: ignore[arg-type]
        return replace(scope, functions=frozenset(self.functions & self.names.keys()))

    def let(self, name: str, text: str) -> None:
        if name in self.declared:
            raise ClaimError(f"'{name}' is both a variable and a 'let'", "Keep one of them.")
        # A faulty body leaves an opaque one, so that its uses raise no errors of their own.
        body: Expr = PythonCall(name, ())
        is_predicate = True
        try:
            parsed, is_predicate = self.scope.body(text)
            expand(parsed)
            body = parsed
        finally:
            self.names.pop(name, None)
            self.lets[name] = Definition(name, tuple(sorted(body.free)), body, True, is_predicate)

    def variable(self, name: str, text: str) -> None:
        domain = parse_domain(text, self.scope)
        for part in domain.parts:
            expand(part)
        self.domains[name] = domain

    def assume(self, text: str) -> None:
        condition = self.scope.condition(text)
        expand(condition)
        self.assumptions.extend(conjuncts(condition))

    def claim(self, text: str) -> None:
        for relation in conjuncts(self.scope.condition(text)):
            if _compares_with_itself(expand(relation)):
                raise ClaimError(
                    "the two sides of the claim are identical, so it tests nothing",
                    "Compute one side by another route.",
                )
            self.relations.append(relation)

    def missing_domains(self) -> list[str]:
        """The variables that are mentioned and have not been given to `variable` yet."""
        ends = (part for domain in self.domains.values() for part in domain.parts)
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
        earlier = {name: sorted(d.free) for name, d in domains.items()}
        assumptions, relations = tuple(self.assumptions), tuple(self.relations)
        while len(relations) == 1 and isinstance(only := relations[0], Logic):
            if only.written != "implies":
                break
            assumptions += conjuncts(negate(only.parts[0]))
            relations = conjuncts(only.parts[1])
        variables = {name: domains[name] for name in _in_order(earlier)}
        claim = Claim(variables, assumptions, relations, tuple(self.examples))
        if _needs_elaboration(claim):
            claim.expanded()
        return claim


def _compares_with_itself(relation: Node) -> bool:
    match relation:
        case Compare(_, left, right):
            return left == right
        case Logic(_, (forwards, backwards), "iff"):
            return forwards == backwards
        case Logic(_, (denied, conclusion), "implies"):
            return negate(denied) == conclusion or _compares_with_itself(conclusion)
    return isinstance(relation, Quantifier) and _compares_with_itself(relation.body)


def _needs_elaboration(claim: Claim) -> bool:
    """Whether it can hold an error of sorts. Most cannot, and `lint` is quicker without."""
    values = (value for point in claim.examples for value in point.values())
    has_residues = bool(moduli_of(claim.variables))
    return has_residues or not (claim.is_plain and all(value.is_plain for value in values))


def read_signature(head: str) -> tuple[str, tuple[str, ...]]:
    syntax = read_syntax(head)
    parameters = tuple(part.text for part in syntax.parts if part.kind == "name")
    if syntax.kind not in ("name", "call") or len(set(parameters)) != len(syntax.parts):
        raise ClaimError(
            f"'{head}' cannot be defined", "Write a name, or name(x, y) with distinct parameters."
        )
    return syntax.text, parameters


def read_definition(
    name: str, parameters: tuple[str, ...], text: str, definitions: Mapping[str, Definition]
) -> Definition:
    """One with parameters may call itself."""
    itself = frozenset({name} - set(parameters) if parameters else ())
    scope = replace(Scope.of([*parameters, *itself], definitions), functions=itself)
    try:
        body, is_predicate = scope.body(text)
    except UnknownName as error:
        remedy = "A definition sees only its parameters and other definitions."
        raise UnknownName(error.name, error.hint, remedy) from None
    written = expand(body)
    if itself & written.free:
        _require_recursion(name, len(parameters), written)
    return Definition(name, parameters, body, is_predicate=is_predicate)


def _require_recursion(name: str, arity: int, body: Expr) -> None:
    def is_always_called(node: Node) -> bool:
        is_guarded = isinstance(node, Choice | Logic | Binding | Items)
        return isinstance(node, Apply) or (
            not is_guarded and any(map(is_always_called, node.children))
        )

    if is_always_called(body):
        raise ClaimError(
            f"'{name}' is defined in terms of itself", "Give a base case: '1 if n == 0 else ...'."
        )
    for node in walk(body):
        if isinstance(node, Apply):
            require_arity(name, arity, len(node.args))
        elif isinstance(node, PythonCall):
            raise ClaimError(f"'{name}' is recursive, and so cannot call the project's Python")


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
    define: Mapping[str, str] | None = None,
) -> Claim:
    """An expanded claim that stands outside any catalogue."""
    domains = {normal_name(name): text for name, text in (variables or {}).items()}
    definitions: dict[str, Definition] = {}
    for head, text in (define or {}).items():
        definition = read_definition(*read_signature(head), text, definitions)
        definitions[definition.name] = definition
    reader = ClaimReader(domains, {}, definitions)
    for name, text in (let or {}).items():
        reader.let(normal_name(name), text)
    for name, text in domains.items():
        reader.variable(name, text)
    for text in assume:
        reader.assume(text)
    for text in [claim] if isinstance(claim, str) else claim:
        reader.claim(text)
    return reader.finish().expanded()
