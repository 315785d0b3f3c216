"""From the expression tree back to text that parses to the same value."""

from collections.abc import Mapping
from decimal import Decimal
from functools import lru_cache

from harness.language.domains import Domain
from harness.language.structures import (
    Apply,
    Entry,
    Fold,
    Items,
    Lambda,
    Listing,
    Recursion,
    Rule,
    Span,
)
from harness.language.syntax import (
    ATOM,
    BINARY,
    CHOICE,
    COMPARISON,
    MEET,
    NOT,
    OR,
    POWER,
    PRECEDENCE,
    PRODUCT,
    SIGN,
    UNION,
)
from harness.language.tree import (
    INF,
    MINUS_INF,
    Binder,
    Call,
    Choice,
    Compare,
    Constant,
    Definition,
    Expr,
    Logic,
    Name,
    Node,
    Number,
    PythonCall,
    Quantifier,
    Use,
    negate,
    substitute,
)
from harness.language.types import Sort

_MEMBERSHIP = {("Exists", "=="): "in", ("ForAll", "!="): "not in"}
_SYMBOLS = {function: symbol for symbol, function in BINARY.items()}


def show(node: Node) -> str:
    return _printed(node)[0]


def show_domain(domain: Domain) -> str:
    numbers = _numbers(domain)
    if domain.sort is Sort.FUNCTION:
        return " -> ".join([*map(show_domain, domain.arguments), numbers])
    if domain.sort is Sort.LIST:
        return f"vector{f'({show(domain.length)})' if domain.length else ''} of {numbers}"
    return f"set of {numbers}" if domain.sort is Sort.SET else numbers


def _numbers(domain: Domain) -> str:
    if domain.is_residue:
        return f"mod {show(domain.high)}"
    if (domain.low, domain.high) == (MINUS_INF, INF):
        return domain.kind
    left, right = "[" if domain.low_closed else "(", "]" if domain.high_closed else ")"
    prefix = "" if domain.kind == "real" else f"{domain.kind} "
    return f"{prefix}{left}{show(domain.low)}, {show(domain.high)}{right}"


def show_point(values: Mapping[str, str]) -> str:
    return ", ".join(f"{variable} = {value}" for variable, value in values.items())


def show_definition(definition: Definition) -> str:
    parameters = f"({', '.join(definition.parameters)})" if definition.parameters else ""
    body = definition.body
    written = body.condition if definition.is_predicate and isinstance(body, Choice) else body
    return f"{definition.name}{parameters} = {show(written)}"


def _operand(node: Node, weakest: int) -> str:
    text, precedence = _printed(node)
    return text if precedence >= weakest else f"({text})"


def _printed(node: Node) -> tuple[str, int]:
    """The text, and the precedence of its outermost operator."""
    match node:
        case Number():
            return _number(node)
        case Name(name) | Constant(name):
            return name, ATOM
        case Call("complex", (inner,)):
            return _printed(inner)
        case Call("neg", (inner,)):
            return f"-{_operand(inner, POWER)}", SIGN
        case Call("pow", (base, exponent)):
            return f"{_operand(base, ATOM)}**{_operand(exponent, SIGN)}", POWER
        case Call(function, (left, right)) if function in _SYMBOLS:
            symbol = _SYMBOLS[function]
            level = PRECEDENCE[symbol]
            spaced = symbol if symbol in "*/" else f" {symbol} "
            return f"{_operand(left, level)}{spaced}{_operand(right, level + 1)}", level
        case Call(name, args) | PythonCall(name, args):
            return f"{name}({_listed(args)})", ATOM
        case Use(definition, args):
            listed = "" if definition.is_let or not args else f"({', '.join(map(show, args))})"
            return definition.name + listed, ATOM
        case Choice(condition, then, otherwise):
            return f"{_operand(then, OR)} if {show(condition)} else {show(otherwise)}", CHOICE
        case Binder():
            return _binder(node), ATOM
        case Compare("==" | "!=" as op, Use(Definition(is_predicate=True)) as use, Number(1)):
            return (show(use), ATOM) if op == "==" else (f"not {show(use)}", NOT)
        case Compare(op, left, right):
            return f"{_operand(left, UNION)} {op} {_operand(right, UNION)}", COMPARISON
        case Logic(_, (denied, conclusion), "implies"):
            return f"implies({show(negate(denied))}, {show(conclusion)})", ATOM
        case Logic(_, (forwards, backwards), "iff"):
            return f"iff({show(backwards.children[1])}, {show(forwards.children[1])})", ATOM
        case Logic(op, parts):
            return f" {op} ".join(_operand(part, PRECEDENCE[op]) for part in parts), PRECEDENCE[op]
        case Quantifier(kind, Compare(op, Name(name), value), variable, over) if (
            name == variable not in value.free and (kind, op) in _MEMBERSHIP
        ):
            words = _operand(value, UNION), _MEMBERSHIP[kind, op], _collection(over, UNION)
            return " ".join(words), COMPARISON
        case Quantifier(kind, body, variable, over):
            return f"{kind}({show(body)}, {_index(variable, over)})", ATOM
    return _structure(node)


def _structure(node: Node) -> tuple[str, int]:
    match node:
        case Span(kind, low, high):
            return f"{'integers' if kind == 'int' else kind}({_listed((low, high))})", ATOM
        case Items(items, is_set):
            return f"{{{_listed(items)}}}" if is_set else f"[{_listed(items)}]", ATOM
        case Listing("union", args):
            return " | ".join(_operand(arg, MEET) for arg in args), UNION
        case Listing(name, args) | Apply(Name(name), args) | Recursion(Rule(Name(name)), args):
            return f"{name}({_listed(args)})", ATOM
        case Entry(collection, index):
            return f"{_operand(collection, ATOM)}[{show(index)}]", ATOM
        case Lambda(body, variable):
            return f"{variable} -> {show(body)}", CHOICE
        case Fold():
            return _fold(node), ATOM
    raise TypeError(f"cannot print {node!r}")


def _fold(fold: Fold) -> str:
    match fold:
        case Fold("List" | "Set"):
            return ("[{}]" if fold.kind == "List" else "{{{}}}").format(" ".join(_clauses(fold)))
        case Fold(kind, Name(name), variable, over) if name == variable and not isinstance(
            over, Span
        ):
            return f"{'prod' if kind == 'Product' else kind.lower()}({show(over)})"
        case Fold("Sum", Number(1)):
            return f"len({show(fold.over)})"
        case Fold("Sum", Choice(condition, Number(1), Number(0))):
            return f"Count({show(condition)}, {_index(fold.variable, fold.over)})"
    return f"{fold.kind}({show(fold.body)}, {_index(fold.variable, fold.over)})"


def _clauses(part: Expr) -> list[str]:
    """The item of a comprehension, and then its clauses."""
    match part:
        case Items((item,)):
            return [show(item)]
        case Choice(condition, then, Items(())):
            clause, rest = f"if {_operand(condition, OR)}", then
        case Fold(_, rest, variable, over):
            clause = f"for {variable} in {_collection(over, OR)}"
        case _:
            return ["x", f"for x in {_operand(part, OR)}"]
    shown, *clauses = _clauses(rest)
    return [shown, clause, *clauses]


def _index(variable: str, over: Expr) -> str:
    if isinstance(over, Span) and over.kind == "int" and over != Span("int"):
        return f"({variable}, {_listed((over.low, over.high))})"
    return f"({variable}, {_collection(over, CHOICE)})"


def _collection(over: Expr, weakest: int) -> str:
    is_whole = isinstance(over, Span) and over == Span(over.kind)
    return over.kind if isinstance(over, Span) and is_whole else _operand(over, weakest)


def _listed(nodes: tuple[Expr, ...]) -> str:
    return ", ".join(map(show, nodes))


def _number(number: Number) -> tuple[str, int]:
    if number.text is not None:
        return number.text, ATOM
    top, bottom = _decimal(number.value.numerator), _decimal(number.value.denominator)
    if bottom != 1:
        return f"{top}/{bottom}", PRODUCT
    return str(top), SIGN if top < 0 else ATOM


@lru_cache(maxsize=1024)
def _decimal(whole: int) -> Decimal:
    """str() refuses integers of over 4,300 digits. Converting those is slow, hence the cache."""
    return Decimal(whole)


def _binder(binder: Binder) -> str:
    ends = ", ".join(map(show, binder.ends))
    if binder.kind == "Derivative":
        (point,) = binder.ends
        if isinstance(point, Name) and point.name not in binder.body.free - {binder.variable}:
            return f"Derivative({show(substitute(binder.body, {binder.variable: point}))}, {ends})"
        return f"(Derivative({show(binder.body)}, {binder.variable}) at {binder.variable} = {ends})"
    if binder.kind == "Limit" and len(binder.ends) == 2:
        ends = f"{show(binder.ends[0])}, {'right' if binder.ends[1] == INF else 'left'}"
    ends = f"primes({ends})" if binder.over_primes else ends
    return f"{binder.kind}({show(binder.body)}, ({binder.variable}, {ends}))"
