"""A Lean definition as one of the claim language, for written checks to call."""

from harness.errors import ClaimError
from harness.language import tree
from harness.language.expansion import within_limits
from harness.language.parser import parse_condition, require_arity
from harness.language.rules import filled
from harness.language.tree import (
    Choice,
    Condition,
    Expr,
    Name,
    call,
    indicator,
    substitute,
)
from harness.language.types import Type
from harness.lean_source.lowering import collections
from harness.lean_source.lowering.context import Context
from harness.lean_source.lowering.evaluation import Evaluator
from harness.lean_source.lowering.values import Collection, Kind, Value, conjunction
from harness.lean_source.lowering.variables import Variables
from harness.lean_source.source import Unreadable
from harness.lean_source.terms import Constant, Definition, Variable, is_proposition

# A number as one of each kind, and when it is one.
_CASTS = {
    "int": ("floor(x)", "x == floor(x)"),
    "rational": ("re(x)", "Exists(q == x, (q, rational))"),
    "real": ("re(x)", "im(x) == 0"),
    "complex": ("re(x) + I*im(x)", ""),
}


def as_function(definition: Definition, name: str, arity: int) -> tree.Definition:
    """It has no value outside the types of its parameters. Raises Unreadable or ClaimError."""
    context = Context(frozenset(), frozenset())
    env: dict[Variable, Value] = {}
    evaluator, variables = Evaluator(context, env.__getitem__), Variables(context)

    def refuse(*_: object) -> Value:
        raise Unreadable("a quantifier over functions or sets is not read here")

    def argument(label: str, kind: Kind) -> Value:
        if not isinstance(value := variables.fresh(label, kind), Name):
            raise ClaimError(f"the parameter `{label}` of `{definition.name}` is not a number")
        return value

    context.fresh = refuse
    for parameter in definition.parameters:
        kind = evaluator.value(parameter.type, {})
        if is_proposition(parameter.type):
            variables.assume(kind)
            env[parameter] = None  # a proof
        else:
            env[parameter] = argument(parameter.name, kind)
    applied = Constant(definition.result, definition.name, definition.parameters, "", definition)
    value, kind = evaluator.value(applied, {}), evaluator.value(definition.result, {})
    while kind.name == "→" or (kind.name == "Set" and len(variables.domains) < arity):
        value = value(argument("x", kind.args[0]))
        kind = kind.args[1] if kind.name == "→" else Kind("Prop")
    require_arity(definition.name, len(variables.domains), arity)
    if isinstance(value, Collection) and value.is_finite:
        value = collections.listed(value, is_set=kind.name != "List")
    if context.doubt or context.is_instance or not isinstance(value, Expr | Condition):
        raise context.doubt or ClaimError(f"`{definition.name}` has no value that a claim can hold")
    body = indicator(value) if isinstance(value, Condition) else value
    body = substitute(body, _arguments(variables))
    return tree.Definition(
        name,
        tuple(variables.domains),
        within_limits(body),
        is_predicate=isinstance(value, Condition),
        is_from_lean=True,
    )


def _arguments(variables: Variables) -> dict[str, Expr]:
    """Each parameter as a number of its Lean type, which a residue, for one, is not."""
    values, guards = dict[str, Expr](), list[Condition]()
    for name, domain in variables.domains.items():
        value, guard = _CASTS[domain.kind]
        values[name] = filled(value, Name(name))
        guards += [substitute(parse_condition(guard, ["x"]), {"x": Name(name)})] if guard else []
    bounds = (x for name, domain in variables.domains.items() for x in domain.bounds(Name(name)))
    guards += (substitute(each, values) for each in (*bounds, *variables.assumptions))
    if not guards:
        return values
    for name, domain in variables.domains.items():
        typed = call("abs", values[name]) if domain.type is Type.NATURAL else values[name]
        values[name] = Choice(conjunction(*guards), typed, call("outside", Name(name)))
    return values
