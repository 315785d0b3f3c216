"""From the expression tree back to text that parses to the same value."""

from collections.abc import Mapping
from decimal import Decimal

from harness.language.domains import Domain
from harness.language.syntax import (
    ATOM,
    BINARY,
    CHOICE,
    COMPARISON,
    OR,
    POWER,
    PRECEDENCE,
    PRODUCT,
    SIGN,
    SUM,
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
    Logic,
    Name,
    Node,
    Number,
    PythonCall,
    Use,
    substitute,
)

_SYMBOLS = {function: symbol for symbol, function in BINARY.items()}


def show(node: Node) -> str:
    return _printed(node)[0]


def show_domain(domain: Domain) -> str:
    if (domain.low, domain.high) == (MINUS_INF, INF):
        return domain.kind
    left, right = "[" if domain.low_closed else "(", "]" if domain.high_closed else ")"
    prefix = "int " if domain.kind == "int" else ""
    return f"{prefix}{left}{show(domain.low)}, {show(domain.high)}{right}"


def show_point(values: Mapping[str, str]) -> str:
    return ", ".join(f"{variable} = {value}" for variable, value in values.items())


def show_definition(definition: Definition) -> str:
    parameters = f"({', '.join(definition.parameters)})" if definition.parameters else ""
    return f"{definition.name}{parameters} = {show(definition.body)}"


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
            return f"{name}({', '.join(map(show, args))})", ATOM
        case Use(definition, args):
            listed = "" if definition.is_let or not args else f"({', '.join(map(show, args))})"
            return definition.name + listed, ATOM
        case Choice(condition, then, otherwise):
            return f"{_operand(then, OR)} if {show(condition)} else {show(otherwise)}", CHOICE
        case Binder():
            return _binder(node), ATOM
        case Compare(op, left, right):
            return f"{_operand(left, SUM)} {op} {_operand(right, SUM)}", COMPARISON
        case Logic(op, parts):
            return f" {op} ".join(_operand(part, PRECEDENCE[op]) for part in parts), PRECEDENCE[op]
    raise TypeError(f"cannot print {node!r}")


def _number(number: Number) -> tuple[str, int]:
    if number.text is not None:
        return number.text, ATOM
    # Decimal, because str() refuses integers of more than 4,300 digits.
    top, bottom = Decimal(number.value.numerator), Decimal(number.value.denominator)
    if bottom != 1:
        return f"{top}/{bottom}", PRODUCT
    return str(top), SIGN if top < 0 else ATOM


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
